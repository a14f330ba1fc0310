"""Argument counts, which only TypeScript holds code to."""

from tests.support import findings, in_file, table

MODULE = "export {};\n"


@table(
    {
        "optional and default": ("function f(a?: 1, b = 2) {}\nf();",),
        "rest": ("function f(...a: 1[]) {}\nf(1, 1);",),
        "spread": ("function f(a: 1, b: 1) {}\ndeclare const c: [1, 1];\nf(...c);",),
        "this parameter": ("function f(this: void, a: 1) {}\nf(1);",),
        "void": ("function f(a: 1 | void) {}\nf();",),
        "alias of void": ("type A = 1 | void;\ntype B = A;\nfunction f(a: B) {}\nf();",),
        "a class's type may be void": ("class A<T> { f(a: T) {} }\nnew A<void>().f();",),
        "overloads": ("function f(): void;\nfunction f(a: 1): void;\nfunction f(a?: 1) {}\nf(1);",),
        "overloads in an intersection": (
            "type B = { f(a: 1): 1 };\ntype A = B & { f(): 1 };\n(a: A) => a.f(1);",
        ),
        "tagged template": ("function f(a: any, b: 1) {}\nf`${1}`;",),
        "declared wider": ("const f: (a?: 1) => void = () => {};\nf(1);",),
        "hidden by a parameter": ("function f(a: 1) {}\n(f: any) => f();",),
        "inherited constructor": (
            "class A { constructor(a: 1) {} }\nclass B extends A {}\nnew B(1);",
        ),
        "library's constructor": ("class A extends Error {}\nnew A('a');",),
        "static namesake": (
            "class A { f() {} }\nclass B extends A { static f(a: 1) {} }\nnew B().f();",
        ),
        "ts-expect-error": ("function f() {}\n// @ts-expect-error\nf(1);",),
    }
)
def test_calls_that_fit(text):
    assert in_file("a.ts", MODULE, MODULE + text + "\n") == []


MISFITS = {
    "too few": ("function f(a) {} f();",),
    "too many": ("const f = (a) => a; f(1, 2);",),
    "local function": ("function g() { const f = (a) => a; f(); }",),
    "method": ("class A { f(a) { this.f(); } }",),
    "constructor": ("class A { constructor(a) {} } new A();",),
    "no constructor": ("class A {} new A(1);",),
    "super": ("class A { constructor(a) {} } class B extends A { constructor() { super(); } }",),
}


@table(MISFITS)
def test_a_count_is_never_wrong_in_javascript(text):
    assert in_file("a.js", MODULE, MODULE + text + "\n") == []


@table(
    MISFITS
    | {
        "only the implementation fits": ("function f(a: 1): void; function f(a?: 1) {} f();",),
        "callback": ("(f: (a: 1) => void) => f();",),
        "interface's method": ("interface A { f(a: 1): void } (a: A) => a.f();",),
    }
)
def test_calls_that_do_not_fit(text):
    assert in_file("a.ts", MODULE, MODULE + text + "\n") == ["broken-call:2"]


def test_a_default_export_gains_a_parameter():
    before = {
        "f.ts": "export default function (a: 1) {}\n",
        "a.ts": "import g from './f';\ng(1);\n",
    }
    after = {"f.ts": "export default function (a: 1, b: 1) {}\n"}
    assert findings(before, after) == ["broken-call a.ts:2"]
