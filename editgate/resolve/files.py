"""The files of one family of languages, on one side of a change."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping

from editgate.errors import Unverifiable
from editgate.index.names import NameIndex
from editgate.index.symbols import FileIndex
from editgate.languages.indexer import Indexer
from editgate.languages.stored import is_encoded
from editgate.model.source import Source
from editgate.model.tree import Tree


class Files:
    def __init__(
        self,
        tree: Tree,
        indexer: Indexer,
        edited: Mapping[str, Source | None],
        untouched: dict[str, Source | None],
        broken: Container[str] = (),
    ) -> None:
        """`edited` has every path that the change touched. `untouched` is shared with the other
        side.
        """
        self.tree = tree
        self.indexer = indexer
        self.edited = edited
        self.failures: dict[str, str] = {}
        """The files that `get` was asked for and could not read, each with the reason."""
        self._untouched = untouched
        self._broken = broken
        self._names: dict[object, NameIndex] = {}

    def over(self, tree: Tree) -> Files:
        """The same files, in a tree that holds more."""
        return Files(tree, self.indexer, self.edited, self._untouched, self._broken)

    def source(self, path: str) -> Source | None:
        if path in self.edited:
            source = self.edited[path]
            return source if source and source.entry.kind == "file" else None
        if path not in self._untouched:
            entry = self.tree.entry(path)
            self._untouched[path] = entry and Source(path, entry)
        return self._untouched[path]

    def sources(self, suffixes: tuple[str, ...]) -> list[Source]:
        files = self.tree.files(suffixes)
        for path in files.keys() - self._untouched.keys() - self.edited.keys():
            self._untouched[path] = Source(path, files[path])
        return list(filter(None, map(self.source, files)))

    def code(self, path: str) -> Source | None:
        """Returns a file's code, or the code embedded in it. It may raise `Unverifiable`."""
        source = self.source(path)
        return source and self.indexer.code(source)

    def read(self, path: str, tier: int) -> FileIndex | None:
        """Returns a file's index. Unlike `get`, it raises `Unverifiable` if that cannot be made."""
        # What a broken file holds is anyone's guess, and its syntax error is the one finding.
        source = None if path in self._broken else self.source(path)
        index = self.indexer.get(source, tier) if source else None
        is_empty = index and not index.top.members
        return None if source and is_empty and is_encoded(self.tree, source) else index

    def get(self, path: str, tier: int) -> FileIndex | None:
        try:
            return self.read(path, tier)
        except Unverifiable as error:
            self.failures[path] = str(error)
            return None

    def expect(self, paths: Iterable[str], tier: int) -> None:
        self.indexer.expect(filter(None, map(self.source, paths)), tier)

    def names(self, suffixes: tuple[str, ...], among: Iterable[str] | None) -> NameIndex:
        key = None if among is None else tuple(among)
        if key not in self._names:
            sources = self.sources(suffixes) if key is None else filter(None, map(self.source, key))
            self._names[key] = NameIndex(self.indexer.words(list(sources)))
        return self._names[key]
