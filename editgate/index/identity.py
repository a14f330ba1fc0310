"""When two uses, in two versions of a file, are the same use."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from editgate.index.symbols import Path, Reference, Step, Symbol, word_of


def identity(reference: Reference) -> Hashable:
    """Equal for two uses that mean the same, unless one of their names is among the changed ones."""
    return next(identities([reference]))


def identities(references: Iterable[Reference]) -> Iterator[Hashable]:
    """The identity of each. A long function starts from the same few names again and again."""
    start = cache(_start)
    for reference in references:
        scope, steps = reference.path
        yield start(scope, steps[0]), steps, reference[2:]


def _start(scope: Symbol, first: Step) -> Hashable:
    bound = isinstance(first, str) and bool(scope.named(first))
    return () if scope.is_local else scope.qualified, bound, tuple(behind(scope, first))


def behind(scope: Symbol, first: Step, depth: int = 0) -> Iterator[Step]:
    """The steps of all that a path's first step stands for inside a function."""
    if scope.is_local and depth < 16:
        name = first if isinstance(first, str) else ""
        symbols = next(filter(None, (outer.named(name) for outer in scope.outward())), [])
        for symbol in symbols if word_of(name) else [scope]:
            if symbol.is_local:
                yield symbol.kind
                for link in filter(None, (symbol.value, symbol.returns, *symbol.bases)):
                    yield from behind(link.scope, link.steps[0], depth + 1 + len(symbols))
                    yield from link.steps
                if symbol.signature or symbol.members:
                    yield repr([_outline(inner) for inner in (symbol, *symbol.descendants())])


def _outline(symbol: Symbol) -> Hashable:
    signature = symbol.signature and symbol.signature[:5]
    return symbol.name, signature, symbol.open, steps_of(symbol.value), *sorted(symbol.flags)


def steps_of(path: Path | None) -> tuple[Step, ...]:
    return path.steps if path else ()
