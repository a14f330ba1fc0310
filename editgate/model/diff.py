"""Which lines differ between two texts.

difflib alone is quadratic in the number of hunks, so lines that occur once on each side split the
work first (patience diff), and difflib sees only small gaps.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import compress, count
from operator import ne

from editgate.records import NamedTuple

_CONTEXT = 3
_DIFFLIB_CELLS = 40_000
_MAX_DEPTH = 10


class Hunk(NamedTuple):
    """Lines that were replaced, by number. An empty range starts at the line that follows it."""

    before: range
    after: range

    def header(self, lines_after: int) -> str:
        lead = min(_CONTEXT, self.before.start - 1, self.after.start - 1)
        tail = min(_CONTEXT, lines_after + 1 - self.after.stop)

        def extent(lines: range) -> str:
            size = lead + len(lines) + tail
            start = lines.start - lead - (size == 0)
            return f"{start}" if size == 1 else f"{start},{size}"

        return f"@@ -{extent(self.before)} +{extent(self.after)} @@"


def headers(all_hunks: Sequence[Hunk], lines_after: int) -> dict[Hunk, str]:
    """The `@@` line that git prints above each hunk. It joins those whose context would touch."""
    groups: list[list[Hunk]] = []
    for hunk in all_hunks:
        if not groups or hunk.after.start - groups[-1][-1].after.stop > 2 * _CONTEXT:
            groups.append([])
        groups[-1].append(hunk)
    found: dict[Hunk, str] = {}
    for group in groups:
        first, last = group[0], group[-1]
        whole = Hunk(
            range(first.before.start, last.before.stop), range(first.after.start, last.after.stop)
        )
        found |= dict.fromkeys(group, whole.header(lines_after))
    return found


def hunks(before: Sequence[Hashable], after: Sequence[Hashable]) -> list[Hunk]:
    return list(_between(before, after, 1, 1, 0))


def _between(
    a: Sequence[Hashable], b: Sequence[Hashable], at_a: int, at_b: int, depth: int
) -> Iterator[Hunk]:
    shortest = min(len(a), len(b))
    head = next(compress(count(), map(ne, a, b)), shortest)
    tail = min(
        next(compress(count(), map(ne, reversed(a), reversed(b))), shortest), shortest - head
    )
    a, b = a[head : len(a) - tail], b[head : len(b) - tail]
    at_a, at_b = at_a + head, at_b + head
    if not a and not b:
        return
    share_a_line = not set(a).isdisjoint(b)
    if share_a_line and depth < _MAX_DEPTH and (anchors := _anchors(a, b)):
        i = j = 0
        for x, y in [*anchors, (len(a), len(b))]:
            if (x > i or y > j) and a[i:x] != b[j:y]:
                yield from _between(a[i:x], b[j:y], at_a + i, at_b + j, depth + 1)
            i, j = x + 1, y + 1
    elif share_a_line and len(a) * len(b) <= _DIFFLIB_CELLS:
        from difflib import SequenceMatcher

        for tag, i, x, j, y in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
            if tag != "equal":
                yield Hunk(range(at_a + i, at_a + x), range(at_b + j, at_b + y))
    else:
        yield Hunk(range(at_a, at_a + len(a)), range(at_b, at_b + len(b)))


def _anchors(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The longest run of lines that are unique on both sides and keep their order."""
    count_a, count_b = Counter(a), Counter(b)
    in_b = {line: j for j, line in enumerate(b) if count_b[line] == 1}
    pairs = [(i, in_b[line]) for i, line in enumerate(a) if line in in_b and count_a[line] == 1]
    order = [j for _, j in pairs]
    if order == sorted(order):  # Nothing moved, which is the usual case.
        return pairs
    tops: list[int] = []
    lengths = []
    for _, j in pairs:
        pile = bisect_left(tops, j)
        tops[pile : pile + 1] = [j]
        lengths.append(pile)
    run = []
    wanted = len(tops) - 1
    for pair, pile in zip(reversed(pairs), reversed(lengths), strict=True):
        if pile == wanted:
            run.append(pair)
            wanted -= 1
    return run[::-1]
