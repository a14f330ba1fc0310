"""Which bodies of a file are read."""

from __future__ import annotations

from collections.abc import Collection

from editgate.model.change import FileEdit
from editgate.records import NamedTuple


class Focus(NamedTuple):
    """Those that touch one of the lines, or hold one of the words.

    A word that ends with `(` counts only where it is called.
    """

    lines: tuple[range, ...] = ()
    words: frozenset[str] = frozenset()

    def covers(self, other: Focus) -> bool:
        same_lines = not other.lines or self.lines == other.lines
        return self == EVERYTHING or (same_lines and other.words <= self.words)

    def with_words(self, words: Collection[str]) -> Focus:
        return self if self == EVERYTHING else self._replace(words=self.words.union(words))


DECLARATIONS = Focus()
EVERYTHING = Focus((range(1, 1 << 40),))


def around_changes(edit: FileEdit) -> tuple[Focus, Focus]:
    """A line more at each end, so that a function which only lost lines is read on both sides."""
    if edit.added:
        return EVERYTHING, EVERYTHING
    old, new = (
        Focus(tuple(range(max(lines.start - 1, 1), lines.stop + 1) for lines in side))
        for side in ([hunk.before for hunk in edit.hunks], [hunk.after for hunk in edit.hunks])
    )
    return old, new
