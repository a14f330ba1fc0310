"""The diff of two texts. Most changes are a few hunks far apart, so only those parts are split into lines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import accumulate

from editgate.model.diff import Hunk, hunks
from editgate.records import NamedTuple

_SPLITS = 3
# A part is split at this many characters of whole lines, if both texts have them once, nearly in place.
_ANCHOR, _DRIFT = 500, 500


class Placed(NamedTuple):
    """A hunk with its offsets, as if each text ended with a line break."""

    hunk: Hunk
    before: slice
    after: slice


def placed_hunks(before: str, after: str) -> list[Placed]:
    old, new = (text + "\n" * (text[-1:] not in "\n") for text in (before, after))
    return list(_between(_Part(old, 0, 1), _Part(new, 0, 1), _SPLITS))


class _Part(NamedTuple):
    """Whole lines."""

    text: str
    offset: int
    line: int

    def cut(self, start: int, end: int | None = None) -> _Part:
        line = self.line + self.text.count("\n", 0, start)
        return _Part(self.text[start:end], self.offset + start, line)


def _between(old: _Part, new: _Part, splits: int) -> Iterator[Placed]:
    a, b = old.text, new.text
    if a == b:
        return
    shortest = min(len(a), len(b))
    head = a.rfind("\n", 0, _shared(lambda m, n: b.startswith(a[m:n], m), shortest)) + 1
    tail = _shared(lambda m, n: b.endswith(a[-n : len(a) - m], 0, len(b) - m), shortest - head)
    if tail and not all(text[-tail - 1 : -tail] in "\n" for text in (a, b)):
        tail = len(a) - a.index("\n", len(a) - tail) - 1
    old, new = old.cut(head, len(a) - tail), new.cut(head, len(b) - tail)
    if splits and (anchors := _anchors(old.text, new.text)):
        i, j = anchors
        yield from _between(old.cut(0, i), new.cut(0, j), splits - 1)
        yield from _between(old.cut(i), new.cut(j), splits - 1)
    else:
        yield from _by_lines(old, new)


def _shared(are_equal: Callable[[int, int], bool], most: int) -> int:
    """How far two texts agree, given a test of one stretch of them."""
    low, high = 0, most if most and are_equal(0, 1) else 0
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if are_equal(low, middle) else (low, middle - 1)
    return low


def _anchors(a: str, b: str) -> tuple[int, int] | None:
    """The start of a line in the middle of each, around which they are the same."""
    if min(len(a), len(b)) < 3 * _ANCHOR:
        return None
    start = (len(a) - _ANCHOR) // 2
    needle, inside = a[start : start + _ANCHOR], a.find("\n", len(a) // 2) + 1 - start
    found = b.find(needle)
    is_clear = a.find(needle) == start == a.rfind(needle) and found == b.rfind(needle) >= 0
    if is_clear and abs(found - start) < _DRIFT and inside < _ANCHOR:
        return start + inside, found + inside
    return None


def _by_lines(old: _Part, new: _Part) -> Iterator[Placed]:
    was, now = (part.text.split("\n")[:-1] for part in (old, new))
    sizes = [[0, *accumulate(map(len, lines))] for lines in (was, now)]
    for hunk in hunks(was, now):
        before, after = map(_place, (old, new), sizes, hunk)
        yield Placed(Hunk(before[0], after[0]), before[1], after[1])


def _place(part: _Part, sizes: list[int], lines: range) -> tuple[range, slice]:
    first, last = lines.start - 1, lines.stop - 1
    offsets = part.offset + sizes[first] + first, part.offset + sizes[last] + last
    return range(part.line + first, part.line + last), slice(*offsets)
