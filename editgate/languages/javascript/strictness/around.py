"""What the checks ask about the code around a token."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.syntax.nodes import ancestors

if TYPE_CHECKING:
    from tree_sitter import Node

Violations = Iterator[tuple["Node", str]]
# At the end of a line the grammars take these for a whole statement, though it goes on below.
CUT_OFF = ("default", "export", "let", "new")
FUNCTIONS = (
    "arrow_function",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
)
CLASS_CODE = ("class_static_block", "field_definition", "public_field_definition")


def owner_of(node: Node) -> Node | None:
    """The function or class member whose code this is. Its name and decorators lie outside it."""
    for outer in ancestors(node):
        if outer.type in FUNCTIONS or outer.type in CLASS_CODE:
            if node.type not in ("computed_property_name", "decorator"):
                return outer
        node = outer
    return None


def has(node: Node, kind: str) -> bool:
    return any(child.type == kind for child in node.children)


def in_module(node: Node) -> bool:
    *_, root = ancestors(node)
    return has(root, "import_statement") or has(root, "export_statement")


def neighbour(node: Node, *, after: bool) -> Node | None:
    other = node.next_sibling if after else node.prev_sibling
    while other and other.type == "comment":
        other = other.next_sibling if after else other.prev_sibling
    return other
