"""Looks for a name in a class or module, and in its bases and star imports."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set

from editgate.analysis.barrels import Barrel
from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, External, Found, Missing, Resolution, Unknown, View
from editgate.index.symbols import Import, Path, Symbol, word_of
from editgate.resolve.files import Files

_MANY_STARS = 8


class Members:
    def __init__(self, resolver: Resolver, files: Files, busy: Set[Path | Symbol]) -> None:
        """`busy` holds whatever the program is resolving at the moment."""
        self._resolver = resolver
        self._files = files
        self._busy = busy
        self._found: dict[tuple[Found, str], Resolution] = {}
        self._barrels: dict[Symbol, Barrel] = {}
        self._unsealed_bases: dict[Symbol, list[int]] = {}
        self.cuts = 0
        """How often a base was skipped for being busy."""

    def of(self, owner: Found, name: str) -> Resolution:
        if (owner, name) in self._found:
            return self._found[owner, name]
        cuts = self.cuts
        found = self.asked_by(None, owner, name)
        if self.cuts == cuts:
            self._found[owner, name] = found
        return found

    def asked_by(self, asker: Path | None, owner: Found, name: str) -> Resolution:
        """Without the import that is asking, and so not remembered."""
        answers = [self._look_in(s, name, owner.view, set(), asker) for s in owner.symbols]
        return answers[0] if len(answers) == 1 else _together(answers)

    def of_scope(self, scope: Symbol, name: str, view: View) -> Resolution:
        return self._look_in(scope, name, view, set(), None)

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

    def _look_in(
        self, owner: Symbol, name: str, view: View, seen: set[Symbol], asker: Path | None
    ) -> Resolution:
        project = self._resolver.project
        skips_own = view == "super" and not seen
        seen.add(owner)
        own = [] if skips_own else [s for s in owner.named(name) if not _is_asker(s, asker)]
        answers: list[Resolution] = [Found(tuple(own), through=view)] if own else []
        if own and not (project.overloads and own[0].kind == "function"):
            return answers[0]
        beyond = None if skips_own else project.beyond(owner, name, view)
        if isinstance(beyond, Found) and not project.overloads:
            return beyond._replace(through=view)
        if beyond is not None:
            answers.append(beyond)
        if owner.open or owner.kind in ("function", "variable") or self._is_unread(owner, name):
            answers.append(UNKNOWN)
        in_order = owner.kind == "class" and not project.overloads
        for base in self._likeliest_bases(owner, name, answers):
            if isinstance(base, Found):
                answers += [
                    self._look_in(symbol, name, view, seen, asker)
                    for symbol in base.symbols
                    if symbol not in seen and project.passes_on(owner, symbol, name)
                ]
            elif not (isinstance(base, External) and project.lacks(base, name)):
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
        is_small = len(bases) < (_MANY_STARS if self._resolver.project.stars_override else 2)
        if owner.kind != "module" or is_small or word.startswith("__"):
            yield from self._bases(bases)
            return
        barrel = self.barrel(owner)
        spelling = barrel.spelling(word)
        if self._resolver.project.stars_override:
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
            self._barrels[module] = Barrel(
                files, self._files.texts(files), self._resolver.project.may_offer
            )
        return self._barrels[module]

    def _unsealed(self, owner: Symbol) -> Sequence[int]:
        """The places of the star imports that may bring a name which their file does not spell."""
        if owner not in self._unsealed_bases:
            if not self._busy.isdisjoint(owner.bases):
                return range(len(owner.bases))
            self._files.expect(filter(None, self.barrel(owner).files))
            found = enumerate(self._bases(owner.bases))
            self._unsealed_bases[owner] = [n for n, base in found if not _is_sealed(base)]
        return self._unsealed_bases[owner]

    def _file_behind(self, base: Path) -> str:
        item = base.steps[0]
        place = self._resolver.find(item, base.scope.file) if isinstance(item, Import) else None
        return place if isinstance(place, str) else ""

    def _bases(self, bases: Sequence[Path]) -> Iterator[Resolution]:
        for base in bases:
            if base in self._busy:
                self.cuts += 1
            else:
                yield self._resolver.follow(self._resolver.resolve(base))

    def _is_unread(self, owner: Symbol, name: str) -> bool:
        module = self._files.module(owner.file) if owner.owner is None else None
        return module is not None and word_of(name) in module.unread


def _is_sealed(base: Resolution) -> bool:
    return isinstance(base, Found) and not any(
        symbol.owner or symbol.open or symbol.bases or symbol.flags for symbol in base.symbols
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
