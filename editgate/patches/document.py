"""A file's text, held so that every byte that an edit does not touch is written back unchanged."""

from __future__ import annotations

import re

from editgate.errors import CannotCheck
from editgate.model.source import declared_encoding, split_mark
from editgate.records import NamedTuple


class Document(NamedTuple):
    text: str
    mark: bytes = b""
    encoding: str = "utf-8"

    @classmethod
    def of(cls, data: bytes) -> Document:
        mark, implied = split_mark(data)
        body = data[len(mark) :]
        for encoding in (implied, declared_encoding(data) or implied):
            try:
                if (text := body.decode(encoding)).encode(encoding) == body:
                    return cls(text, mark, encoding)
            except (ValueError, LookupError):
                continue
        return cls(data.decode("latin-1"), b"", "latin-1")

    @property
    def ending(self) -> str:
        return "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"

    @property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    def adopt(self, text: str) -> str:
        """Reads the raw bytes that a patch may hold in this file's encoding."""
        if self.encoding.startswith("utf") or not re.search("[\udc80-\udcff]", text):
            return text
        return text.encode(errors="surrogateescape").decode(self.encoding, "surrogateescape")

    def with_own_endings(self, text: str) -> str:
        return self.adopt(text).replace("\r\n", "\n").replace("\n", self.ending)

    def encode(self, path: str) -> bytes:
        text = self.text.removeprefix("\ufeff") if self.mark else self.text
        try:
            return self.mark + text.encode(self.encoding, "surrogateescape")
        except UnicodeEncodeError as error:
            character = ascii(error.object[error.start])
            message = (
                f"{path} is {self.encoding} and cannot hold {character}; write it as an escape."
            )
            raise CannotCheck("apply", message) from None


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, a form feed or U+2028 does not end a line."""
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + [last] * bool(last)
