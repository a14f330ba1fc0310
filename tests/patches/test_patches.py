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


VALUES = "".join(f"v{n} = {n}\n" for n in range(1, 11))
HEAD = "--- a/a.txt\n+++ b/a.txt\n"
TWINS = "def f():\n    a\n    t = 30\n    b\ndef g():\n    a\n    t = 30\n    b\n"
TWIN_EDIT = "     a\n-    t = 30\n+    t = 60\n     b\n"
FIRST_TWIN = TWINS.replace("30", "60", 1)


@table(
    {
        "short, where more changes could have followed": (
            VALUES,
            HEAD + "@@ -3,5 +3,5 @@\n v3 = 3\n-v4 = 4\n+v4 = 40\n",
            None,
        ),
        "short, and closed by a sentence": (
            VALUES,
            HEAD + "@@ -3,5 +3,5 @@\n v3 = 3\n-v4 = 4\n+v4 = 40\n\nThat is all.\n",
            VALUES.replace("= 4", "= 40"),
        ),
        "miscounted, and closed by a fence": (
            VALUES,
            "```\n" + HEAD + "@@ -3,5 +3,7 @@\n v3 = 3\n-v4 = 4\n+v4 = 40\n```\n",
            VALUES.replace("= 4", "= 40"),
        ),
        "miscounted, and ending in context": (
            VALUES,
            HEAD + "@@ -3,2 +3,7 @@\n-v4 = 4\n+v4 = 40\n v5 = 5\n",
            VALUES.replace("= 4", "= 40"),
        ),
        "miscounted throughout": (
            VALUES,
            HEAD + "@@ -1,4 +1,4 @@\n-v1 = 1\n v2 = 2\n@@ -3,5 +3,7 @@\n-v4 = 4\n v5 = 5\n",
            VALUES.replace("v1 = 1\n", "").replace("v4 = 4\n", ""),
        ),
        "counted past the end of the file": (
            "a\nc\n",
            HEAD + "@@ -1,5 +1,7 @@\n-a\n+b\n c\n",
            "b\nc\n",
        ),
        "a miscounted new file": (
            None,
            "```\n--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1,3 @@\n+a\n```",
            "a\n",
        ),
        "the second twin is meant": (
            FIRST_TWIN,
            HEAD + "@@ -6,3 +6,3 @@\n" + TWIN_EDIT,
            TWINS.replace("30", "60"),
        ),
        "a wrong line number beside a likeness": (
            "x\nb\ny\nz\na\n",
            HEAD + "@@ -1 +1 @@\n-a\n+b\n",
            "x\nb\ny\nz\nb\n",
        ),
        "a mark that is not shown": ("\ufeffa\n", HEAD + "@@ -1 +1 @@\n-a\n+b\n", "\ufeffb\n"),
        "a mark removed": ("\ufeffa\n", HEAD + "@@ -1 +1 @@\n-\ufeffa\n+a\n", "a\n"),
        "applied twice": (FIRST_TWIN, HEAD + "@@ -2,3 +2,3 @@\n" + TWIN_EDIT, FIRST_TWIN),
        "applied twice, and moved since": (
            "#\n" + FIRST_TWIN,
            HEAD + "@@ -2,3 +2,3 @@\n" + TWIN_EDIT,
            None,
        ),
        "cut between lines": (VALUES, HEAD + "@@ -3,5 +3,5 @@\n v3 = 3\n-v4 = 4\n", None),
        "cut within a line": (VALUES, HEAD + "@@ -3,5 +3,5 @@\n v3 = 3\n-v4 = 4\n+v4 = 6", None),
    }
)
def test_a_diff_with_no_index_line(before, patch, after, empty):
    """An `after` of None is a refusal."""
    empty.write({"a.txt": before} if before else {})
    assert empty.editgate("apply", "-", stdin=patch).returncode == (0 if after else 2)
    assert empty.read("a.txt") == (after or before)


def test_an_index_line_copied_from_an_earlier_diff(empty):
    empty.commit({"a.txt": "a\n"})
    empty.write({"a.txt": "b\n"})
    patch = empty.git("diff").replace("-a\n+b", "-b\n+c\n")
    assert empty.editgate("apply", "-", stdin=patch).returncode == 0
    assert empty.read("a.txt") == "c\n"


def test_a_copy_in_a_series_is_made_from_the_commit_before_it(empty):
    base = empty.commit({"a.txt": VALUES})
    empty.commit({"a.txt": VALUES + "second\n"})
    empty.commit({"a.txt": VALUES + "third\n", "z.txt": VALUES + "second\n"})
    series = empty.git("format-patch", "-2", "-C", "--stdout")
    assert "copy to z.txt" in series
    empty.git("reset", "-q", "--hard", base)
    assert empty.editgate("apply", "-", stdin=series).returncode == 0
    assert empty.read("z.txt") == VALUES + "second\n"


def test_no_prefix_under_a_folder_named_b(empty):
    empty.commit({"x": "a\n", "y": "a\n", "b/x": "a\n"})
    empty.stage({"b/x": "b\n", "b/y": "c\n"})
    patch = empty.git("diff", "--cached", "--no-prefix")
    empty.git("reset", "-q", "--hard")
    assert empty.editgate("apply", "-", stdin=patch).returncode == 0
    assert [empty.read(name) for name in ("x", "y", "b/x", "b/y")] == ["a\n", "a\n", "b\n", "c\n"]


def test_a_binary_patch_to_a_file_that_has_a_parser(repo):
    repo.commit({".gitattributes": "*.py binary\n"})
    repo.commit({"app.py": BROKEN, "a.png": b"\0"})
    patch = repo.git("show", "--binary")
    assert repo.findings("-", "--base", "HEAD~1", stdin=patch) == DROPPED
    assert repo.findings("-", stdin=patch) == DROPPED
    assert "cut off" in repo.refusal(
        "check", "-", "--base", "HEAD~1", stdin=patch[: patch.rindex("\n\nliteral") - 10]
    )
    report = repo.report("-", "--base", "HEAD~1", stdin=repo.git("show"))
    assert [(file["path"], file["status"]) for file in report["files"]] == [
        ("a.png", "skipped"),
        ("app.py", "unverified"),
    ]


def test_an_empty_anchor_creates_a_file_but_never_replaces_one(repo):
    assert repo.editgate("edit", "b.py", "--old", "", "--new", "y = 2\n").returncode == 0
    assert "is empty" in repo.refusal("edit", "b.py", "--old", "", "--new", "z = 3\n")
    assert repo.read("b.py") == "y = 2\n"
