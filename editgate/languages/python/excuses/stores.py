"""Whether code outside a class or module sets the attribute that it lacks."""

from __future__ import annotations

import re

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import External, Found
from editgate.index.symbols import Path, Symbol
from editgate.languages.python.lineage import Lineage
from editgate.languages.python.scopes import (
    ANY_NAME,
    read_by,
)


def is_set_from_outside(
    resolver: Resolver, lineage: Lineage, suspect: Suspect, owner: Symbol, name: str
) -> bool:
    for path in resolver.showing(name, _maybe_set):
        for holder in _stores(resolver, path, name, name):
            answer = _is_owner(resolver, lineage, holder, owner)
            if answer or (answer is None and _may_stand_in(suspect, owner, path, name)):
                return True
    word = owner.name or owner.file.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
    for path in {*resolver.matching(word, "setattr|__dict__"), owner.file}:
        if "setattr" in resolver.text(path) or "__dict__" in resolver.text(path):
            for holder in _stores(resolver, path, ANY_NAME, "setattr", "__dict__"):
                answer = _is_owner(resolver, lineage, holder, owner)
                is_near = path == owner.file and owner.kind == "class"
                if answer or (answer is None and is_near and not suspect.was):
                    return True
    return False


def _maybe_set(text: str) -> set[str]:
    """At least the attributes that a file sets."""
    targets = re.findall(r"\.\s*(\w++)\s*(?:=(?!=)|[,:)\]]|in\b)", text)
    return {*targets, *re.findall(r"""["'](\w++)(?=["'])""", text)}


def _may_stand_in(suspect: Suspect, owner: Symbol, path: str, name: str) -> bool:
    """Whether it counts that a file sets the name on an unknown object.

    Tests replace methods all the time, and that does not stand in for a removed one.
    """
    if not isinstance(suspect.was, Found):
        return True
    if owner.kind == "module":
        return False
    is_old = path != suspect.module.top.file and _stores(suspect.before, path, name, name)
    return suspect.was.symbols[0].kind == "variable" or not is_old


def _is_owner(
    resolver: Resolver, lineage: Lineage, holder: Path | None, owner: Symbol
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
        for ancestor in lineage.ancestors(one)
    )


def _stores(resolver: Resolver, path: str, name: str, *words: str) -> list[Path | None]:
    module = read_by(resolver, path, *words)
    return module.stores.get(name, []) if module else []
