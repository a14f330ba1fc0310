"""The files on disk."""

from __future__ import annotations

import os
import stat
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, partial
from posixpath import basename

from editgate import limits
from editgate.errors import TooLarge, Unverifiable
from editgate.model.tree import Entry, Kind, Tree, has_suffix
from editgate.sources.grep import Grep
from editgate.sources.revision import entry_of
from editgate.system.git import Git, decode_path, encode_path

_NOT_THE_PROJECTS = ("node_modules", "site-packages", "__pycache__")


class DiskTree(Tree):
    """Never reads through a link, so nothing outside the root can reach a report."""

    def __init__(self, root: str, git: Git | None = None) -> None:
        self.root = os.path.realpath(root)
        self._git = git
        self._entries: dict[str, dict[str, Kind]] = {}

    def locate(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.root, os.fsdecode(encode_path(path))))

    def kind(self, path: str) -> Kind | None:
        try:
            mode = os.lstat(self.locate(path)).st_mode
        except (OSError, ValueError):
            return None
        return "file" if stat.S_ISREG(mode) else "folder" if stat.S_ISDIR(mode) else "link"

    def has(self, path: str) -> bool:
        return self.kind(path) is not None

    def surely_lacks(self, path: str) -> bool:
        try:
            os.lstat(self.locate(path))
        except (OSError, ValueError) as error:
            return isinstance(error, FileNotFoundError | NotADirectoryError)
        return False

    def read(self, path: str) -> bytes | None:
        place = self.locate(path)
        if self.kind(path) != "file" or not self._inside(place):
            return None
        return _read(place, limits.FILE_BYTES)

    def entry(self, path: str) -> Entry | None:
        """A file that is as the index has it is read from git, and so can be cached."""
        if self._git and (object_id := self._unmodified.get(path)):
            return entry_of(self._git, object_id)
        return super().entry(path)

    @cached_property
    def _unmodified(self) -> dict[str, str]:
        """The id of each plain file that git has compared with the index, and found the same."""
        assert self._git
        ids, modified = {}, set()
        for record in self._git.paths("ls-files", "-z", "-v", "--stage", "--cached", "--modified"):
            fields, _, path = record.partition("\t")
            tag, mode, object_id, _ = fields.split(" ")
            if tag == "H" and mode.startswith("100"):
                ids[path] = object_id
            else:
                modified.add(path)
        return {path: object_id for path, object_id in ids.items() if path not in modified}

    def must_read(self, path: str) -> bytes:
        data = self.read(path)
        if data is None:
            raise Unverifiable("vanished while it was being checked")
        return data

    def entries(self, folder: str) -> Mapping[str, Kind]:
        if folder not in self._entries:
            try:
                place = self.locate(folder)
                found = list(os.scandir(place)) if self._inside(place) else []
            except (OSError, ValueError):
                found = []
            self._entries[folder] = {
                decode_path(os.fsencode(entry.name)): _kind(entry)
                for entry in found
                if entry.name != ".git"
            }
        return self._entries[folder]

    def search(self, words: Collection[str], suffixes: tuple[str, ...]) -> list[str]:
        found = Grep(self._git, "--untracked", words, suffixes).paths() if self._git else None
        return super().search(words, suffixes) if found is None else found

    def listing(self, suffixes: tuple[str, ...]) -> list[str]:
        return [path for path in self.paths() if has_suffix(path, suffixes)]

    def paths(self) -> list[str]:
        if self._git is None:
            return super().paths()
        paths = self._git.paths("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return list(dict.fromkeys(paths))

    def walk(self, folder: str = "") -> Iterator[str]:
        name = basename(folder)
        if not name.startswith(".") and name not in _NOT_THE_PROJECTS:
            yield from super().walk(folder)

    def _inside(self, place: str) -> bool:
        return os.path.join(os.path.realpath(place), "").startswith(os.path.join(self.root, ""))


def _read(place: str, limit: int) -> bytes:
    try:
        with open(place, "rb") as file:
            if (size := os.fstat(file.fileno()).st_size) > limit:
                raise TooLarge(limits.too_large(limit), size, partial(_read, place, size))
            return file.read()
    except OSError as error:
        raise Unverifiable(f"cannot be read: {error.strerror}") from None


def _kind(entry: os.DirEntry[str]) -> Kind:
    return "link" if entry.is_symlink() else "folder" if entry.is_dir() else "file"
