"""Hunks turn one text into the other, and their offsets hold their lines."""

import random

import pytest

from editgate.model.source import Source
from editgate.model.text_diff import placed_hunks
from tests.support import table

LONG = "".join(f"line {n} of a long text\n" for n in range(400))


@table(
    {
        "nothing": ("a\n", "a\n", []),
        "only the last line break": ("a\n", "a", []),
        "from nothing": ("", "a\n", [("", "a\n")]),
        "the start of a line is shared": ("ab\nc\n", "ax\nc\n", [("ab\n", "ax\n")]),
        "the end of a line is shared": ("a\nbc\n", "a\nxbc\n", [("bc\n", "xbc\n")]),
        "a line repeated": ("a\n", "a\na\n", [("", "a\n")]),
        "far apart": (f"a\n{LONG}b\n", f"x\n{LONG}y\n", [("a\n", "x\n"), ("b\n", "y\n")]),
    }
)
def test_what_is_removed_and_added(before, after, expected):
    assert [(before[p.before], after[p.after]) for p in placed_hunks(before, after)] == expected


@pytest.mark.parametrize("seed", range(4))
def test_any_edit(seed):
    pick = random.Random(seed)
    for _ in range(500):
        before = after = pick.choice([LONG, "".join(pick.choices("ab\n\n", k=pick.randrange(12)))])
        for _ in range(pick.randrange(4)):
            at = pick.randrange(len(after) + 1)
            new = pick.choice(["", "a", "\n", before[at // 2 : at // 2 + 700]])
            after = after[:at] + new + after[at + pick.choice([0, 1, 60]) :]
        old, new = (Source.of("a", text).lines for text in (before, after))
        patched = list(old)
        for hunk, was, now in reversed(placed_hunks(before, after)):
            written = [new[n - 1] for n in hunk.after]
            assert f"{before}\n"[was].splitlines() == [old[n - 1] for n in hunk.before]
            assert f"{after}\n"[now].splitlines() == written
            patched[hunk.before.start - 1 : hunk.before.stop - 1] = written
        assert patched == new
