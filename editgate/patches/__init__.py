"""Reads edits in any supported format. Parsing never runs anything and never touches a file."""

from __future__ import annotations

import re

from editgate import limits
from editgate.errors import Unverifiable
from editgate.model.text import decode
from editgate.patches.operations import Operation, malformed

# No tool ends these lines of its own with a carriage return, whatever the file's endings are.
_CRLF_MARKER = r"(?m)^(?:@@|diff --git |--- .*\n\+\+\+ |\*\*\* Begin Patch|<{5,9} SEARCH).*\r$"


def parse(data: bytes) -> list[Operation]:
    text = text_of(data)
    if not text.strip():
        raise malformed("The patch is empty; pass the output of `git diff`, or a model's reply")
    operations = edits_in(text)
    if not operations:
        raise malformed(
            "No edit was found in the input; pass a diff, a patch envelope, SEARCH/REPLACE blocks or an edit tool call"
        )
    return operations


def edits_in(text: str) -> list[Operation]:
    from editgate.patches import replies

    return replies.parse(text)


def text_of(data: bytes) -> str:
    """Undoes what saving did to a patch: UTF-16, a byte-order mark, CRLF on every line."""
    if len(data) > limits.PATCH_BYTES:
        raise malformed(
            f"The patch is {limits.too_large(limits.PATCH_BYTES)}; split it, or commit it and use --range"
        )
    try:
        text = decode(data).text
    except Unverifiable as error:
        raise malformed(f"The patch is {error}; save it again as UTF-8") from None
    if "\n" not in text:
        return text.replace("\r", "\n")
    inner = text.strip()
    is_crlf = inner.count("\r\n") == inner.count("\n") or (
        "\r" in text and re.search(_CRLF_MARKER, text)
    )
    return text.replace("\r\n", "\n") if is_crlf else text
