"""Java's table of node types, and its hooks for the binder."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from editgate.index.binder import RECEIVER, Binder, Handler, Table, Variable
from editgate.index.reading import Reading
from editgate.index.scopes import parts, then
from editgate.index.symbols import INSTANCE, Path, Symbol
from editgate.languages.java.facts import METHOD, TYPE

if TYPE_CHECKING:
    from tree_sitter import Node

_TABLE = Table(
    names="identifier",
    members="field_access",
    this="this",
    parentheses="parenthesized_expression",
    labelled="labeled_statement element_value_pair",
    ignored="break_statement continue_statement receiver_parameter",
    blocks="block constructor_body for_statement catch_clause switch_rule",
    variables="formal_parameter catch_formal_parameter spread_parameter local_variable_declaration",
    loops="enhanced_for_statement",
    unique_in="function",
    type_suffix=TYPE,
    method_suffix=METHOD,
)


class Walk(Binder):
    def __init__(self, reading: Reading, handlers: Mapping[str, Handler]) -> None:
        super().__init__(reading, _TABLE, handlers)
        self.lombok: frozenset[str] = frozenset()
        """The flag that every class gets if the file uses Lombok, which adds members."""
        self.superclasses: dict[Symbol, Path | None] = {}
        self.selector: Path | None = None
        """The value that the innermost `switch` tests."""

    def variables(self, node: Node, scope: Symbol) -> list[Variable]:
        declarators = [part for part in parts(node) if part.type == "variable_declarator"]
        kind = node.child_by_field_name("type")
        for part in parts(node):
            if part.type in ("modifiers", "catch_type") or (kind is None and "type" in part.type):
                self.value(part, scope)
        declared = then(self.value(kind, scope), INSTANCE)
        return [
            Variable(
                one.child_by_field_name("name"),
                None if one.child_by_field_name("dimensions") else declared,
                one.child_by_field_name("value"),
                kind is not None and self.reading.text(kind) == "var",
            )
            for one in declarators or [node]
        ]

    def member(self, node: Node, scope: Symbol, role: str = RECEIVER) -> Path | None:
        first, *between, name = parts(node)
        if not between and name.type not in ("this", "super"):
            return super().member(node, scope, role)
        owner = self.receiver(first, scope, role)  # `Outer.this` or `Outer.super.name`
        return then(owner, INSTANCE) if name.type == "this" and not between else None
