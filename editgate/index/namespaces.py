"""Finds the files of a namespace: by their folders, or by what they declare."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from posixpath import join, split

from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, Found, Unknown
from editgate.index.symbols import FileIndex, Symbol, word_of


def full_name(symbol: Symbol) -> tuple[str, ...]:
    """The steps to a symbol from the global namespace.

    A file names its namespace in `package`, or nests its declarations in an `object` for each word.
    """
    *_, top = symbol.outward()
    return (*filter(None, top.package.split(".")), *symbol.qualified)


class Namespaces:
    def __init__(self, resolver: Resolver, suffixes: tuple[str, ...]) -> None:
        self._resolver = resolver
        self._suffixes = suffixes
        self._folders: dict[str, list[str]] = {}

    # Where folders follow namespaces, no file need be read.

    @cached_property
    def _files(self) -> dict[str, set[str]]:
        files: dict[str, set[str]] = {}
        for folder, name in map(split, self._resolver.tree.listing(self._suffixes)):
            files.setdefault(folder, set()).add(name)
        return files

    def folders(self, namespace: str) -> list[str]:
        """One namespace may lie under several source roots."""
        if namespace not in self._folders:
            end = "/" + namespace.replace(".", "/")
            self._folders[namespace] = [
                folder for folder in self._files if namespace and f"/{folder}".endswith(end)
            ]
        return self._folders[namespace]

    def files_in(self, namespace: str) -> list[str]:
        return [join(folder, n) for folder in self.folders(namespace) for n in self._files[folder]]

    # Elsewhere, only the files that spell every word of a name are read.

    def spelling(
        self, words: Iterable[str], among: Iterable[str] | None = None
    ) -> Iterator[tuple[str, FileIndex | None]]:
        """Yields each file that has all the words, with its declarations if they can be read."""
        for path in self._resolver.mentioning([" ".join(words)], among):
            yield path, self._resolver.declarations(path)

    def declaring(
        self, steps: tuple[str, ...], among: Iterable[str] | None = None
    ) -> Found | Unknown | None:
        """Returns every declaration of a full name, in the whole tree or `among` some files."""
        found: list[Symbol] = []
        sure = True
        for _, module in self.spelling(map(word_of, steps), among):
            sure &= module is not None and word_of(steps[-1]) not in module.unread
            package = full_name(module.top) if module else steps
            if module and len(package) < len(steps) and steps[: len(package)] == package:
                symbols = [module.top]
                for step in steps[len(package) :]:
                    symbols = [member for owner in symbols for member in owner.named(step)]
                found += (symbol for symbol in symbols if symbol.exported)
        if found:
            return Found(tuple(found), sure=sure)
        return None if sure else UNKNOWN
