"""One family of languages' files on one side of a change."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from editgate.analysis.focus import Focus
from editgate.analysis.spellers import Spellers
from editgate.errors import Unverifiable
from editgate.index.symbols import FileIndex
from editgate.model.source import Source
from editgate.model.tree import Entry, Tree
from editgate.resolve.indexes import Modules, words_in

# After this many searches it is quicker to read every file once than to ask git again.
_SEARCHES, _SEARCHES_OF_A_SMALL_TREE = 8, 2
_SMALL_TREE = 1500
_FEW_FILES = 200


class Files:
    def __init__(
        self,
        tree: Tree,
        modules: Modules,
        changed: Mapping[str, Source | None],
        untouched: dict[str, Source | None],
        is_broken: Callable[[str], bool] | None = None,
    ) -> None:
        """`changed` has every path that differs. `untouched` is shared with the other side."""
        self.tree = tree
        self.modules = modules
        self._changed = changed
        self._untouched = untouched
        self._is_broken = is_broken
        self._searched: dict[frozenset[str], list[str]] = {}
        self._announced: frozenset[str] = frozenset()
        self._grepped: dict[frozenset[str], list[str]] = {}
        self._all: tuple[list[str], Spellers, set[str]] | None = None
        """Every path, their texts, and those that gave none."""

    def source(self, path: str) -> Source | None:
        if path in self._changed:
            source = self._changed[path]
            return source if source and source.entry.kind == "file" else None
        if path not in self._untouched:
            exists = self.tree.kind(path) == "file"
            entry = Entry(partial(_must_read, self.tree, path))
            self._untouched[path] = Source(path, entry) if exists else None
        return self._untouched[path]

    def code(self, path: str) -> Source | None:
        """Raises `Unverifiable`."""
        source = self.source(path)
        return source and self.modules.code(source)

    def is_broken(self, path: str) -> bool:
        return self._is_broken is not None and self._is_broken(path)

    def text(self, path: str) -> str:
        try:
            code = self.code(path) or self.source(path)
            return code.text if code else ""
        except Unverifiable:
            return ""

    def texts(self, paths: Sequence[str]) -> list[str]:
        """git is asked for all of them at once."""
        for path in paths:
            if (source := self.source(path)) and not source.is_read and path not in self._changed:
                self.tree.expect(path)
        return list(map(self.text, paths))

    def module(self, path: str, words: Collection[str] = ()) -> FileIndex | None:
        try:
            # What a broken file holds is anyone's guess, and its syntax error is the one finding.
            code = None if self.is_broken(path) else self.code(path)
            return self.modules.read(code, Focus(words=frozenset(words))) if code else None
        except Unverifiable:
            return None

    def expect(self, paths: Iterable[str], words: Collection[str] = ()) -> None:
        """Announces calls of `module`. A wrong guess costs time and changes nothing."""
        focus = Focus(words=frozenset(words))
        self.expect_each((path, focus) for path in paths)

    def expect_each(self, readings: Iterable[tuple[str, Focus]]) -> None:
        def codes() -> Iterator[tuple[Source, Focus]]:
            for path, focus in readings:
                with suppress(Unverifiable):
                    if code := self.code(path):
                        yield code, focus

        with suppress(Unverifiable):
            self.modules.expect(codes())

    def mentioning(self, words: Collection[str], suffixes: tuple[str, ...]) -> Sequence[str]:
        """A file that cannot be read is taken to hold them."""
        key = frozenset(filter(None, words))
        if key not in self._searched:
            paths = list(self._candidates(key, suffixes) if key else ())
            self.texts(paths)
            self._searched[key] = sorted(path for path in paths if self._holds(path, key))
        return self._searched[key]

    def weight(self, paths: Iterable[str]) -> int:
        """The work of reading them, in bytes. Most of it is done for a file that was read before."""
        return sum(len(self.text(path)) // (4 if self._was_read(path) else 1) for path in paths)

    def _was_read(self, path: str) -> bool:
        source = self.source(path)
        return source is not None and self.modules.was_read(source)

    def expect_search(self, words: Collection[str], suffixes: tuple[str, ...]) -> None:
        """Starts one search that may serve all those for some of its words."""
        if not (self._announced or self._all or frozenset(words) in self._grepped):
            self._announced = frozenset(words)
            self.tree.expect_search(sorted(words), suffixes)

    def count(self, words: Collection[str], suffixes: tuple[str, ...]) -> int:
        """About how many files `mentioning` would give. It reads few of them, or none."""
        return len(self._candidates(frozenset(words), suffixes))

    def _candidates(self, words: frozenset[str], suffixes: tuple[str, ...]) -> Collection[str]:
        if self._announced and words <= self._announced:
            more, self._announced = self._announced, frozenset()
            self._grepped[more] = self.tree.search(sorted(more), suffixes)
        if words in self._grepped:
            return self._grepped[words]
        for more, paths in self._grepped.items():
            if words < more and len(paths) <= _FEW_FILES:
                texts = zip(paths, self.texts(paths), strict=True)
                return [path for path, text in texts if not text or any(w in text for w in words)]
        if self._all is None and not self._is_worth_reading_all(suffixes):
            return self._grepped.setdefault(words, self.tree.search(sorted(words), suffixes))
        if self._all is None:
            paths = self.tree.listing(suffixes)
            every = self.texts(paths)
            self._all = paths, Spellers(every), {p for p in paths if not self.text(p)}
        paths, spellers, unread = self._all
        return unread.union(paths[place] for word in words for place in spellers.of(word))

    def _is_worth_reading_all(self, suffixes: tuple[str, ...]) -> bool:
        """That costs as much as a few searches, and memory."""
        searches = len(self._grepped)
        if searches < _SEARCHES_OF_A_SMALL_TREE:
            return False
        return searches >= _SEARCHES or len(self.tree.listing(suffixes)) <= _SMALL_TREE

    def _holds(self, path: str, words: Collection[str]) -> bool:
        try:
            code = self.code(path)
            return code is not None and bool(words_in(code.text, words))
        except Unverifiable:
            return True


def _must_read(tree: Tree, path: str) -> bytes:
    data = tree.read(path)
    if data is None:
        raise Unverifiable("its content is missing from the repository")
    return data
