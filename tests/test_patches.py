import re

import pytest

from tests.support import BROKEN, DROPPED, SOUND, table


def prefixed(margin):
    return lambda patch: re.sub(rb"(?m)^(?=.)", margin, patch)


@table(
    {
        "git": ([], bytes),
        "no prefix, no context": (["--no-prefix", "-U0"], bytes),
        "coloured": (["--color=always"], bytes),
        "CRLF": ([], lambda patch: patch.replace(b"\n", b"\r\n")),
        "UTF-16": ([], lambda patch: patch.decode().replace("\n", "\r\n").encode("utf-16")),
        "UTF-16 with no mark": ([], lambda patch: patch.decode().encode("utf-16-le")),
        "no final newline": ([], bytes.rstrip),
        "wrong counts": ([], lambda patch: re.sub(rb"@@.*@@", b"@@ -9,1 +9,7 @@", patch)),
        "no numbers": ([], lambda patch: re.sub(rb"@@.*@@", b"@@ ... @@", patch)),
        "trailing spaces trimmed": ([], lambda patch: patch.replace(b" \n", b"\n")),
        "in prose": (
            [],
            lambda patch: b"Here:\n\n```diff\n" + patch + b"```\n\n- It drops one line.\n",
        ),
        "before a list": ([], lambda patch: patch + b"\n- It drops one line.\n"),
        "quoted": ([], prefixed(b"> ")),
        "indented": ([], prefixed(b"    ")),
    }
)
def test_a_patch_however_it_was_saved(options, save, repo):
    repo.write({"app.py": BROKEN})
    patch = repo.run("git", "diff", *options).stdout
    repo.write({"app.py": SOUND})
    assert repo.findings("-", stdin=save(patch)) == DROPPED
    assert repo.git("status", "--porcelain") == ""


def test_a_patch_that_is_already_applied(repo):
    repo.commit({"app.py": BROKEN, "new.py": "A = 1\n"})
    assert repo.findings("-", stdin=repo.git("show")) == DROPPED
    assert repo.findings("-", "--base", "HEAD~1", stdin=repo.git("show")) == DROPPED


def test_a_mail_series_is_judged_by_its_end(repo):
    repo.commit({"app.py": BROKEN})
    repo.commit({"app.py": "import os.path\n" + BROKEN, "b.py": "(\n"})
    series = repo.git("format-patch", "-2", "--stdout")
    assert repo.findings("-", "--base", "HEAD~2", stdin=series) == ["unbalanced-delimiter b.py:1"]


def test_renames_binaries_and_odd_names(repo):
    repo.commit({"a.sql": "-- a\nb\n"})
    repo.commit({"app.py": None, "é x.py": BROKEN + "\n", "a.png": b"\0", "a.sql": "++ a\nb\n"})
    report = repo.report("-", "--base", "HEAD~1", stdin=repo.git("show", "--binary"))
    assert [(f["rule"], f["path"]) for f in report["findings"]] == [("dropped-import", "é x.py")]
    assert [file["path"] for file in report["files"]] == ["a.png", "a.sql", "é x.py"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("app.py.orig", "app.py"), ("old/app.py", "new/app.py"), ("app.py", "../new.py")],
)
def test_a_plain_diff_outside_a_repository(repo, old, new):
    (repo.path / ".git").rename(repo.path.parent / "away")
    patch = (
        f"--- {old}\t2026-01-01 10:00\n+++ {new}\t2026-01-01 10:00\n@@ -1,2 +1 @@\n-import os\n \n"
    )
    assert repo.findings("-", stdin=patch) == DROPPED


@table(
    {
        "empty": ("\n", "is empty"),
        "prose": ("I could not do it.\n", "No edit was found"),
        "no such file": ("--- a/no.py\n+++ b/no.py\n@@ -1 +1 @@\n-a\n+b\n", "no.py does not exist"),
        "stale hunk": (
            "--- a/app.py\n+++ b/app.py\n@@ -1 +1 @@\n-def house():\n+b\n",
            "4 | def home():",
        ),
        "above the root": ("--- a/../x\n+++ b/../x\n@@ -1 +1 @@\n-a\n+b\n", "is outside"),
        "absolute": ("--- /dev/null\n+++ /x.py\n@@ -0,0 +1 @@\n+b\n", "is outside"),
        "git folder": ("--- /dev/null\n+++ b/.GIT/x\n@@ -0,0 +1 @@\n+b\n", "inside `.git`"),
        "new file that exists": (
            "--- /dev/null\n+++ b/app.py\n@@ -0,0 +1 @@\n+b\n",
            "already exists",
        ),
        "deletion of part": (
            "--- a/app.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-import os\n",
            "holds more",
        ),
        "header only": ("--- a/app.py\n+++ b/app.py\n", "cut off"),
        "no header": ("@@ -1 +1 @@\n-a\n+b\n", "no file header"),
    }
)
def test_bad_patches(patch, expected, repo):
    assert expected in repo.refusal("check", "-", stdin=patch)
