"""What a language's indexer is given besides the syntax tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from editgate.records import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node


class Hints(NamedTuple):
    """What a language's own parser, such as ruff, reported about a file's names."""

    diagnostics: tuple[Any, ...]
    may_run_on_newer: bool


class Reading(NamedTuple):
    """The file to index. Its declarations must come out the same with and without `bodies`."""

    path: str
    data: bytes
    written: bytes
    """The file's real bytes. `data` differs where a grammar workaround put in a stand-in."""
    bodies: bool
    hints: Hints | None = None
    language: str = ""
    """The language's name, which the path does not tell for embedded code."""

    def text(self, node: Node) -> str:
        return self.data[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def line_of(self, offset: int) -> int:
        return self.data.count(b"\n", 0, offset) + 1

    def is_stand_in(self, node: Node) -> bool:
        """Whether a grammar workaround replaced some of this node's text."""
        start, end = node.start_byte, node.end_byte
        return self.data is not self.written and self.data[start:end] != self.written[start:end]

    def has_stand_in(self, node: Node) -> bool:
        """Whether a grammar workaround replaced some of a node's text."""
        span = slice(node.start_byte, node.end_byte)
        return self.data is not self.written and self.data[span] != self.written[span]
