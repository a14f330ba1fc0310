"""Leads from the full name of a class or a function to its declaration."""

from __future__ import annotations

from functools import cache, cached_property
from posixpath import basename

from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, External, Found, Resolution
from editgate.index.symbols import Symbol, word_of
from editgate.languages.php import composer, facts, standard

SUFFIXES = (".php", ".phtml")


def stem(path: str) -> str:
    return basename(path).partition(".")[0]


class Loader:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self.symbol = cache(self._symbol)
        self.member = cache(self._member)

    @cached_property
    def composer(self) -> composer.Composer:
        return composer.read(self._resolver.tree)

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for path in sorted(self._resolver.tree.listing(SUFFIXES)):
            files.setdefault(stem(path).lower(), []).append(path)
        return files

    def named_for(self, name: str) -> list[str]:
        """The files that are named for a class. Older code has `Shop_Cart` in `Cart.php`."""
        stems = dict.fromkeys([name.lower(), name.lower().rpartition("_")[2]])
        return [path for each in stems for path in self._by_stem.get(each, ())]

    def _symbol(self, namespace: str) -> Symbol:
        symbol = Symbol("", "module", 0, None, namespace or "the global namespace")
        symbol.package, symbol.flags = namespace, frozenset([facts.NAMESPACE])
        return symbol

    def _member(self, namespace: str, step: str) -> Resolution | None:
        """Looks only where a name is likely to be. `suppressions` looks everywhere."""
        if standard.has(namespace, step):
            return External(step)
        is_class = not step.endswith(facts.CALLED)
        expected = self.composer.files_for(namespace, step) if is_class else []
        if found := self._among(expected or self.named_for(step), namespace, step):
            return found
        if expected and not self.composer.listed:
            return None
        searches_all = is_class and not self.composer.roots
        among = self._listed if expected else None if searches_all else self._loose
        paths = self._resolver.mentioning([f"{namespace} {word_of(step)}"], among)
        return self._among(paths, namespace, step)

    @cached_property
    def _listed(self) -> list[str]:
        return list(filter(self.composer.lists, self._resolver.tree.listing(SUFFIXES)))

    @cached_property
    def _loose(self) -> list[str]:
        """The files that may hold anything. One with a capital is usually one class."""
        paths = self._resolver.tree.listing(SUFFIXES)
        others = (p for p in paths if not stem(p)[:1].isupper() or self._resolver.is_edited(p))
        return sorted({*self._listed, *others})

    def _among(self, paths: list[str], namespace: str, step: str) -> Resolution | None:
        resolver = self._resolver
        paths = [path for path in paths if resolver.tree.kind(path)]
        resolver.expect(paths)
        modules = list(map(resolver.declarations, paths))
        tops = (m.top for m in modules if m and m.top.package == namespace)
        if found := tuple(s for top in tops for s in top.named(step) if s.exported):
            return Found(found)
        return None if all(m and word_of(step) not in m.unread for m in modules) else UNKNOWN
