import json
import os
from pathlib import Path

import pytest

from tests.support import table

NET = "LIMIT = 3\n\n\nclass Net:\n    @staticmethod\n    def retry(call):\n        return call(3)\n\n    def ping(self): ...\n"
FILE = ".editgate/claims.toml"


@pytest.fixture
def claimed(repo):
    repo.write({"net.py": NET})
    assert (
        repo.editgate(
            "claims",
            "add",
            "Three tries.",
            "--anchor",
            "../net.py::retry",
            "--id",
            "tries",
            cwd="lib",
        ).returncode
        == 0
    )
    repo.commit({})
    return repo


def statuses(repo, *paths):
    return {
        c["id"]: c["status"]
        for c in json.loads(repo.editgate("claims", "list", *paths, "--format", "json").out)[
            "claims"
        ]
    }


@table(
    {
        "moved": ("\n\n" + NET.replace("ping", "pong").replace("\n", "\r\n"), "fresh", []),
        "body changed": (NET.replace("(3)", "(5)"), "stale", ["stale-claim? net.py:5"]),
        "decorator changed": (
            NET.replace("staticmethod", "property"),
            "stale",
            ["stale-claim? net.py:5"],
        ),
        "symbol gone": (NET.replace("retry", "again"), "stale", ["stale-claim? net.py:1"]),
        "file gone": (None, "stale", ["stale-claim? net.py:1"]),
        "does not parse": (NET + ")\n", "unknown", ["unbalanced-delimiter net.py:10"]),
    }
)
def test_what_an_edit_does_to_a_claim(text, status, found, claimed):
    claimed.stage({"net.py": text})
    assert (statuses(claimed), claimed.findings()) == ({"tries": status}, found)


def test_confirming_in_the_same_change_and_removing(claimed):
    claimed.write({"net.py": NET.replace("(3)", "(5)")})
    claimed.editgate("claims", "confirm", "tries")
    claimed.stage({})
    assert (statuses(claimed), claimed.findings()) == ({"tries": "fresh"}, [])
    claimed.editgate("claims", "remove", "tries")
    assert statuses(claimed) == {}


def test_drift_outranks_unknown_and_every_broken_anchor_is_listed(claimed):
    claimed.editgate(
        "claims",
        "add",
        "Both.",
        "--id",
        "both",
        "--anchor",
        "net.py::LIMIT",
        "--anchor",
        "lib/other.py",
    )
    assert "Needs re-verification" not in claimed.editgate("claims", "list").out
    claimed.write({"net.py": NET + ")\n", "lib/other.py": ""})
    assert (
        claimed.editgate("claims", "list").out
        == """\
# Claims

- [UNVERIFIABLE] Three tries. (`net.py::Net.retry`; id `tries`)
  - `net.py::Net.retry`: the file does not parse

## Needs re-verification

- [STALE] Both. (`lib/other.py`, `net.py::LIMIT`; id `both`)
  - `lib/other.py`: its content changed
  - `net.py::LIMIT`: the file does not parse
"""
    )
    assert statuses(claimed, "lib") == {"both": "stale"}


@table(
    {
        "TypeScript": ("a.ts", "class A {\n  f() { return 3; }\n  g() { return 7; }\n}\n", "A.f"),
        "Go": ("a.go", "package a\nfunc (a *A) F() int { return 3 }\nvar g = 7\n", "A.F"),
        "Rust": (
            "a.rs",
            "impl<T> A<T> {\n    fn f() -> u8 { 3 }\n    fn g() -> u8 { 7 }\n}\n",
            "A::f",
        ),
        "Java": ("A.java", "class A {\n  int f() { return 3; }\n  int g = 7;\n}\n", "f"),
        "C": ("a.c", "int *f(void) { return 3; }\nint g = 7;\n", "f"),
        "C++": ("a.cpp", "int A::f() { return 3; }\nint g = 7;\n", "f"),
        "C#": ("A.cs", "class A {\n  int F() => 3;\n  int G() => 7;\n}\n", "A.F"),
        "Ruby": ("a.rb", "def f = 3\ndef g = 7\n", "f"),
        "PHP": ("a.php", "<?php\nfunction f() { return 3; }\n$g = 7;\n", "f"),
        "Kotlin": ("a.kt", "fun f() = 3\nfun g() = 7\n", "f"),
        "Swift": ("a.swift", "func f() -> Int { 3 }\nlet g = 7\n", "f"),
        "Zig": ("a.zig", "const f = 3;\nconst g = 7;\n", "f"),
    }
)
def test_symbols_in_each_language(path, text, symbol, repo):
    repo.write({path: text})
    assert (
        repo.editgate("claims", "add", "Three.", "--id", "a", "--anchor", f"{path}::{symbol}").err
        == ""
    )
    repo.write({path: text.replace("7", "77")})
    assert statuses(repo) == {"a": "fresh"}
    repo.write({path: text.replace("3", "33")})
    assert statuses(repo) == {"a": "stale"}


def test_an_untouched_file_is_not_read_and_listing_writes_nothing(claimed):
    file, stamps = claimed.path / "net.py", claimed.path / ".git/editgate/stamps.json"
    was = file.stat()
    file.write_text(NET.replace("(3)", "(5)"))
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert statuses(claimed) == {"tries": "fresh"}
    stamps.unlink()
    assert (statuses(claimed), stamps.exists()) == ({"tries": "stale"}, False)


def test_claims_from_two_branches_merge(claimed):
    for branch, id in (("one", "a"), ("two", "z")):
        claimed.git("switch", "-qc", branch, "main")
        claimed.editgate("claims", "add", "Note.", "--id", id, "--anchor", "app.py")
        claimed.commit({})
    claimed.git("merge", "-q", "-m", "Merge", "one")
    assert list(statuses(claimed)) == ["a", "tries", "z"]


def test_a_mistyped_anchor_or_id_names_the_nearest(claimed):
    assert "`Net.retry`" in claimed.refusal("claims", "add", "A.", "--anchor", "net.py::rerty")
    assert "`tries`" in claimed.refusal("claims", "confirm", "treis")


@pytest.mark.parametrize("text", ["[", "version = 2\n", "[claims.a]\ntext = 1\n"])
def test_an_unusable_file_is_named_kept_and_changes_no_verdict(claimed, text):
    claimed.commit({FILE: text})
    assert FILE in claimed.refusal("claims", "add", "A.", "--anchor", "app.py")
    assert claimed.read(FILE) == text
    claimed.stage({"net.py": ""})
    report = claimed.report("--strict")
    assert (report["verdict"], FILE in report["notes"][0]) == ("passed", True)


def test_the_stored_sample_of_version_1_opens(repo):
    repo.write(
        {"net.py": NET, FILE: (Path(__file__).parents[1] / "stored/claims-1.toml").read_text()}
    )
    assert statuses(repo) == {"no-fingerprint": "fresh", "outdated": "stale", "tries": "fresh"}
