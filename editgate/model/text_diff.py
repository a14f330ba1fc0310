"""The diff of two texts. Most changes are a few hunks far apart, so only those parts are split into lines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import accumulate

from editgate.model.diff import Hunk, hunks
from editgate.records import NamedTuple

_Pair = tuple[int, int]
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
    return list(_between(old, new, (0, 0), (1, 1), _SPLITS))


def _between(a: str, b: str, offsets: _Pair, lines: _Pair, splits: int) -> Iterator[Placed]:
    """Of whole lines, which start at these offsets and line numbers."""
    if a == b:
        return
    shortest, end_a, end_b = min(len(a), len(b)), len(a), len(b)
    head = a.rfind("\n", 0, _shared(lambda m, n: b.startswith(a[m:n], m), shortest)) + 1
    tail = _shared(lambda m, n: b.endswith(a[-n : end_a - m], 0, end_b - m), shortest - head)
    if tail and not (a[-tail - 1 : -tail] in "\n" and b[-tail - 1 : -tail] in "\n"):
        tail = end_a - a.index("\n", end_a - tail) - 1
    skipped = a.count("\n", 0, head)
    offsets, lines = _moved(offsets, head, head), _moved(lines, skipped, skipped)
    was, now = a[head : end_a - tail], b[head : end_b - tail]
    if splits and (anchors := _anchors(was, now)):
        i, j = anchors
        yield from _between(was[:i], now[:j], offsets, lines, splits - 1)
        lines = _moved(lines, was.count("\n", 0, i), now.count("\n", 0, j))
        yield from _between(was[i:], now[j:], _moved(offsets, i, j), lines, splits - 1)
    else:
        yield from _by_lines(was, now, offsets, lines)


def _moved(pair: _Pair, old: int, new: int) -> _Pair:
    return pair[0] + old, pair[1] + new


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


def _by_lines(a: str, b: str, offsets: _Pair, lines: _Pair) -> Iterator[Placed]:
    was, now = a.split("\n")[:-1], b.split("\n")[:-1]
    old_sizes, new_sizes = [0, *accumulate(map(len, was))], [0, *accumulate(map(len, now))]
    for before, after in hunks(was, now):
        old_lines, old = _place(before, old_sizes, offsets[0], lines[0])
        new_lines, new = _place(after, new_sizes, offsets[1], lines[1])
        yield Placed(Hunk(old_lines, new_lines), old, new)


def _place(numbers: range, sizes: list[int], offset: int, line: int) -> tuple[range, slice]:
    first, last = numbers.start - 1, numbers.stop - 1
    span = slice(offset + sizes[first] + first, offset + sizes[last] + last)
    return range(line + first, line + last), span
