"""Parses a text from the tree of another version of it, which reuses all that the two share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.model.text_diff import placed_hunks

if TYPE_CHECKING:
    from tree_sitter import Parser, Tree


def reparse(parser: Parser, tree: Tree, old: bytes, new: bytes) -> Tree:
    """Both texts end with a line break. The given tree stays as it is."""
    # This decoding keeps one character for each byte.
    found = placed_hunks(old.decode("latin-1"), new.decode("latin-1"))
    edited = tree.copy()
    # From the end, so that each edit leaves the places of the remaining ones alone.
    for hunk, was, now in reversed(found):
        row = hunk.before.start - 1
        points = (row, 0), (hunk.before.stop - 1, 0), (row + len(hunk.after), 0)
        edited.edit(was.start, was.stop, was.start + now.stop - now.start, *points)
    return parser.parse(new, edited)
