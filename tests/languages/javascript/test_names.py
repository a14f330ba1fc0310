"""Plain names, by scope."""

from tests.support import findings, in_file, table

MODULE = "export {};\n"


@table(
    {
        "hoisted function": ("a.js", "f();\nfunction f() {}\n"),
        "hoisted var": ("a.js", "function f() {\n  { var a; }\n  return a;\n}\n"),
        "arguments": ("a.js", "function f() { return arguments; }\n"),
        "own name": ("a.js", "const a = function b() { b(); }, c = class D { f() { D; } };\n"),
        "patterns": ("a.js", "const f = ({ a, b: [c, d = a], ...e }, ...g) => [c, d, e, g];\n"),
        "loops and catch": ("a.js", "for (const [a] of []) try { a; } catch ({ b }) { b; }\n"),
        "label, key and property": ("a.js", "a: for (;;) { ({ b: 1 }).c; break a; }\n"),
        "HTML tags": ("a.jsx", "<my-tag x:y='1'><div /><X-y /></my-tag>;\n"),
        "typeof guard": ("a.js", "if (typeof host === 'object') host();\n"),
        "typeof guard in TypeScript": ("a.ts", "if (typeof host !== 'undefined') host();\n"),
        "asked of the window": ("a.js", "if (window.host) host();\n"),
        "asked with in": ("a.js", "if ('host' in window) host();\n"),
        "probed by try": ("a.js", "try { host(); } catch (error) {}\n"),
        "expected to throw": ("a.js", "import assert from 'assert';\nassert.throws(() => host);\n"),
        "ts-expect-error": ("a.ts", "// @ts-expect-error\n// why\nhost();\n"),
        "ESLint told": ("a.js", "host(); // eslint-disable-line no-undef\n"),
        "global comment": ("a.js", "/* global a, host:readonly */\nhost();\n"),
        "type parameters": ("a.ts", "class A<T> { f<U extends T>(a: T): U[] { return []; } }\n"),
        "infer": ("a.ts", "type A<T> = T extends (a: infer U) => 1 ? U : never;\n"),
        "mapped type": ("a.ts", "type A<T> = { [K in keyof T as K]: T[K] };\n"),
        "names in types": ("a.ts", "type A = [a: 1, { [b: string]: (c: 1) => asserts c }];\n"),
        "enum's own member": ("a.ts", "enum A { B, C = B }\n"),
        "merged namespace": ("a.ts", "namespace A { export let b; }\nnamespace A { b; }\n"),
        "read later": ("a.js", "const f = () => a;\nconst a = 1;\n"),
        "read by a field": ("a.js", "class A { b = c; }\nconst c = 1;\n"),
        "exported above": ("a.js", "export { a };\nconst a = 1;\n"),
        "typeof above": ("a.ts", "type A = typeof a;\nconst a = 1;\n"),
        "default sees past the body": ("a.js", "let b;\nfunction f(a = b) { const b = 1; }\n"),
        "read below its declaration": ("a.js", "const a = 1;\nDate(a);\n"),
        "keywords as types": ("a.ts", "let a: bigint | undefined;\nconst b = <const>[1];\n"),
        "a type imported in place": ("a.ts", "let a: import('a').B.C, b: import('a').B<1>[];\n"),
        "an alias of require": ("a.ts", "export import a = require('a');\n"),
        "generic arrows beside JSX": (
            "a.tsx",
            "const f = <T,>(a: T) => a, g = <const U,>(a: U) => a;\nconst h = <T extends 1>(a: T) => a;\n",
        ),
    }
)
def test_names_that_are_bound_or_guarded(path, text):
    assert in_file(path, MODULE, MODULE + text) == []


@table(
    {
        "assignment makes a global": ("total = 1;\ntotal++;\n",),
        "function in a block": ("{ function f() {} }\nf();\n",),
        "with": ("with (Math) floor(1);\n",),
    }
)
def test_what_sloppy_mode_allows(text):
    assert in_file("a.cjs", "exports.a = 1;\n", "exports.a = 1;\n" + text) == []


def test_svelte_declares_with_a_dollar():
    text = "<script>\nimport { a } from 'a';\n$: b = $a + c;\nlet c;\nb;\n</script>\n"
    assert in_file("a.svelte", None, text) == []


@table(
    {
        "call": ("a.js", "missing();\n"),
        "shorthand": ("a.js", "({ missing });\n"),
        "write": ("a.js", "missing = 1;\n"),
        "type": ("a.ts", "let a: Missing[];\n"),
        "component": ("a.tsx", "<Missing />;\n"),
        "export": ("a.js", "export { missing };\n"),
        "outside its block": ("a.js", "{ let a; } a;\n"),
        "another function's": ("a.js", "function f(a) {} function g() { a; }\n"),
        "member without this": ("a.js", "class A { size() {} f() { size(); } }\n"),
        "value used as a type": ("a.ts", "function f(Size: 1) { let a: Size; }\n"),
        "typeof in TypeScript": ("a.ts", "typeof missing === 'string';\n"),
        "try that reports": ("a.js", "try { missing(); } catch (e) { console.log(e); }\n"),
        "const read early": ("a.js", "function f() { a; const a = 1; }\n"),
        "class read early": ("a.js", "new A(); class A {}\n"),
    }
)
def test_names_that_nothing_defines(path, text):
    assert in_file(path, MODULE, MODULE + text) == ["undefined-name:2"]


@table(
    {
        "a global": ("a.js", "import fetch from 'f';\n", "fetch('a');\n"),
        "property and parameter": (
            "a.js",
            "import p from 'p';\n",
            "export const f = (a, { p }) => [a.p, p];\n",
        ),
        "React under the new JSX transform": (
            "a.jsx",
            "import React from 'react';\n",
            "export default <a />;\n",
        ),
        "re-exported": ("a.ts", "import { a } from 'a';\n", "export { a } from 'a';\n"),
        "typeof guard": ("a.js", "import a from 'a';\n", "if (typeof a !== 'undefined') a();\n"),
        "React's types": ("a.tsx", "import React from 'react';\n", "export let a: React.FC;\n"),
        "a DOM event": (
            "a.ts",
            "import { MouseEvent } from 'react';\n",
            "export let a: MouseEvent;\n",
        ),
    }
)
def test_innocent_deletions(path, deleted, kept):
    assert in_file(path, deleted + kept, kept) == []


@table(
    {
        "named import": (
            "a.ts",
            "import { a, type B } from 'a';\nlet b: B = a;\n",
            ", type B",
            "dropped-import:2",
        ),
        "import on its own line": (
            "a.js",
            "import {\n  a,\n  b,\n} from 'a';\na({ b });\n",
            "  b,\n",
            "dropped-import:4",
        ),
        "require": (
            "a.js",
            "const { a, b: c } = require('a');\n`${c}`;\n",
            ", b: c",
            "dropped-import:2",
        ),
        "component": (
            "a.tsx",
            "import { B } from 'b';\nexport default <B />;\n",
            "import { B } from 'b';\n",
            "dropped-import:1",
        ),
        "function": (
            "a.js",
            "function f() {}\nexport default f();\n",
            "function f() {}\n",
            "undefined-name:1",
        ),
        "parameter": (
            "a.js",
            "export function f(a, b) {\n\n\n  return b;\n}\n",
            ", b",
            "undefined-name:4",
        ),
        "React as a value": (
            "a.js",
            "import React from 'react';\nReact.useId();\n",
            "import React from 'react';\n",
            "dropped-import:1",
        ),
        "name like a global's": (
            "a.ts",
            "import { a, SaleEvent } from 'a';\nlet b: SaleEvent;\n",
            ", SaleEvent",
            "dropped-import:2",
        ),
        "Vue": (
            "a.vue",
            "<template>(</template>\n<script setup lang=\"ts\">\nimport a from 'a'\nlet b: 1 = a\n</script>\n",
            "import a from 'a'\n",
            "dropped-import:3",
        ),
        "Svelte": (
            "a.svelte",
            "<script>\n  f(1);\n</script>\n<b>:)</b>\n",
            ")",
            "unbalanced-delimiter:2",
        ),
    }
)
def test_guilty_deletions(path, before, deleted, expected):
    assert in_file(path, before, before.replace(deleted, "", 1)) == [expected]


def test_a_type_may_move_to_a_declaration_file():
    kept, moved = "export let a: B;\n", "type B = 1;\n"
    assert findings({"a.ts": kept + moved}, {"a.ts": kept, "b.d.ts": moved}) == []
    assert findings({"a.ts": kept + moved}, {"a.ts": kept}) == ["undefined-name a.ts:1"]


def test_a_function_elsewhere_may_make_a_global():
    before = {"a.js": MODULE, "b.js": "export function start() {\n  window.bridge = 1;\n}\n"}
    assert findings(before, {"a.js": MODULE + "bridge;\n"}) == []


def test_a_declared_module_may_make_a_global():
    before = {"a.ts": MODULE, "b.d.ts": "declare module 'b' {\n  global { var bridge: 1; }\n}\n"}
    assert findings(before, {"a.ts": MODULE + "bridge;\n"}) == []


def test_a_long_expression_is_read_to_its_end():
    text = "export const a = missing" + " + 1" * 2000 + ";\n"
    assert in_file("a.js", MODULE, text) == ["undefined-name:1"]
