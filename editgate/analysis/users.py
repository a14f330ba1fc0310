"""Finds the files, and the words in them, that a change elsewhere can reach."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache

from editgate.analysis.differences import may_show, with_aliases
from editgate.analysis.modules import Focus, words_in
from editgate.analysis.program import Program
from editgate.analysis.reach import GONE, REPLACED, RESHAPED, Changed, Reach
from editgate.errors import Unverifiable
from editgate.model.resolution import Found
from editgate.model.symbols import Import, Module, Step, Symbol, word_of

# Below this much code, reading it all is quicker than working out who imports what.
SMALL = 60_000


class Users:
    def __init__(self, before: Program, after: Program, old_path: Callable[[str], str]) -> None:
        self.words: dict[str, set[str]] = {}
        """For each file that was reached, the words whose uses may have broken."""
        self.imports: dict[str, set[Import]] = {}
        """And its imports that lead elsewhere now."""
        self.unreadable: dict[str, str] = {}
        self._before = before
        self._after = after
        self._old_path = old_path
        self._names: dict[str, set[Changed]] = {}
        self._importers = cache(self._may_import)
        self._audience = cache(self._with_forwarders)

    def search(self, reaches: Iterable[Reach]) -> None:
        names: set[Changed] = set()
        files: set[str] = set()
        configured: set[str] = set()
        for reach in reaches:
            names |= reach.names
            files |= reach.files
            for manifest in reach.manifests:
                configured.update(self._after.project.reconfigured(manifest, self._before))
        seen: set[Changed] = set()
        whole: dict[str, int] = {}
        while names or files or configured:
            seen |= names
            unspoken = {item for item in names if item.word in self._after.project.unspoken}
            deeper = _deeper(whole, files, unspoken)
            whole |= deeper
            files = set(deeper)
            members = {word for path in files for word in self._after.project.names_of(path)}
            importers = configured.union(*(self._importers_or_all(path) for path in files))
            spoken = {item for item in names if not (item in unspoken and item.home)}
            spoken |= {Changed(word, REPLACED) for word in members}
            self._after.expect(importers, self._after.project.importing)
            further = {item for path in importers for item in self._by_import(path, whole)}
            mentions = dict(self._mentions(spoken))
            self._after.files.expect_each(
                (path, self.focus(path).with_words([item.word for item in found]))
                for path, found in mentions.items()
            )
            for path, found in mentions.items():
                further |= self._reach(path, found)
            names = {item for item in further if item.exported} - seen
            files, configured = set(), set()

    def focus(self, path: str) -> Focus:
        importing = self._after.project.importing if path in self.imports else frozenset()
        return Focus(words=importing.union(self.words.get(path, ())))

    def _mentions(self, names: Collection[Changed]) -> Iterator[tuple[str, set[Changed]]]:
        by_word: dict[str, list[Changed]] = {}
        for item in names:
            by_word.setdefault(item.word, []).append(item)
        news: dict[str, set[Changed]] = {}
        size = 0
        for path in self._after.mentioning(by_word):
            text = self._after.text(path)
            words = words_in(text, by_word) if text else by_word
            had = {(item.word, item.how) for item in self._names.get(path, ())}
            fresh = (i for word in words for i in by_word[word] if (word, i.how) not in had)
            if found := {item for item in fresh if self._may_feel(path, text, item)}:
                news[path] = found
                size += len(text) or SMALL
        if self._after.project.spells_owners and size >= SMALL:
            news = self._near_owners(news)
        # Each home costs a search, and a name that many files import has a home in each of them.
        narrow = size >= SMALL * len({item.home for found in news.values() for item in found})
        blind = self._cannot_see(news) if narrow else set()
        for path, found in news.items():
            if found := {item for item in found if (path, item.home) not in blind}:
                yield path, found

    def _may_feel(self, path: str, text: str, item: Changed) -> bool:
        if not may_show(item, text, self._after):
            return False
        if item.how != RESHAPED or not item.home:
            return True
        return self._after.project.may_build(path, item.word, item.home)

    def _near_owners(self, news: dict[str, set[Changed]]) -> dict[str, set[Changed]]:
        """A member's name may be a common word. Its class's name, and what leads to that, is not."""
        owners = {item.owner for found in news.values() for item in found} - {""}
        words, near = set(owners), set[str]()
        while owners:
            paths = self._after.mentioning(owners)
            near.update(paths)
            if len(near) > len(
                news
            ):  # Reading the files that hold the members' names is less work.
                return news
            self._after.expect(paths)
            leads = [Changed(word, REPLACED) for word in words]
            modules = filter(None, map(self._after.module, paths))
            owners = {
                item.word for module in modules for item in with_aliases(module, leads)
            } - words
            words |= owners
        return {
            path: {item for item in found if path in near or not item.owner}
            for path, found in news.items()
        }

    def _cannot_see(self, news: dict[str, set[Changed]]) -> set[tuple[str, str]]:
        """The files that spell a name and cannot get it from its home, each with that home."""
        strangers: dict[str, set[str]] = {}
        for path, found in news.items():
            for home in {item.home for item in found} - {"", path}:
                if path not in (self._importers(home) or ()):
                    strangers.setdefault(home, set()).add(path)
        blind: set[tuple[str, str]] = set()
        for home, paths in strangers.items():
            # Finding who hands a module on takes parses too.
            is_worth_it = sum(len(self._after.text(path)) or SMALL for path in paths) >= SMALL
            if is_worth_it and (audience := self._audience(home)) is not None:
                blind.update((path, home) for path in paths - audience)
        return blind

    def _with_forwarders(self, home: str) -> set[str] | None:
        """The files that name a module, or name one that hands it on whole."""
        audience: set[str] = set()
        holders = [home]
        for holder in holders:
            importers = self._importers(holder)
            if importers is None:
                return None
            audience |= importers
            holders += [p for p in importers if p not in holders and self._forwards(p, holder)]
        return audience

    def _forwards(self, path: str, holder: str) -> bool:
        if not self._after.project.may_forward(self._after.text(path), holder):
            return False
        module = self._after.module(path)
        if module is None:
            return False
        symbols = (
            module.top,
            module.exports,
            *module.top.descendants(),
            *module.exports.descendants(),
        )
        for link in (link for s in symbols for link in (s.value, *s.bases) if link):
            # Only an import that leads to the holder is opened, so that no other file is read.
            first = link.steps[0]
            place = self._after.find(first, path) if isinstance(first, Import) else None
            if place == holder and len(link.steps) == 1:
                return True
            if isinstance(place, str) and word_of(link.steps[-1]) in holder:
                target = self._after.follow(self._after.resolve(link))
                if isinstance(target, Found) and any(_is_module(s, holder) for s in target.symbols):
                    return True
        return False

    def _may_import(self, path: str) -> set[str] | None:
        found = self._after.project.may_import(path)
        return None if found is None else set(found)

    def _importers_or_all(self, path: str) -> Collection[str]:
        found = self._importers(path)
        return self._after.tree.listing(self._after.project.suffixes) if found is None else found

    def _by_import(self, path: str, whole: Mapping[str, int]) -> set[Changed]:
        module = self._read(path, Focus(words=self._after.project.importing))
        items = {r.path.steps[0] for r in module.references} if module else set()
        moved, redirected = set(), dict[Step, int]()
        for item in items:
            if isinstance(item, Import):
                was = self._before.find(item, self._old_path(path))
                now = self._after.find(item, path)
                if (was != now or now in whole) and not self._is_new(item, path, now):
                    moved.add(item)
                    if isinstance(now, str):
                        redirected[item] = whole[now] if was == now else REPLACED
        if not moved or module is None:
            return set()
        self.imports.setdefault(path, set()).update(moved)
        names = with_aliases(module, (), redirected, self._after.project.unspoken)
        for owner in {module.top, module.exports}:
            if any(redirected.get(base.steps[0]) == REPLACED for base in owner.bases):
                inherited = self._before.inherited_names(owner)
                names |= {Changed(word_of(name), REPLACED, path) for name in inherited}
        self._reach(path, names)
        return names

    def _is_new(self, item: Import, path: str, place: object) -> bool:
        """An import that was written along with its module was judged with its own file."""
        # A path is written out whole. Other names may be put together from parts.
        name = [item.module] if "/" in item.module else re.findall(r"\w+", item.module)[-1:]
        if not name or place not in self._after.written:
            return False
        return name[0] not in self._before.text(self._old_path(path))

    def _reach(self, path: str, names: set[Changed]) -> set[Changed]:
        """Returns the file's own names for the changed ones."""
        known = self._names.setdefault(path, set())
        known |= names
        self.words.setdefault(path, set()).update(item.word for item in names)
        module = self._read(path, self.focus(path))
        unspoken = self._after.project.unspoken
        further = with_aliases(module, known, {}, unspoken) - known if module else set()
        known |= further
        self.words[path].update(item.word for item in further)
        return further

    def _read(self, path: str, focus: Focus) -> Module | None:
        try:
            code = self._after.files.code(path)
            return self._after.files.modules.read(code, focus) if code else None
        except Unverifiable as error:
            self.unreadable[path] = str(error)
            return None


def _deeper(
    known: Mapping[str, int], files: Iterable[str], unspoken: Iterable[Changed]
) -> dict[str, int]:
    """How far a change shows through an import of each module, where that is further than known."""
    found = dict.fromkeys(files, REPLACED)
    for item in unspoken:
        if item.home:
            found[item.home] = max(item.how, found.get(item.home, RESHAPED))
    return {path: how for path, how in found.items() if how > known.get(path, GONE)}


def _is_module(symbol: Symbol, path: str) -> bool:
    return symbol.owner is None and symbol.file == path
