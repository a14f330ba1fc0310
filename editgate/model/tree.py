"""A project's files at one moment. Paths are relative to the root and use `/`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache, partial
from posixpath import join, split
from typing import Literal

from editgate import limits
from editgate.errors import TooLarge, Unverifiable
from editgate.model.text import decode
from editgate.records import NamedTuple

Kind = Literal["file", "folder", "link", "submodule"]


class Entry(NamedTuple):
    """A file whose bytes may not have been read yet."""

    content: bytes | Callable[[], bytes]
    kind: Kind = "file"
    expect: Callable[[], None] | None = None
    """Announces that it will soon be read."""
    id: str = ""
    """That of its blob, if git holds it. A library's file has a stamp in its place."""
    executable: bool | None = None
    """As git would record it, where that is known."""

    def read(self) -> bytes:
        return self.content if isinstance(self.content, bytes) else self.content()


class Stored(NamedTuple):
    id: str
    """It differs wherever the content does."""
    entry: Entry

    @classmethod
    def of(cls, entry: Entry) -> Stored:
        """With git's own id, so that a staged tree and its commit are seen to be the same."""
        import hashlib

        try:
            data = b"" if entry.kind == "submodule" else entry.read()
        except Unverifiable:
            return cls("", entry)
        hashed = hashlib.sha1(b"blob %d\0%s" % (len(data), data), usedforsecurity=False)
        return cls(hashed.hexdigest(), entry)


class Tree:
    """The empty tree, and the base of all others."""

    def read(self, path: str) -> bytes | None:
        """A file's bytes, or None if there is no such file. May raise `Unverifiable`."""
        return None

    def entry(self, path: str) -> Entry | None:
        """A plain file, which is not read yet."""
        return Entry(partial(self._must_read, path)) if self.kind(path) == "file" else None

    def files(self, suffixes: tuple[str, ...]) -> dict[str, Entry]:
        """The plain files with one of the suffixes."""
        return {path: entry for path in self.listing(suffixes) if (entry := self.entry(path))}

    def links(self) -> dict[str, Entry]:
        """The symbolic links, where they are known. Each holds its target."""
        return {}

    def is_executable(self, path: str) -> bool | None:
        """None if there is no such file, or its mode is not known."""
        return None

    def _must_read(self, path: str) -> bytes:
        data = self.read(path)
        if data is None:
            raise Unverifiable("its content is missing from the repository")
        return data

    def read_large(self, path: str) -> bytes | None:
        """As `read`, for a lock file."""
        try:
            return self.read(path)
        except TooLarge as error:
            if error.size > limits.LOCK_BYTES:
                raise Unverifiable(limits.too_large(limits.LOCK_BYTES)) from None
            return error.read()

    def entries(self, folder: str) -> Mapping[str, Kind]:
        """What lies directly in a folder. The root is `""`."""
        return {}

    def search(self, words: Collection[str], suffixes: tuple[str, ...]) -> list[str]:
        """At least the files with one of the suffixes that hold one of the words."""
        return [path for path in self.listing(suffixes) if self.holds(path, words)]

    def listing(self, suffixes: tuple[str, ...]) -> list[str]:
        """The files with one of the suffixes. `""` stands for a name that has no dot."""
        return [path for path in self.walk() if has_suffix(path, suffixes)]

    def paths(self) -> list[str]:
        """Every file. No content is fetched for it."""
        return list(self.walk())

    def stored(self) -> dict[str, Stored]:
        """Every file, and where they are known, links and submodules."""
        paths = (path for path in self.paths() if self.kind(path) == "file")
        return {path: Stored.of(Entry(partial(self._read_or_empty, path))) for path in paths}

    def _read_or_empty(self, path: str) -> bytes:
        return self.read(path) or b""

    def holds(self, path: str, words: Collection[str]) -> bool:
        """A file that cannot be read may hold anything."""
        try:
            text = decode(self.read(path) or b"", path).text
        except Unverifiable:
            return True
        return any(word in text for word in words)

    def kind(self, path: str) -> Kind | None:
        folder, name = split(path)
        return self.entries(folder).get(name) if name else "folder"

    def text(self, path: str) -> str | None:
        """A helper file, such as a project's configuration, read leniently."""
        try:
            data = self.read(path)
            return None if data is None else decode(data, path).readable
        except Unverifiable:
            return None

    def walk(self, folder: str = "") -> Iterator[str]:
        for name, kind in self.entries(folder).items():
            if kind == "folder":
                yield from self.walk(join(folder, name))
            elif kind == "file":
                yield join(folder, name)


class Overlay(Tree):
    """Another tree with some files replaced, added or (as None) removed."""

    def __init__(self, base: Tree, files: Mapping[str, Entry | None]) -> None:
        self.base = base
        self.laid = files
        self._touched: dict[str, set[str]] | None = None
        self._entries: dict[str, Mapping[str, Kind]] = {}

    def read(self, path: str) -> bytes | None:
        if path not in self.laid:
            return self.base.read(path)
        entry = self.laid[path]
        return entry.read() if entry and entry.kind == "file" else None

    def entry(self, path: str) -> Entry | None:
        if path not in self.laid:
            return self.base.entry(path)
        entry = self.laid[path]
        return entry if entry and entry.kind == "file" else None

    def files(self, suffixes: tuple[str, ...]) -> dict[str, Entry]:
        kept = {
            path: file for path, file in self.base.files(suffixes).items() if path not in self.laid
        }
        return kept | {
            path: entry for path in self._laid_on(suffixes) if (entry := self.entry(path))
        }

    def links(self) -> dict[str, Entry]:
        kept = {path: link for path, link in self.base.links().items() if path not in self.laid}
        return kept | {
            path: entry for path, entry in self.laid.items() if entry and entry.kind == "link"
        }

    def is_executable(self, path: str) -> bool | None:
        if path not in self.laid:
            return self.base.is_executable(path)
        entry = self.laid[path]
        return entry.executable if entry else None

    def entries(self, folder: str) -> Mapping[str, Kind]:
        touched = self._touched_names().get(folder)
        if not touched:
            return self.base.entries(folder)
        if folder not in self._entries:
            entries = dict(self.base.entries(folder))
            for name in touched:
                path = join(folder, name)
                if entry := self.laid.get(path):
                    entries[name] = entry.kind
                elif path in self._touched_names() and self.entries(path):
                    entries[name] = "folder"
                else:
                    entries.pop(name, None)
            self._entries[folder] = entries
        return self._entries[folder]

    def search(self, words: Collection[str], suffixes: tuple[str, ...]) -> list[str]:
        kept = [path for path in self.base.search(words, suffixes) if path not in self.laid]
        return kept + [path for path in self._laid_on(suffixes) if self.holds(path, words)]

    def listing(self, suffixes: tuple[str, ...]) -> list[str]:
        kept = [path for path in self.base.listing(suffixes) if path not in self.laid]
        return kept + self._laid_on(suffixes)

    def paths(self) -> list[str]:
        kept = [path for path in self.base.paths() if path not in self.laid]
        return kept + [path for path, entry in self.laid.items() if entry]

    def stored(self) -> dict[str, Stored]:
        kept = {path: file for path, file in self.base.stored().items() if path not in self.laid}
        return kept | {path: Stored.of(entry) for path, entry in self.laid.items() if entry}

    def _laid_on(self, suffixes: tuple[str, ...]) -> list[str]:
        return [path for path, entry in self.laid.items() if entry and has_suffix(path, suffixes)]

    def _touched_names(self) -> dict[str, set[str]]:
        if self._touched is None:
            self._touched = {}
            for path in self.laid:
                while path:
                    path, name = split(path)
                    self._touched.setdefault(path, set()).add(name)
        return self._touched


def has_suffix(path: str, suffixes: tuple[str, ...]) -> bool:
    if "" not in suffixes:
        return path.endswith(suffixes)
    return "." not in split(path)[1] or path.endswith(tuple(filter(None, suffixes)))


def named_like(tree: Tree, folder: str, stem: str) -> list[str]:
    """The names in a folder that are the stem, a dot and more."""
    alike = _by_first_word(tree, folder).get(stem.partition(".")[0], ())
    return [name for name in alike if name.startswith(f"{stem}.")]


@lru_cache(maxsize=256)
def _by_first_word(tree: Tree, folder: str) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in tree.entries(folder):
        names.setdefault(name.partition(".")[0], []).append(name)
    return names


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first, ending with the root."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def relative_to(folder: str, path: str) -> str:
    """A path as seen from one of the folders above it."""
    return path[len(folder) :].lstrip("/")
