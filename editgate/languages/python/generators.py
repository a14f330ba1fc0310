"""The one error of CPython's compiler that ruff has no rule for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.syntax.nodes import ancestors, nodes_ending_at, slot

if TYPE_CHECKING:
    from tree_sitter import Node


def returned_values(root: Node) -> Iterator[tuple[Node, str]]:
    generators = {_function(word) for word in _keywords(root, "yield")}
    for word in _keywords(root, "return"):
        function, value = _function(word), word.next_named_sibling
        if function and function in generators and function.children[0].type == "async":
            if value and value.type not in ("comment", "line_continuation"):
                yield word, "`return` with a value in an async generator"


def _keywords(root: Node, word: str) -> Iterator[Node]:
    return (node for node in nodes_ending_at(root, word.encode()) if node.type == word)


def _function(node: Node) -> Node | None:
    """The one whose body holds the node. A default value belongs to the function outside."""
    for outer in (node, *ancestors(node)):
        if slot(outer) in ("function_definition.body", "lambda.body"):
            return outer.parent
    return None
