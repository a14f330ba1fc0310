"""Which names an edit may have changed the meaning of. Uses of all others need no second look."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence

from editgate.analysis.reach import GONE, REPLACED, RESHAPED, Changed, Keywords
from editgate.analysis.reshaping import Shape, any_of, lost_keywords
from editgate.index.identity import steps_of
from editgate.index.project import STILL_TAKES_NOTHING
from editgate.index.resolution import Found, View
from editgate.index.symbols import FileIndex, Import, Path, Step, Symbol, word_of
from editgate.resolve.resolver import TreeResolver


def changed_names(
    old: FileIndex, new: FileIndex, before: TreeResolver, after: TreeResolver
) -> set[Changed]:
    pairs = {(old.top, new.top), (old.exports, new.exports)}
    found = {item for was, now in pairs for item in _Walk(before, after).members([was], [now])}
    return with_aliases(new, {item for item in found if item.word})


def differs_as_a_whole(old: FileIndex, new: FileIndex) -> bool:
    """As where `module.exports` is a function whose parameters changed."""
    was, now = old.exports, new.exports
    return (_meaning(was), was.signature) != (_meaning(now), now.signature)


def with_aliases(
    module: FileIndex,
    names: Iterable[Changed],
    imports: Mapping[Step, int] | None = None,
    unspoken: Collection[str] = (),
) -> set[Changed]:
    """Adds the names in a module that stand for one of the changed names or imports."""
    found = set(names)
    how = dict(imports or {})
    showing: dict[Step, set[Changed]] = defaultdict(set)
    for item in found:
        how[item.word] = max(item.how, how.get(item.word, GONE))
        showing[item.word].update([item] if item.how else ())
    if not any(how.values()):
        return found
    links = _links(module)
    size = -1
    while size != len(found):
        size = len(found)
        for symbol, path in links:
            steps = [step if isinstance(step, Import) else word_of(step) for step in path.steps]
            shown = max(how.get(step, GONE) for step in steps)
            # A module's default changes under the name of the module.
            ends = steps[-2:] if steps[-1] in unspoken else steps[-1:]
            if shown != REPLACED and not any(map(how.get, ends)):
                continue
            # A part that has no name of its own, such as a component's props, shows in its owner.
            if symbol.required and symbol.owner and not word_of(symbol.name):
                symbol, shown = symbol.owner, RESHAPED
            if word := word_of(symbol.name):
                item = _changed(symbol, shown)
                if shown == RESHAPED:
                    by_import = any(step in (imports or ()) for step in steps)
                    behind = [] if by_import else [i for step in steps for i in showing[step]]
                    is_alias = symbol.kind == "alias"
                    form = _only_form(showing[steps[-1]]) if is_alias else _form([symbol])
                    item = item._replace(form=form, keywords=_all_keywords(behind))
                found.add(item)
                showing[word].add(item)
                how[word] = max(shown, how.get(word, GONE))
    return found


def standing_for(module: FileIndex, words: Collection[str]) -> Iterator[Changed]:
    """The named symbols of a module that lead straight through one of the words."""
    for symbol, path in _links(module):
        if word_of(symbol.name) and any(word_of(step) in words for step in path.steps):
            yield _changed(symbol, REPLACED)


def _links(module: FileIndex) -> list[tuple[Symbol, Path]]:
    symbols = {*module.top.descendants(), *module.exports.descendants()}
    return [(s, p) for s in symbols for p in (s.value, s.returns, *s.bases) if p]


def may_show(item: Changed, path: str, resolver: TreeResolver) -> bool:
    """Most code that names a type does not care how it is built."""
    is_known = item.form and resolver.text(path)
    return not is_known or resolver.project.minds_shape(path, item.word, item.form)


def words_to_judge(names: Iterable[Changed], path: str, resolver: TreeResolver) -> set[str]:
    """In one file, each use that broke spells one of these."""
    text, words = resolver.text(path), set[str]()
    for item in names:
        keywords = [route.rarest_in(text).word for route in item.by_keyword()]
        if keywords and sum(map(text.count, keywords)) < text.count(item.word):
            words.update(keywords)
        elif may_show(item, path, resolver):
            words.add(item.word)
    return words


def _meaning(symbol: Symbol) -> Hashable:
    return symbol.kind, steps_of(symbol.value), steps_of(symbol.returns), symbol.flags


def _changed(symbol: Symbol, how: int) -> Changed:
    at_top = symbol.owner is not None and symbol.owner.owner is None
    home = symbol.file if at_top else ""
    return Changed(word_of(symbol.name), how, home, symbol.exported, _class_name(symbol.owner))


def _reshaped(symbol: Symbol, declarations: Iterable[Symbol], keywords: Keywords) -> Changed:
    return _changed(symbol, RESHAPED)._replace(form=_form(declarations), keywords=keywords)


def _form(declarations: Iterable[Symbol]) -> frozenset[str]:
    return frozenset.intersection(*(symbol.flags | {symbol.kind} for symbol in declarations))


def _only_form(names: Iterable[Changed]) -> frozenset[str]:
    forms = {item.form for item in names}
    return forms.pop() if len(forms) == 1 else frozenset()


def _all_keywords(names: Iterable[Changed]) -> Keywords:
    each = [item.keywords for item in names]
    return frozenset().union(*each if all(each) else ())


def _class_name(owner: Symbol | None) -> str:
    return word_of(owner.name) if owner and owner.kind == "class" else ""


def _merged(owners: Sequence[Symbol]) -> dict[str, list[Symbol]]:
    if len(owners) == 1:
        return owners[0].members or {}
    members: dict[str, list[Symbol]] = {}
    for owner in owners:
        for name, symbols in (owner.members or {}).items():
            members.setdefault(name, []).extend(symbols)
    return members


class _Walk:
    def __init__(self, before: TreeResolver, after: TreeResolver) -> None:
        self._before = before
        self._after = after

    def members(self, olds: Sequence[Symbol], news: Sequence[Symbol]) -> Iterator[Changed]:
        """Compares the members of one owner, which may have been declared in several pieces."""
        was, now = _merged(olds), _merged(news)
        shape = Shape(self._after.project)
        for name in was.keys() | now.keys():
            old, new = was.get(name, []), now.get(name, [])
            found = list(self._symbol(name, old, new, olds, news))
            yield from found
            shape.compare(name, old, new, found)
        if not (olds and news):
            return
        shape.compare_order(was, now)
        bases = [[steps_of(b) for owner in side for b in owner.bases] for side in (olds, news)]
        if bases[0] != bases[1]:
            shape.upset()
            if not self._only_gained_stars(news[0], *bases):
                yield from self._inherited(olds, news)
        if shape.has_changed:
            item = _reshaped(news[0], (*olds, *news), shape.keywords)
            yield item._replace(
                form=item.form | {STILL_TAKES_NOTHING} if shape.still_takes_nothing else item.form
            )

    def _symbol(
        self,
        name: str,
        old: list[Symbol],
        new: list[Symbol],
        owners: Sequence[Symbol],
        new_owners: Sequence[Symbol],
    ) -> Iterator[Changed]:
        if not (old and new):
            some = (old or new)[0]
            if some.kind == "extension":
                yield from self.members(old, new)
            elif old:
                # What it was hiding may show now, and be called differently.
                hid = any(owner.bases for owner in owners) and self._may_inherit(name, new_owners)
                yield _changed(some, REPLACED if hid else GONE)
            elif self._hides(some, owners, "instance"):
                yield _changed(some, REPLACED)
            elif some.owner and some.owner.owner is None:  # It may hide a built-in.
                yield _changed(some, GONE)._replace(exported=False)
            return
        if set(map(_meaning, old)) != set(map(_meaning, new)):
            # To other files, one that was private is as good as new.
            is_seen = any(s.exported for s in old) or self._hides(new[0], owners, "super")
            seen = (*old, *new) if is_seen else old
            yield _changed(next((s for s in seen if s.exported), old[0]), REPLACED)
        elif (lost := lost_keywords(old, new)) != frozenset():
            yield _reshaped(old[0], (*old, *new), any_of(lost or ()))
        if any(symbol.members or symbol.bases for symbol in (*old, *new)):
            yield from self.members(old, new)

    def _may_inherit(self, name: str, owners: Sequence[Symbol]) -> bool:
        """Nothing is reported of what a class gets from a base that cannot be seen."""
        return not owners or any(
            owner.kind != "class"
            or isinstance(self._after.member(Found((owner,), "instance"), name), Found)
            for owner in owners
        )

    def _hides(self, added: Symbol, owners: Sequence[Symbol], view: View) -> bool:
        return self._hides_a_type(added, owners) or any(
            isinstance(self._before.member(Found((owner,), view), added.name), Found)
            for owner in owners
            if owner.bases
        )

    def _hides_a_type(self, added: Symbol, owners: Sequence[Symbol]) -> bool:
        """Heirs may get a new nested type in place of one that they saw further out."""
        return added.kind == "class" and any(
            isinstance(self._before.resolve(Path(owner, (added.name,))), Found)
            for owner in owners
            if owner.kind == "class"
        )

    def _only_gained_stars(
        self, owner: Symbol, was: Sequence[Hashable], now: Sequence[Hashable]
    ) -> bool:
        """Where no star replaces a name, what a barrel offered it still does."""
        is_harmless = owner.kind == "module" and not self._after.project.stars_override
        return is_harmless and set(was) <= set(now)

    def _inherited(self, olds: Sequence[Symbol], news: Sequence[Symbol]) -> Iterator[Changed]:
        names = {name for owner in olds for name in self._before.members.inherited_names(owner)}
        home = olds[0].file if olds[0].owner is None else ""
        for name in names:
            was = self._before.member(Found(tuple(olds), "instance"), name)
            now = self._after.member(Found(tuple(news), "instance"), name)
            if _places(was) != _places(now):
                yield Changed(word_of(name), REPLACED, home, owner=_class_name(olds[0]))


def _places(found: object) -> object:
    if not isinstance(found, Found):
        return None
    return found.sure, [(symbol.file, symbol.qualified) for symbol in found.symbols]
