"""Whether a thing is called or built differently now, and what the uses that broke must spell."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from editgate.analysis.reach import Changed, Keywords
from editgate.index.project import Project
from editgate.index.signatures import Arguments, mismatch
from editgate.index.symbols import CONSTRUCTOR, Symbol, word_of


def lost_keywords(olds: Sequence[Symbol], news: Sequence[Symbol]) -> frozenset[str] | None:
    """As `Signature.lost_keywords`, for overloads. Empty if every call still fits."""
    signatures = [new.signature for new in news if new.signature]
    lost: frozenset[str] = frozenset()
    for old in olds if len(signatures) == len(news) else ():
        answers = [new.lost_keywords(old.signature) for new in signatures if old.signature]
        least = min((answer for answer in answers if answer is not None), key=len, default=None)
        if least is None:
            return None
        lost |= least
    return lost


def any_of(words: Iterable[str]) -> Keywords:
    return frozenset(frozenset([word]) for word in words)


class Shape:
    """How one owner is built or implemented, as its members are compared."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._causes: set[str] = set()
        self._keywords: set[frozenset[str]] = set()
        self._is_unlimited = False
        self._needs_more = False
        self._always_given: list[str] = []
        self._constructors: Sequence[Symbol] = ()

    def compare(
        self, name: str, old: Sequence[Symbol], new: Sequence[Symbol], found: Collection[Changed]
    ) -> None:
        """`found` is what changed in the member."""
        if not any(map(self._project.shapes_owner, (*old, *new))):
            return
        if all(map(self._project.is_spelled, (*old, *new))):
            self._compare_spelled(name, old, new)
        elif found or [s.required for s in old] != [s.required for s in new]:
            self._causes.add(name)
            self._keywords.update(group for item in found for group in item.keywords)
            self._is_unlimited |= not (found and all(item.keywords for item in found))
            self._constructors = new

    def _compare_spelled(self, name: str, old: Sequence[Symbol], new: Sequence[Symbol]) -> None:
        if _is_required(old):
            self._always_given.append(word_of(name))
        if not new:
            self._causes.add(name)
            self._keywords |= any_of([word_of(name)])
        elif _is_required(new) and not _is_required(old):
            self._causes.add(name)
            self._needs_more = True

    def compare_order(self, was: dict[str, list[Symbol]], now: dict[str, list[Symbol]]) -> None:
        old, new = (
            [name for name, (first, *_) in side.items() if name in was and self._has_place(first)]
            for side in (was, now)
        )
        if old != new:
            self.upset()

    def _has_place(self, member: Symbol) -> bool:
        return self._project.shapes_owner(member) and not self._project.is_spelled(member)

    def upset(self) -> None:
        """Any use may have broken."""
        self._causes.add("")
        self._is_unlimited = True

    @property
    def has_changed(self) -> bool:
        return bool(self._causes)

    @property
    def keywords(self) -> Keywords:
        """For `Changed.keywords`. A use that lacks a new member still gives all the old ones."""
        if self._is_unlimited or (self._needs_more and not self._always_given):
            return frozenset()
        return frozenset([*self._keywords, *[frozenset(self._always_given)] * self._needs_more])

    @property
    def still_takes_nothing(self) -> bool:
        signatures = (symbol.signature for symbol in self._constructors)
        fits = any(signature and not mismatch(signature, Arguments()) for signature in signatures)
        return fits and self._causes == {CONSTRUCTOR}


def _is_required(declarations: Iterable[Symbol]) -> bool:
    return {symbol.required for symbol in declarations} == {True}
