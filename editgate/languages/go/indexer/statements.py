"""Reads the statements that open a block, bind a name or take several values."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.symbols import INSTANCE, Path
from editgate.languages.go.indexer.expressions import Expressions, may_give_several
from editgate.languages.go.indexer.scopes import named, parts, then
from editgate.languages.go.indexer.signatures import Entry

if TYPE_CHECKING:
    from tree_sitter import Node

_BLOCKS = """block if_statement for_statement expression_switch_statement expression_case default_case
communication_case""".split()


class Statements(Expressions):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.results: list[Entry] = []
        """Of the function that is being read."""
        self.readers |= {
            **dict.fromkeys(_BLOCKS, self._block),
            "short_var_declaration": self._assignment,
            "assignment_statement": self._assignment,
            "receive_statement": self._assignment,
            "range_clause": self._assignment,
            "type_switch_statement": self._type_switch,
            "return_statement": self._return,
            "var_spec": self._variables,
            "const_spec": self._variables,
        }

    def _block(self, node: Node) -> None:
        with self.block():
            for part in node.named_children:
                self.visit(part)

    def _values(self, nodes: list[Node], count: int) -> list[Path | None]:
        values = [self.value(node, count if len(nodes) == 1 else 1) for node in nodes]
        return (values + [None] * count)[:count]

    def _variables(self, node: Node) -> None:
        names, written = named(node), node.child_by_field_name("type")
        declared = then(self.visit(written), INSTANCE)
        values = self._values(parts(node.child_by_field_name("value")), len(names))
        for name, value in zip(names, values, strict=True):
            symbol = self.declare(name, "variable")
            symbol.value = declared if written else value
            if node.type == "var_spec":
                self.unused.add(symbol)

    def _assignment(self, node: Node) -> None:
        targets, right = parts(node.child_by_field_name("left")), node.child_by_field_name("right")
        if right and right.type == "expression_list":
            values = self._values(parts(right), len(targets))
        else:
            self.visit(right)
            values = [None] * len(targets)
        operators = {child.type for child in node.children}
        for target, value in zip(targets, values, strict=True):
            is_name, name = target.type == "identifier", self.text(target)
            if is_name and ":=" in operators:
                if self.blocks and name not in self.blocks[-1]:
                    symbol = self.declare(target, "variable")
                    symbol.value = value
                    self.unused.add(symbol)
            elif not (is_name and "=" in operators and self.local(name)):
                self.visit(target)  # Storing into a variable is no use of it.

    def _type_switch(self, node: Node) -> None:
        alias = next(iter(parts(node.child_by_field_name("alias"))), None)
        with self.block():
            self.visit(node.child_by_field_name("initializer"))
            self.visit(node.child_by_field_name("value"))
            used = False
            for case in parts(node):
                if case.type in ("type_case", "default_case"):
                    used |= self._type_case(case, alias)
            if alias and not used:
                with self.block():
                    self.unused.add(self.declare(alias, "variable"))

    def _type_case(self, case: Node, alias: Node | None) -> bool:
        """Each case has a variable of its own. Returns whether it was used."""
        written = named(case, "type")
        types = [self.visit(item) for item in written]
        with self.block():
            symbol = self.declare(alias, "variable") if alias else None
            if symbol:
                symbol.value = then(types[0], INSTANCE) if len(types) == 1 else None
                self.unused.add(symbol)
            for part in parts(case)[len(written) :]:
                self.visit(part)
            used = symbol not in self.unused
            if symbol:
                self.unused.discard(symbol)
        return used

    def _return(self, node: Node) -> None:
        given = [value for values in parts(node) for value in parts(values)]
        wanted = len(self.results)
        self._values(given, wanted)
        by_name = not given and all(result.name for result in self.results)
        if len(given) != wanted and not by_name and not may_give_several(given):
            plural = "s" * (len(given) != 1)
            message = f"this returns {len(given)} value{plural}, but its function gives {wanted}"
            help = "make it fit the function's results"
            self.diagnostic("broken-call", node.start_byte, "return", message, help)
