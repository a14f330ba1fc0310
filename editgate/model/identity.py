"""When two uses, in two versions of a file, are the same use."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from editgate.model.symbols import Path, Reference, Step, Symbol, word_of


def identity(reference: Reference) -> Hashable:
    """Equal for two uses that mean the same, unless one of their names is among the changed ones."""
    return _route(reference.path), reference[2:]


def identities(references: Iterable[Reference]) -> Iterator[Hashable]:
    """The identity of each. A long function takes the same few paths again and again."""
    route = cache(_route)
    return ((route(reference.path), reference[2:]) for reference in references)


def _route(path: Path) -> Hashable:
    scope, steps = path
    bound = isinstance(steps[0], str) and bool(scope.named(steps[0]))
    place = scope.qualified if not scope.is_local else ()
    return place, bound, tuple(spelled(path))


def spelled(path: Path, depth: int = 0) -> Iterator[Step]:
    """A path's steps, after those of all that its first step stands for inside a function."""
    scope, steps = path
    if scope.is_local and depth < 16:
        name = steps[0] if isinstance(steps[0], str) else ""
        symbols = next(filter(None, (outer.named(name) for outer in scope.outward())), [])
        for symbol in symbols if word_of(name) else [scope]:
            if symbol.is_local:
                yield symbol.kind
                for link in filter(None, (symbol.value, symbol.returns, *symbol.bases)):
                    yield from spelled(link, depth + 1 + len(symbols))
                if symbol.signature or symbol.members:
                    yield repr([_outline(inner) for inner in (symbol, *symbol.descendants())])
    yield from steps


def _outline(symbol: Symbol) -> Hashable:
    return symbol.name, symbol.signature, symbol.open, steps_of(symbol.value), *sorted(symbol.marks)


def steps_of(path: Path | None) -> tuple[Step, ...]:
    return path.steps if path else ()
