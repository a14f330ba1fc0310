"""The state of one pass over a Java file."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import declaration_around, redefinition
from editgate.index.signatures import Arguments
from editgate.index.symbols import FileIndex, Path, Reference, Symbol, word_of

if TYPE_CHECKING:
    from tree_sitter import Node

Handler = Callable[["Walk", "Node", Symbol], "Path | None"]
"""Reads one type of node in a scope. For an expression, it returns its path if there is one."""


class Walk:
    def __init__(self, reading: Reading, handlers: Mapping[str, Handler]) -> None:
        self.reading = reading
        self.handlers = handlers
        self.module = FileIndex(reading.path)
        self.lombok: frozenset[str] = frozenset()
        """The flag that every class gets if the file uses Lombok, which adds members."""
        self.superclasses: dict[Symbol, Path | None] = {}
        self.declared: dict[tuple[Symbol, str, str], Symbol] = {}
        """The first member of each owner, name and list of parameter types."""
        self.patterns: set[Symbol] = set()
        """The locals that patterns bind. Several may share a name."""
        self.selector: Path | None = None
        """The value that the innermost `switch` tests."""

    def value(self, node: Node | None, scope: Symbol) -> Path | None:
        """Reads any node, and gives the way to its value if that needs no inference."""
        if node is None:
            return None
        if node.type in self.handlers:
            return self.handlers[node.type](self, node, scope)
        waiting = [node]  # A long chain of `+` would overflow the stack.
        while waiting:
            node = waiting.pop()
            if node.type in self.handlers:
                self.handlers[node.type](self, node, scope)
            elif not node.is_error:
                waiting += reversed(node.named_children)
        return None

    def use(
        self, path: Path | None, node: Node, role: str = "", arguments: Arguments | None = None
    ) -> Path | None:
        if path is None or self.reading.is_stand_in(node):
            return None
        self.module.references.append(Reference(path, node.start_byte, role, arguments))
        return path

    def repeated(self, first: Symbol, name: Node, owner: Symbol) -> None:
        where = f"on line {self.reading.line_of(first.at)}"
        within = word_of(declaration_around(owner).name)
        word = self.reading.text(name)
        self.module.diagnostics.append(redefinition(word, name.start_byte, where, within, first.at))
