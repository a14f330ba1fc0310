"""Removes the temporary files of a write that was killed, wherever in the tree they lie."""

from __future__ import annotations

import os
from binascii import crc32
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from editgate.system import files
from editgate.system.places import cache_folder


@contextmanager
def tracked(root: str, folders: Collection[str]) -> Iterator[list[str]]:
    """Notes the folders while they are written to, so that the next write need not search.

    Yields the backups that a kill left, and that hold the only copy of some text.
    """
    note = os.path.join(cache_folder(), f"writing-{crc32(os.fsencode(root)):08x}")
    abandoned: list[str] = []
    with suppress(OSError), open(note, "rb") as old:
        abandoned = os.fsdecode(old.read()).split("\0")
    kept = [backup for folder in sorted({*abandoned, *folders}) for backup in files.sweep(folder)]
    with suppress(OSError):
        os.makedirs(cache_folder(), exist_ok=True)
        with open(note, "wb") as new:
            new.write(os.fsencode("\0".join(folders)))
    try:
        yield kept
    finally:
        with suppress(OSError):
            os.unlink(note)
