"""What a language's reader is handed besides the syntax tree."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node


class Reading:
    """A reader gives every declaration, but may pass over a function's body that is not wanted."""

    def __init__(
        self,
        path: str,
        data: bytes,
        wanted: Sequence[tuple[int, int]],
        hints: object = None,
        written: bytes = b"",
    ) -> None:
        self.path = path
        self.data = data
        self.written = written or data
        """The file itself. `data` differs where a gap in the grammar was filled with a stand-in."""
        self.hints = hints
        """What the language's own `Parser` learnt about the file, if it ran."""
        self._wanted = wanted  # In order, and apart.
        self._ends = [end for _, end in wanted]
        self.passed_over: list[tuple[int, int]] = []

    def wants(self, function: Node) -> bool:
        """Ask only of a whole outermost function, with its head, and then read all of it."""
        start, end = function.byte_range
        if self.touches(start, end):
            return True
        self.passed_over.append((start, end))
        return False

    def touches(self, start: int, end: int) -> bool:
        index = bisect_left(self._ends, start)
        return index < len(self._ends) and self._wanted[index][0] <= end

    def text(self, node: Node) -> str:
        return self.data[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def one_line(self, start: int, end: int) -> str:
        """A stretch of code, such as a signature, to quote in a message."""
        words = " ".join(self.data[start:end].decode(errors="replace").split())
        return words.replace("( ", "(").replace(", )", ")").replace(" )", ")")
