"""A file's lines, indexed so that many hunks can be looked for in time that grows with their size."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

_TYPOGRAPHY = str.maketrans("‐‑‒–—―−‘’‚‛“”„‟\u00a0\u2009\u202f\u3000", "-------''''\"\"\"\"    ")
# Git cuts a hunk's heading at 80 bytes.
_HEADING_WIDTH = 70

Key = Callable[[str], str]
"""What is compared of a line."""
Side = Sequence[tuple[str, str]]
"""The old or the new lines of a hunk, with their tags."""


def bare(line: str) -> str:
    return line.rstrip("\r\n").removeprefix("\ufeff")


def stripped(line: str) -> str:
    return line.removeprefix("\ufeff").strip()


def folded(line: str) -> str:
    return stripped(line.translate(_TYPOGRAPHY))


class Lines:
    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.whole = [range(len(lines))]
        self._indexes: dict[Key, tuple[list[str], dict[str, list[int]]]] = {}
        self._blocks: dict[tuple[str, str], list[range]] = {}

    def find(
        self, wanted: Sequence[str], first: int = 0, last: int | None = None, key: Key = stripped
    ) -> Iterator[int]:
        """Each index from `first` to `last` at which these lines start."""
        if key not in self._indexes:
            self._indexes[key] = list(map(key, self.lines)), {}
            for index, text in enumerate(self._indexes[key][0]):
                self._indexes[key][1].setdefault(text, []).append(index)
        keys, places = self._indexes[key]
        sought = list(map(key, wanted))
        rarest = min(range(len(sought)), key=lambda n: len(places.get(sought[n], ())))
        hits = places.get(sought[rarest], [])
        stop = len(hits) if last is None else bisect_left(hits, last + rarest + 1)
        starts = (hits[n] - rarest for n in range(bisect_left(hits, max(first, 0) + rarest), stop))
        return (at for at in starts if keys[at : at + len(sought)] == sought)

    def fit(self, side: Side, first: int, last: int | None = None) -> int | None:
        """The first place for a side of a hunk, whose context may have lost its leading space."""
        for at in self.find([text for _, text in side], first, last):
            if all(
                _indent(self.lines[at + n]) in (_indent(text), " " * (tag == " ") + _indent(text))
                for n, (tag, text) in enumerate(side)
                if text.strip()
            ):
                return at
        return None

    def fits(self, side: Side, blocks: Sequence[range]) -> Iterator[int]:
        """Each place for a side of a hunk that touches one of the blocks."""
        first = 0
        while block := blocks[(n := bisect_left(blocks, first, key=_stop)) : n + 1]:
            at = self.fit(side, max(first, block[0].start - len(side) + 1))
            if at is None:
                return
            if touches(at, len(side), blocks):
                yield at
            first = at + 1

    def blocks(self, heading: str) -> list[range]:
        """The lines of each function or class that a hunk's header may mean, in order."""
        for kind, text in (("text", heading[:_HEADING_WIDTH]), ("name", name_in(heading))):
            if text and (starts := self._headings.get((kind, text))):
                return self._blocks_at((kind, text), starts)
        return []

    def siblings(self, block: range) -> list[range]:
        """The blocks of the same kind: with its first word, or with parameters at its depth."""
        line = self.lines[block.start]
        word, depth = line.split()[0], _indent(line)
        kinds = (("word", word), ("depth", depth))
        starts = (at for kind in kinds for at in self._headings.get(kind, ()))
        return self._blocks_at(("like", depth + word), starts)

    @cached_property
    def _headings(self) -> dict[tuple[str, str], list[int]]:
        headings: dict[tuple[str, str], list[int]] = {}
        for index, line in enumerate(self.lines):
            if may_be_heading(text := line.strip()):
                keys = {
                    "text": text[:_HEADING_WIDTH],
                    "name": name_in(text),
                    "word": text.split()[0],
                }
                for key in (*keys.items(), *[("depth", _indent(line))] * ("(" in text)):
                    headings.setdefault(key, []).append(index)
        return headings

    def _blocks_at(self, key: tuple[str, str], starts: Iterable[int]) -> list[range]:
        """A block runs to the next line that may be a heading and is indented no further."""
        if key not in self._blocks:
            blocks = self._blocks[key] = []
            for start in sorted(starts):
                if not blocks or start >= blocks[-1].stop:
                    depth, end = len(_indent(self.lines[start])), start + 1
                    while end < len(self.lines) and not (
                        len(_indent(self.lines[end])) <= depth
                        and may_be_heading(self.lines[end].lstrip())
                    ):
                        end += 1
                    blocks.append(range(start, end))
        return self._blocks[key]


def touches(at: int, size: int, blocks: Sequence[range]) -> bool:
    """Whether these lines overlap a block or start just after it, where git still names it."""
    n = bisect_left(blocks, at, key=_stop)
    return n < len(blocks) and blocks[n].start < at + max(size, 1)


def may_be_heading(text: str) -> bool:
    """Git's own test of a line."""
    return text[:1].isalpha() or text.startswith(("_", "$"))


def name_in(heading: str) -> str:
    """What a line such as `def name(a):` or `class Name {` declares. Prose has no name."""
    text = heading[:_HEADING_WIDTH]
    if called := re.search(r"\b(?!pub\b)(\w+)\(", text):
        return called[1]
    head, *rest = re.split(r"[(:{=<]", text, maxsplit=1)
    words = head.split()
    is_code = bool(words) and (bool(rest) or len(words) <= 2) and words[-1].isidentifier()
    return words[-1] if is_code else ""


def _stop(block: range) -> int:
    return block.stop


def _indent(line: str) -> str:
    line = line.removeprefix("\ufeff")
    return line[: len(line) - len(line.lstrip())]
