"""Which files can get a top-level name from its module, among the many that may spell it."""

from __future__ import annotations

from functools import cache

from editgate.analysis.reach import Mentions
from editgate.index.resolution import Found
from editgate.index.symbols import Import, Symbol, word_of
from editgate.resolve.resolver import TreeResolver


class Homes:
    def __init__(self, resolver: TreeResolver, small: int) -> None:
        """A search of the tree costs as much as reading `small` bytes."""
        self._resolver = resolver
        self._small = small
        self.importers = cache(self._may_import)
        self._forwards = cache(self._hands_on)

    def out_of_sight(self, mentions: Mentions) -> set[tuple[str, str]]:
        """Files that spell a name and cannot get it from its home, each with that home."""
        spellers: dict[str, set[str]] = {}
        homes: dict[str, set[str]] = {}
        for path, found in mentions.items():
            for item in found:
                if item.home not in ("", path):
                    spellers.setdefault(item.word, set()).add(path)
                    homes.setdefault(item.word, set()).add(item.home)
        by_home: dict[str, set[str]] = {}
        for word, paths in spellers.items():
            # Each home costs a search, and a name that many files import has a home in each.
            if self._resolver.files.weight(paths) >= self._small * len(homes[word]):
                for home in homes[word]:
                    by_home.setdefault(home, set()).update(paths - {home})
        return {(path, home) for home in by_home for path in self._strangers(home, by_home[home])}

    def _strangers(self, home: str, paths: set[str]) -> set[str]:
        """Those that name neither the module nor one that hands it on whole."""
        weight, project, holders = self._resolver.files.weight, self._resolver.project, [home]
        for holder in holders:
            importers = self.importers(holder)
            if importers is None:
                return set()
            if not (paths := paths - importers):
                break
            others = sorted(importers.difference(holders))
            suspects = [p for p in others if project.may_forward(self._resolver.text(p), holder)]
            # Finding who hands a module on takes searches and parses too.
            if weight(paths) < weight(suspects) + self._small * (holder == home):
                return set()
            self._resolver.expect(suspects)
            holders += [path for path in suspects if self._forwards(path, holder)]
        return paths

    def _may_import(self, path: str) -> set[str] | None:
        found = self._resolver.project.may_import(path)
        return None if found is None else set(found)

    def _hands_on(self, path: str, holder: str) -> bool:
        resolver = self._resolver
        module = resolver.module(path)
        if module is None:
            return False
        roots = module.top, module.exports
        symbols = (symbol for root in roots for symbol in (root, *root.descendants()))
        for link in (link for s in symbols for link in (s.value, *s.bases) if link):
            # Only an import that leads to the holder is opened, so that no other file is read.
            first = link.steps[0]
            place = resolver.find(first, path) if isinstance(first, Import) else None
            if place == holder and len(link.steps) == 1:
                return True
            if isinstance(place, str) and word_of(link.steps[-1]) in holder:
                target = resolver.follow(resolver.resolve(link))
                if isinstance(target, Found) and any(_is_module(s, holder) for s in target.symbols):
                    return True
        return False


def _is_module(symbol: Symbol, path: str) -> bool:
    return symbol.owner is None and symbol.file == path
