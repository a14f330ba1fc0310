"""The one way from a file's bytes to its text. No byte is lost."""

from __future__ import annotations

import codecs
import json
from contextlib import suppress

from editgate.errors import Unverifiable
from editgate.records import NamedTuple

WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_HIGH_BYTES = bytes(range(128, 256))
_STRAYS = {0xDC00 + byte: byte for byte in _HIGH_BYTES}
_DECLARING = (".py", ".pyi", ".pyw", ".rb")


class Decoded(NamedTuple):
    text: str
    """Without the byte-order mark. A byte that the encoding lacks is kept as a lone surrogate."""
    encoding: str
    has_mark: bool

    @property
    def readable(self) -> str:
        """The text for showing and parsing, with a stray byte as the character of its number."""
        return self.text if self.first_stray is None else self.text.translate(_STRAYS)

    @property
    def first_stray(self) -> int | None:
        """The offset of the first byte that the encoding lacks."""
        try:
            self.text.isascii() or self.text.encode()
        except UnicodeEncodeError as error:
            return error.start
        return None

    def encode(self) -> bytes:
        return ("\ufeff" * self.has_mark + self.text).encode(self.encoding, _errors(self.encoding))


def decode(data: bytes, path: str = "") -> Decoded:
    """UTF-8, unless the first bytes say otherwise, or the `# coding:` line of Python or Ruby."""
    encoding = wide_encoding(data) or "utf-8"
    if encoding == "utf-8" and (path.endswith(_DECLARING) or data.startswith(b"#!")):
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
    head = data[: data.find(b"\n", data.find(b"\n") + 1) + 1 or None]  # Two lines.
    if b"coding" not in head:  # Spares most checks the import.
        return "utf-8"
    import tokenize

    # Unlike the interpreter, tokenize wants these lines to be UTF-8, whatever they declare.
    mark = codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8)
    lines = iter((mark + head.translate(None, _HIGH_BYTES)).splitlines(keepends=True))
    return tokenize.detect_encoding(lines.__next__)[0].removesuffix("-sig")


def _errors(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
