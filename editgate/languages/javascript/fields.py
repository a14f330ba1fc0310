"""Whether a literal, an element or a class gives what its declared type asks for."""

from __future__ import annotations

from editgate.index.project import Resolver
from editgate.index.resolution import Found, Mismatch, Missing
from editgate.index.symbols import Reference, Symbol, word_of
from editgate.languages.javascript.facts import PROPS
from editgate.languages.javascript.suppressions.members import (
    OF_EVERY_OBJECT,
    ancestry_of,
    is_augmented,
)


def mismatch(resolver: Resolver, reference: Reference, target: Found) -> Mismatch | None:
    given, name = reference.arguments, word_of(reference.path.steps[-1])
    shape = _props(resolver, target) if reference.role == "component" else target
    if given is None or shape is None or not all(map(_is_shape, shape.symbols)):
        return None
    ancestry = ancestry_of(resolver, shape.symbols)
    members = [member for owner in ancestry for member in _members(owner)]
    optional = {member.name for member in members if not member.required}
    lacking = {member.name: member for member in members if member.name not in optional}
    for key in (*given.keywords, *OF_EVERY_OBJECT):
        lacking.pop(key, None)
    if lacking and reference.role == "component":
        # A project's own `JSX` namespace may make props optional, or rename the one for children.
        may_be_children = "children" in given.keywords and len(lacking) == 1
        hooks = ["LibraryManagedAttributes", *["ElementChildrenAttribute"] * may_be_children]
        if resolver.mentioning(hooks):
            return None
    if lacking and not given.more_keywords:
        listed = ", ".join(f"`{key}`" for key in lacking)
        message = {
            "component": f"`{name}` is not given {listed}",
            "implements": f"the class lacks {listed}, which `{name}` requires",
            "literal": f"the object lacks {listed}, which `{name}` requires",
        }[reference.role]
        return Mismatch(message, "add what is missing, or make it optional", lacking[min(lacking)])
    # A type with no members takes any object.
    if reference.role == "literal" and members and all(map(_is_shape, ancestry)):
        for key in given.keywords:
            is_extra = key not in OF_EVERY_OBJECT and isinstance(
                resolver.member(shape, key), Missing
            )
            if is_extra and not is_augmented(resolver, key, ancestry):
                help = f"remove it, or declare it in `{name}`"
                return Mismatch(f"`{name}` does not take `{key}`", help, shape.symbols[0])
    return None


def _is_shape(symbol: Symbol) -> bool:
    return symbol.name == PROPS or (symbol.kind == "class" and "type" in symbol.flags)


def _members(owner: Symbol) -> list[Symbol]:
    return [member for symbols in (owner.members or {}).values() for member in symbols]


def _props(resolver: Resolver, component: Found) -> Found | None:
    function, *overloads = component.symbols
    if overloads or not function.named(PROPS):
        return None
    if resolver.mentioning(["defaultProps"], [function.file]):
        return None
    props = resolver.follow(Found(tuple(function.named(PROPS))))
    return props if isinstance(props, Found) else None
