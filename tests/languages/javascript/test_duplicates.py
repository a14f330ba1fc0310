"""One name defined twice in one block."""

from tests.support import in_file, table


@table(
    {
        "accessors": ("a.js", "class A {\n  get a() {}\n  set a(b) {}\n  static a() {}\n}\n"),
        "overloads and merging": (
            "a.ts",
            "function f(): void;\nfunction f() {}\ninterface A {}\ninterface A {}\n",
        ),
        "var": ("a.js", "var a;\nvar a;\n"),
        "inner block": ("a.js", "let a;\n{ let a; }\nfor (let a;;) { let a; }\n"),
        "type and value": ("a.ts", "type A = 1;\nconst A = 1;\n"),
        "imported type and value": ("a.ts", "import { A } from 'a';\nconst A = 1;\n"),
        "parts of a namespace": ("a.ts", "namespace A { let b; }\nnamespace A { let b; }\n"),
    }
)
def test_definitions_that_only_share_a_name(path, text):
    assert in_file(path, None, text) == []


@table(
    {
        "const": ("a.js", "function f() {\n", "const a = 1;\n", "}\n", "duplicate-definition:3"),
        "import": ("a.js", "", "import { a } from 'a';\n", "", "duplicate-definition:2"),
        "type": ("a.ts", "", "type A = 1;\n", "", "duplicate-definition:2"),
        "function in a module": ("a.mjs", "", "function f() {}\n", "", "duplicate-definition:2"),
        "function in a script": ("a.js", "", "function f() {}\n", "", "duplicate-definition?:2"),
        "method": ("a.js", "class A {\n", "  f() {\n  }\n", "}\n", "duplicate-definition?:4"),
        "TypeScript method": ("a.ts", "class A {\n", "f() {}\n", "}\n", "duplicate-definition:3"),
        "key": ("a.js", "({\n", "a: 1,\n", "});\n", "duplicate-definition?:3"),
        "Vue": ("a.vue", "<script>\n", "let a;\n", "</script>\n", "duplicate-definition?:3"),
    }
)
def test_a_definition_pasted_twice(path, head, definition, tail, expected):
    assert in_file(path, head + definition + tail, head + definition * 2 + tail) == [expected]


def test_a_local_clashes_with_a_parameter():
    before, after = "function f(a) {\n}\n", "function f(a) {\n  let a;\n}\n"
    assert in_file("a.js", before, after) == ["duplicate-definition:2"]
