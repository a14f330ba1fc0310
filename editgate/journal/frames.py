"""The journal's framing. docs/journal.md describes the bytes."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterator
from typing import BinaryIO

from editgate.records import NamedTuple

VERSION = 1
PASSED, BLOCKED, INPUT = 1, 2, 3
MAGIC = b"\x1eEGJ"
HEADER_BYTES, TRAILER_BYTES = 22, 4
_CHUNK = 64 * 1024


class Frame(NamedTuple):
    offset: int
    version: int
    kind: int
    length: int
    checksum: int

    @property
    def end(self) -> int:
        return self.offset + HEADER_BYTES + self.length + TRAILER_BYTES


class Damage(Exception):
    """The argument is the offset of a record that cannot be read."""


def header(kind: int, length: int, checksum: int) -> bytes:
    fields = MAGIC + bytes([VERSION, kind]) + length.to_bytes(8) + checksum.to_bytes(4)
    return fields + crc32(fields).to_bytes(4)


def frame(kind: int, payload: bytes) -> bytes:
    """The header's own checksum comes again at the end, so a skipped record is known to be whole."""
    head = header(kind, len(payload), crc32(payload))
    return head + payload + head[-TRAILER_BYTES:]


def scan(file: BinaryIO, size: int) -> Iterator[Frame | Damage]:
    """The frames in the first `size` bytes. No payload is read, and a torn record is passed over."""
    at = 0
    while at < size:
        head = _read(file, at, HEADER_BYTES, size)
        found = _parse(head, at)
        if (
            found
            and found.end <= size
            and _read(file, found.end - TRAILER_BYTES, TRAILER_BYTES, size) == head[-TRAILER_BYTES:]
        ):
            yield found
            at = found.end
            continue
        following = _next_header(file, at + 1, size)
        torn = (
            following < found.end
            if found
            else following - at < HEADER_BYTES and MAGIC.startswith(head[: min(following - at, 4)])
        )
        if not torn:
            yield Damage(at)
        at = following


def payload(file: BinaryIO, found: Frame) -> Iterator[bytes]:
    """In pieces, so that no length, true or false, decides how much memory is used."""
    checksum, end = 0, found.end - TRAILER_BYTES
    for at in range(found.offset + HEADER_BYTES, end, _CHUNK):
        piece = _read(file, at, _CHUNK, end)
        checksum = crc32(piece, checksum)
        yield piece
    if checksum != found.checksum:
        raise Damage(found.offset)


def _read(file: BinaryIO, at: int, count: int, size: int) -> bytes:
    file.seek(at)
    return file.read(min(count, size - at))


def _parse(head: bytes, offset: int) -> Frame | None:
    if (
        len(head) < HEADER_BYTES
        or not head.startswith(MAGIC)
        or crc32(head[:18]).to_bytes(4) != head[18:]
    ):
        return None
    return Frame(offset, head[4], head[5], int.from_bytes(head[6:14]), int.from_bytes(head[14:18]))


def _next_header(file: BinaryIO, at: int, size: int) -> int:
    step = 256  # Doubling keeps both a near header and a far one cheap to find.
    while at < size:
        window = _read(file, at, step + HEADER_BYTES, size)
        index = window.find(MAGIC)
        while 0 <= index < step:
            if _parse(window[index : index + HEADER_BYTES], at + index):
                return at + index
            index = window.find(MAGIC, index + 1)
        at, step = at + step, min(2 * step, _CHUNK)
    return size
