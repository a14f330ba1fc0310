"""One spelling for the names and keys that the language takes to be the same."""

from __future__ import annotations

import re
from contextlib import suppress

_ESCAPE = r"""(?i)\\(?:u\{([\da-f]+)\}|u([\da-f]{4})|x([\da-f]{2})|(['"])|.)"""


def unescaped(text: str) -> str:
    """Replaces escaped quotes, and the escapes that give a printable character by its number."""
    return re.sub(_ESCAPE, _character, text) if "\\" in text else text


def _character(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2] or escape[3]:
        with suppress(ValueError, OverflowError):
            if (character := chr(int(digits, 16))).isprintable():
                return character
    return escape[4] or escape[0]


def decimal(number: str) -> str:
    """`0x10`, `16.0` and `1.6e1` are all the key `16`."""
    with suppress(ValueError):
        return repr(float(number)).removesuffix(".0") if _is_float(number) else str(int(number, 0))
    return number


def _is_float(number: str) -> bool:
    return "." in number or ("e" in number.lower() and "x" not in number.lower())
