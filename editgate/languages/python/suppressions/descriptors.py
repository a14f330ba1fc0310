"""Attributes that are not what they seem, or that add others to their class."""

from __future__ import annotations

import sys

from editgate.index.project import Resolver
from editgate.index.resolution import External, Found
from editgate.index.symbols import Path, Symbol
from editgate.languages.python.indexer.scopes import ANY_NAME, DESCRIPTOR, indexes_of
from editgate.languages.python.inheritance import Hierarchy


def passes_a_descriptor(resolver: Resolver, path: Path) -> bool:
    """`Car.engine` is the property itself, and not the engine that it returns."""
    owners = (resolver.resolve(Path(path.scope, path.steps[:n])) for n in range(1, len(path.steps)))
    return any(
        isinstance(owner, Found)
        and (owner.through == "static" or (path.scope.kind == "class" and n == 0))
        and DESCRIPTOR in owner.symbols[0].flags
        for n, owner in enumerate(owners)
    )


def may_add_members(resolver: Resolver, hierarchy: Hierarchy, cls: Symbol) -> bool:
    """Whether its body makes an object whose `__set_name__` may give the class any attribute."""
    for module in indexes_of(resolver, [cls.file]):
        for path in module.builders.get(cls.name, ()):
            builder = resolver.follow(resolver.resolve(path))
            if isinstance(builder, External):
                words = builder.name.split(".")
                if words[0] not in sys.stdlib_module_names and words[-1][:1].isupper():
                    return True
            elif isinstance(builder, Found):
                own = (a for a in hierarchy.ancestors(builder.symbols[0]) if isinstance(a, Symbol))
                files = [ancestor.file for ancestor in own if ancestor.named("__set_name__")]
                if any(ANY_NAME in other.stores for other in indexes_of(resolver, files)):
                    return True
    return False
