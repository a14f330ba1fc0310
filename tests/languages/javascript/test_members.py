"""Members of classes, interfaces, enums, namespaces and object literals."""

from tests.support import findings, in_file, table

MODULE = "export {};\n"
CART = "export class Cart { add() {} }\n"
SUB = "class Big extends Cart { pay() {} }\n"


@table(
    {
        "inherited": (CART + "class B extends Cart { f() { this.add(); super.add(); } }",),
        "parameter property": ("class A { constructor(private b: 1) {} f() { this.b; } }",),
        "a literal gains a field": ("const a = { b: 1 };\na.c = 2;\na.c;",),
        "Chai's": (CART + "new Cart().should;",),
        "bound by using": ("export async function f(g: any) { await using a = g(); a.b; }",),
        "every object's": (CART + "new Cart().toString();",),
        "every class's": (CART + "Cart.name;",),
        "library base": ("import { B } from 'b';\nclass A extends B { f() { this.g(); } }",),
        "React's own": (
            "import React from 'react';\nclass A extends React.Component { f() { this.props; } }",
        ),
        "mixin": ("declare const mix: any;\nclass A extends mix() { f() { this.g(); } }",),
        "decorator": ("import d from 'd';\n@d class A { f() { this.g(); } }",),
        "index signature": ("interface A { [k: string]: 1 }\n(a: A) => a.b;",),
        "index signature of a class": ("class A { [k: string]: any; f() { this.b; } }",),
        "computed key": ("const k = 'b';\ninterface A { [k]: 1 }\n(a: A) => a.b;",),
        "merged interfaces": ("interface A { a: 1 }\ninterface A { b: 1 }\n(a: A) => a.b;",),
        "class and interface": ("interface A { b: 1 }\nclass A { f() { this.b; } }",),
        "intersection": ("type B = { b: 1 };\ntype A = { a: 1 } & B;\n(a: A) => a.b;",),
        "field of two parts of an intersection": (
            "import { R } from 'r';\ntype S = { a: 1 };\ntype A = R & { s: S };\n(a: A) => a.s.b;",
        ),
        "declared namespace": (
            "export {};\ndeclare namespace Cypress { type A = 1 }\nCypress.env();",
        ),
        "union": ("type A = { a: 1 } | { b: 1 };\n(a: A) => a.b;",),
        "instanceof": (CART + SUB + "(c: Cart) => c instanceof Big && c.pay();",),
        "in": (CART + "(c: Cart) => 'pay' in c && c.pay;",),
        "type guard": (CART + "import big from 'b';\n(c: Cart) => big(c) && c.pay();",),
        "copy of what was narrowed": (
            CART + SUB + "(c: Cart) => { if (c instanceof Big) { const d = c; d.pay(); } };",
        ),
        "guard method": ("class A { is(): this is { b: 1 } {} }\n(a: A) => a.is() && a.b;",),
        "cast": (CART + "(c: Cart) => (c as any).pay();",),
        "this parameter": ("class A { f(this: any) { this.g(); } }",),
        "inner function's this": ("class A { f() { return function () { this.g(); }; } }",),
        "type parameter hides a class": (
            CART + "function f<Cart extends { b: 1 }>(c: Cart) { c.b; }",
        ),
        "spread": ("import b from 'b';\nconst a = { ...b };\na.c;",),
        "annotated literal": ("const a: Record<string, 1> = { b: 1 };\na.c;",),
        "merged enum": ("enum A { B }\nenum A { C = 1 }\nA.C;",),
        "unchecked file": ("// @ts-nocheck\n" + CART + "new Cart().pay;",),
        "call signature": ("interface A { (): 1; a: 1 }\n(a: A) => a.name;",),
        "namespace that lists its exports": (
            "declare const b: 1;\ndeclare namespace A { export { b }; }\nA.b;",
        ),
    }
)
def test_typescript_members_that_may_exist(text):
    assert in_file("a.ts", MODULE, MODULE + text + "\n") == []


@table(
    {
        "this": ("class A { f() { this.g(); } }",),
        "React component": (
            "import R from 'react'; class A extends R.Component { f() { this.g(); } }",
        ),
        "written": ("class A { f() { this.b = 1; } }",),
        "super": ("class A {} class B extends A { f() { super.f(); } }",),
        "static": ("class A {} A.f();",),
        "constructed": ("class A {} const a = new A(); a.f();",),
        "field of a declared type": ("class A {} class B { a?: A; f() { this.a?.g(); } }",),
        "declared result": ("class A {} declare function f(): A; f().g;",),
        "interface": ("interface A { b: 1 } (a: A | null) => a?.c;",),
        "type literal": ("(a: { b: 1 }) => a.c;",),
        "destructured": ("type A = { b: 1 }; ({ c }: A) => c;",),
        "enum": ("enum A { B } console.log(A); A.C;",),
        "namespace": ("namespace A { export type B = 1; } let c: A.C;",),
        "object literal": ("const a = { b: { c: 1 } } as const; a.b.d;",),
        "static, after a test": ("class A {} if ('b' in A) A.c;",),
        "merged interfaces": ("interface A { a: 1 } interface A { b: 1 } (a: A) => a.c;",),
    }
)
def test_typescript_members_that_do_not_exist(text):
    assert in_file("a.ts", MODULE, MODULE + text + "\n") == ["undefined-name:2"]


@table(
    {
        "read": (CART + "new Cart().total;",),
        "optional call": (CART + "new Cart().pay?.();",),
        "tested first": ("class A { f() { if (this.g) this.g(); } }",),
        "assigned in a method": ("class A { f() { this.g = f; } h() { this.g(); } }\nlet f;",),
        "left to a subclass": ("class A { f() { this.g(); } }\nclass B extends A { g() {} }",),
        "prototype": (CART + "Cart.prototype.pay = () => {};\nnew Cart().pay();",),
        "mixed into the prototype": (
            CART + "import mix from 'm';\nmix(Cart.prototype);\nnew Cart().pay();",
        ),
        "given its options": ("class A { constructor(o) { Object.assign(this, o); this.g(); } }",),
        "computed write": ("const a = { b: 1 };\nfor (const k in Math) a[k] = Math[k];\na.abs();",),
        "constructor's own result": ("class A { constructor() { return Math; } }\nnew A().abs();",),
        "variable": (CART + "let a = new Cart();\na = Math;\na.abs();",),
        "part replaced": ("const a = { b: { c: 1 } };\na.b = Math;\na.b.abs();",),
        "empty literal": (
            "const a = {};\nfill(() => a);\nfunction fill(f) { Object.assign(f(), Math); }\na.abs();",
        ),
    }
)
def test_javascript_members_that_need_not_throw(text):
    assert in_file("a.js", MODULE, MODULE + text + "\n") == []


@table(
    {
        "called": ("class A { f() { this.g(); } }",),
        "reached through": ("const a = { b: 1 }; a.c.d;",),
        "private": ("class A { f() { this.#g(); } }",),
    }
)
def test_javascript_members_that_throw(text):
    assert in_file("a.js", MODULE, MODULE + text + "\n") == ["undefined-name:2"]


@table({"TypeScript": ("ts",), "JavaScript": ("js",)})
def test_a_method_renamed_in_another_file(suffix):
    user = "import { Cart } from './cart.js';\nexport function f() {\n  new Cart().add();\n}\n"
    before = {f"cart.{suffix}": CART, f"a.{suffix}": user}
    after = {f"cart.{suffix}": CART.replace("add", "put")}
    assert findings(before, after) == [f"undefined-name a.{suffix}:3"]


def test_another_file_may_augment_a_class():
    before = {
        "cart.ts": CART,
        "more.ts": "export {};\ndeclare module './cart' { interface Cart { pay(): void } }\n",
    }
    assert findings(before, {"a.ts": "import { Cart } from './cart';\nnew Cart().pay();\n"}) == []


def test_a_script_may_add_to_the_library_s_interface():
    assert in_file("a.ts", None, "interface Window { a: 1 }\n(w: Window) => w.document;\n") == []


def test_typescript_may_read_anything_of_a_javascript_class():
    user = "import { Cart } from './cart.js';\nnew Cart().total;\n"
    assert findings({"cart.js": CART}, {"a.ts": user}) == []
