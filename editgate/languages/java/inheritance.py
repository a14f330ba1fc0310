"""Whether a class keeps to what its supertypes declare. Methods are matched by name and count."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.index.project import Resolver
from editgate.index.resolution import Found, Mismatch, Missing
from editgate.index.symbols import Symbol, word_of
from editgate.languages.java.facts import RECORD


def overrides_nothing(resolver: Resolver, cls: Symbol, name: str, count: int) -> Mismatch | None:
    if count == 0 and RECORD in cls.flags and cls.named(word_of(name)):  # A component's accessor.
        return None
    inherited = resolver.member(Found((cls,), "super"), name)
    message = f"`{word_of(name)}` is marked `@Override` but overrides nothing"
    if isinstance(inherited, Missing):
        help = "give it the name of an inherited method, or remove it or its `@Override`"
        return Mismatch(message, help, next(_ancestors(resolver, cls), cls))
    if not (isinstance(inherited, Found) and inherited.sure):
        return None
    if any(_count(method) in (count, None) for method in inherited.symbols):
        return None
    return Mismatch(
        message, f"make it fit `{_form(resolver, inherited.symbols[0])}`", inherited.symbols[0]
    )


def left_out(resolver: Resolver, cls: Symbol) -> Mismatch | None:
    for method in abstract_methods(resolver, cls):
        found = resolver.member(Found((cls,), "self"), method.name)
        if not (isinstance(found, Found) and found.sure and method.signature and method.owner):
            continue
        counts = [_count(other) for other in found.symbols if not other.required]
        if _count(method) not in counts and None not in counts:
            who = f"`{word_of(cls.name)}`" if word_of(cls.name) else "this class"
            message = f"{who} does not implement `{word_of(method.name)}`"
            return Mismatch(
                message,
                f"add `{_form(resolver, method)}` of `{word_of(method.owner.name)}`",
                method,
            )
    return None


def abstract_methods(resolver: Resolver, cls: Symbol) -> Iterator[Symbol]:
    for base in _ancestors(resolver, cls):
        yield from (m for found in (base.members or {}).values() for m in found if m.required)


def _ancestors(resolver: Resolver, cls: Symbol) -> Iterator[Symbol]:
    seen = [cls]
    for subclass in seen:
        for base in subclass.bases:
            found = resolver.follow(resolver.resolve(base))
            for symbol in found.symbols if isinstance(found, Found) else ():
                if symbol not in seen:
                    seen.append(symbol)
                    yield symbol


def _count(method: Symbol) -> int | None:
    signature = method.signature
    return len(signature.parameters) + signature.more_positions if signature else None


def _form(resolver: Resolver, method: Symbol) -> str:
    return resolver.quote(method) if method.signature else method.name
