"""Writes chunks into a file's lines, each at the place that its format gives it."""

from __future__ import annotations

from collections.abc import Sequence

from editgate.patches.document import with_endings
from editgate.patches.lines import Lines
from editgate.patches.operations import Chunk
from editgate.patches.placement import NoPlace, place

_OVERLAPS = "changes the same place in {path} as an earlier one; join the two"


def apply_chunks(lines: list[str], chunks: Sequence[Chunk], ending: str) -> tuple[str, int]:
    """The new text, and how many old lines lie before the end of the last chunk."""
    file = Lines(lines)
    removed: set[int] = set()
    inserted: dict[int, list[str]] = {}
    cursor = drift = 0
    is_uniform = all(line.endswith(ending) for line in lines[:-1])
    for number, whole in enumerate(chunks):
        try:
            chunk, cursor = place(file, whole, cursor, drift)
        except NoPlace as failure:
            failure.number = number
            raise
        drift = 0 if chunk.start is None else cursor - chunk.start
        met = lines[cursor : cursor + len(chunk.side("+"))]
        own = _ending_of(met) or (ending if is_uniform else "\n")
        # Carriage returns in a patch are meant only if they agree with those that the file has.
        is_spelled = met == chunk.side("+") and any("\r\n" in text for _, text in chunk.lines)
        added: dict[int, list[str]] = {}
        for tag, text in chunk.lines:
            if tag == "+":
                line = text if is_spelled else with_endings(text, own)
                added.setdefault(cursor, []).append(line)
                continue
            if tag == "-" and cursor in removed:
                raise NoPlace(_OVERLAPS, number)
            removed.update([cursor] if tag == "-" else ())
            cursor += 1
        for at, new in added.items():
            if at in inserted and chunk.placed_as == "diff":
                raise NoPlace(_OVERLAPS, number)
            inserted.setdefault(at, []).extend(new)
    result: list[str] = []
    for index in range(len(lines) + 1):
        result += inserted.get(index, ())
        result += () if index in removed else lines[index : index + 1]
    ended = (line if line.endswith(("\n", ending)) else line + ending for line in result[:-1])
    return "".join((*ended, *result[-1:])), cursor


def _ending_of(lines: Sequence[str]) -> str:
    """The ending that these lines use. Where they mix two, it is CRLF."""
    return (
        "\r\n" if any(line.endswith("\r\n") for line in lines) else "\n" * ("\n" in "".join(lines))
    )
