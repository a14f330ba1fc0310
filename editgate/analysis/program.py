"""Follows paths through the files of one tree. Nothing is read until it is needed."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache

from editgate.analysis.barrels import Barrel
from editgate.analysis.files import Files
from editgate.languages.project import Project, Resolver
from editgate.model.resolution import (
    UNKNOWN,
    External,
    Found,
    Misfit,
    Missing,
    Resolution,
    Unknown,
    View,
)
from editgate.model.symbols import (
    CALL,
    INSTANCE,
    SELF,
    SUPER,
    Import,
    Module,
    Path,
    Reference,
    Step,
    Symbol,
    word_of,
)

_MANY_STARS = 8
_VIEWS: dict[Step, View] = {SELF: "self", SUPER: "super", INSTANCE: "instance"}


class Program:
    def __init__(
        self,
        files: Files,
        project: Callable[[Resolver], Project],
        written: Collection[str],
        on_disk: Callable[[str], bool] | None = None,
    ) -> None:
        self.files = files
        self.tree = files.tree
        self.written = written
        self._on_disk = on_disk
        self._resolved: dict[Path, Resolution] = {}
        self._places: dict[tuple[Import, str], str | Missing | External | Unknown] = {}
        self._members: dict[tuple[Found, str], Resolution] = {}
        self._busy: set[Path | Symbol] = set()
        self._matching: dict[tuple[str, object], list[str]] = {}
        self._picked = cache(lambda path, words_of: words_of(self.text(path)))
        self._barrels: dict[Symbol, Barrel] = {}
        self._unsealed_bases: dict[Symbol, list[int]] = {}
        self._cuts = 0
        self.project = project(self)

    def on_disk(self, path: str) -> bool:
        return self._on_disk is not None and self._on_disk(path)

    def note(self, text: str) -> None:
        self.files.modules.syntax.notes.append(text)

    def is_broken(self, path: str) -> bool:
        return self.files.is_broken(path)

    def text(self, path: str) -> str:
        return self.files.text(path)

    def module(self, path: str, words: Collection[str] = ()) -> Module | None:
        return self.files.module(path, words)

    def expect(self, paths: Iterable[str], words: Collection[str] = ()) -> None:
        self.files.expect(paths, words)

    def mentioning(self, words: Collection[str]) -> Sequence[str]:
        return self.files.mentioning(words, self.project.suffixes)

    def matching(self, word: str, pattern: str) -> Sequence[str]:
        if (word, pattern) not in self._matching:
            search = re.compile(pattern).search
            paths = self.mentioning([word])
            self._matching[word, pattern] = [path for path in paths if search(self.text(path))]
        return self._matching[word, pattern]

    def showing(self, word: str, words_of: Callable[[str], Collection[str]]) -> Sequence[str]:
        if (word, words_of) not in self._matching:
            paths = self.mentioning([word])
            self._matching[word, words_of] = [p for p in paths if word in self._picked(p, words_of)]
        return self._matching[word, words_of]

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        if (item, importer) not in self._places:
            self._places[item, importer] = self.project.find(item, importer)
        return self._places[item, importer]

    def problem(self, reference: Reference) -> Missing | Misfit | None:
        found = self.resolve(reference.path)
        if isinstance(found, Missing):
            return found
        if reference.arguments is None:
            return None
        target = self.follow(found)
        return self.project.misfit(reference, target) if isinstance(target, Found) else None

    def resolve(self, path: Path) -> Resolution:
        if path in self._resolved:
            return self._resolved[path]
        if path in self._busy:
            return UNKNOWN
        cuts = self._cuts
        self._busy.add(path)
        try:
            found = self._walk(path)
        finally:
            self._busy.remove(path)
        # A lookup that had to skip a base that is still being resolved has not seen everything.
        if isinstance(found, Missing) and self._busy and self._cuts != cuts:
            found = UNKNOWN
        self._resolved[path] = found
        return found

    def follow(self, found: Resolution) -> Resolution:
        if not isinstance(found, Found):
            return UNKNOWN if isinstance(found, Missing) else found
        if not found.sure:
            return UNKNOWN
        if not any(symbol.kind in ("alias", "variable") for symbol in found.symbols):
            return found
        targets = [self._stands_for(symbol, found) for symbol in found.symbols]
        first = targets[0]
        if all(target == first for target in targets):
            return first
        alike = [target for target in targets if isinstance(target, Found)]
        if len(alike) < len(targets) or len({target[1:] for target in alike}) > 1:
            return UNKNOWN
        return alike[0]._replace(symbols=tuple(s for target in alike for s in target.symbols))

    def member(self, owner: Found, name: str) -> Resolution:
        if (owner, name) in self._members:
            return self._members[owner, name]
        cuts = self._cuts
        found = self._member(owner, name, None)
        if self._cuts == cuts:
            self._members[owner, name] = found
        return found

    def inherited_names(self, owner: Symbol) -> set[str]:
        """The names of all that its bases, and theirs, are seen to hold."""
        names: set[str] = set()
        seen, waiting = {owner}, [owner]
        while waiting:
            for base in self._bases(waiting.pop().bases):
                for symbol in set(base.symbols) - seen if isinstance(base, Found) else ():
                    names.update(symbol.members or ())
                    seen.add(symbol)
                    waiting.append(symbol)
        return names

    def _walk(self, path: Path) -> Resolution:
        scope, steps = path
        step = steps[-1]
        if isinstance(step, Import):
            place = self.find(step, scope.file)
            return self.project.open(place, step) if isinstance(place, str) else place
        if len(steps) == 1:
            return Found((scope,), _VIEWS[step]) if step in _VIEWS else self._plain(scope, step)
        owner = self.follow(self.resolve(Path(scope, steps[:-1])))
        if isinstance(owner, External):
            return External(f"{owner.name}.{step}") if word_of(step) else UNKNOWN
        if not isinstance(owner, Found):
            return UNKNOWN
        if step == CALL:
            return self._result(owner)
        if step in _VIEWS:
            is_type = all(symbol.kind == "class" for symbol in owner.symbols)
            return Found(owner.symbols, _VIEWS[step]) if is_type else UNKNOWN
        if any(symbol.file == scope.file for symbol in owner.symbols):
            return self._member(owner, step, path)
        return self.member(owner, step)

    def _result(self, called: Found) -> Resolution:
        if all(symbol.kind == "class" for symbol in called.symbols):
            return Found(called.symbols, "exact") if called.view == "static" else UNKNOWN
        results = {
            self.follow(self.resolve(symbol.returns)) if symbol.returns else UNKNOWN
            for symbol in called.symbols
        }
        return results.pop() if len(results) == 1 else UNKNOWN

    def _stands_for(self, symbol: Symbol, found: Found) -> Resolution:
        if symbol.kind not in ("alias", "variable"):
            return found._replace(symbols=(symbol,))
        if symbol.value is None or symbol in self._busy:
            return UNKNOWN
        self._busy.add(symbol)
        try:
            target = self.follow(self.resolve(symbol.value))
        finally:
            self._busy.remove(symbol)
        # A function that is kept in a class may or may not be handed the receiver.
        in_class = symbol.owner is not None and symbol.owner.kind == "class"
        if in_class and isinstance(target, Found) and target.symbols[0].kind == "function":
            return UNKNOWN
        return target

    def _plain(self, start: Symbol, name: str) -> Resolution:
        sure = True
        for scope in start.outward():
            view: View = "self" if scope.kind == "class" else "static"
            found = self._look_in(scope, name, view, set(), None)
            if isinstance(found, Unknown):
                sure = False
            elif not isinstance(found, Missing):
                break
            if scope.kind == "module":
                found = self.project.free_name(name, start)
                break
        else:
            found = self.project.free_name(name, start)
        if sure or isinstance(found, External):
            return found
        return found._replace(sure=False) if isinstance(found, Found) else UNKNOWN

    def _member(self, owner: Found, name: str, asker: Path | None) -> Resolution:
        answers = [self._look_in(s, name, owner.view, set(), asker) for s in owner.symbols]
        return answers[0] if len(answers) == 1 else _together(answers)

    def _look_in(
        self, owner: Symbol, name: str, view: View, seen: set[Symbol], asker: Path | None
    ) -> Resolution:
        skips_own = view == "super" and not seen
        seen.add(owner)
        own = [] if skips_own else [s for s in owner.named(name) if not _is_asker(s, asker)]
        answers: list[Resolution] = [Found(tuple(own), through=view)] if own else []
        if own and not (self.project.overloads and own[0].kind == "function"):
            return answers[0]
        beyond = None if skips_own else self.project.beyond(owner, name, view)
        if isinstance(beyond, Found) and not self.project.overloads:
            return beyond._replace(through=view)
        if beyond is not None:
            answers.append(beyond)
        if owner.open or owner.kind in ("function", "variable") or self._is_unread(owner, name):
            answers.append(UNKNOWN)
        in_order = owner.kind == "class" and not self.project.overloads
        for base in self._likeliest_bases(owner, name, answers):
            if isinstance(base, Found):
                answers += [
                    self._look_in(symbol, name, view, seen, asker)
                    for symbol in base.symbols
                    if symbol not in seen and self.project.passes_on(owner, symbol, name)
                ]
            elif not (isinstance(base, External) and self.project.lacks(base, name)):
                # A class's later bases cannot hide what an earlier one has.
                if not (in_order and any(isinstance(answer, Found) for answer in answers)):
                    answers.append(UNKNOWN)
        found = _together([beyond or Missing(name, owner, view), *answers])
        return found._replace(through=view) if isinstance(found, Found) else found

    def _likeliest_bases(
        self, owner: Symbol, name: str, answers: list[Resolution]
    ) -> Iterator[Resolution]:
        """Behind a barrel, the modules that do not offer a name are read only if no other has it."""
        bases, word = owner.bases, word_of(name)
        is_small = len(bases) < (_MANY_STARS if self.project.stars_override else 2)
        if owner.kind != "module" or is_small or word.startswith("__"):
            yield from self._bases(bases)
            return
        barrel = self.barrel(owner)
        spelling = barrel.spelling(word)
        if self.project.stars_override:
            yield from self._bases([bases[n] for n in sorted({*spelling, *self._unsealed(owner)})])
            return
        tried: set[int] = set()
        for tier in (barrel.offering(word), spelling, range(len(bases))):
            yield from self._bases([bases[n] for n in tier if n not in tried])
            if any(isinstance(answer, Found) for answer in answers):
                return
            tried.update(tier)

    def barrel(self, module: Symbol) -> Barrel:
        if module not in self._barrels:
            files = list(map(self._file_behind, module.bases))
            self._barrels[module] = Barrel(files, self.files.texts(files), self.project.may_offer)
        return self._barrels[module]

    def _unsealed(self, owner: Symbol) -> Sequence[int]:
        """The places of the star imports that may bring a name which their file does not spell."""
        if owner not in self._unsealed_bases:
            if not self._busy.isdisjoint(owner.bases):
                return range(len(owner.bases))
            self.expect(filter(None, self.barrel(owner).files))
            found = enumerate(self._bases(owner.bases))
            self._unsealed_bases[owner] = [n for n, base in found if not _is_sealed(base)]
        return self._unsealed_bases[owner]

    def _file_behind(self, base: Path) -> str:
        item = base.steps[0]
        place = self.find(item, base.scope.file) if isinstance(item, Import) else None
        return place if isinstance(place, str) else ""

    def _bases(self, bases: Sequence[Path]) -> Iterator[Resolution]:
        for base in bases:
            if base in self._busy:
                self._cuts += 1
            else:
                yield self.follow(self.resolve(base))

    def _is_unread(self, owner: Symbol, name: str) -> bool:
        module = self.module(owner.file) if owner.owner is None else None
        return module is not None and word_of(name) in module.unread


def _is_sealed(base: Resolution) -> bool:
    return isinstance(base, Found) and not any(
        symbol.owner or symbol.open or symbol.bases or symbol.marks for symbol in base.symbols
    )


def _is_asker(symbol: Symbol, asker: Path | None) -> bool:
    """A package that imports its own submodule does not get it from that very import."""
    if asker is None or symbol.value is None:
        return False
    return symbol.value.steps == asker.steps and symbol.file == asker.scope.file


def _together(answers: Sequence[Resolution]) -> Resolution:
    found = [answer for answer in answers if isinstance(answer, Found)]
    unseen = [answer for answer in answers if isinstance(answer, Unknown | External)]
    if not found:
        return unseen[0] if unseen else answers[0]
    symbols = tuple(dict.fromkeys(symbol for answer in found for symbol in answer.symbols))
    return found[0]._replace(symbols=symbols, sure=not unseen and all(f.sure for f in found))
