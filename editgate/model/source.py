"""One version of one file, as text."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence, Sized
from functools import cached_property
from itertools import accumulate, count
from operator import add

from editgate.model.text import WIDE_MARKS, decode
from editgate.model.tree import Entry


def _starts(lines: Sequence[Sized]) -> list[int]:
    return [0, *map(add, accumulate(map(len, lines)), count(1))]


class Source:
    """A file's text with no byte-order mark and with `\\n` line endings. Read on first use."""

    def __init__(self, path: str, entry: Entry) -> None:
        self.path = path
        self.entry = entry

    @classmethod
    def of(cls, path: str, text: str) -> Source:
        source = cls(path, Entry(text.encode(errors="replace")))
        source.text = text
        return source

    @property
    def is_read(self) -> bool:
        return "data" in vars(self)

    def release(self) -> None:
        """Forgets what was read."""
        self.__dict__ = {"path": self.path, "entry": self.entry}

    @cached_property
    def data(self) -> bytes:
        return self.entry.read()

    @cached_property
    def text(self) -> str:
        if self.binary:
            return self.data.decode(errors="replace")
        text = decode(self.data, self.path).readable
        if "\r" in text:
            text = text.replace("\r\n" if "\n" in text else "\r", "\n")
        return text

    @cached_property
    def utf8(self) -> bytes:
        """`text` as the parsers see it. An index's positions are offsets into this."""
        return self.text.encode(errors="replace")

    @cached_property
    def binary(self) -> bool:
        """A stray NUL in otherwise ordinary text does not make a file binary."""
        head = self.data[:8000]
        if b"\0" not in head or head.startswith(WIDE_MARKS):
            return False
        odd = len(head.translate(None, bytes([0, 9, 10, 12, 13, 27, *range(32, 256)])))
        return head.startswith(b"\0") or odd > 0 or head.rstrip(b"\0").count(0) > 1 + len(head) / 10

    @cached_property
    def lines(self) -> list[str]:
        lines = self.text.split("\n")
        return lines if lines[-1] else lines[:-1]

    @cached_property
    def _line_starts(self) -> list[int]:
        return _starts(self.lines[:-1])

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset into `text`."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def place(self, at: int) -> tuple[int, int]:
        """The line and column of an offset into `text` as UTF-8."""
        if self.text.isascii():
            return self.position(at)
        line = bisect_right(self._line_starts_in_bytes, at)
        head = self.line(line).encode(errors="replace")[: at - self._line_starts_in_bytes[line - 1]]
        return line, len(head.decode(errors="ignore")) + 1

    def byte_offset(self, line: int, column: int = 1) -> int:
        """As `offset`, into `text` as UTF-8."""
        if self.text.isascii():
            return self.offset(line, column)
        starts = self._line_starts_in_bytes
        head = self.line(line)[: column - 1].encode(errors="replace")
        return starts[line - 1] + len(head) if line <= len(starts) else 4 * len(self.text)

    @cached_property
    def _line_starts_in_bytes(self) -> list[int]:
        lines = self.utf8.split(b"\n")[: len(self.lines) - 1]
        return _starts(lines)

    def offset(self, line: int, column: int = 1) -> int:
        if line > len(self._line_starts):
            return len(self.text)
        return self._line_starts[line - 1] + column - 1
