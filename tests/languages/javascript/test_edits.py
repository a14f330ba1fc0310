"""An edit is judged from its own statements only where the rest of the file cannot matter."""

from tests.support import findings, in_file, table

REST = "import { join } from 'node:path';\nexport function other(a: number) {\n  return a;\n}\n"


@table(
    {
        "a comment": ("const a = 1;\n", "const a = 1; // Why.\n"),
        "reformatted": ("const a = [1, 2];\n", "const a = [\n  1,\n  2\n];\n"),
        "a literal in a body": (
            "function f() {\n  return other(1);\n}\n",
            "function f() {\n  return other(2);\n}\n",
        ),
        "a method's body": (
            "class A {\n  x = 1;\n  f() {\n    return this.x;\n  }\n}\n",
            "class A {\n  x = 1;\n  f() {\n    return -this.x;\n  }\n}\n",
        ),
        "a name of the file, not called": (
            "const f = () => {\n  return [];\n};\n",
            "const f = () => {\n  return [join, other];\n};\n",
        ),
        "a built-in": (
            "function f(n: number) {\n  return n;\n}\n",
            "function f(n: number) {\n  return Math.max(n, 1);\n}\n",
        ),
        "a new function": (
            "",
            "/** Why. */\nexport function half(n: number) {\n  return n / 2;\n}\n",
        ),
    }
)
def test_a_harmless_edit(before, after):
    assert in_file("a.ts", REST + before, REST + after) == []


@table(
    {
        "a new call": (
            "function f() {\n  return 1;\n}\n",
            "function f() {\n  return other();\n}\n",
            ["broken-call:2"],
        ),
        "a name that nothing declares": (
            "function f() {\n  return 1;\n}\n",
            "function f() {\n  return nope;\n}\n",
            ["undefined-name:2"],
        ),
        "a local dropped": (
            "function f() {\n  const count = 1;\n  return count;\n}\n",
            "function f() {\n  return count;\n}\n",
            ["undefined-name:2"],
        ),
        "a built-in that the file replaced": (
            "function Number() {}\nfunction f() {\n  return 1;\n}\n",
            "function Number() {}\nfunction f() {\n  return Number(1);\n}\n",
            ["broken-call:3"],
        ),
        "a new function that hides a built-in": (
            "const a = Number(1);\n",
            "const a = Number(1);\nfunction Number() {}\n",
            ["broken-call:1"],
        ),
        "a function written twice": ("", "function other() {}\n", ["duplicate-definition:3"]),
        "a member of its own class": (
            "class A {\n  x = 1;\n  f() {\n    return this.x;\n  }\n}\n",
            "class A {\n  x = 1;\n  f() {\n    return this.y;\n  }\n}\n",
            ["undefined-name:4"],
        ),
        "an excuse dropped": (
            "// @ts-ignore\nconst a = nope;\n",
            "const a = nope;\n",
            ["undefined-name:1"],
        ),
        "an excuse parted from its line": (
            "// @ts-ignore\nconst a = nope;\n",
            "// @ts-ignore\nfunction first() {}\nconst a = nope;\n",
            ["undefined-name:3"],
        ),
        "`async` dropped, far above": (
            "async function f() {\n  if (1) {\n    await other(1);\n  }\n}\n",
            "function f() {\n  if (1) {\n    await other(1);\n  }\n}\n",
            ["syntax-error:3"],
        ),
        "a loop turned into a condition": (
            "function f() {\n  while (1) {\n    break;\n  }\n}\n",
            "function f() {\n  if (1) {\n    break;\n  }\n}\n",
            ["syntax-error:3"],
        ),
        "a function closed early": (
            "function f() {\n  other(1);\n  return 1;\n  other(2);\n}\n",
            "function f() {\n}\n  other(1);\n  return 1;\nfunction g() {\n  other(2);\n}\n",
            ["syntax-error:4"],
        ),
        "a line break in a string": (
            "const a = 'one';\n",
            "const a = 'one\n';\n",
            ["syntax-error:1"],
        ),
    }
)
def test_an_edit_that_depends_on_the_rest_of_its_file(before, after, expected):
    assert in_file("a.ts", before + REST, after + REST) == expected


def test_a_script_that_becomes_a_module():
    assert in_file("a.js", "return;\n", "return;\nexport {};\n") == ["syntax-error:1"]


def test_a_new_export_that_hides_a_starred_one():
    before = {
        "a.ts": "export * from './base';\n",
        "base.ts": "export function make() {}\n",
        "user.ts": "import { make } from './a';\nmake();\n",
    }
    after = {"a.ts": "export * from './base';\nexport function make(a: 1) {}\n"}
    assert findings(before, after) == ["broken-call user.ts:2"]


@table({"deleted": ("",), "commented out": ("// function f() {}\n",)})
def test_a_word_that_is_left_dangling(rest):
    start = "import 'node:fs';\nexport\n"
    assert in_file("a.ts", start + "function f() {}\n", start + rest) == ["syntax-error:2"]
