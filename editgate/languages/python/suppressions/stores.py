"""Whether code outside a class or module sets the attribute that it lacks."""

from __future__ import annotations

from collections.abc import Sequence

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import External, Found
from editgate.index.symbols import Path, Symbol
from editgate.languages.python.indexer.scopes import ANY_NAME, FILL_A_NAMESPACE, indexes_of
from editgate.languages.python.inheritance import Hierarchy

_SET_ANY_NAME = (
    "setattr",
    "__setattr__",
    "__dict__",
    "__bases__",
    "_add_alias_",
    *FILL_A_NAMESPACE,
)


def is_set_from_outside(
    resolver: Resolver,
    hierarchy: Hierarchy,
    suspect: Suspect,
    owner: Symbol,
    name: str,
    others: Sequence[str] = (),
) -> bool:
    """`others` are files outside the tree that may do so."""
    for module in indexes_of(resolver, [*resolver.mentioning([name]), *others]):
        path = module.top.file
        for holder in module.stores.get(name, ()):
            answer = _is_owner(resolver, hierarchy, holder, owner)
            if answer or (answer is None and _may_stand_in(suspect, owner, path, name)):
                return True
    word = owner.name or next(iter(resolver.project.names_of(owner.file)))
    near = sorted({*resolver.mentioning([word]), owner.file})
    for module in indexes_of(resolver, resolver.mentioning(_SET_ANY_NAME, near)):
        for holder in module.stores.get(ANY_NAME, ()):
            answer = _is_owner(resolver, hierarchy, holder, owner)
            is_near = module.top.file == owner.file and owner.kind == "class"
            if answer or (answer is None and is_near and not suspect.was):
                return True
    return False


def is_put_into(resolver: Resolver, hierarchy: Hierarchy, module: Symbol, name: str) -> bool:
    """Whether some file assigns `module.name`."""
    return any(
        _is_owner(resolver, hierarchy, holder, module)
        for other in indexes_of(resolver, resolver.mentioning([name]))
        for holder in other.stores.get(name, ())
    )


def may_be_swapped(resolver: Resolver, suspect: Suspect, function: Symbol) -> bool:
    """Whether a new call is of the form `module.name()`, and some file assigns to that attribute."""
    *holder, name = suspect.reference.path.steps
    if suspect.was or not holder or not isinstance(name, str) or len(function.qualified) != 1:
        return False
    return any(name in m.stores for m in indexes_of(resolver, resolver.mentioning([name])))


def has_other_defaults(resolver: Resolver, caller: str, function: Symbol) -> bool:
    """Whether the file of a function, or of its caller, replaces what the function takes."""
    return any(
        holder is None or not set(holder.steps).isdisjoint(function.qualified)
        for module in indexes_of(resolver, [function.file, caller])
        for name in ("__defaults__", "__kwdefaults__", "__code__")
        for holder in module.stores.get(name, ())
    )


def _may_stand_in(suspect: Suspect, owner: Symbol, path: str, name: str) -> bool:
    """Whether it counts that a file sets the name on an unknown object.

    Tests replace methods all the time, and that does not stand in for a removed one.
    """
    if not isinstance(suspect.was, Found):
        return True
    if owner.kind == "module":
        return False
    olds = indexes_of(suspect.before, [path] * (path != suspect.module.top.file))
    is_old = any(name in old.stores for old in olds)
    return suspect.was.symbols[0].kind == "variable" or not is_old


def _is_owner(
    resolver: Resolver, hierarchy: Hierarchy, holder: Path | None, owner: Symbol
) -> bool | None:
    """Whether what an attribute is set on is the owner, or of its family. None if unknown."""
    found = resolver.follow(resolver.resolve(holder)) if holder else None
    if not isinstance(found, Found):
        return None if owner.kind == "class" or not isinstance(found, External) else False
    symbol = found.symbols[0]
    if (symbol.kind, owner.kind) != ("class", "class"):
        return symbol.kind == owner.kind and symbol.file == owner.file
    return any(
        isinstance(ancestor, Symbol) and (ancestor.file, ancestor.name) == (other.file, other.name)
        for one, other in ((symbol, owner), (owner, symbol))
        for ancestor in hierarchy.ancestors(one)
    )
