"""Inputs on which a reader once crashed, or took so long that its file went unverified."""

from editgate.external.checkers.go import output as go
from editgate.external.checkers.tsc import output as tsc
from tests.support import brief, report_on, table

HUGE = "9" * 5000  # More digits than `int` takes.
BLANK_LINES = "\n" * 200_000


@table(
    {
        "blank lines in Python": (
            "m.py",
            "a = 1\n",
            f"a = 1\nprint(lost){BLANK_LINES}b = 1\n",
            ["undefined-name m.py:2"],
        ),
        "blank lines in Rust": (
            "m.rs",
            "fn a() {}\n",
            f"fn a() {{ let = 1; }}{BLANK_LINES}fn b() {{}}\n",
            ["syntax-error m.rs:1"],
        ),
    }
)
def test_a_long_file_is_checked(path, before, after, expected):
    report = report_on({path: before}, {path: after})
    assert (brief(report.findings), report.files[0].status) == (expected, "checked")


def test_a_module_with_many_broken_statements_is_read():
    before = {"lib.ts": "export const a = ;\n" * 20_000 + "export function due(day: number) {}\n"}
    report = report_on(before, {"a.ts": 'import { due } from "./lib";\ndue();\n'})
    assert brief(report.findings) == ["broken-call a.ts:2"]


def test_a_cargo_manifest_that_is_nested_too_deeply_declares_nothing():
    before = {"Cargo.toml": "a = " + "[" * 5000, "src/lib.rs": "fn a() {}\n"}
    assert report_on(before, {"src/lib.rs": "use b::C;\nfn a() {}\n"}).findings == ()


@table(
    {
        "requires-python": ({"pyproject.toml": f'[project]\nrequires-python = ">=3.{HUGE}"\n'},),
        "target-version": ({"ruff.toml": f'target-version = "py3{HUGE}"\n'},),
    }
)
def test_a_huge_python_version(before):
    assert brief(report_on(before, {"m.py": "print(lost)\n"}).findings) == ["undefined-name m.py:1"]


def test_a_huge_go_version():
    before = {"go.mod": f"module a.test/a\n\ngo 1.{HUGE}\n"}
    after = {"a.go": 'package a\n\nimport _ "b.test/b"\n'}
    assert brief(report_on(before, after).findings) == ["missing-dependency a.go:3"]


def test_a_huge_line_number_from_a_type_checker():
    assert go.errors_in(f"a.go:{HUGE}:1: undefined: x") == []
    assert tsc.read(f"a.ts({HUGE},1): error TS2304: x", "/project").errors == []


def test_a_long_line_from_tsc():
    """It was so slow that at this size it would not end."""
    text = (
        "b.ts\n  Imported via './b' from file 'a.ts'\n  Imported via" + " x from file 'a" * 200_000
    )
    assert tsc.read(text, "/project").importers == {"b.ts": ["a.ts"]}


@table(
    {
        "white space in a tag": ("a.vue", "<template><p" + " " * 200_000 + "/></template>\n"),
        "one long line of braces": ("a.svelte", "{'a'}" * 5_000),
        "a long chain of calls": ("a.test.ts", "it('a', () => { f" + "(1)" * 900 + "; });\n"),
    }
)
def test_a_long_new_file_is_checked(path, text):
    assert report_on({}, {path: text}).files[0].status == "checked"


def test_an_alias_that_loses_only_its_slash():
    config = '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}\n'
    before = {"tsconfig.json": config, "src/a.ts": "export {};\n", "b.ts": 'import "@/a";\n'}
    report = report_on(before, {"tsconfig.json": config.replace("src/*", "src*")})
    assert brief(report.findings) == ["broken-import b.ts:1"]
