"""Guesses which files the judging of some uses will read, so that they are parsed meanwhile."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from editgate.index.identity import behind
from editgate.index.symbols import Import, Path, Reference, word_of
from editgate.resolve.resolver import TreeResolver

# A file this small is quickly read, and may be a barrel that leads further.
_BARREL_BYTES = 8000


def expect_behind(resolver: TreeResolver, references: Iterable[Reference]) -> None:
    """A wrong guess costs time and changes nothing."""
    wanted = {pair for reference in references for pair in _imported(resolver, reference)}
    seen = set(wanted)
    while wanted:
        resolver.expect(sorted({path for path, _ in wanted}))
        wanted = {pair for path, name in wanted for pair in _handed_on(resolver, path, name)} - seen
        seen |= wanted


def _imported(resolver: TreeResolver, reference: Reference) -> Iterator[tuple[str, str]]:
    """Files, each with the name that is looked for in it. A plain name is found in its own file."""
    scope, steps = reference.path
    yield from _led_to(resolver, reference.path)
    if steps[1:] or reference.arguments:
        *_, top = scope.outward()
        for step in (*behind(scope, steps[0]), steps[0]):
            for symbol in top.named(step) if isinstance(step, str) else ():
                if symbol.value:
                    further = symbol.value._replace(steps=symbol.value.steps + steps[1:])
                    yield from _led_to(resolver, further)


def _led_to(resolver: TreeResolver, path: Path) -> Iterator[tuple[str, str]]:
    first, *rest = path.steps
    if isinstance(first, Import) and isinstance(file := resolver.find(first, path.scope.file), str):
        yield file, word_of(rest[0]) if rest else ""


def _handed_on(resolver: TreeResolver, path: str, name: str) -> Iterator[tuple[str, str]]:
    module = resolver.module(path) if name and len(resolver.text(path)) < _BARREL_BYTES else None
    if module and not module.exports.named(name):
        barrel = resolver.members.barrel(module.exports)
        yield from ((barrel.files[place], name) for place in barrel.offering(name)[:1])
