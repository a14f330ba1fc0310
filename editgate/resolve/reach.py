"""Which of the files that spell a name can reach the declaration that holds it.

A path to a member passes its owner. So a file must name the owner, or something that resolves to it:
an alias, a subclass, a star import, or a variable or function of that type. Those are followed from
the owner outward. Whatever cannot be followed leaves every file in, so this only ever saves work.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Set
from functools import cache

from editgate.index.resolution import Found
from editgate.index.symbols import Import, Path, Symbol, word_of
from editgate.resolve.differences import place
from editgate.resolve.resolver import TreeResolver

_Links = dict[str, list[tuple[Symbol, Path]]]
_WHOLE_MODULE = ""


class Reach:
    def __init__(self, resolver: TreeResolver) -> None:
        self._resolver = resolver
        self._project = resolver.project
        self._read: set[str] = set()
        self._links = cache(self._links_in)
        self.importers = cache(self._importers)

    def among(self, owner: Symbol, candidates: set[str]) -> set[str]:
        leads = self._declarations_of(owner)
        owners, seen = set(map(place, leads)), set(map(place, leads))
        near: set[str] = set()
        for lead in leads:
            naming = self._naming(lead)
            if naming is None:
                return candidates
            near |= naming
            # Stop once this would read more files than it could rule out.
            if len(naming - self._read) >= len(candidates - near):
                return candidates
            self._resolver.expect(sorted(naming - self._read))
            for symbol, link in self._leading_to(lead, naming, owners):
                if link in symbol.bases or symbol.owner is None:
                    owners.add(place(symbol))
                elif not word_of(symbol.name):
                    continue
                if place(symbol) not in seen:
                    seen.add(place(symbol))
                    leads.append(symbol)
        return candidates & near if leads else candidates

    def _declarations_of(self, owner: Symbol) -> list[Symbol]:
        if owner.kind != "extension":
            return [owner]
        extended = owner.value and self._resolver.follow(self._resolver.resolve(owner.value))
        return list(extended.symbols) if isinstance(extended, Found) else []

    def _naming(self, lead: Symbol) -> set[str] | None:
        """Returns the files that may name a declaration directly. None means any file."""
        word = word_of(lead.name)
        if lead.owner is None or (word in self._project.unspoken and lead.owner.owner is None):
            importers = self.importers(lead.file)
            return None if importers is None else {lead.file, *importers}
        if not word:
            return None
        return {lead.file, *(self._resolver.mentioning([word]) if lead.exported else ())}

    def _leading_to(
        self, lead: Symbol, paths: Iterable[str], owners: Set[Hashable]
    ) -> Iterator[tuple[Symbol, Path]]:
        resolver = self._resolver
        is_module = lead.owner is None
        words = (
            [_WHOLE_MODULE, *self._project.names_of(lead.file)]
            if is_module
            else [word_of(lead.name)]
        )
        for path in sorted(paths):
            for word in words:
                for symbol, link in self._links(path).get(word, ()):
                    first = link.steps[0]
                    # Which module an import means is known without reading that module.
                    if isinstance(first, Import) and word in (
                        _WHOLE_MODULE,
                        *self._project.unspoken,
                    ):
                        if resolver.find(first, path) != lead.file:
                            continue
                    target = resolver.follow(resolver.resolve(link))
                    if isinstance(target, Found) and not owners.isdisjoint(
                        map(place, target.symbols)
                    ):
                        yield symbol, link

    def _links_in(self, path: str) -> _Links:
        """Returns the links of a file's declarations, listed under each word that they spell."""
        self._read.add(path)
        index = self._resolver.declarations(path)
        found: _Links = {}
        for symbol in index.symbols if index else ():
            for link in symbol.links():
                words = {word_of(step) for step in link.steps if isinstance(step, str)} - {""}
                is_whole = len(link.steps) == 1 and isinstance(link.steps[0], Import)
                for word in [_WHOLE_MODULE] if is_whole else words:
                    found.setdefault(word, []).append((symbol, link))
        return found

    def _importers(self, path: str) -> set[str] | None:
        found = self._project.importers(path)
        return None if found is None else set(found)
