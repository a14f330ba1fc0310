"""The one way from a file's bytes to its text. No byte is lost."""

from __future__ import annotations

import codecs
import json
from contextlib import suppress

from editgate.errors import Unverifiable
from editgate.records import NamedTuple

_HIGH_BYTES = bytes(range(128, 256))


class Decoded(NamedTuple):
    text: str
    """Without the byte-order mark. A byte that the encoding lacks is kept as a lone surrogate."""
    encoding: str
    has_mark: bool

    def encode(self) -> bytes:
        return ("\ufeff" * self.has_mark + self.text).encode(self.encoding, _errors(self.encoding))


def decode(data: bytes, *, may_declare: bool = True) -> Decoded:
    """UTF-8, unless the first bytes or a `# coding:` line, where one may declare it, say otherwise."""
    encoding = wide_encoding(data) or "utf-8"
    if encoding == "utf-8" and may_declare:
        with suppress(SyntaxError):
            encoding = declared_encoding(data)
    try:
        text = data.decode(encoding, _errors(encoding))
    except (UnicodeError, LookupError):
        raise Unverifiable(f"not valid {encoding.upper()}") from None
    return Decoded(text.removeprefix("\ufeff"), encoding, text.startswith("\ufeff"))


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, with its byte order, if the data is in one of them."""
    encoding = json.detect_encoding(data)
    if encoding in ("utf-16", "utf-32"):  # These two stand for either byte-order mark.
        return f"{encoding}-{'le' if data.startswith(codecs.BOM_LE) else 'be'}"
    return None if encoding.startswith("utf-8") else encoding


def declared_encoding(data: bytes) -> str:
    """What Python would read the data as. Raises `SyntaxError` where Python would."""
    if b"coding" not in data[:1024]:  # Spares most checks the import.
        return "utf-8"
    import tokenize

    # Unlike the interpreter, tokenize wants these lines to be UTF-8, whatever they declare.
    mark = codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8)
    lines = iter((mark + data[:1024].translate(None, _HIGH_BYTES)).splitlines(keepends=True))
    return tokenize.detect_encoding(lines.__next__)[0].removesuffix("-sig")


def _errors(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
