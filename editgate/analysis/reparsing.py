"""Parses a text from the tree of another version of it, which reuses all that the two share."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING

from editgate.model.diff import hunks

if TYPE_CHECKING:
    from tree_sitter import Parser, Tree


def reparse(parser: Parser, tree: Tree, old: bytes, new: bytes) -> Tree:
    """Both texts end with a line break. The given tree stays as it is."""
    # This decoding keeps one character for each byte.
    was, now = (data.decode("latin-1").split("\n") for data in (old, new))
    old_starts, new_starts = (
        [0, *accumulate(len(line) + 1 for line in lines)] for lines in (was, now)
    )
    edited = tree.copy()
    # From the end, so that each edit leaves the places of the remaining ones alone.
    for before, after in reversed(hunks(was[:-1], now[:-1])):
        row, end_row = before.start - 1, before.stop - 1
        size = new_starts[after.stop - 1] - new_starts[after.start - 1]
        start = old_starts[row]
        points = (row, 0), (end_row, 0), (row + len(after), 0)
        edited.edit(start, old_starts[end_row], start + size, *points)
    return parser.parse(new, edited)
