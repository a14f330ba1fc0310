"""Where a chunk belongs.

A diff's hunk goes in the only place where all of its old lines stand. The function in its header
and then an exact line number break a tie. Codex's and aider's formats take the first match, as
those tools do.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from editgate.patches.lines import (
    Lines,
    Side,
    bare,
    folded,
    may_be_heading,
    name_in,
    stripped,
    touches,
)
from editgate.patches.operations import Chunk

NO_MATCH = "does not match {path}; write it again from the current text"
_PLACES_NAMED = 10


class NoPlace(Exception):
    """`problem` follows "Hunk N", and has `{path}` for the file's name."""

    def __init__(self, problem: str = NO_MATCH, number: int = 0) -> None:
        self.problem = problem
        self.number = number


def place(file: Lines, chunk: Chunk, cursor: int, drift: int) -> tuple[Chunk, int]:
    """The chunk as it is to be written, and its first line's index.

    The chunk before it ended at `cursor`, and was found `drift` lines from its line number.
    """
    try:
        if chunk.placed_as == "diff":
            return chunk, _only_place(file, chunk, drift)
        if not chunk.side("+"):
            return chunk, len(file.lines)
        if chunk.placed_as == "codex":
            return chunk, _as_codex(file, chunk, cursor)
        return _as_aider(file, chunk)
    except NoPlace as failure:
        shorter = chunk._replace(lines=chunk.lines[: len(chunk.lines) - chunk.gap], gap=0)
        if not chunk.gap or failure.problem != NO_MATCH or not shorter.side("+"):
            raise
        return place(file, shorter, cursor, drift)


def _only_place(file: Lines, chunk: Chunk, drift: int) -> int:
    old, new = ([line for line in chunk.lines if line[0] != other] for other in "+-")
    if any(next(file.find([item]), None) is not None for item in chunk.set_aside):
        raise NoPlace("is followed by what may be a list or more of it; put it in a code fence")
    if not file.lines and not old:
        return 0
    blocks = _where_it_may_be(file, chunk, old)
    start = chunk.start
    if (
        start is not None
        and touches(start, len(old), blocks)
        and _is_exact(file, chunk, old, start, drift)
    ):
        at = start
    elif not old:
        raise NoPlace("has nothing that shows its place in {path}; add lines of context")
    else:
        found = list(islice(file.fits(old, blocks), _PLACES_NAMED))
        if not found:
            raise NoPlace
        if len(found) > 1:
            lines = ", ".join(str(at + 1) for at in found)
            raise NoPlace(f"fits {{path}} at lines {lines}; add context, or its exact line number")
        at = found[0]
    if (done := _already_at(file, chunk, new, range(at, at + len(old)), blocks)) is not None:
        raise NoPlace(
            f"seems to be applied already, at {{path}}:{done + 1}; "
            "leave it out, or give the line number of the place that is meant"
        )
    return at


def _is_exact(file: Lines, chunk: Chunk, old: Side, start: int, drift: int) -> bool:
    """A line number proves nothing if the hunk also fits as far off as the last one was."""
    if not old:
        return not drift and not chunk.missing[0]
    return {file.fit(old, at, at) for at in (start, start + drift)} - {None} == {start}


def _where_it_may_be(file: Lines, chunk: Chunk, old: Side) -> Sequence[range]:
    """The edge of the file that a hunk is tied to, the function that it names, or anywhere."""
    if chunk.at_top or chunk.at_end:
        return [range(0) if chunk.at_top else range(len(file.lines) - 1, len(file.lines))]
    if not may_be_heading(chunk.heading):
        return file.whole
    blocks = file.blocks(chunk.heading)
    is_under = next(file.fits(old, blocks), None) is not None if old else bool(blocks)
    return file.whole if not is_under and _is_misnamed(file, chunk, old, blocks) else blocks


def _is_misnamed(file: Lines, chunk: Chunk, old: Side, blocks: Sequence[range]) -> bool:
    """Whether a hunk that does not fit under its heading was never meant to, or else is stale."""
    first_change = next((n for n, (tag, _) in enumerate(chunk.lines) if tag != " "), 0)
    # Git names the function above the hunk, which is the wrong one if the hunk shows its own.
    if any(may_be_heading(text) for tag, text in chunk.lines[: first_change + 1] if tag != "+"):
        return True
    if not blocks:
        return not name_in(chunk.heading)
    telling = (line for line in old if re.search(r"\w", line[1]))
    if any(next(file.fits([line], blocks), None) is not None for line in telling):
        return False
    # That function is nothing like the hunk, and models often name the wrong one.
    found = list(islice(file.fits(old, file.whole), 2))
    if len(found) != 1:
        return False
    return found[0] == chunk.start or not touches(found[0], 1, file.siblings(blocks[0]))


def _already_at(
    file: Lines, chunk: Chunk, new: Side, target: range, blocks: Sequence[range]
) -> int | None:
    """Where the hunk's result stands, if that may be the place that was meant."""
    adds_words = any(tag == "+" and re.search(r"\w", text) for tag, text in new)
    if adds_words and len(new) > len(target):
        around = file.fit(new, target.stop - len(new), target.start)
        if around is not None:
            return around
    if chunk.new_start is None or chunk.start == target.start or not new:
        return None
    # Without context on both sides, a likeness that is not at the line number may be chance.
    is_framed = chunk.lines[0][0] == chunk.lines[-1][0] == " "
    found = (
        file.fits(new, blocks) if is_framed else [file.fit(new, chunk.new_start, chunk.new_start)]
    )
    apart = (at for at in found if at is None or not target.start - len(new) < at < target.stop)
    return next(apart, None)


def _as_codex(file: Lines, chunk: Chunk, cursor: int) -> int:
    for anchor in chunk.anchors:
        cursor = _first(file, [anchor], cursor) + 1
    old = chunk.side("+")
    return _first(file, old, max(len(file.lines) - len(old), cursor) if chunk.at_end else cursor)


def _first(file: Lines, wanted: Sequence[str], cursor: int) -> int:
    for key in (bare, str.rstrip, stripped, folded):
        for at in file.find(wanted, cursor, key=key):
            return at
    raise NoPlace


def _as_aider(file: Lines, chunk: Chunk) -> tuple[Chunk, int]:
    """A SEARCH block may leave out the indentation that all of its lines share."""
    old = chunk.side("+")
    for at in file.find(old, key=bare):
        return chunk, at
    for at in file.find(old):
        pairs = ((file.lines[at + n], line) for n, line in enumerate(old) if line.strip())
        extra = {bare(found).rstrip().removesuffix(line.rstrip()) for found, line in pairs}
        if len(extra) == 1 and not (indent := extra.pop()).strip():
            lines = [(tag, indent * bool(text.strip()) + text) for tag, text in chunk.lines]
            return chunk._replace(lines=lines), at
    raise NoPlace
