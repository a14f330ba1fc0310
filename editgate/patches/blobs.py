"""What a git diff's `index` line proves. Models invent such lines, so only a match is evidence."""

from __future__ import annotations

from collections.abc import Sequence

from editgate.patches.document import split_lines
from editgate.patches.operations import Chunk, Update


def is_blob(data: bytes | None, name: str) -> bool:
    """Whether `name` starts the id of the data, as it is or as `core.autocrlf` would store it."""
    if data is None or not name:
        return False
    import hashlib

    return any(
        hashlib.new(kind, b"blob %d\0" % len(stored) + stored, usedforsecurity=False)
        .hexdigest()
        .startswith(name)
        for stored in {data, data.replace(b"\r\n", b"\n")}
        for kind in ("sha1", "sha256")
    )


def proved_result(data: bytes, update: Update) -> bytes | None:
    """The very bytes that git compared, if the hunks lead to them as written."""
    result = _to_the_letter(data, update.chunks) if update.new_blob else None
    return result if is_blob(result, update.new_blob) else None


def is_applied(data: bytes, update: Update) -> bool:
    if not is_blob(data, update.new_blob) or is_blob(data, update.old_blob):
        return False
    # A model may copy the line from an earlier diff, above hunks of its own.
    return bool(update.binary) or any(
        proved_result(stored, update.reversed()) is not None
        for stored in {data, data.replace(b"\r\n", b"\n")}
    )


def _to_the_letter(data: bytes, chunks: Sequence[Chunk]) -> bytes | None:
    lines = split_lines(data.decode(errors="surrogateescape"))
    result: list[str] = []
    at = 0
    for chunk in chunks:
        old = chunk.side("+")
        if chunk.start is None or lines[chunk.start : chunk.start + len(old)] != old:
            return None
        result += lines[at : chunk.start] + chunk.side("-")
        at = chunk.start + len(old)
    return "".join(result + lines[at:]).encode(errors="surrogateescape")
