import re
import tomllib

import pytest

from editgate import languages
from tests.samples import SAMPLES
from tests.support import ROOT, in_file, need, report_on, table

each_sample = pytest.mark.parametrize("path", SAMPLES)


@each_sample
def test_valid_code_passes_as_a_new_file(path):
    report = report_on({}, {path: SAMPLES[path]})
    assert (report.findings, report.files[0].status) == ((), "checked")


@each_sample
def test_a_doubled_closer_is_found_where_it_was_written(path):
    lines = SAMPLES[path].splitlines(keepends=True)
    index = next(n for n, line in enumerate(lines) if re.fullmatch(r"\s*[)\]}]+;?\n", line))
    after = "".join([*lines[: index + 1], *lines[index:]])
    (found,) = report_on({path: SAMPLES[path]}, {path: after}).findings
    assert found.severity == "error"
    assert found.rule == ("syntax-error" if path == "m.yaml" else "unbalanced-delimiter")
    assert found.line in (index + 1, index + 2)
    assert found.cause.hunk.startswith("@@ -")


def test_a_lost_closer_points_at_its_opener_and_not_at_the_end_of_the_file():
    function = "function f{0}(a) {{\n  if (a) {{\n    a({0});\n  }}\n  return a;\n}}\n"
    before = "".join(map(function.format, range(30)))
    after = before.replace("a(7);\n  }\n", "a(7);\n").replace("a(20)", "a(21)")
    (found,) = report_on({"a.js": before}, {"a.js": after}).findings
    assert (found.line, found.message) == (44, "`{` is never closed")
    assert (found.cause.side, found.cause.line) == ("before", 46)


@table(
    {
        "type-only star export": ("a.ts", "export type * as b from 'b';\n"),
        "variance": ("a.ts", "interface A<in out T> { a: T }\n"),
        "import attributes": ("a.ts", "export { a } from 'a' with { type: 'json' };\n"),
        "Qt translation": ("a.ts", '<?xml version="1.0"?>\n<TS></TS>\n'),
        "new of a value": ("a.go", "package a\n\nvar p = new(1 + 2)\n"),
        "macros named like keywords": ("a.rs", "fn f() -> R {\n    try!(g(str![[1]]))\n}\n"),
        "cfg in a pattern": ("a.rs", "fn f(s: S) {\n    let S { #[cfg(a)] b, .. } = s;\n}\n"),
        "safe fn": ("a.rs", 'unsafe extern "C" {\n    pub safe fn f();\n}\n'),
        "compact Java program": ("A.java", "int n = 1;\nvoid main() {\n}\n"),
        "#if that splits a C# statement": (
            "A.cs",
            "class A {\n#if X\n void F() {\n#else\n void F(int a) {\n#endif\n }\n}\n",
        ),
        "overloaded call signatures": ("a.ts", "interface A {\n  (): void\n  <T>(a: T): T\n}\n"),
        "endless def": ("a.rb", 'def a = puts "b"\n'),
        "constructor on its own line": ("a.kt", "class A\ninternal constructor(val b: Int) {\n}\n"),
        "reserved JSX attribute": ("a.jsx", 'export default <label class="a" for={1} />;\n'),
        "member that starts with in": ("a.ts", "interface A {\n  a: 1\n  in2?: 2\n}\n"),
        "static constructor": ("A.cs", "class A {\npublic A() {}\nstatic A() {}\n}\n"),
        "bundle": ("a.js", "f(function (require) { require('./gone'); });\n"),
        "tab before a YAML comment": ("a.yml", "a:\n\t# Why.\n  b: 1\n"),
        "TOML 1.1": ("a.toml", "a = {\n  b = 1,\n}\n"),
        "comments in tsconfig": ("tsconfig.app.json", '{\n  // why\n  "a": [1,],\n}\n'),
        "repeated YAML anchor": ("a.yml", "a: &x 1\nb: &x 2\nc: *x\n"),
        "a slot in a script": ("a.js", "const data = {{PAGE_DATA}};\n"),
        "Helm template": ("chart/a.yaml", "{{- if .Values.a }}\na: {{ .Values.a }}\n{{- end }}\n"),
        "cookiecutter": ("{{cookiecutter.a}}/a.py", "import {{ cookiecutter.a }}\n"),
        "LFS pointer": ("a.json", "version https://git-lfs.github.com/spec/v1\nsize 1\n"),
        "zsh in a .sh file": ("a.sh", "#!/bin/zsh\nfor f (*) print $f\n"),
        "installer with a payload": ("a.sh", "#!/bin/sh\ntail -n 1 $0\nexit 0\n)(\n"),
        "a field in the path": ("{{name}}/a.py", "import {{ name }}.b\n"),
        "a condition in the path": ("{% if a %}b{% endif %}/a.py", "import {{ name }}.b\n"),
        "Jinja in code": ("a.py", "{% if a %}\nimport a\n{% endif %}\n"),
    }
)
def test_valid_code_that_a_parser_would_reject_passes(path, text):
    assert in_file(path, None, text) == []


@table(
    {
        "Java semicolon": ("A.java", "class A {\n  int a = 1;\n}\n", "1;", "1", "syntax-error:2"),
        "Java member after its class": (
            "A.java",
            "package p;\nclass A {\n}\n",
            "}\n",
            "}\nvoid f() {}\n",
            "syntax-error:4",
        ),
        "Java catch with no try": (
            "A.java",
            "class A {\n}\n",
            "}",
            "  catch (E e) {}\n}",
            "syntax-error:2",
        ),
        "Rust statement at the top": (
            "a.rs",
            "fn f() {}\n",
            "{}\n",
            "{}\nlet a = 1;\n",
            "syntax-error:2",
        ),
        "Rust use above //!": ("a.rs", "//! Docs.\n", "//!", "use a::b;\n//!", "syntax-error:2"),
        "Go package line": (
            "a.go",
            "package a\n\nfunc F() {}\n",
            "package a\n",
            "",
            "syntax-error:2",
        ),
        "Ruby end": ("a.rb", "def f\nend\n", "end\n", "end\nend\n", "syntax-error:3"),
        "PHP variable": ("a.php", "<?php\n$a = $b[$c];\n", "$c", "$", "syntax-error:2"),
        "JavaScript string": ("a.js", "f('a');\ng('b');\n", "'a'", "'a", "syntax-error:1"),
        "types in a .js file": ("a.js", "let a = 1;\n", "a =", "a: number =", "syntax-error:1"),
        "export inside a function": (
            "a.ts",
            "function f() {\n}\n",
            "}",
            "  export const a = 1;\n}",
            "syntax-error:2",
        ),
        "else with no if": (
            "a.js",
            "\n\nif (a) b();\nelse\n  c();\n",
            "if (a) ",
            "",
            "syntax-error:4",
        ),
        "C comment": ("a.c", "int a; /* a */\nint b;\n", " */", "", "syntax-error:1"),
        "shell fi": ("a.sh", "if a; then\n  b\nfi\n", "fi\n", "", "syntax-error:2"),
        "JSON trailing comma": ("a.json", '{\n"a": 1\n}\n', "1", "1,", "syntax-error:2"),
        "comment in package.json": ("package.json", "{\n}\n", "}", "// a\n}", "syntax-error:2"),
        "YAML indentation": ("a.yml", "a:\n  b: 1\n  c: 2\n", "  c", " c", "syntax-error:3"),
        "YAML alias": ("a.yml", "a: &x 1\nb: *x\n", "&x ", "", "syntax-error:2"),
        "TOML key twice": ("a.toml", "a = 1\n", "\n", "\na = 2\n", "syntax-error:2"),
        "Kotlin only warns": ("a.kt", "val a = 1 + 2\n", "+ 2", "+ = 2", "syntax-error?:1"),
    }
)
def test_balanced_code_that_no_longer_parses(path, before, old, new, expected):
    assert in_file(path, before, before.replace(old, new)) == [expected]


def test_a_file_that_never_parsed_is_unverified_but_still_scanned():
    before = "print 'a'\n"
    report = report_on({"a.py": before}, {"a.py": before * 2})
    assert (report.findings, report.files[0][2:]) == ((), ("unverified", "did not parse before"))
    assert in_file("a.py", before, before + ")\n") == ["unbalanced-delimiter:2"]


def test_a_script_is_known_by_its_first_line():
    assert in_file("bin/run", None, "#!/usr/bin/env python3\nprint((1)\n") == [
        "unbalanced-delimiter:2"
    ]


def test_a_hung_grammar_leaves_the_other_files_checked():
    report = report_on(
        {}, {"a.kt": "val x = 1\n@Test\n" + "@Test" * 3, "b.js": "f(;\n", "c.js": "[" * 3_000_000}
    )
    assert [finding.path for finding in report.errors] == ["b.js"]
    assert report.files[2][2:] == ("unverified", "larger than 2 MiB")


def test_one_file_that_aborts_ruff_leaves_the_others_checked():
    report = report_on({}, {"a.py": "x = " + "1+" * 200_000 + "1\n", "b.py": "print(nope)\n"})
    assert [finding.path for finding in report.errors] == ["b.py"]


def test_the_languages_own_parser_clears_a_suspicion(repo):
    need("ruby")
    repo.stage({"a.rb": 'b = <<""\nx\n\n'})
    assert repo.findings() == []
    assert repo.findings(env=repo.path_of_only("git")) != []


def test_without_bash_the_scan_warns(repo):
    repo.stage({"a.sh": SAMPLES["m.sh"].removesuffix("}\n"), "b.sh": SAMPLES["m.sh"]})
    assert repo.findings(env=repo.path_of_only("git")) == ["unbalanced-delimiter? a.sh:2"]


@pytest.mark.parametrize("name", languages.TABLE)
def test_a_language_has_a_sample_and_its_grammar_is_a_dependency(name):
    language = languages.named(name)
    assert language.inner or language.is_markup or name in map(languages.name_for_path, SAMPLES)
    if language.grammar:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        wheels = [re.match(r"[\w-]+", wanted)[0] for wanted in project["dependencies"]]
        assert language.grammar.module.replace("_", "-") in wheels
