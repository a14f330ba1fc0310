"""Small questions about tree-sitter nodes, for language modules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode("utf-8", "replace") if node else ""


def field(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def slot(node: Node) -> str:
    """Says where a node sits, as `PARENT_TYPE.FIELD`. The field may be empty."""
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
    """Yields the node at the end of each match of a pattern.

    This stands in for a query, which for a large grammar takes longer to compile than a small
    check.
    """
    for found in re.finditer(pattern, root.text or b""):
        end = root.start_byte + found.end()
        if node := root.descendant_for_byte_range(end - 1, end):
            yield node


def nodes_spelling(root: Node, data: bytes, *words: bytes) -> list[Node]:
    """Returns the innermost node at each occurrence of some words, in order and once each.

    This finds a few rare nodes faster than a walk of the tree. The caller judges each by its type.
    """
    found = {}
    for word in words:
        at = data.find(word)
        while at >= 0:
            if node := root.descendant_for_byte_range(at, at + 1):
                found[node.start_byte, node.end_byte] = node
            at = data.find(word, at + 1)
    return [found[span] for span in sorted(found)]


def keywords_as_names(root: Node, words: str) -> Iterator[tuple[Node, str]]:
    """Yields the reserved words that a grammar read as names, such as an `else` with no `if`."""
    reserved = words.split()
    for node in nodes_ending_at(root, rb"(?:%s)\b" % "|".join(reserved).encode()):
        if node.type in ("identifier", "type_identifier") and text_of(node) in reserved:
            yield node, f"unexpected `{text_of(node)}`"
