"""Small questions about tree-sitter nodes, for language modules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def field(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def slot(node: Node) -> str:
    """Where a node sits, as `PARENT_TYPE.FIELD`. The field may be empty."""
    parent = node.parent
    if parent is None:
        return "."
    cursor = parent.walk()
    cursor.goto_first_child_for_byte(node.start_byte)
    while cursor.node != node and cursor.goto_next_sibling():
        pass
    return f"{parent.type}.{cursor.field_name or ''}"


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node


def nodes_ending_at(root: Node, pattern: bytes) -> Iterator[Node]:
    """For large grammars, where compiling a query takes longer than the rest of a small check."""
    for found in re.finditer(pattern, root.text or b""):
        end = root.start_byte + found.end()
        if node := root.descendant_for_byte_range(end - 1, end):
            yield node


def keywords_as_names(words: str, *types: str) -> str:
    """A query for reserved words that a grammar reads as names, such as an `else` with no `if`."""
    listed = " ".join(f'"{word}"' for word in words.split())
    nodes = " ".join(f"({name})" for name in types or ("identifier",))
    return f'([{nodes}] @at (#any-of? @at {listed}) (#set! message "unexpected `{{}}`"))'
