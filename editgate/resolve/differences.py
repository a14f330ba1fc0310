"""Compares declarations: which names may no longer mean what a use of them needs.

A use that resolved and fitted can fail only if a name on its path is gone, is declared differently,
or is hidden by a new one. So an edit inside a body, and a new name that hides none, reach no other file.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from editgate.index.identity import steps_of
from editgate.index.resolution import External, Found, Resolution, Unknown, View
from editgate.index.symbols import FileIndex, Path, Symbol, word_of
from editgate.records import NamedTuple
from editgate.resolve.baseline import Baseline


class Changed(NamedTuple):
    """A name whose uses must be judged again."""

    name: str
    owner: Symbol
    """The class or module that holds the name, or held it."""
    exported: bool

    @classmethod
    def of(cls, *declarations: Symbol) -> Changed:
        first = declarations[0]
        return cls(first.name, first.owner or first, any(s.exported for s in declarations))


class Differences:
    def __init__(self, baseline: Baseline) -> None:
        self._baseline = baseline
        self._before = baseline.before
        self._after = baseline.after
        self.changed_signatures: set[Hashable] = set()
        """The declarations that must now be called, built or implemented differently."""

    def in_file(self, old: FileIndex, new: FileIndex) -> Iterator[Changed]:
        for was, now in dict.fromkeys([(old.top, new.top), (old.exports, new.exports)]):
            yield from self._members([was], [now])

    def in_new_file(self, new: FileIndex) -> Iterator[Changed]:
        """Yields the names that a new file may hide, in a language whose files see each other's
        names.
        """
        nothing = Symbol("", "module", 0, None, new.top.file)
        nothing.flags, nothing.package, nothing.constraint = new.top.traits
        return self._members([nothing], [new.top])

    def differs_as_a_whole(self, old: FileIndex, new: FileIndex) -> bool:
        """Whether the module itself changed, as when `module.exports` is a function with new
        parameters.
        """
        was, now = old.exports, new.exports
        differs = _form(was) != _form(now) or not self._links_agree(was, now)
        if differs or not _takes_all_of([was], [now]):
            self.changed_signatures.add(place(now))
            return True
        return False

    def through_link(self, old: Symbol, new: Symbol, was: Path, now: Path) -> list[Changed]:
        """Returns the names that change because an unedited declaration links to a changed one."""
        target = self._after.follow(self._after.resolve(now))
        if isinstance(target, Unknown):  # Nothing that is reached through it is ever reported.
            return []
        if self._meaning_before(was) == _meaning(target):
            # A value of a type is not built again, but an alias, a subclass and a component are.
            if not isinstance(target, Found) or (target.view != "static" and word_of(new.name)):
                return []
            if new.kind == "function" or self.changed_signatures.isdisjoint(
                map(place, target.symbols)
            ):
                return []
            return [self._signature_change(new)]
        inherited = self._inherited([old], [new]) if now in new.bases else ()
        return [self._signature_change(new), *inherited]

    def _signature_change(self, *declarations: Symbol) -> Changed:
        """Records a changed signature. A nameless required part, such as a constructor, changes its
        owner.
        """
        first = declarations[0]
        self.changed_signatures.add(place(first))
        if first.owner and not word_of(first.name) and first.required:
            return self._signature_change(first.owner)
        return Changed.of(*declarations)

    def _members(self, olds: Sequence[Symbol], news: Sequence[Symbol]) -> Iterator[Changed]:
        """Compares the members of one owner, which may have been declared in several pieces."""
        was, now = _merged(olds), _merged(news)
        shapes = self._after.project.shapes_owner
        signature_changed = bool(now) and not was
        for name in sorted(was.keys() | now.keys()):
            old, new = was.get(name, []), now.get(name, [])
            found = list(self._named(old, new, olds))
            yield from found
            if not signature_changed and (found or _demands(old) != _demands(new)):
                signature_changed = any(map(shapes, (*old, *new)))
        if not (olds and news):
            return
        if _bases(olds) != _bases(news):
            signature_changed = True
            yield from self._inherited(olds, news)
        orders = [
            [name for name, (first, *_) in side.items() if first.required] for side in (was, now)
        ]
        if news[0].owner and (signature_changed or orders[0] != orders[1]):
            yield self._signature_change(*news, *olds)

    def _named(
        self, old: Sequence[Symbol], new: Sequence[Symbol], owners: Sequence[Symbol]
    ) -> Iterator[Changed]:
        if not (old and new):
            if (old or new)[0].kind == "extension":
                yield from self._members(old, new)
            elif old or self._hides(new[0], owners):
                yield Changed.of(*old, *new)
            return
        if not (self._mean_the_same(old, new) and _takes_all_of(old, new)):
            # To other files, one that was private is as good as new.
            is_seen = any(symbol.exported for symbol in old) or self._hides(new[0], owners, "super")
            changed = self._signature_change(*new, *old)
            yield changed if is_seen else changed._replace(exported=False)
        if any(symbol.members or symbol.bases for symbol in (*old, *new)):
            yield from self._members(old, new)

    def _mean_the_same(self, old: Sequence[Symbol], new: Sequence[Symbol]) -> bool:
        if len(old) == len(new) == 1:
            return _form(old[0]) == _form(new[0]) and self._links_agree(old[0], new[0])
        return len({frozenset((_form(s), _written(s)) for s in side) for side in (old, new)}) == 1

    def _links_agree(self, old: Symbol, new: Symbol) -> bool:
        """Whether two versions link to the same thing, as when an import follows a moved module."""
        return _written(old) == _written(new) or all(
            (was and self._meaning_before(was)) == _meaning(target) or isinstance(target, Unknown)
            for was, now in ((old.value, new.value), (old.returns, new.returns))
            if now and (target := self._after.follow(self._after.resolve(now)))
        )

    def _hides(self, added: Symbol, owners: Sequence[Symbol], view: View = "instance") -> bool:
        """Whether a new declaration hides something that its name already meant there."""
        assert added.owner
        if self._after.project.hides(added):
            return True
        if added.owner.kind == "extension" and added.owner.value:
            extended = self._after.follow(self._after.resolve(added.owner.value))
            types = extended.symbols if isinstance(extended, Found) else ()
            olds = (self._baseline.counterpart(symbol) for symbol in types if symbol.bases)
            owners = [symbol for old in olds if old for symbol in old.symbols]
        for owner in owners:
            if owner.bases and isinstance(
                self._before.member(Found((owner,), view), added.name), Found
            ):
                return True
            if owner.owner is None and view != "super":
                if isinstance(self._before.project.free_name(added.name, owner), Found | External):
                    return True
        return False

    def _inherited(self, olds: Sequence[Symbol], news: Sequence[Symbol]) -> Iterator[Changed]:
        names = {name for owner in olds for name in self._before.members.inherited_names(owner)}
        for name in sorted(names):
            was = self._before.member(Found(tuple(olds), "instance"), name)
            now = self._after.member(Found(tuple(news), "instance"), name)
            if not isinstance(now, Unknown) and self._moved(was) != _meaning(now):
                yield Changed(name, news[0], news[0].exported)

    def _meaning_before(self, path: Path) -> Hashable:
        return self._moved(self._before.follow(self._before.resolve(path)))

    def _moved(self, found: Resolution) -> Hashable:
        """Returns what something meant before, with each file under its new path."""
        if not isinstance(found, Found):
            return found
        places = ((self._baseline.new_path(s.file), s.qualified, s.kind) for s in found.symbols)
        return frozenset(places), found.view, found.sure


def place(symbol: Symbol) -> tuple[str, tuple[str, ...], str]:
    """Returns a key that identifies a declaration, in whichever tier it was read."""
    return symbol.file, symbol.qualified, symbol.kind


def _meaning(found: Resolution) -> Hashable:
    if not isinstance(found, Found):
        return found
    return frozenset(map(place, found.symbols)), found.view, found.sure


def _form(symbol: Symbol) -> Hashable:
    return symbol.kind, symbol.traits, symbol.open, tuple(map(steps_of, symbol.takes))


def _written(symbol: Symbol) -> Hashable:
    return steps_of(symbol.value), steps_of(symbol.returns)


def _bases(owners: Sequence[Symbol]) -> Hashable:
    return tuple(base.steps for owner in owners for base in owner.bases)


def _demands(declarations: Sequence[Symbol]) -> Hashable:
    return tuple(symbol.required for symbol in declarations)


def _takes_all_of(olds: Sequence[Symbol], news: Sequence[Symbol]) -> bool:
    """Whether every call that fitted one of the old overloads fits one of the new."""
    signatures = [new.signature for new in news if new.signature]
    return len(signatures) < len(news) or all(
        old.signature and any(new.takes_all_of(old.signature) for new in signatures) for old in olds
    )


def _merged(owners: Sequence[Symbol]) -> dict[str, list[Symbol]]:
    if len(owners) == 1:
        return owners[0].members or {}
    members: dict[str, list[Symbol]] = {}
    for owner in owners:
        for name, symbols in (owner.members or {}).items():
            members.setdefault(name, []).extend(symbols)
    return members
