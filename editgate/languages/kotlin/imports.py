"""Finds the top-level declarations of a package."""

from __future__ import annotations

from functools import cache, cached_property
from posixpath import basename, dirname

from editgate.index.namespaces import Namespaces, namespace_of
from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, Resolution
from editgate.index.symbols import Symbol


class Packages(Namespaces):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver, (".kt",))
        self.member = cache(self._member)
        self.symbol = cache(self._symbol)

    def _symbol(self, package: str) -> Symbol:
        symbol = Symbol("", "module", 0, None, package)
        symbol.package = package
        return symbol

    @cached_property
    def folder_names(self) -> set[str]:
        return {name for folder in self._files for name in folder.split("/")}

    def _member(self, package: str, name: str, beside: str | None = None) -> Resolution | None:
        """Reads only the folders that are named for the package, and the one `beside` the user.

        A file may lie anywhere, so the others are searched before a name is reported.
        """
        last = package.rpartition(".")[2]
        is_anywhere = beside is None and last not in self.folder_names

        def sees(path: str) -> bool:
            return is_anywhere or dirname(path) == beside or basename(dirname(path)) == last

        found = self.declaring(name, sees)
        symbols = tuple(symbol for symbol in found.symbols if namespace_of(symbol) == package)
        return found._replace(symbols=symbols) if symbols else None if found.sure else UNKNOWN

    def namesakes(self, name: str) -> list[Symbol] | None:
        """Every declaration and import of a name, or None if one may lie in unread code."""
        found: list[Symbol] = []
        for module in self.spelling(name, lambda _: True):
            if module is None or name in module.unread:
                return None
            found += (symbol for symbol in module.top.descendants() if symbol.name == name)
        return found
