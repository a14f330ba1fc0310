"""Finds the files, and the words in them, that a change elsewhere can reach."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from editgate.analysis.focus import DECLARATIONS, Focus
from editgate.analysis.homes import Homes
from editgate.analysis.owners import near_owners
from editgate.analysis.reach import GONE, REPLACED, RESHAPED, Changed, Reach
from editgate.errors import Unverifiable
from editgate.index.symbols import FileIndex, Import, Step, word_of
from editgate.resolve.differences import may_show, with_aliases
from editgate.resolve.indexes import words_in
from editgate.resolve.resolver import TreeResolver

# Below this much code, reading it all is quicker than working out who imports what.
SMALL = 120_000
_FEW_FILES = 20


class Users:
    def __init__(
        self, before: TreeResolver, after: TreeResolver, old_path: Callable[[str], str]
    ) -> None:
        self.words: dict[str, set[str]] = {}
        """For each file that was reached, the words whose uses may have broken."""
        self.imports: dict[str, set[Import]] = {}
        """And its imports that lead elsewhere now."""
        self.unreadable: dict[str, str] = {}
        self._before = before
        self._after = after
        self._old_path = old_path
        self._names: dict[str, set[Changed]] = {}
        self._judged_in: dict[Changed, set[str]] = {}
        self._import_in_bodies: set[str] = set()
        self._homes = Homes(after, SMALL)

    def search(self, reaches: Iterable[Reach]) -> None:
        names: set[Changed] = set()
        files: set[str] = set()
        configured: set[str] = set()
        for reach in reaches:
            names |= reach.names
            files |= reach.files
            for item in reach.names:
                self._judged_in.setdefault(item, set()).add(reach.judged_in)
            for manifest in reach.manifests:
                configured.update(self._after.project.reconfigured(manifest, self._before))
        names = self._by_shorter_route(names)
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
            self._import_in_bodies |= configured | self._may_import_in_a_body(importers, files)
            self._after.files.expect_each((path, self._for_imports(path)) for path in importers)
            further = {item for path in importers for item in self._by_import(path, whole)}
            mentions = dict(self._mentions(spoken))
            self._after.files.expect_each(
                (path, self.focus(path).with_words(_wanted(found)))
                for path, found in mentions.items()
            )
            for path, found in mentions.items():
                further |= self._reach(path, found)
            names = {item for item in further if item.exported} - seen
            files, configured = set(), set()

    def focus(self, path: str) -> Focus:
        focus = self._for_imports(path) if path in self.imports else DECLARATIONS
        return focus.with_words(_wanted(self._names.get(path, ())))

    def _for_imports(self, path: str) -> Focus:
        in_bodies = path in self._import_in_bodies
        return Focus(words=self._after.project.importing) if in_bodies else DECLARATIONS

    def _may_import_in_a_body(self, importers: Iterable[str], files: Collection[str]) -> set[str]:
        may_import, text = self._after.project.may_import_in_a_body, self._after.text
        if len(files) > _FEW_FILES:
            return set(importers)
        return {path for path in importers if any(may_import(text(path), f) for f in files)}

    def _by_shorter_route(self, names: set[Changed]) -> set[Changed]:
        """A keyword that every broken use gives may be rarer than the name that it is given to."""
        limited = {item for item in names if item.keywords}
        routes = {route for item in limited for route in item.by_keyword()}
        if routes:
            expect_search(self._after, names)
        return names - limited | routes if routes and self._are_rarer(routes, limited) else names

    def _are_rarer(self, these: Iterable[Changed], those: Iterable[Changed]) -> bool:
        project, count = self._after.project, self._after.files.count
        one, other = ({item.word for item in names} for names in (these, those))
        if not project.unspoken.isdisjoint(other):  # All of its module's importers would be read.
            return True
        return count(one, project.suffixes) < count(other, project.suffixes)

    def _mentions(self, names: Collection[Changed]) -> Iterator[tuple[str, set[Changed]]]:
        by_word: dict[str, list[Changed]] = {}
        for item in names:
            by_word.setdefault(item.word, []).append(item)
        news: dict[str, set[Changed]] = {}
        for path in self._after.mentioning(by_word):
            text = self._after.text(path)
            words = words_in(text, by_word) if text else by_word
            had = {(i.word, i.how, i.form) for i in self._names.get(path, ()) if not i.beside}
            fresh = (
                item
                for word in words
                for item in by_word[word]
                if (word, item.how, item.form) not in had and self._judged_in.get(item) != {path}
            )
            felt = (item for item in fresh if may_show(item, path, self._after))
            found = {item.rarest_in(text) for item in felt}
            if found := {item for item in found if not text or item.word in text}:
                news[path] = found
        news = near_owners(self._after, news, SMALL)
        blind = self._homes.out_of_sight(news)
        for path, found in news.items():
            if found := {item for item in found if (path, item.home) not in blind}:
                yield path, found

    def _importers_or_all(self, path: str) -> Collection[str]:
        found = self._homes.importers(path)
        return self._after.tree.listing(self._after.project.suffixes) if found is None else found

    def _by_import(self, path: str, whole: Mapping[str, int]) -> set[Changed]:
        module = self._read(path, self._for_imports(path))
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
                inherited = self._before.members.inherited_names(owner)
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

    def _read(self, path: str, focus: Focus) -> FileIndex | None:
        try:
            code = self._after.files.code(path)
            return self._after.files.modules.read(code, focus) if code else None
        except Unverifiable as error:
            self.unreadable[path] = str(error)
            return None


def expect_search(resolver: TreeResolver, names: Collection[Changed]) -> None:
    """One search for every way to these names."""
    words = {route.word for item in names for route in (item, *item.by_keyword())}
    if words := words - resolver.project.unspoken:
        resolver.files.expect_search(words, resolver.project.suffixes)


def _wanted(names: Iterable[Changed]) -> set[str]:
    return {word for item in names for word in item.beside or [item.word]}


def _deeper(
    known: Mapping[str, int], files: Iterable[str], unspoken: Iterable[Changed]
) -> dict[str, int]:
    """How far a change shows through an import of each module, where that is further than known."""
    found = dict.fromkeys(files, REPLACED)
    for item in unspoken:
        if item.home:
            found[item.home] = max(item.how, found.get(item.home, RESHAPED))
    return {path: how for path, how in found.items() if how > known.get(path, GONE)}
