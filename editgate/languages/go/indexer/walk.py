"""The state of one pass over a Go file.

A local is visible only after its declaration, so each use is bound as soon as it is read.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import (
    new_scope,
    redefinition,
)
from editgate.index.symbols import Diagnostic, Kind, Path, Reference, Step, Symbol
from editgate.languages.go.facts import GoIndex
from editgate.languages.go.indexer.signatures import Entry

if TYPE_CHECKING:
    from tree_sitter import Node


Handler = Callable[["Walk", "Node"], "Path | None"]
"""Reads one type of node. For an expression or a type, it returns its path if there is one."""


class Walk:
    def __init__(self, reading: Reading, handlers: Mapping[str, Handler]) -> None:
        self.handlers = handlers
        self.reading = reading
        self.text = reading.text
        self.module = GoIndex(reading.path)
        self.top = self.module.top
        self.blocks: list[dict[str, Symbol]] = []
        self.within = ""
        """The name of the outermost declaration that is being read."""
        self.results: list[Entry] = []
        """The results of the function that is being read."""
        self.unused: set[Symbol] = set()
        self._paths: dict[tuple[Symbol, tuple[Step, ...]], Path] = {}

    def visit(self, node: Node | None) -> Path | None:
        """Notes the uses in a node, and gives what it stands for if that is plain."""
        if node is None:
            return None
        if handler := self.handlers.get(node.type):
            return handler(self, node)
        waiting = node.named_children[::-1]
        while waiting:  # A long chain of operators would be too deep to recurse into.
            node = waiting.pop()
            if handler := self.handlers.get(node.type):
                handler(self, node)
            else:
                waiting += node.named_children[::-1]
        return None

    def path(self, scope: Symbol, steps: tuple[Step, ...]) -> Path:
        """Equal paths are one object, which is made and sent to the other process once."""
        if (path := self._paths.get((scope, steps))) is None:
            path = self._paths[scope, steps] = Path(scope, steps)
        return path

    @contextmanager
    def block(self) -> Iterator[None]:
        self.blocks.append({})
        yield
        for symbol in self.blocks.pop().values():
            if symbol in self.unused:
                message = f"`{symbol.name}` is declared but never used"
                self.diagnostic(
                    "unused-name", symbol.at, symbol.name, message, "use it, or remove it"
                )

    def diagnostic(self, rule: str, at: int, name: str, message: str, help: str) -> None:
        self.module.diagnostics.append(
            Diagnostic(rule, at, name, message, help, within=self.within)
        )

    def declare(self, node: Node, kind: Kind) -> Symbol:
        """Declares a name in the innermost block, or in the file if no block is open."""
        if not self.blocks:
            return self.member(self.top, node, kind)
        name, at = self.text(node), node.start_byte
        symbol = new_scope(self.top, node).add(name, kind, at)
        if name != "_":
            if first := self.blocks[-1].get(name):
                self.repeats(symbol, first)
            self.blocks[-1][name] = symbol
            self.module.locals.setdefault(name, []).append(at)
        return symbol

    def member(self, owner: Symbol, node: Node, kind: Kind) -> Symbol:
        name = self.text(node)
        if name == "_" or (name == "init" and owner is self.top):
            return Symbol(name, kind, node.start_byte, owner)
        earlier = [other for other in owner.named(name) if "import" not in other.flags]
        symbol = owner.add(name, kind, node.start_byte)
        if earlier:
            self.repeats(symbol, earlier[0])
        return symbol

    def repeats(self, symbol: Symbol, first: Symbol) -> None:
        where = f"on line {self.reading.line_of(first.at)}"
        within = symbol.owner.name if symbol.owner else ""
        self.module.diagnostics.append(
            redefinition(symbol.name, symbol.at, where, within, first.at)
        )

    def local(self, name: str) -> Symbol | None:
        for block in reversed(self.blocks):
            if name in block:
                return block[name]
        return None

    def count_as_used(self, name: str) -> None:
        if symbol := self.local(name):
            self.unused.discard(symbol)

    def name(self, node: Node, role: str = "") -> Path | None:
        name, start = self.text(node), node.start_byte
        if self.reading.data[start] != self.reading.written[start]:
            # The grammar was shown a stand-in for one of these, which a local may be named too.
            self.count_as_used("new")
            self.count_as_used("make")
            return None
        if symbol := self.local(name):
            self.unused.discard(symbol)
            return self.path(symbol.owner or self.top, (name,))
        if name == "_":
            return None
        path = self.path(self.top, (name,))
        self.module.references.append(Reference(path, start, role))
        return path
