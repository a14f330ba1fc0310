"""The names in a Python file that a claim may rest on, with their lines."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.nodes import field, text_of
from editgate.languages.python import shapes

if TYPE_CHECKING:
    from tree_sitter import Node


def spans(
    block: Node, owner: str = "", *, in_function: bool = False
) -> Iterator[tuple[str, range]]:
    """Fingerprints are stored, so what a span covers must never change."""
    for statement in shapes.statements(block):
        if statement.type in shapes.DEFINITIONS:
            node, _ = shapes.undecorated(statement)
            name = owner + field(node, "name")
            yield name, _lines(statement)
            is_function = node.type == "function_definition"
            yield from spans(shapes.child(node, "body"), f"{name}.", in_function=is_function)
        elif not in_function:
            yield from ((owner + name, _lines(statement)) for name in _assigned(statement))


def _assigned(statement: Node) -> Iterator[str]:
    if statement.type == "type_alias_statement":
        names = [shapes.generic(shapes.child(statement, "left"))[0]]
    else:
        is_simple = statement.type == "expression_statement"
        names = list(shapes.assigned_by(statement)) if is_simple else []
    return (text_of(name) for name in names if name.type == "identifier")


def _lines(statement: Node) -> range:
    """The grammar counts the comments after a block's last statement as part of it."""
    last = statement
    while code := [part for part in last.children if not part.is_extra]:
        last = code[-1]
    return range(statement.start_point.row + 1, last.end_point.row + 2)
