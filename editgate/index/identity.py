"""Decides whether two uses, in two versions of a file, are the same use."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from editgate.index.symbols import Path, Reference, Step, Symbol, word_of


def identity(reference: Reference) -> Hashable:
    """Returns a key that two uses share if they are written alike and start from the same thing."""
    return next(identities([reference]))


def identities(references: Iterable[Reference]) -> Iterator[Hashable]:
    """Yields the identity of each use. Work is shared, since many start from the same name."""
    start = cache(_start)
    for reference in references:
        scope, steps = reference.path
        yield start(scope, steps[0]), steps, reference[2:]


def _start(scope: Symbol, first: Step) -> Hashable:
    bound = isinstance(first, str) and bool(scope.named(first))
    return () if scope.is_local else scope.qualified, bound, tuple(behind(scope, first))


def behind(scope: Symbol, first: Step, depth: int = 0) -> Iterator[Step]:
    """Yields what a path's first name stands for if it is a local: its kind, links and members."""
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
