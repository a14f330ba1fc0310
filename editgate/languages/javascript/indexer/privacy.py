"""The members of an ES module's declarations to which no other file has a path."""

from __future__ import annotations

from editgate.index.symbols import FileIndex, Symbol
from editgate.languages.javascript.facts import PROPS


def mark_private(module: FileIndex) -> None:
    """A change in one of them needs no search for users, however common a word its name is."""
    reached = _reachable(module)
    for symbol in (*module.top.descendants(), *module.exports.descendants()):
        if symbol not in reached:
            symbol.exported = False


def _reachable(module: FileIndex) -> set[Symbol]:
    top = module.top
    waiting = [module.exports, *top.named("<global>"), *top.named("<modules>")]
    reached: set[Symbol] = set()
    while waiting:
        symbol = waiting.pop()
        # Other files see a component's props only as what the component takes.
        if symbol in reached or symbol.name == PROPS:
            continue
        reached.add(symbol)
        for members in (symbol.members or {}).values():
            waiting += members
        for link in (symbol.value, symbol.returns, *symbol.bases):
            if link and isinstance(first := link.steps[0], str):
                # A step such as `<self>` applies to the scope itself.
                waiting += [link.scope] if first.startswith("<") else top.named(first)
    return reached
