"""Calls that test, set or replace something that they name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Protocol

from editgate.index.symbols import Import, Path, Reference, Symbol
from editgate.languages.python.indexer import guards, nodes
from editgate.languages.python.indexer.nodes import Chain, chain_of
from editgate.languages.python.indexer.scopes import (
    ANY_NAME,
    FILL_A_NAMESPACE,
    PATCHED,
    Context,
    PythonIndex,
    Scope,
)
from editgate.languages.python.predefined import BUILTINS

if TYPE_CHECKING:
    from tree_sitter import Node

_NARROWING = {"isinstance", "issubclass", "hasattr", "type", "assertIsInstance"}
_PATCHERS = {"unittest.mock.patch", "mock.patch", "mock.mock.patch", "mocker.patch"}
NAMES = {
    *_NARROWING,
    *FILL_A_NAMESPACE,
    "_add_alias_",
    *"setattr __setattr__ patch object update install importorskip find_spec".split(),
}


class Uses(Protocol):
    module: PythonIndex

    def use(self, chain: Chain, at: int, context: Context) -> None: ...

    def store(self, owner: Node, name: str, scope: Scope) -> None: ...


def note(uses: Uses, call: Node, chain: Chain, name: str, context: Context) -> None:
    given, scope = nodes.positionals(call), context.scope
    if name == "install":
        uses.module.calls_install = True
    elif chain[-2:] == ("__dict__", "update"):
        mapping = call.children[0].children[0]
        if mapping.type == "attribute":  # A bare `__dict__` is some other variable.
            uses.store(mapping.children[0], ANY_NAME, scope)
    elif name in FILL_A_NAMESPACE:
        for namespace in nodes.namespaces(call):
            uses.store(namespace, ANY_NAME, scope)
    elif name == "_add_alias_" and given:  # A member of an enumeration gets another name.
        uses.store(call, nodes.literal(given[0]) or ANY_NAME, scope)
    if not given or name in ("install", "update", *FILL_A_NAMESPACE):
        return
    if name in ("importorskip", "find_spec"):
        uses.module.note_arranged((nodes.literal(given[0]) or "").partition(".")[0])
        return
    subject = chain_of(given[0])
    attribute = nodes.literal(given[1]) if len(given) > 1 else None
    dotted = scope.origin(chain) or ".".join(chain)
    patches = dotted.removesuffix(".object") in _PATCHERS or dotted == "monkeypatch.setattr"
    creates = not nodes.keywords(call).keys().isdisjoint({"create", "raising", "**"})
    if name in _NARROWING:
        if not (name == "hasattr" and attribute and subject == ("self",)):
            scope.unsure.add(subject)
        if name == "hasattr" and attribute:
            uses.module.probed.add(attribute)
    elif patches and (target := nodes.literal(given[0])):
        last = target.rpartition(".")[2]
        (uses.module.probed if creates else uses.module.patched).add(last)
        # `patch` creates a built-in's name in a module by itself.
        target = target.rpartition(".")[0] if creates or last in BUILTINS else target
        uses.module.references += _patched(uses.module.top, target, given[0], context)
    elif patches and attribute and not creates:
        uses.module.patched.add(attribute)
        if subject and attribute not in BUILTINS:
            at = given[1].children[1].start_byte
            uses.use((*subject, attribute), at, context)
    elif name.strip("_") == "setattr" or patches:
        if name == "__setattr__" and len(given) == 2:
            uses.store(call, nodes.literal(given[0]) or ANY_NAME, scope)
        elif not patches or creates:
            uses.store(given[0], attribute or ANY_NAME, scope)


def _patched(top: Symbol, target: str, string: Node, context: Context) -> Iterator[Reference]:
    first, *rest = target.split(".")
    at = string.children[1].start_byte
    if all(map(str.isidentifier, (first, *rest))):
        start, optional = Import(first, PATCHED), guards.MEMBER in context.expected
        for count, name in enumerate((first, *rest)):
            yield Reference(Path(top, (start, *rest[:count])), at, "import", optional=optional)
            at += len(name.encode()) + 1
