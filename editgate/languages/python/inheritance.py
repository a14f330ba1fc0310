"""A class's ancestors and subclasses, and the constructor that follows from them."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, External, Found, Resolution, Unknown
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import CONSTRUCTOR, Symbol
from editgate.languages.python.indexer.scopes import CUSTOM, GENERATED, indexes_of

Ancestor = Symbol | External | Unknown

_TAKE_NOTHING = {"builtins.object", "abc.ABC", "typing.Generic", "typing_extensions.Generic"}


class Hierarchy:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._ancestors: dict[Symbol, list[Ancestor]] = {}
        self._children: dict[tuple[str, tuple[str, ...]], list[Symbol]] = {}

    def ancestors(self, cls: Symbol) -> list[Ancestor]:
        """The class itself first. A base that several share comes after them all, as in Python."""
        if cls not in self._ancestors:
            self._ancestors[cls] = [UNKNOWN]  # If it turns out to be its own base.
            found: list[Ancestor] = [cls]
            for base in self._bases(cls):
                found += self.ancestors(base) if isinstance(base, Symbol) else [base]
            self._ancestors[cls] = list(dict.fromkeys(reversed(found)))[::-1]
        return self._ancestors[cls]

    def subclasses(self, cls: Symbol) -> Iterator[Symbol]:
        """Yields a class's subclasses. This searches the whole tree."""
        family, seen = [cls], {_key(cls)}
        for parent in family:
            for subclass in self._direct_subclasses(parent):
                if _key(subclass) not in seen:
                    seen.add(_key(subclass))
                    family.append(subclass)
                    yield subclass

    def constructor(self, cls: Symbol) -> Resolution:
        ancestors = self.ancestors(cls)
        if any(map(_may_redirect_calls, ancestors)):
            return UNKNOWN
        own = [ancestor for ancestor in ancestors if isinstance(ancestor, Symbol)]
        if any(ancestor.unread for ancestor in own):
            return UNKNOWN
        first = "__new__" if any(ancestor.named("__new__") for ancestor in own) else "__init__"
        for ancestor in ancestors:
            if not isinstance(ancestor, Symbol):
                if not (isinstance(ancestor, External) and ancestor.name in _TAKE_NOTHING):
                    return UNKNOWN
            elif ancestor.named(first):
                found = ancestor.named(CONSTRUCTOR)
                if GENERATED in found[0].flags:
                    return _standing_for(ancestor, self._fields(ancestor))
                return Found(tuple(found), through="exact")
        return _standing_for(cls, ())

    def _fields(self, cls: Symbol) -> tuple[Parameter, ...] | None:
        fields: dict[str, Parameter] = {}
        inherited: set[str] = set()
        for owner in reversed(self.ancestors(cls)):
            if isinstance(owner, Symbol):
                for field in owner.signature.parameters if owner.signature else ():
                    # A field that is declared again takes a base's value for its default.
                    required = field.required and field.name not in inherited
                    fields[field.name] = field._replace(required=required)
                inherited.update(
                    name
                    for name in owner.members or ()
                    if name not in fields or not fields[name].required
                )
        order = [field.required for field in fields.values() if field.by_position]
        # Python refuses a required field after an optional one, so one was misread.
        if order != sorted(order, reverse=True):
            return None
        return tuple(field for field in fields.values() if field.by_keyword)

    def _bases(self, cls: Symbol) -> Iterator[Ancestor]:
        for path in cls.bases:
            base = self._resolver.follow(self._resolver.resolve(path))
            if isinstance(base, Found) and [s.kind for s in base.symbols] == ["class"]:
                yield base.symbols[0]
            else:
                yield base if isinstance(base, External) else UNKNOWN

    def _direct_subclasses(self, cls: Symbol) -> list[Symbol]:
        resolver, key = self._resolver, _key(cls)
        if key not in self._children:
            modules = indexes_of(resolver, resolver.mentioning([cls.name]))
            self._children[key] = [
                other
                for module in modules
                for other in module.classes
                for path in other.bases
                if isinstance(base := resolver.follow(resolver.resolve(path)), Found)
                and key in map(_key, base.symbols)
            ]
        return self._children[key]


def _key(symbol: Symbol) -> tuple[str, tuple[str, ...]]:
    return symbol.file, symbol.qualified


def _may_redirect_calls(ancestor: Ancestor) -> bool:
    """A package's class may have a metaclass, and calling an enumeration looks a member up."""
    if isinstance(ancestor, External):
        module = ancestor.name.partition(".")[0]
        return module == "enum" or module not in {*sys.stdlib_module_names, "typing_extensions"}
    return isinstance(ancestor, Unknown) or CUSTOM in ancestor.flags


def _standing_for(cls: Symbol, parameters: tuple[Parameter, ...] | None) -> Resolution:
    """Makes a symbol for a constructor that is generated, and not written out."""
    if parameters is None:
        return UNKNOWN
    words = [p.name + "=..." * (not p.required) for p in parameters if p.by_position]
    named = [p.name + "=..." * (not p.required) for p in parameters if not p.by_position]
    text = f"{cls.name}({', '.join([*words, *['*'] * bool(named), *named])})"
    constructor = Symbol(CONSTRUCTOR, "function", cls.at, cls)
    constructor.signature = Signature(parameters, text=text)
    return Found((constructor,))
