"""A file's text, held so that every byte that an edit does not touch is written back unchanged."""

from __future__ import annotations

import re

from editgate.errors import CannotCheck, Unverifiable
from editgate.model.text import Decoded, decode
from editgate.records import NamedTuple

_STRAY_BYTE = "[\udc80-\udcff]"
_BEYOND_ASCII = "[^\0-\x7f\udc80-\udcff]"


class Document(NamedTuple):
    text: str
    encoding: str = "utf-8"
    has_mark: bool = False

    @classmethod
    def of(cls, data: bytes, path: str) -> Document:
        """Raises `Unverifiable` unless the text can be turned into the very same bytes again."""
        decoded = decode(data, path)
        try:
            if decoded.encode() == data:
                return cls(*decoded)
        except UnicodeError:
            pass
        raise Unverifiable(f"its bytes would change if it were saved as {decoded.encoding}")

    @property
    def ending(self) -> str:
        first, newline, _ = self.text.partition("\n")
        if not newline:
            return "\r" if "\r" in first else "\n"
        return "\r\n" if first.endswith("\r") else "\n"

    @property
    def lines(self) -> list[str]:
        return split_lines(self.text, self.ending[-1])

    def adopt(self, text: str) -> str:
        """Reads the raw bytes that a patch may hold in this file's encoding."""
        if self.encoding.startswith("utf") or not re.search(_STRAY_BYTE, text):
            return text
        return text.encode(errors="surrogateescape").decode(self.encoding, "surrogateescape")

    def with_own_endings(self, text: str) -> str:
        return with_endings(self.adopt(text), self.ending)

    def saved(self, text: str, path: str) -> bytes:
        """The file's bytes, with `text` in the place of its own."""
        text = text.removeprefix("\ufeff") if self.has_mark else text
        foreign = re.search(_STRAY_BYTE, text) and re.search(_BEYOND_ASCII, text)
        if foreign and self._has_unknown_encoding():
            raise _cannot_hold(path, "in an encoding that it does not declare", foreign[0])
        try:
            return Decoded(text, self.encoding, self.has_mark).encode()
        except UnicodeEncodeError as error:
            raise _cannot_hold(path, self.encoding, error.object[error.start]) from None

    def _has_unknown_encoding(self) -> bool:
        """Some of its bytes are not UTF-8, and nothing shows that the rest was meant to be."""
        is_assumed = self.encoding == "utf-8" and not self.has_mark
        return bool(
            is_assumed
            and re.search(_STRAY_BYTE, self.text)
            and not re.search(_BEYOND_ASCII, self.text)
        )


def _cannot_hold(path: str, encoding: str, character: str) -> CannotCheck:
    message = f"{path} is {encoding} and cannot hold {character!a}; write it as an escape."
    return CannotCheck("apply", message)


def with_endings(text: str, ending: str) -> str:
    return text.replace("\r\n", "\n").replace("\n", ending)


def split_lines(text: str, end: str = "\n") -> list[str]:
    """Unlike `str.splitlines`, a form feed or U+2028 does not end a line."""
    *whole, last = text.split(end)
    return [line + end for line in whole] + [last] * bool(last)
