"""Where a chunk belongs.

A diff's hunk goes in the only place where all of its old lines stand. The function in its header
and then an exact line number break a tie. Codex's and aider's formats take the first match, as
those tools do.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from editgate.patches.operations import Chunk

_TYPOGRAPHY = str.maketrans("‐‑‒–—―−‘’‚‛“”„‟\u00a0\u2009\u202f\u3000", "-------''''\"\"\"\"    ")
# Git cuts a hunk's heading at 80 bytes.
_HEADING_WIDTH = 70
NO_MATCH = "does not match {path}; write it again from the current text"

Pattern = Sequence[tuple[str, str]]


class NoPlace(Exception):
    """`problem` follows "Hunk N", and has `{path}` for the file's name."""

    def __init__(self, problem: str = NO_MATCH, number: int = 0) -> None:
        self.problem = problem
        self.number = number


class Lines:
    """A file's lines, indexed by their text without white space at its ends."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.everywhere = range(len(lines) + 1)
        self._keys = [_folded(line) for line in lines]
        self._places: dict[str, list[int]] = {}
        self._block_ends: dict[int, int] = {}
        for index, key in enumerate(self._keys):
            self._places.setdefault(key, []).append(index)

    def has(self, line: str) -> bool:
        return _folded(line) in self._places

    def find(self, wanted: Sequence[str], starts: range) -> Iterator[int]:
        """Each of `starts` where these lines stand, whatever their indentation."""
        keys = [_folded(line) for line in wanted]
        rarest = min(range(len(keys)), key=lambda n: len(self._places.get(keys[n], ())))
        places = self._places.get(keys[rarest], [])
        first, last = (bisect_left(places, max(n, 0) + rarest) for n in (starts.start, starts.stop))
        found = (places[n] - rarest for n in range(first, last))
        return (at for at in found if self._keys[at : at + len(keys)] == keys)

    def fits(self, pattern: Pattern, spans: Sequence[range]) -> Iterator[int]:
        """Each start where a side of a hunk stands. Its context may have lost a leading space."""
        wanted = [text for _, text in pattern]
        for at in (at for span in spans for at in self.find(wanted, span)):
            if all(
                _indent(self.lines[at + n]) in (_indent(text), " " * (tag == " ") + _indent(text))
                and self.lines[at + n].strip().lstrip("\ufeff") == text.strip().lstrip("\ufeff")
                for n, (tag, text) in enumerate(pattern)
                if text.strip()
            ):
                yield at

    def blocks(self, heading: str) -> list[range]:
        """The lines of each function or class that a hunk's header may mean."""
        by_text, by_name = self._headings
        starts = by_text.get(heading[:_HEADING_WIDTH]) or by_name.get(_name_in(heading), [])
        return [range(start, self._block_end(start)) for start in starts]

    def is_in_a_sibling(self, at: int, heading: int) -> bool:
        """Whether a line lies in a function or class of the same kind as the one at `heading`."""
        named = self.lines[heading]
        return any(
            self._block_end(start) > at
            for start, line in enumerate(self.lines[: at + 1])
            if _may_be_heading(line.strip())
            and (
                line.split()[0] == named.split()[0]
                or ("(" in line and _indent(line) == _indent(named))
            )
        )

    @cached_property
    def _headings(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        by_text: dict[str, list[int]] = {}
        by_name: dict[str, list[int]] = {}
        for index, line in enumerate(self.lines):
            if _may_be_heading(text := line.strip()):
                by_text.setdefault(text[:_HEADING_WIDTH], []).append(index)
                by_name.setdefault(_name_in(text), []).append(index)
        return by_text, by_name | {"": []}

    def _block_end(self, start: int) -> int:
        if start not in self._block_ends:
            depth = len(_indent(self.lines[start]))
            ends = (
                at
                for at in range(start + 1, len(self.lines))
                if len(_indent(self.lines[at])) <= depth and _may_be_heading(self._keys[at])
            )
            self._block_ends[start] = next(ends, len(self.lines))
        return self._block_ends[start]


def place(file: Lines, chunk: Chunk, cursor: int, drift: int) -> tuple[Chunk, int]:
    """The chunk as it is to be written, and its first line's index.

    The chunk before it ended at `cursor`, and was found `drift` lines from its line number.
    """
    if chunk.placed_as == "diff":
        return chunk, _only_place(file, chunk, drift)
    if not chunk.side("+"):
        return chunk, len(file.lines)
    return _as_codex(file, chunk, cursor) if chunk.placed_as == "codex" else _as_aider(file, chunk)


def _only_place(file: Lines, chunk: Chunk, drift: int) -> int:
    old, new = ([line for line in chunk.lines if line[0] != other] for other in "+-")
    if any(map(file.has, chunk.set_aside)):
        raise NoPlace("is followed by what may be a list or more of it; put it in a code fence")
    if not file.lines and not old:
        return 0
    spans = _spans(file, chunk, old)
    start = chunk.start
    is_numbered = start is not None and any(start in span for span in spans)
    if start is not None and is_numbered and _is_exact(file, chunk, old, start, drift):
        at = start
    elif not old:
        raise NoPlace("has nothing that shows its place in {path}; add lines of context")
    else:
        found = sorted(set(islice(file.fits(old, spans), 20)))
        if not found:
            raise NoPlace
        if len(found) > 1:
            lines = ", ".join(str(at + 1) for at in found)
            raise NoPlace(f"fits {{path}} at lines {lines}; add context, or its exact line number")
        at = found[0]
    if (done := _already_at(file, chunk, new, range(at, at + len(old)), spans)) is not None:
        raise NoPlace(
            f"seems to be applied already, at {{path}}:{done + 1}; "
            "leave it out, or give the line number of the place that is meant"
        )
    return at


def _is_exact(file: Lines, chunk: Chunk, old: Pattern, start: int, drift: int) -> bool:
    """A line number proves nothing if the hunk also fits as far off as the last one was."""
    if not old:
        return not drift and not chunk.missing[0]
    found = file.fits(old, [range(at, at + 1) for at in {start, start + drift}])
    return list(found) == [start]


def _spans(file: Lines, chunk: Chunk, old: Pattern) -> list[range]:
    """Where a hunk may start: at the edge of the file that it is tied to, or under its heading."""
    if chunk.at_top or chunk.at_end:
        at = 0 if chunk.at_top else len(file.lines) - len(old)
        return [range(at, at + 1)]
    if not _may_be_heading(chunk.heading):
        return [file.everywhere]
    blocks = file.blocks(chunk.heading)
    spans = [range(block.start - len(old) + 1, block.stop + 1) for block in blocks]
    is_under = next(file.fits(old, spans), None) is not None if old else bool(spans)
    if not is_under and _is_misnamed(file, chunk, old, blocks):
        return [file.everywhere]
    return spans


def _is_misnamed(file: Lines, chunk: Chunk, old: Pattern, blocks: Sequence[range]) -> bool:
    """Whether a hunk that does not fit under its heading was never meant to, or else is stale."""
    first_change = next((n for n, (tag, _) in enumerate(chunk.lines) if tag != " "), 0)
    # Git names the function above the hunk, which is the wrong one if the hunk shows its own.
    if any(_may_be_heading(text) for tag, text in chunk.lines[: first_change + 1] if tag != "+"):
        return True
    if not blocks:
        return not _name_in(chunk.heading)
    wanted = {text.strip() for _, text in old if re.search(r"\w", text)}
    if not old or any(file.lines[at].strip() in wanted for block in blocks for at in block):
        return False
    # That function is nothing like the hunk, and models often name the wrong one.
    found = list(islice(file.fits(old, [file.everywhere]), 2))
    if len(found) != 1:
        return False
    return found[0] == chunk.start or not file.is_in_a_sibling(found[0], blocks[0].start)


def _already_at(
    file: Lines, chunk: Chunk, new: Pattern, target: range, spans: Sequence[range]
) -> int | None:
    """Where the hunk's result stands, if that may be the place that was meant."""
    if len(new) > len(target) and any(tag == "+" and re.search(r"\w", text) for tag, text in new):
        around = range(target.stop - len(new), target.start + 1)
        if (at := next(file.fits(new, [around]), None)) is not None:
            return at
    if chunk.new_start is None or chunk.start == target.start or not new:
        return None
    # Without context on both sides, a likeness that is not at the line number may be chance.
    is_framed = chunk.lines[0][0] == chunk.lines[-1][0] == " "
    found = file.fits(new, spans if is_framed else [range(chunk.new_start, chunk.new_start + 1)])
    return next((at for at in found if not target.start - len(new) < at < target.stop), None)


def _as_codex(file: Lines, chunk: Chunk, cursor: int) -> tuple[Chunk, int]:
    for anchor in chunk.anchors:
        cursor = _first(file, [anchor], range(cursor, len(file.lines))) + 1
    old = chunk.side("+")
    first = max(len(file.lines) - len(old), cursor) if chunk.at_end else cursor
    try:
        return chunk, _first(file, old, range(first, len(file.lines)))
    except NoPlace:
        lines = list(chunk.lines)
        while lines and lines[-1] == (" ", "\n"):
            lines.pop()
        shorter = chunk._replace(lines=lines, anchors=())
        if len(lines) == len(chunk.lines) or not shorter.side("+"):
            raise
        return _as_codex(file, shorter, cursor)


def _first(file: Lines, wanted: Sequence[str], starts: range) -> int:
    comparisons: tuple[Callable[[str], str], ...] = (_bare, str.rstrip, str.strip, _folded)
    for key in comparisons:
        for at in file.find(wanted, starts):
            if all(key(file.lines[at + n]) == key(line) for n, line in enumerate(wanted)):
                return at
    raise NoPlace


def _as_aider(file: Lines, chunk: Chunk) -> tuple[Chunk, int]:
    """A SEARCH block may leave out the indentation that all of its lines share."""
    old = chunk.side("+")
    indented: tuple[Chunk, int] | None = None
    for at in file.find(old, file.everywhere):
        pairs = [(file.lines[at + n], line) for n, line in enumerate(old)]
        if all(_bare(found) == _bare(line) for found, line in pairs):
            return chunk, at
        extra = {
            found.rstrip().removesuffix(line.rstrip()) for found, line in pairs if line.strip()
        }
        if not indented and len(extra) == 1 and not (indent := extra.pop()).strip():
            lines = [(tag, indent * bool(text.strip()) + text) for tag, text in chunk.lines]
            indented = chunk._replace(lines=lines), at
    if not indented:
        raise NoPlace
    return indented


def _bare(line: str) -> str:
    return line.rstrip("\r\n").removeprefix("\ufeff")


def _folded(line: str) -> str:
    return (line if line.isascii() else _bare(line).translate(_TYPOGRAPHY)).strip()


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _may_be_heading(text: str) -> bool:
    """Git's own test of a line."""
    return text[:1].isalpha() or text.startswith(("_", "$"))


def _name_in(heading: str) -> str:
    """What a line such as `def name(a):` or `class Name {` declares. Prose has no name."""
    text = heading[:_HEADING_WIDTH]
    if called := re.search(r"\b(?!pub\b)(\w+)\(", text):
        return called[1]
    head, *rest = re.split(r"[(:{=<]", text, maxsplit=1)
    words = head.split()
    is_code = bool(words) and (bool(rest) or len(words) <= 2) and words[-1].isidentifier()
    return words[-1] if is_code else ""
