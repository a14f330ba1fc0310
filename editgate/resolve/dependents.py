"""Finds the untouched files that a change may have broken.

A use can break only through a name that it spells, or through a declaration whose link does: an
alias, a base, or the type of a variable or a result. So the candidates are the files that spell a
changed name and can reach its owner. One of them is a dependent if such a use fails, or if such a link
now leads elsewhere. That link's own name has then changed too, and the search goes on.
`check --exhaustive` skips none of the files, and must give the same report.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache

from editgate import limits
from editgate.errors import OutOfTime, Unverifiable
from editgate.index.symbols import FileIndex, Import, Path, Reference, Step, Symbol, word_of
from editgate.languages.indexer import BODIES
from editgate.model.report import NOT_INDEXED
from editgate.resolve.baseline import Baseline
from editgate.resolve.differences import Changed, Differences, place
from editgate.resolve.reach import Reach
from editgate.system.pace import Pace


class Dependents:
    def __init__(self, baseline: Baseline, differences: Differences, pace: Pace) -> None:
        self.paths: set[str] = set()
        self.unreadable: dict[str, str] = {}
        """The candidates that could not be read, and why."""
        self.words: set[str] = set()
        """Every name that changed, directly or through a link."""
        self._pace = pace
        self._baseline = baseline
        self._after = baseline.after
        self._project = baseline.after.project
        self._differences = differences
        self._reach = Reach(self._after)
        self._modules: set[str] = set()
        self._rerouted: set[str] = set()
        self._seen: set[object] = set()

    def search(
        self, changed: Iterable[Changed], modules: Iterable[str], rerouted: Iterable[str]
    ) -> None:
        """Adds to `paths` the files that depend on the changed names, until no more are found.

        `modules` are those that are gone, displaced or changed as a whole. In the `rerouted` files,
        any import may lead elsewhere.
        """
        names, modules = list(changed), set(modules)
        candidates = self._rerouted = set(rerouted)
        while names or modules or candidates:
            candidates = candidates | self._spelling(names) | self._importing(modules)
            edited = self._after.files.edited
            with suppress(OutOfTime):  # Each candidate is then named.
                self._after.expect(sorted(candidates - edited.keys()), bodies=True)
            paths = self._pace.over(sorted(candidates), "Finding dependents")
            found = [item for path in paths for item in self._examine(path)]
            modules = {item.owner.file for item in found if not item.name} - self._modules
            names, candidates = [item for item in found if self._is_news(item)], set()

    def _is_news(self, item: Changed) -> bool:
        return bool(word_of(item.name)) and _key(item) not in self._seen

    def _spelling(self, names: Iterable[Changed]) -> set[str]:
        found: set[str] = set()
        by_owner: dict[object, tuple[Symbol, set[str]]] = {}
        for item in names:
            if word := word_of(item.name):
                self._seen.add(_key(item))
                self.words.add(word)
                found.add(self._baseline.new_path(item.owner.file))  # For the links beside it.
                if item.exported:
                    by_owner.setdefault(place(item.owner), (item.owner, set()))[1].add(word)
        edited = self._after.files.edited.keys()
        for owner, words in by_owner.values():
            unspoken = words & self._project.unspoken if owner.owner is None else set()
            if unspoken:
                found |= self._importers(owner.file)
            spelling = set(self._after.mentioning(words - unspoken))
            found |= spelling & edited
            if others := spelling - found:
                has_moved = self._baseline.new_path(owner.file) != owner.file
                found |= others if has_moved else self._reach.among(owner, others)
        return found

    def _importing(self, modules: Collection[str]) -> set[str]:
        self._modules.update(modules)
        self.words.update(word for path in modules for word in self._project.names_of(path))
        return set().union(*map(self._importers, modules))

    def _importers(self, path: str) -> set[str]:
        found = self._reach.importers(path)
        return set(self._after.paths) if found is None else found

    def _examine(self, path: str) -> list[Changed]:
        """Notes whether a file is a dependent, and gives its own names that changed in turn."""
        is_edited = self._after.is_edited(path)
        try:
            self._pace.check()
            index = (
                self._after.declarations(path)
                if is_edited
                else self._after.files.read(path, BODIES)
            )
        except (Unverifiable, OutOfTime) as error:
            self.unreadable[path] = str(error)
            return []
        if index is None:
            return []
        if index.unparsed_line and not is_edited and not index.unread.isdisjoint(self.words):
            self.unreadable[path] = f"{NOT_INDEXED} {index.unparsed_line}"
        try:
            return self._follow(index, is_edited)
        except RecursionError:
            self.unreadable[path] = limits.CHAIN_TOO_LONG
            return []

    def _follow(self, index: FileIndex, is_edited: bool) -> list[Changed]:
        path = index.top.file

        @cache
        def is_changed(step: Step) -> bool:
            if isinstance(step, Import):
                return self._leads_elsewhere(step, path)
            return word_of(step) in self.words

        found: list[Changed] = []
        for symbol in index.symbols:
            for number, link in enumerate(symbol.links()):
                if any(map(is_changed, link.steps)) and (old := self._old_self(symbol, is_edited)):
                    changed = self._differences.through_link(old, symbol, old.links()[number], link)
                    found += changed if not symbol.is_local else ()
                    # The uses of an alias that keeps its name spell that name themselves.
                    if changed and not is_edited and not _keeps_its_name(symbol, link):
                        self.paths.add(path)
        if not is_edited and path not in self.paths:
            if any(map(self._fails, _touching(index, is_changed, self.words))):
                self.paths.add(path)
        return found

    def _old_self(self, symbol: Symbol, is_edited: bool) -> Symbol | None:
        """Returns a symbol as it was before, if its links are written as they were.

        Otherwise the comparison of its file's declarations has already found the change.
        """
        found = self._baseline.counterpart(symbol) if is_edited else None
        olds = found.symbols if found else [symbol] * (not is_edited)
        steps = [link.steps for link in symbol.links()]
        return next((old for old in olds if [link.steps for link in old.links()] == steps), None)

    def _leads_elsewhere(self, item: Import, path: str) -> bool:
        if not (self._modules or path in self._rerouted):
            return False
        was = self._baseline.before.find(item, self._baseline.old_path(path))
        return was != self._after.find(item, path) or was in self._modules

    def _fails(self, reference: Reference) -> bool:
        return not reference.optional and self._baseline.problem(reference) is not None


def _key(item: Changed) -> object:
    return item.name, place(item.owner), item.exported


def _touching(
    index: FileIndex, is_changed: Callable[[Step], bool], words: set[str]
) -> Iterator[Reference]:
    for reference in index.references:
        given = reference.arguments
        if any(map(is_changed, reference.path.steps)) or (
            given and not words.isdisjoint(given.keywords)
        ):
            yield reference


def _keeps_its_name(symbol: Symbol, link: Path) -> bool:
    return symbol.kind == "alias" and word_of(link.steps[-1]) == word_of(symbol.name)
