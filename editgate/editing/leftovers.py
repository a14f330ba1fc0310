"""Removes the temporary files of a write that was killed, wherever in the tree they lie."""

from __future__ import annotations

import os
from binascii import crc32
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from editgate.system import files
from editgate.system.places import cache_folder


@contextmanager
def tracked(root: str, folders: Collection[str]) -> Iterator[None]:
    """Notes the folders while they are written to, so that the next write need not search."""
    note = os.path.join(cache_folder(), f"writing-{crc32(os.fsencode(root)):08x}")
    abandoned: list[str] = []
    with suppress(OSError), open(note, "rb") as old:
        abandoned = os.fsdecode(old.read()).split("\0")
    for folder in {*abandoned, *folders}:
        files.sweep(folder)
    with suppress(OSError):
        os.makedirs(cache_folder(), exist_ok=True)
        with open(note, "wb") as new:
            new.write(os.fsencode("\0".join(folders)))
    try:
        yield
    finally:
        files.discard(note)
