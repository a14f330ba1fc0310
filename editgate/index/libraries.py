"""Files outside the tree: installed packages, and the stubs of a standard library.

Such a file is known by its absolute path, written with `/`. It is only ever read.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import partial
from typing import Literal

from editgate import limits
from editgate.errors import Unverifiable
from editgate.model.tree import Entry, Kind, Overlay, Tree
from editgate.records import NamedTuple

is_outside = os.path.isabs


class Library(NamedTuple):
    """The copy of a library that a file outside the tree belongs to."""

    name: str
    version: str
    fit: Literal["asked", "unasked", "other"]
    """Whether the tree asks for this version, says nothing that tells, or asks for another."""
    module: str = ""
    """What a message calls the file, if not by the library's name."""


def outside_path(*parts: str) -> str:
    """The path by which a place on disk is known to the resolver."""
    return os.path.realpath(os.path.join(*parts)).replace(os.sep, "/")


class WithLibraries(Overlay):
    """A tree in which an absolute path leads to the disk. Listings and searches never do."""

    def __init__(self, base: Tree) -> None:
        super().__init__(base, {})

    def entries(self, folder: str) -> Mapping[str, Kind]:
        if not is_outside(folder):
            return self.base.entries(folder)
        if folder not in self._entries:
            try:
                self._entries[folder] = {
                    item.name: "folder" if item.is_dir() else "file"
                    for item in os.scandir(folder)
                    if item.is_dir() or item.is_file()
                }
            except (OSError, ValueError):
                self._entries[folder] = {}
        return self._entries[folder]

    def entry(self, path: str) -> Entry | None:
        if not is_outside(path):
            return self.base.entry(path)
        if not os.path.isfile(path):
            return None
        # Installers may keep a file's time and size, but the time of its last change is the disk's.
        seen = os.stat(path)
        stamp = f"{seen.st_size}-{seen.st_mtime_ns}-{seen.st_ctime_ns}"
        return Entry(partial(_read, path, seen.st_size), id=stamp)

    def read(self, path: str) -> bytes | None:
        if not is_outside(path):
            return self.base.read(path)
        entry = self.entry(path)
        return entry.read() if entry else None


def _read(path: str, size: int) -> bytes:
    if size > limits.FILE_BYTES:
        raise Unverifiable(limits.too_large(limits.FILE_BYTES))
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise Unverifiable(f"cannot be read: {error.strerror}") from None
