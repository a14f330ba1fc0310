import hashlib
import json
import os
import re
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
    stamps = claimed.path / ".git/editgate/stamps.json"
    stamps.write_text(stamps.read_text().replace("0821f71383aa9285", "remembered"))
    assert statuses(claimed) == {"tries": "stale"}
    stamps.unlink()
    assert (statuses(claimed), stamps.exists()) == ({"tries": "fresh"}, False)


def test_an_edit_that_keeps_size_and_time_is_seen(claimed):
    file = claimed.path / "net.py"
    was = file.stat()
    file.write_text(NET.replace("(3)", "(5)"))
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert statuses(claimed) == {"tries": "stale"}


COMMENTED = '''\
# Checked against the manual.
version = 1

# About b.
[claims.b]
text = """
[not a heading]"""  # Odd.
owner = "net"

[claims.b.anchors]
"net.py::LIMIT" = ""  # The limit.

# About d.
[claims.d]
text = "D."
anchors = { "app.py" = "" }
'''


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_comments_stay_with_their_claims(ending, claimed):
    claimed.write({FILE: COMMENTED.replace("\n", ending)})
    claimed.editgate("claims", "add", "C.", "--id", "c", "--anchor", "net.py::retry")
    added = (
        '[claims.c]\ntext = "C."\n\n[claims.c.anchors]\n"net.py::Net.retry" = "0821f71383aa9285"'
    )
    expected = COMMENTED.replace("# About d.", f"{added}\n\n# About d.")
    assert claimed.read(FILE) == expected.replace("\n", ending)
    claimed.editgate("claims", "remove", "c")
    assert claimed.read(FILE) == COMMENTED.replace("\n", ending)
    claimed.editgate("claims", "confirm", "b")
    assert re.sub('"[0-9a-f]{16}"', '""', claimed.read(FILE), count=1) == COMMENTED.replace(
        "\n", ending
    )
    assert claimed.read(FILE).count('= ""' + " ") == 1


def test_an_odd_id_is_kept_out_of_the_command_in_the_help(claimed):
    claimed.commit({FILE: claimed.read(FILE).replace("claims.tries", 'claims."a; touch b"')})
    claimed.stage({"net.py": NET.replace("(3)", "(5)")})
    (found,) = claimed.report()["findings"]
    assert found["help"] == "if it still holds, run `editgate claims confirm ID`"


def test_the_fingerprint_of_a_file_with_a_stray_byte_is_that_of_version_1(repo):
    data = "café\n".encode() + b"\x93\n"
    repo.write({"a.txt": data})
    repo.editgate("claims", "add", "A.", "--anchor", "a.txt")
    assert hashlib.sha256(data.decode("latin-1").encode()).hexdigest()[:16] in repo.read(FILE)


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
