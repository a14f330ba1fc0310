"""Builds a snippet from pieces of the file that holds it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from editgate.languages.spec import Inner
from editgate.model.source import Source

Piece = tuple[int, str]
"""An offset in the outer file, and the text that is there or that stands in for what is."""
STAND_IN = "_"
"""Takes the place of a template's value. It is a name in every language that is embedded."""


def spliced(source: Source, language: str, pieces: Sequence[Piece]) -> Inner:
    text = "".join(piece for _, piece in pieces)

    def place(line: int, column: int) -> tuple[int, int]:
        offset = Source.of(source.path, text).offset(line, column)
        starts = [0, *accumulate(len(piece) for _, piece in pieces[:-1])]
        index = bisect_right(starts, offset) - 1
        return source.position(pieces[index][0] + offset - starts[index])

    return Inner(language, text, place, is_snippet=True)
