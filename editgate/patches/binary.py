"""Git's binary patches: deflated, in base 85, and either the whole file or a delta."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from editgate import limits
from editgate.patches.operations import BinaryHunk, malformed

_HEADER = re.compile(r"(literal|delta) (\d{1,15})")
_LONGEST_COPY = 0x10000


def read(lines: list[str], at: int) -> tuple[list[BinaryHunk], int]:
    """The hunk that makes the change and, if it is there, the one that undoes it."""
    hunks = []
    while at < len(lines) and (header := _HEADER.fullmatch(lines[at].rstrip())):
        end = next((n for n in range(at, len(lines)) if not lines[n].strip()), len(lines))
        hunks.append(BinaryHunk(header[1] == "delta", int(header[2]), lines[at + 1 : end]))
        at = end + 1
    if not hunks:
        raise malformed("A binary patch holds no data, so it was cut off; send it whole")
    return hunks, at


def result_of(hunk: BinaryHunk, before: bytes, path: str) -> bytes | None:
    """None if it is too large to read."""
    import base64
    import zlib

    if hunk.size > limits.FILE_BYTES:
        return None
    try:
        # A line's first letter counts its bytes. Only the last is padded, which zlib ignores.
        packed = b"".join(base64.b85decode(line.rstrip()[1:]) for line in hunk.lines)
        stream = zlib.decompressobj()
        data = stream.decompress(packed, hunk.size + 1)
        if len(data) != hunk.size or not stream.eof:
            raise ValueError
        return _with_delta(before, iter(data)) if hunk.is_delta else data
    except (ValueError, StopIteration, zlib.error):
        raise malformed(
            f"The binary patch of {path} is damaged or cut off; make it again"
        ) from None


def _with_delta(before: bytes, delta: Iterator[int]) -> bytes | None:
    old_size, size = _size(delta), _size(delta)
    if size > limits.FILE_BYTES or old_size != len(before):
        return None
    result = bytearray()
    for code in delta:
        if code & 0x80:
            start, length = _sparse(delta, code, 4), _sparse(delta, code >> 4, 3)
            result += before[start : start + (length or _LONGEST_COPY)]
        else:
            result.extend(islice(delta, code))
        if len(result) > size:
            break
    if len(result) != size:
        raise ValueError
    return bytes(result)


def _size(delta: Iterator[int]) -> int:
    size = 0
    for shift in range(0, 64, 7):
        byte = next(delta)
        size |= (byte & 0x7F) << shift
        if byte < 0x80:
            return size
    raise ValueError


def _sparse(delta: Iterator[int], present: int, width: int) -> int:
    """A number whose zero bytes are left out. Each bit of `present` stands for one byte."""
    return int.from_bytes(
        bytes([next(delta) if present >> n & 1 else 0 for n in range(width)]), "little"
    )
