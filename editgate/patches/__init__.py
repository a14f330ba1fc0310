"""Reads edits in any supported format. Parsing never runs anything and never touches a file."""

from __future__ import annotations

import re

from editgate import limits
from editgate.model.source import split_mark
from editgate.patches.operations import Operation, malformed


def parse(data: bytes) -> list[Operation]:
    text = decode(data)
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


def decode(data: bytes) -> str:
    """Undoes what saving did to a patch: UTF-16, a byte-order mark, CRLF on every line."""
    if len(data) > limits.PATCH_BYTES:
        raise malformed(
            f"The patch is {limits.too_large(limits.PATCH_BYTES)}; split it, or commit it and use --range"
        )
    mark, encoding = split_mark(data)
    if not mark and re.match(rb"(?:[^\0]\0){8}|(?:\0[^\0]){8}", data):
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        text = data[len(mark) :].decode(encoding, "surrogateescape")
    except UnicodeError:
        raise malformed(
            f"The patch is not valid {encoding.upper()}; save it again as UTF-8"
        ) from None
    if "\n" not in text:
        return text.replace("\r", "\n")
    return text.replace("\r\n", "\n") if text.count("\r\n") == text.count("\n") else text
