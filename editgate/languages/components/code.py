"""The JavaScript that stands for a component's markup, and where each piece of it came from."""

from __future__ import annotations

import re
from bisect import bisect_right

from editgate.records import NamedTuple

_RESERVED = frozenset(
    """await break case catch class const continue debugger default delete do else enum export
    extends finally for function if implements import in instanceof interface let new package
    private protected public return static super switch throw try typeof var void while with
    yield""".split()
)


class Piece(NamedTuple):
    """Some text of the markup, and its offset in the file."""

    text: str
    at: int

    def part(self, start: int, end: int | None = None) -> Piece:
        return Piece(self.text[start:end], self.at + start)


class Code:
    def __init__(self) -> None:
        self._texts: list[str] = []
        self._length = 0
        self._starts: list[int] = []
        self._pieces: list[Piece] = []

    @property
    def text(self) -> str:
        return "".join(self._texts)

    def write(self, *parts: str | Piece) -> None:
        for part in parts:
            if isinstance(part, Piece):
                self._starts.append(self._length)
                self._pieces.append(part)
            text = part.text if isinstance(part, Piece) else part
            # A comment at the end of a piece must not swallow what follows.
            text += "\n" * (isinstance(part, Piece) and "//" in text)
            self._texts.append(text)
            self._length += len(text)

    def expression(self, piece: Piece) -> None:
        """An array takes a spread as well. A prop may have a reserved word for its name."""
        if piece.text.strip() and piece.text.strip() not in _RESERVED:
            self.write("[", piece, "];\n")

    def name(self, piece: Piece, label: str = "") -> None:
        """A name that a tag or an attribute stands for, if it can be one."""
        words = piece.text.replace("$", "_").split(".")
        if all(map(str.isidentifier, words)) and words[0] not in _RESERVED:
            self.write(f"{label}: " if label else "", piece, ";\n")

    def enter(self, *parameters: str | Piece) -> None:
        """Opens a scope in which the parameters are bound."""
        self.write("async (", *parameters, ") => {\n")

    def leave(self, scopes: int = 1) -> None:
        self.write("};\n" * scopes)

    def origin(self, offset: int) -> int:
        """The offset in the file for one in `text`."""
        if not self._pieces:
            return 0
        index = max(bisect_right(self._starts, offset) - 1, 0)
        piece, into = self._pieces[index], max(offset - self._starts[index], 0)
        if (
            "\n" in self.text[offset - into + len(piece.text) : offset]
            and self._pieces[index + 1 :]
        ):
            return self._pieces[index + 1].at
        return piece.at + min(into, len(piece.text))


def camel_case(name: str) -> str:
    return re.sub(r"-(\w)", lambda found: found[1].upper(), name)
