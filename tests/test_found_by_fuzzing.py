"""Inputs on which a reader once crashed, or took so long that its file went unverified."""

from tests.support import brief, report_on, table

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
