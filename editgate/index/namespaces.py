"""Finds the files of a namespace: by their folders, or by what they declare."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from posixpath import join, split

from editgate.index.project import Resolver
from editgate.index.resolution import Found
from editgate.index.symbols import FileIndex, Symbol, word_of


def namespace_of(symbol: Symbol) -> str:
    """The `package` of a symbol's file, or of its declaration where a file may hold several."""
    return next((outer.package for outer in symbol.outward() if outer.package), "")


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

    # Elsewhere, only the files that spell a name are read.

    def spelling(self, words: str, sees: Callable[[str], bool]) -> Iterator[FileIndex | None]:
        """Yields the declarations of each file in sight that has all the words, or None for one
        that cannot be read.
        """
        paths = list(filter(sees, self._resolver.mentioning([words])))
        self._resolver.expect(paths)
        return map(self._resolver.declarations, paths)

    def declaring(self, step: str, sees: Callable[[str], bool]) -> Found:
        """Returns the top-level declarations of a name, in any namespace. There may be none."""
        modules = list(self.spelling(word_of(step), sees))
        named = (symbol for module in modules if module for symbol in module.top.named(step))
        sure = all(m and (m.top.named(step) or word_of(step) not in m.unread) for m in modules)
        return Found(tuple(symbol for symbol in named if symbol.exported), sure=sure)
