"""Looks for a name in a class or module, and in its bases and star imports."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, External, Found, Missing, Resolution, Unknown, View
from editgate.index.symbols import Import, Path, Symbol, word_of
from editgate.resolve.cycles import Answers

_ANY_NAME = "*"


class Members:
    def __init__(self, resolver: Resolver, answers: Answers) -> None:
        self._resolver = resolver
        self._answers = answers
        self._stars: dict[Symbol, dict[str, list[Path]]] = {}

    def of(self, owner: Found, name: str) -> Resolution:
        return self._answers.of((owner, name), lambda question: self.asked_by(None, *question))

    def asked_by(self, asker: Path | None, owner: Found, name: str) -> Resolution:
        """Looks a member up, ignoring the import that asks for it. The answer is not remembered."""
        answers = [self._look_in(s, name, owner.view, set(), asker) for s in owner.symbols]
        return answers[0] if len(answers) == 1 else _together(answers)

    def of_scope(self, scope: Symbol, name: str, view: View) -> Resolution:
        return self._look_in(scope, name, view, set(), None)

    def inherited_names(self, owner: Symbol) -> set[str]:
        """Returns the names of all the visible members of its bases, and of theirs."""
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
        if owner.open or owner.kind in ("function", "variable") or word_of(name) in owner.unread:
            answers.append(UNKNOWN)
        in_order = owner.kind == "class" and not project.overloads
        for base in self._bases(self._bases_for(owner, name)):
            if isinstance(base, Found):
                answers += [
                    self._look_in(symbol, name, view, seen, asker)
                    for symbol in base.symbols
                    if symbol not in seen and project.passes_on(owner, symbol, name)
                ]
            elif project.may_inherit_unseen(owner, name) and not (
                isinstance(base, External) and project.lacks(base, name)
            ):
                # A class's later bases cannot hide what an earlier one has.
                if not (in_order and any(isinstance(answer, Found) for answer in answers)):
                    answers.append(UNKNOWN)
        found = _together([beyond or Missing(name, owner, view), *answers])
        return found._replace(through=view) if isinstance(found, Found) else found

    def _bases_for(self, owner: Symbol, name: str) -> Sequence[Path]:
        """Returns the bases that may hold a name. A barrel file may have thousands of star imports."""
        if owner.kind != "module" or not owner.bases:
            return owner.bases
        if owner not in self._stars:
            if any(map(self._is_open, owner.bases)):
                return owner.bases
            self._resolver.expect(filter(None, map(self._file_behind, owner.bases)))
            stars: dict[str, list[Path]] = {_ANY_NAME: []}
            for base, found in zip(owner.bases, self._bases(owner.bases), strict=True):
                for given in self._all_names(found):
                    stars.setdefault(given, []).append(base)
            self._stars[owner] = stars
        return [*self._stars[owner].get(name, ()), *self._stars[owner][_ANY_NAME]]

    def _all_names(self, base: Resolution) -> Iterable[str]:
        """Returns the names that a star import gives, or `_ANY_NAME` if they cannot all be seen."""
        module = base.symbols[0] if isinstance(base, Found) and not base.symbols[1:] else None
        if module is None or module.owner or module.open or module.bases or any(module.traits):
            return [_ANY_NAME]
        index, names = self._resolver.declarations(module.file), module.members or ()
        return names if index and not index.unread and all(map(word_of, names)) else [_ANY_NAME]

    def _file_behind(self, base: Path) -> str:
        item = base.steps[0]
        place = self._resolver.find(item, base.scope.file) if isinstance(item, Import) else None
        return place if isinstance(place, str) else ""

    def _bases(self, bases: Sequence[Path]) -> Iterator[Resolution]:
        resolver = self._resolver
        return (resolver.follow(resolver.resolve(b)) for b in bases if not self._is_open(b))

    def _is_open(self, base: Path) -> bool:
        """Whether a base is itself being resolved. It cannot supply the names by which it is found."""
        scope, steps = base
        return any(self._answers.is_open((scope, steps[:n])) for n in range(len(steps), 0, -1))


def _is_asker(symbol: Symbol, asker: Path | None) -> bool:
    """Whether a symbol is the very import being resolved, as when a package imports its submodule."""
    if asker is None or symbol.value is None:
        return False
    scope, steps = symbol.value
    # It may also be a second name for that import.
    others = scope.named(steps[0]) if isinstance(steps[0], str) and not steps[1:] else ()
    ways = (steps, *(other.value.steps for other in others if other.value))
    return symbol.file == asker.scope.file and asker.steps in ways


def _together(answers: Sequence[Resolution]) -> Resolution:
    found = [answer for answer in answers if isinstance(answer, Found)]
    opaque = [answer for answer in answers if isinstance(answer, Unknown | External)]
    if not found:
        return opaque[0] if opaque else answers[0]
    symbols = tuple(dict.fromkeys(symbol for answer in found for symbol in answer.symbols))
    return found[0]._replace(symbols=symbols, sure=not opaque and all(f.sure for f in found))
