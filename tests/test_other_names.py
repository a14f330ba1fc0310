"""Lost names outside Python. Each case deletes some text from a file."""

from tests.support import findings, in_file, table

GO = 'package a\n\nimport (\n\t"fmt"\n\ty "b.io/yaml"\n)\n\n'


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
        "Rust glob": ("a.rs", "use a::B;\n", "use a::*;\nfn f(b: B) {}\n"),
        "Rust prelude": ("a.rs", "use std::convert::TryFrom;\n", "fn f<T: TryFrom<u8>>() {}\n"),
        "Rust full path": ("a.rs", "use a::B;\n", "fn f(b: a::B) {}\n"),
        "Rust local": ("a.rs", "use a::size;\n", "fn f() { let size = 1; g(size); }\n"),
        "java.lang": ("A.java", "import java.lang.Long;\n", "class A { Long a; }\n"),
        "Java wildcard": ("A.java", "import a.B;\n", "import a.*;\nclass A { B b; }\n"),
        "Java inherited type": (
            "A.java",
            "import a.Map.Entry;\n",
            "class A extends Map { Entry e; }\n",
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
            "import {\n  a,\n  b,\n} from 'a';\nf({ b });\n",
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
        "JavaScript function": (
            "a.js",
            "function f() {}\nexport default f();\n",
            "function f() {}\n",
            "undefined-name:1",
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
        "beside a JDK wildcard": (
            "A.java",
            "import java.util.Set;\nimport java.io.*;\nclass A { Set a; }\n",
            "import java.util.Set;\n",
            "dropped-import:2",
        ),
        "Go import": ("a.go", GO + "var a = fmt.Sprint(y.A)\n", '\t"fmt"\n', "dropped-import:7"),
        "Go alias": (
            "a.go",
            GO + "var a y.A = fmt.Sprint()\n",
            '\ty "b.io/yaml"\n',
            "dropped-import:7",
        ),
        "Go function": (
            "a.go",
            "package a\nfunc f() {}\nfunc g() { f() }\n",
            "func f() {}\n",
            "undefined-name:2",
        ),
        "Rust module": (
            "a.rs",
            "use std::{fmt, io};\nfn f() -> fmt::Result {}\n",
            "fmt, ",
            "dropped-import:2",
        ),
        "Rust function": ("a.rs", "fn f() {}\nfn g() { f() }\n", "fn f() {}\n", "undefined-name:1"),
        "Java annotation": (
            "A.java",
            "import a.B;\n@B class A {}\n",
            "import a.B;\n",
            "dropped-import:1",
        ),
        "Java method": (
            "A.java",
            "class A {\n  private void f() {}\n  void g() { f(); }\n}\n",
            "  private void f() {}\n",
            "undefined-name:2",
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


@table(
    {
        "Go function": (
            "a.go",
            "package a\nfunc g() { f() }\n",
            "func f() {}\n",
            "b.go",
            "package a\nfunc f() {}\n",
        ),
        "ambient type": ("a.ts", "export let a: B;\n", "type B = 1;\n", "b.d.ts", "type B = 1;\n"),
        "Java class": ("A.java", "class A { B b; }\n", "class B {}\n", "B.java", "class B {}\n"),
    }
)
def test_a_definition_may_move_to_another_file(path, kept, moved, other, other_text):
    assert findings({path: kept + moved}, {path: kept, other: other_text}) == []
    assert len(findings({path: kept + moved}, {path: kept})) == 1


def test_a_field_in_another_go_file_does_not_supply_a_package():
    before = {
        "a.go": 'package a\nimport "time"\nvar a = time.Now()\n',
        "b.go": "package a\ntype T struct {\n\ttime int\n}\n",
    }
    assert findings(before, {"a.go": "package a\nvar a = time.Now()\n"}) == [
        "dropped-import a.go:2"
    ]
