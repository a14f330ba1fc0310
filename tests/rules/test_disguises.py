"""Files that look like something else, or were saved as something else."""

from tests.support import findings, in_file, table

POINTER = "version https://git-lfs.github.com/spec/v1\nsize 3\n"
HELM = "{{- if .Values.on }}\nkind: Service\n{{- end }}\n"
MARK = b"\xef\xbb\xbf"
XML = "<mail>\n  <to>desk</to>\n  <cc>me</cc>\n</mail>\n"
ESCAPED = XML.replace("<", "&lt;").replace(">", "&gt;")
NAV = "export const A = () => (\n  <nav>\n    <a>One</a>\n{}  </nav>\n);\n"
LINKS = NAV.format("    <a>Two</a>\n    <a>Three</a>\n    <a>Four</a>\n")
BODY = "function f(o) {\n  const a = {};\n  a.b = o.b;\n  a.c = o.c;\n  return a;\n}\n"


def numbered(text, mark="\t"):
    return "".join(f"{n}{mark}{line}\n" for n, line in enumerate(text.splitlines(), 1))


@table(
    {
        "a chart's file gains a tag": ("c/templates/s.yaml", "kind: Service\n", HELM, []),
        "data that held a tag gains another": ("a.yml", "a: <%= b %>\n", "<% if c %>\na: 1\n", []),
        "a new template": ("s.yaml", None, HELM, []),
        "a doubled brace": (
            "a.js",
            "function g(x) { if (x) { return 1; }\n}\n",
            "function g(x) {{ if (x) { return 1; }\n}\n",
            ["unbalanced-delimiter:1"],
        ),
        "a plain file gains a tag": ("s.yaml", "kind: Service\n", HELM, ["syntax-error:1"]),
        "a pointer that LFS does not track": ("a.yaml", "a: 1\n", POINTER, ["stray-markup:1"]),
        "TypeScript becomes XML": ("a.ts", "let a;\n", "<?xml?>\n(", ["stray-markup:1"]),
    }
)
def test_a_file_stays_in_its_language(path, before, after, expected):
    assert in_file(path, before, after) == expected


@table(
    {
        "LFS": ({".gitattributes": "*.json filter=lfs -text\n", "a.json": POINTER},),
        "cookiecutter": ({"cookiecutter.json": "{}\n", "a.json": "{% if a %}{}{% endif %}\n"},),
        "dotnet new": (
            {
                ".template.config/template.json": '{"name": "a",}\n',
                "A.cs": "//#if (b)\nclass A : B\n//#else\nclass A\n//#endif\n{ }\n",
            },
        ),
        "git converts it": (
            {
                ".gitattributes": "b.py working-tree-encoding=UTF-16\n",
                "b.py": "a = 1\n".encode("utf-16"),
            },
        ),
    }
)
def test_the_tree_may_show_otherwise(after):
    assert findings({"a.json": "{}\n"}, after) == []


@table(
    {
        "tsc reads UTF-16": ("a.ts", "let a;\n", "let a;\n".encode("utf-16"), []),
        "it was UTF-16 before": (
            "a.py",
            "a = 1\n".encode("utf-16"),
            "a = 2\n".encode("utf-16"),
            [],
        ),
        "a declared encoding": ("a.py", "a = 1\n", b"# coding: cp1252\na = '\xe9'\n", []),
        "it was not UTF-8 before": ("a.py", b"a = '\xe9'\n", b"b = '\xe9'\n", []),
        "node reads any byte": ("a.js", "f('e');\n", b"f('\xe9');\n", []),
        "a mark and no script": ("a.py", "a = 1\n", MARK + b"a = 1\n", []),
        "Python as UTF-16": ("a.py", "a = 1\n", "a = 1\n".encode("utf-16"), ["stray-markup:1"]),
        "JavaScript as UTF-16": ("a.js", "f();\n", "f();\n".encode("utf-16"), ["stray-markup:1"]),
        "Python as cp1252": (
            "a.py",
            "a = 1\nb = 'é'\n",
            b"a = 1\r\nb = '\xe9'\r\n",
            ["stray-markup:2"],
        ),
        "the same in a comment": ("a.py", "# é\n", b"# \xe9\n", ["stray-markup?:1"]),
        "Go as cp1252": ("a.go", "package a // é\n", b"package a // \xe9\n", ["stray-markup:1"]),
        "a mark before #!": ("a.sh", "#!/bin/sh\n", MARK + b"#!/bin/sh\n", ["stray-markup:1"]),
        "the same in a new module": ("a.py", None, MARK + b"#!/bin/python\n", ["stray-markup?:1"]),
    }
)
def test_encodings(path, before, after, expected):
    assert in_file(path, before, after) == expected


@table(
    {
        "escaped text inside real tags": ("a.xml", XML, f"<a>{ESCAPED}</a>\n", []),
        "prose about tags": ("a.md", XML, ESCAPED, []),
        "a table gains an id": ("a.tsv", "a\nb\nc\n", numbered("a\nb\nc"), []),
        "a new numbered file": ("a.map", None, numbered("a\nb\nc"), []),
        "escaped": ("a.xml", XML, ESCAPED, ["stray-markup:1"]),
        "a new file is escaped": ("a.html", None, ESCAPED, ["stray-markup?:1"]),
        "numbered": ("a.xml", XML, numbered(XML), ["stray-markup:1"]),
        "a new file is a listing": ("Dockerfile", None, numbered(XML, "→"), ["stray-markup:1"]),
    }
)
def test_files_with_no_parser(path, before, after, expected):
    assert in_file(path, before, after) == expected


@table(
    {
        "a comment on new code": (
            "a.js",
            BODY,
            "function f(o) {\n  // Keep existing fields\n  return { ...o };\n}\n",
            [],
        ),
        "a template's text": (
            "a.js",
            "`\n${1}\na\nb\nc\n`;\n",
            "`\n${1}\n... rest unchanged\n`;\n",
            [],
        ),
        "the same comment and no code": (
            "a.js",
            BODY,
            "function f(o) {\n  // Keep existing fields\n}\n",
            ["elided-code:2"],
        ),
        "a comment among JSX children": (
            "a.jsx",
            LINKS,
            NAV.format("    {/* ...keep the other links... */}\n"),
            ["elided-code:4"],
        ),
        "text among JSX children": (
            "a.tsx",
            LINKS,
            NAV.format("    // ... rest of the code unchanged\n"),
            ["elided-code:4"],
        ),
    }
)
def test_placeholders(path, before, after, expected):
    assert in_file(path, before, after) == expected


@table(
    {
        "by its name": ("a.expected.js", "syntax-error?:1"),
        "by its folder": ("tests/expected/a.js", "syntax-error?:1"),
        "among fixtures": ("fixtures/a/output.js", "syntax-error?:1"),
        "a test of output": ("tests/output.test.js", "syntax-error:1"),
        "no test at all": ("src/output.js", "syntax-error:1"),
    }
)
def test_expected_output_only_warns(path, expected):
    assert in_file(path, "f(1);\n", "f(1 1);\n") == [expected]


def test_a_new_c_file_may_be_half_of_a_function_only_if_another_includes_it():
    head = {"head.c": "if (ready) {\n"}
    whole = {"a.c": 'void f(int ready) {\n#include "head.c"\n#include "tail.c"\n}\n'}
    assert findings({}, head) == ["unbalanced-delimiter head.c:1"]
    assert findings(whole, head) == ["unbalanced-delimiter? head.c:1"]


def test_dots_in_a_function_that_is_commented_out_are_no_placeholder():
    head, body = "export function load(a) {\n", "".join(f"  a.step({n});\n" for n in range(5))
    before = {"a.js": f"{head}{body}}}\n"}
    assert findings(before, {"a.js": f"// {head}//   ...\n// }}\n"}) == []
    assert findings(before, {"a.js": f"{head}//   ...\n}}\n"}) == ["elided-code a.js:2"]
