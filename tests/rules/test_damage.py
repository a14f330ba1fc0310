import json

import pytest

from tests.support import findings, in_file, table

STEPS = "function f(a) {\n  a.one();\n  a.two();\n  a.three();\n  return a;\n}\n"


def with_steps_replaced_by(text):
    return in_file("a.js", STEPS, f"function f(a) {{\n  {text}\n  return a;\n}}\n")


@pytest.mark.parametrize(
    "placeholder",
    [
        "// ... existing code ...",
        "// Rest of the function remains the same",
        "/* unchanged */",
        "// ...",
        "// ⋮",
        "// Methods a and b remain the same",
        "// All other steps stay as they are",
        "/* existing logic */",
        "[File content truncated]",
        "// (other steps omitted for brevity)",
        "// … código anterior …",
        "// 其余代码保持不变",
        "// 省略",
        "// （中略）",
        "// 以下省略",
        "// 此处省略其他业务逻辑",
        "// 其他配置不变",
        "// 保持原有逻辑不变",
        "// ... 省略若干",
        "// 残りの処理は省略",
        "// 既存のコードは変更なし",
        "// 기존 코드 생략",
        "// Other fields omitted",
        "// The rest of the code is omitted",
        "// keep the existing logic here",
        "// [previous implementation]",
        "...",
        "// ... (no changes to the lines in between)",
        "// [Showing lines 1-1 of 6]",
    ],
)
def test_a_placeholder_for_deleted_code(placeholder):
    assert with_steps_replaced_by(placeholder) == ["elided-code:2"]


@pytest.mark.parametrize(
    "comment",
    [
        "// Existing callers do this, so the order stays unchanged.",
        "// TODO: retry...",
        "// Other methods",
        "// Other transport errors...",
        "// ...and then return",
        "// The value remains unchanged",
        "// Long lines are truncated",
        "// Empty fields omitted",
        "// Remaining characters are truncated",
        "// Output truncated to fit the terminal",
        "// 残りの文字は省略される",
        "// 省略時は既定値を使う",
        "// 其他参数可以省略",
        "// 超出部分显示省略号...",
        "// 顺序保持不变",
        "// 긴 제목은 생략",
        "log('...');",
        "unchanged;",
        "// ... one step at a time, for each of the many callers in the old queue ...",
    ],
)
def test_an_honest_comment_beside_deleted_code(comment):
    assert with_steps_replaced_by(comment) == []


def test_a_placeholder_needs_code_that_is_really_gone():
    comment = "  // ... existing code ...\n"
    assert in_file("a.js", STEPS, STEPS.replace("  return", comment + "  return")) == []
    moved = {"a.js": f"function f(a) {{\n{comment}  return a;\n}}\n", "b.js": STEPS}
    assert findings({"a.js": STEPS}, moved) == []


def test_what_an_elision_removed_is_not_listed_again():
    before = "import os\nimport re\nimport sys\nprint(os, re, sys)\n"
    assert in_file("a.py", before, "# ... imports ...\nprint(os, re, sys)\n") == ["elided-code:1"]


def test_a_comment_that_swallows_a_function_but_not_one_commented_out():
    before = "/* One. */\nfunction a() {}\n/* Two. */\nfunction b() {}\n"
    assert in_file("a.js", before, before.replace("One. */", "One.")) == ["elided-code:1"]
    assert (
        in_file("a.js", before, before.replace("function a() {}", "/*\nfunction a() {}\n*/")) == []
    )


@table(
    {
        "fence": ("a.js", None, "```js\nf();\n```\n", "stray-markup:1"),
        "fence in a file with no parser": (
            "Dockerfile",
            None,
            "```docker\nFROM a\n```\n",
            "stray-markup:1",
        ),
        "conflict": ("a.txt", "a\n", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> b\n", "stray-markup:1"),
        "conflict in a docstring": (
            "a.py",
            None,
            '"""\n<<<<<<< HEAD\n=======\n>>>>>>> b\n"""\n',
            "stray-markup?:2",
        ),
        "edit marker": ("a.go", "package a\n", "package a\n>>>>>>> REPLACE\n", "stray-markup:2"),
        "tool tag": ("a.c", None, "int a;\n</parameter>\n", "stray-markup:2"),
        "diff header": ("a.py", "a = 1\n", "@@ -1 +1 @@\na = 2\n", "stray-markup:1"),
        "line numbers": ("a.yml", "a: 1\nb: 2\n", "1→a: 1\n2→b: 2\n", "stray-markup:1"),
        "escaped newlines": ("a.py", None, "a = 1\\nb = 2\n", "stray-markup:1"),
        "entities": ("a.js", None, "f(a &amp;&amp; b, () =&gt; 1);\n", "stray-markup:1"),
        "curly quotes": ("a.py", None, "a = “b”\n", "stray-markup:1"),
        "NUL": ("a.go", "package a\n", "package a\n\0\n", "stray-markup:2"),
        "shebang": ("run", "#!/bin/sh\nls\n", "#!/bin/sh\r\nls\r\n", "stray-markup:1"),
    }
)
def test_stray_markup(path, before, after, expected):
    assert in_file(path, before, after) == [expected]


@table(
    {
        "fence in a template": ("a.js", "const a = `\n\\`\\`\\`js\n`;\n/*\n```\n*/\n"),
        "fence in a block scalar": ("a.yml", "a: |\n  ```\n  b\n  ```\n"),
        "heading": ("a.rst", "Heading\n=======\n"),
        "prompt": ("a.py", 'A = """\n<<<<<<< SEARCH\n=======\n>>>>>>> REPLACE\n</content>\n"""\n'),
        "JSX that ends the file": ("a.jsx", "export default <code>\na\n</code>\n"),
        "words in a directive": ("a.c", "#error it’s not supported\n"),
        "numbered keys": ("a.yml", "1: a\n2: b\n3: c\n"),
        "entities in JSX": ("a.jsx", "export default <code>\n&lt;a&gt; “b”\n</code>;\n"),
        "curly quote in a shell word": ("a.sh", "echo it’s\n"),
        "patch file": ("a.patch", "<<<<<<< HEAD\n"),
        "entities in a component": ("a.vue", "<template>\n&lt;a&gt; &quot;b&quot;\n</template>\n"),
        "a CRLF script that is not for a shell": ("a.py", "#!/usr/bin/python3\r\nprint(1)\r\n"),
        "a shell script with plain line ends": ("a.sh", "#!/bin/sh\nls\n"),
    }
)
def test_markup_that_is_meant(path, text):
    assert in_file(path, None, text) == []


@table(
    {
        "Python": ("a.py", "", "def f(): ...\n", "", "duplicate-definition?:2"),
        "Go": ("a.go", "package a\n", "func (a *A) F() {}\n", "", "duplicate-definition:3"),
        "Rust": ("a.rs", "impl A {\n", "fn f() {}\n", "}\n", "duplicate-definition:3"),
        "Java": ("A.java", "class A {\n", "void f(int a) {}\n", "}\n", "duplicate-definition:3"),
        "C#": ("A.cs", "class A {\n", "public void F() {}\n", "}\n", "duplicate-definition:3"),
        "PHP": ("a.php", "<?php class A {\n", "function f() {}\n", "}\n", "duplicate-definition:3"),
        "Ruby": ("a.rb", "", "def f; end\n", "", "duplicate-definition?:2"),
    }
)
def test_a_definition_pasted_twice(path, head, definition, tail, expected):
    assert in_file(path, head + definition + tail, head + definition * 2 + tail) == [expected]


@table(
    {
        "dispatch": ("a.py", "from a import on\n@on(int)\ndef f(): ...\n@on(str)\ndef f(): ...\n"),
        "receivers and init": (
            "a.go",
            "package a\nfunc (A) F() {}\nfunc (B) F() {}\nfunc init() {}\nfunc init() {}\n",
        ),
        "cfg": ("a.rs", "#[cfg(a)]\nfn f() {}\n#[cfg(not(a))]\nfn f() {}\n"),
        "Java overloads": (
            "A.java",
            "class A {\nvoid f(int a) {}\nvoid f(int[] a) {}\nvoid f(int a[][]) {}\n}\n",
        ),
        "Ruby branches": ("a.rb", "if a\n  def f; end\nelse\n  def f; end\nend\n"),
    }
)
def test_definitions_that_only_share_a_name(path, text):
    assert in_file(path, None, text) == []


def notebook(*cells):
    cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}}, indent=1)


def test_names_cross_notebook_cells():
    rest = (
        "%matplotlib inline\nfiles = !ls\nawait files",
        "%timeit print(1,\n  2)",
        "%%bash\necho (",
        "display(files)\nos.sep",
    )
    before, after = notebook("import os", *rest), notebook("", *rest)
    assert in_file("a.ipynb", None, before) == []
    line = next(n for n, text in enumerate(after.split("\n"), 1) if "os.sep" in text)
    assert in_file("a.ipynb", before, after) == [f"dropped-import:{line}"]


@table(
    {
        "an entity in YAML": ("a.yml", "a: b < c\n", "a: b &lt; c\n"),
        "a script that always had CRLF": ("a.sh", "#!/bin/sh\r\nls\r\n", "#!/bin/sh\r\npwd\r\n"),
        "keys that do not number their lines": ("a.yml", "|\n a\n b\n", "7: a\n8: b\n"),
    }
)
def test_edits_that_only_look_like_markup(path, before, after):
    assert in_file(path, before, after) == []


@table(
    {
        "curly quotes in YAML": ("a.yml", "a: “b”\nc: 1\n", "a: “d”\n c: 1\n", "syntax-error:2"),
        "numbers that do not count up": (
            "a.py",
            "a = 1\n",
            "a = 1\n4|a\n9|a +\n",
            "syntax-error:3",
        ),
    }
)
def test_markup_is_not_blamed_for_another_fault(path, before, after, expected):
    assert in_file(path, before, after) == [expected]


@pytest.mark.parametrize(
    "line",
    ["The rest of the file is unchanged", "# Other settings unchanged", "... more to come ..."],
)
def test_prose_may_sound_like_a_placeholder(line):
    assert in_file("a.md", "One.\nTwo.\nThree.\nFour.\n", line + "\n") == []
