"""Every changed line is written once, in the only place where it fits, or nothing is written."""

import json
from textwrap import dedent

import pytest

from editgate import patches
from editgate.errors import CannotCheck
from editgate.model.tree import Entry, Overlay, Tree
from editgate.patches.applier import apply
from editgate.patches.paths import Paths
from tests.support import table

TWINS = """\
class Store:
    def get_user(self, id):
        row = self.users.get(id)
        if row is None:
            return None
        return row

    def get_admin(self, id):
        row = self.admins.get(id)
        if row is None:
            return None
        return row
"""
HUNK = """\
         if row is None:
-            return None
+            raise KeyError
         return row
"""
USER_EDITED = TWINS.replace("return None", "raise KeyError", 1)
ADMIN_EDITED = "raise KeyError".join(TWINS.rsplit("return None", 1))
ADMIN_STALE = "return {}".join(TWINS.rsplit("return None", 1))
ADMIN_GONE = TWINS[: TWINS.index("\n    def get_admin")]
ADMIN_REWRITTEN = ADMIN_GONE + "\n    def get_admin(self, id):\n        return self.admins[id]\n"
HEAD = "--- a/m.py\n+++ b/m.py\n"


def outcome(patch, files, here=""):
    """The files that change, or why nothing is written."""
    tree = Overlay(Tree(), {name: Entry(text.encode()) for name, text in files.items()})
    try:
        applied = apply(patches.parse(patch.encode()), Paths(tree, "/project", here))
    except CannotCheck as error:
        return error.message
    changed = {path: new and new.decode() for path, old, new in applied.files if old != new}
    return applied.cut or ("already applied" if applied.already else changed)


def expect(found, expected):
    """A sentence is part of a refusal. Text that ends a line is what `m.py` becomes."""
    if expected.endswith(("\n", "\r")):
        assert found == {"m.py": expected}
    else:
        assert isinstance(found, str)
        assert expected in found


@table(
    {
        "nothing breaks the tie": (TWINS, "@@ ... @@", "at lines 4, 10"),
        "a line number that is only near": (TWINS, "@@ -9,3 +9,3 @@", "at lines 4, 10"),
        "an exact line number": (TWINS, "@@ -10,3 +10,3 @@", ADMIN_EDITED),
        "a whole heading": (TWINS, "@@ -1,3 +1,3 @@ def get_admin(self, id):", ADMIN_EDITED),
        "a bare name": (TWINS, "@@ ... @@ get_admin", ADMIN_EDITED),
        "an old signature": (TWINS, "@@ def get_user(self):", USER_EDITED),
        "a name outranks a number": (TWINS, "@@ -4,3 +4,3 @@ def get_admin", ADMIN_EDITED),
        "a class that holds both": (TWINS, "@@ -1,3 +1,3 @@ class Store:", "at lines 4, 10"),
        "prose in the header": (TWINS, "@@ -4,3 +4,3 @@ raise for no row", USER_EDITED),
        "its function changed": (ADMIN_STALE, "@@ -4,3 +4,3 @@ def get_admin(self, id):", "under"),
        "its function is gone": (ADMIN_GONE, "@@ -4,3 +4,3 @@ def get_admin(self, id):", "under"),
        "its function was rewritten": (ADMIN_REWRITTEN, "@@ -10,3 +10,3 @@ def get_admin", "under"),
        "an unrelated name, and an exact number": (
            ADMIN_REWRITTEN,
            "@@ -4,3 +4,3 @@ def get_admin(self, id):",
            ADMIN_REWRITTEN.replace("return None", "raise KeyError"),
        ),
        "applied, and moved since": ("\n" + ADMIN_EDITED, "@@ -10,3 +10,3 @@", "applied already"),
    }
)
def test_a_hunk_among_look_alikes(before, header, expected):
    expect(outcome(f"{HEAD}{header}\n{HUNK}", {"m.py": before}), expected)


SETTINGS = """\
A = 1
# Retry a few times before giving up.
RETRIES = 3
for x in xs:
    if x:
        use(x)
B = 2
"""


@table(
    {
        "edits after an unmarked sentence": (
            """\
            @@ -1,9 +1,2 @@
            -A = 1
            +A = 10
            # Retry a few times before giving up.
            -RETRIES = 3
            +RETRIES = 5
            """,
            SETTINGS.replace("= 1", "= 10").replace("= 3", "= 5"),
        ),
        "edits after the counts run out": (
            """\
            @@ -1 +1 @@
            -A = 1
            +A = 10
            # Retry a few times before giving up.
            RETRIES = 3
            for x in xs:
                if x:
                    use(x)
            -B = 2
            """,
            SETTINGS.replace("= 1", "= 10").replace("B = 2\n", ""),
        ),
        "edits in a second fence with no header": (
            """\
            @@ -1 +1 @@
            -A = 1
            +A = 10
            ```
            ```diff
            -B = 2
            +B = 3
            """,
            "does not match",
        ),
        "prose after the closing fence": (
            """\
            @@ -1 +0,0 @@
            -A = 1
            ```
            + It is shorter. Try it with
            --verbose
            ```
            """,
            SETTINGS.replace("A = 1\n", ""),
        ),
        "an empty line that the counts take in": (
            """\
            @@ -1,2 +1 @@
            -A = 1

            @@ -7 +6,0 @@
            -B = 2
            """,
            SETTINGS.replace("A = 1\n", "").replace("B = 2\n", ""),
        ),
        "edits before the first hunk": (
            """\
            -A = 1
            @@ -7 +6,0 @@
            -B = 2
            """,
            "follow no `@@` line",
        ),
        "a second diff that is indented": (
            """\
            @@ -1 +0,0 @@
            -A = 1
            And then:
                --- a/m.py
                +++ b/m.py
                @@ -7 +6,0 @@
                -B = 2
            """,
            "indented differently",
        ),
        "a list that quotes the file": (
            """\
            @@ -1 +0,0 @@
            -A = 1

            - B = 2
            """,
            "a list or more of it",
        ),
        "too little indentation": (
            """\
            @@ -5,2 +5,2 @@
             if x:
            -    use(x)
            +    skip(x)
            """,
            "does not match",
        ),
        "context that is not there": (
            """\
            @@ -2,3 +2,3 @@
             # Retry.
            -RETRIES = 3
            +RETRIES = 5
             for x in xs:
            """,
            "does not match",
        ),
        "a stale removal is not taken for one that is done": (
            """\
            @@ -3,2 +3 @@
             RETRIES = 3
            -WAIT = 1
            """,
            "does not match",
        ),
        "an addition with no place": ("@@ ... @@\n+C = 3\n", "nothing that shows its place"),
        "an addition past the end": ("@@ -70,0 +71 @@\n+C = 3\n", "nothing that shows its place"),
        "one hunk twice": ("@@\n A = 1\n+C = 3\n" * 2, "same place"),
    }
)
def test_no_edit_is_dropped_or_guessed(hunks, expected):
    expect(outcome(HEAD + dedent(hunks), {"m.py": SETTINGS}), expected)


@table(
    {
        "it fits below the function": ("@@ -3,2 +3,3 @@\n \n+    b()\n ", "no newline"),
        "it seems to be applied": ("@@ -2,3 +2,2 @@\n     a()\n-\n ", "does not match"),
    }
)
def test_a_line_cut_within_its_indentation_is_not_an_empty_one(hunk, expected):
    expect(outcome(HEAD + hunk, {"m.py": "def f():\n    a()\n\n    c()\n\n\nf()\n"}), expected)


def test_a_diff_that_lacks_only_its_last_newline_is_known_to_be_applied():
    patch = f"{HEAD}@@ -10,3 +10,3 @@\n{HUNK.rstrip()}"
    assert outcome(patch, {"m.py": ADMIN_EDITED}) == "already applied"


def call(old, new):
    return {"name": "Edit", "input": {"path": "m.py", "old_string": old, "new_string": new}}


ENVELOPE = "*** Begin Patch\n*** Update File: m.py\n{}*** End Patch\n".format
BLOCK = "m.py\n<<<<<<< SEARCH\n{}=======\n{}>>>>>>> REPLACE\n".format


@table(
    {
        "Codex takes the first match": (TWINS, ENVELOPE(HUNK), USER_EDITED),
        "Codex never looks behind its anchor": (
            ADMIN_STALE,
            ENVELOPE(f"@@ def get_admin(self, id):\n{HUNK}"),
            "does not match",
        ),
        "Codex needs its anchor": (TWINS, ENVELOPE(f"@@ def get_guest():\n{HUNK}"), "does not"),
        "aider takes the first match": (
            TWINS,
            BLOCK("return None\n", "raise KeyError\n"),
            USER_EDITED,
        ),
        "aider needs even indentation": (
            TWINS,
            BLOCK("if row is None:\nreturn None\n", "pass\n"),
            "does not match",
        ),
        "a block twice, for two places": ("a\na\n", BLOCK("a\n", "b\n") * 2, "b\nb\n"),
        "a block twice, for one place": ("a\n", BLOCK("a\n", "a\nb\n") * 2, "twice"),
        "a call twice": ("a\n", json.dumps([call("a\n", "a\nb\n")] * 2), "twice"),
    }
)
def test_formats_that_define_their_own_placement(before, reply, expected):
    expect(outcome(reply, {"m.py": before}), expected)


DIFF = HEAD + "@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("bare", range(9))
def test_one_bare_lf_in_a_crlf_patch_changes_no_ending(ending, bare):
    lines = [*DIFF.replace("\n", "\r\n").splitlines(keepends=True), "\r\n", "\r\n"]
    lines[bare] = lines[bare].replace("\r", "")
    found = outcome("".join(lines), {"m.py": "a\nb\nc\n".replace("\n", ending)})
    assert found == {"m.py": "a\nB\nc\n".replace("\n", ending)}


@table(
    {
        "the exact match wins": ("t\r\nb\nc\nb\r\nc\r\n", "b\nc", "x\ny", "t\r\nx\ny\nb\r\nc\r\n"),
        "new lines end as their own line": ("t\r\nb\n", "b", "x\ny", "t\r\nx\ny\n"),
        "other endings": ("t\nb\r\nc\r\n", "b\nc", "x\ny", "t\nx\r\ny\r\n"),
        "half an ending is no match": ("a\r\nb\r\n", "\nb", "", "a\r\n"),
        "CR alone": ("a\rb\rc\r", "a\nb", "x\ny", "x\ry\rc\r"),
    }
)
def test_exact_text_among_other_endings(before, old, new, after):
    assert outcome(json.dumps(call(old, new)), {"m.py": before}) == {"m.py": after}


@table(
    {
        "a plain diff": (DIFF, "sub/m.py"),
        "an envelope": (ENVELOPE("-b\n+B\n"), "sub/m.py"),
        "a block": (BLOCK("b\n", "B\n"), "sub/m.py"),
        "git's paths start at the root": (f"diff --git a/m.py b/m.py\n{DIFF}", "m.py"),
        "a path that only the root has": (DIFF.replace("m.py", "sub/m.py"), "sub/m.py"),
        "a new file": ("--- /dev/null\n+++ top.py\n@@ -0,0 +1 @@\n+a\n", "sub/top.py"),
        "an added file": ("*** Begin Patch\n*** Add File: top.py\n+b\n*** End Patch", "sub/top.py"),
    }
)
def test_which_file_a_name_means_in_a_subfolder(patch, path):
    files = dict.fromkeys(["m.py", "sub/m.py", "top.py"], "a\nb\nc\n")
    assert list(outcome(patch, files, here="sub")) == [path]


def test_a_missing_file_is_not_taken_for_its_namesake_above():
    patch = DIFF.replace(" a/", " sub/").replace(" b/", " sub/")
    assert "sub/m.py does not exist" in outcome(patch, {"m.py": "a\nb\nc\n", "sub/x": ""})
