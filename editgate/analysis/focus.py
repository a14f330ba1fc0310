"""Which bodies of a file are read."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from editgate.model.change import FileEdit
from editgate.records import NamedTuple


class Focus(NamedTuple):
    """Those that touch one of the stretches, which are in bytes, or hold one of the words.

    A word that ends with `(` counts only where it is called.
    """

    stretches: tuple[tuple[int, int], ...] = ()
    words: frozenset[str] = frozenset()
    spots: frozenset[tuple[int, int]] = frozenset()
    """More stretches. As with words, any reading that has their bodies will do."""

    def covers(self, other: Focus) -> bool:
        same = other.stretches in ((), self.stretches)
        return self == EVERYTHING or (
            same and other.words <= self.words and other.spots <= self.spots
        )

    def with_words(self, words: Collection[str]) -> Focus:
        return self if self == EVERYTHING else self._replace(words=self.words.union(words))


DECLARATIONS = Focus()
EVERYTHING = Focus(((0, 1 << 40),))


def around_changes(edit: FileEdit) -> tuple[Focus, Focus]:
    """A line more at each end, so that a function which only lost lines is read on both sides."""
    if edit.added:
        return EVERYTHING, EVERYTHING
    old = _with_neighbours(edit.before.text, (hunk.before for hunk in edit.placed_hunks))
    new = _with_neighbours(edit.after.text, (hunk.after for hunk in edit.placed_hunks))
    return Focus(tuple(old)), Focus(tuple(new))


def _with_neighbours(text: str, hunks: Iterable[slice]) -> Iterator[tuple[int, int]]:
    def size(start: int, end: int) -> int:
        return len(text[start:end].encode(errors="replace"))

    last = at = 0
    for hunk in hunks:
        start = text.rfind("\n", 0, max(hunk.start - 1, 0)) + 1
        end = text.find("\n", hunk.stop) % (len(text) + 1)
        last, at = start, at + size(last, start)
        yield at, at + size(start, end)
