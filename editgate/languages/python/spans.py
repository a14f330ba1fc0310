"""The names in a Python file that a claim may rest on, with their lines."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from editgate.index.scopes import (
    parts,
)
from editgate.languages.python.indexer import nodes
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node


def spans(
    block: Node, owner: str = "", *, in_function: bool = False
) -> Iterator[tuple[str, range]]:
    """Fingerprints are stored, so what a span covers must never change."""
    for statement in nodes.statements(block):
        if statement.type in nodes.DEFINITIONS:
            node, _ = nodes.undecorated(statement)
            name = owner + field(node, "name")
            yield name, _lines(statement)
            is_function = node.type == "function_definition"
            yield from spans(nodes.child(node, "body"), f"{name}.", in_function=is_function)
        elif in_function:
            continue
        elif statement.type in ("for_statement", "with_statement", "except_clause"):
            body = next((part for part in statement.children if part.type == "block"), statement)
            lines = range(statement.start_point.row + 1, _lines(body).stop)
            yield from ((owner + name, lines) for name in _in_plain_head(statement, body))
        elif statement.type in ("if_statement", "elif_clause"):
            condition, body = (
                nodes.child(statement, "condition"),
                nodes.child(statement, "consequence"),
            )
            inline = body.children[:1] if body.start_point.row == statement.start_point.row else []
            if any(name for first in inline for name in _assigned(first)) and _is_plain(condition):
                names = (text_of(leaf) for leaf in _leaves(condition) if leaf.type == "identifier")
                yield from ((owner + name, _lines(body)) for name in names)
        elif not _follows_a_condition(statement):
            yield from ((owner + name, _lines(statement)) for name in _assigned(statement))


def _assigned(statement: Node) -> Iterator[str]:
    names: list[Node] = []
    if statement.type == "type_alias_statement":
        names = [nodes.generic(nodes.child(statement, "left"))[0]]
    elif statement.type == "expression_statement" and statement.children[0].type == "assignment":
        first = statement.children[0].children[0]
        if _is_plain(first):
            names = list(nodes.assigned_by(statement))
    return (text_of(name) for name in names if name.type == "identifier")


def _in_plain_head(statement: Node, body: Node) -> Iterator[str]:
    """Stored fingerprints count a loop over a bare name as part of that name, and of its targets."""
    head = [p for p in parts(statement) if p.end_byte <= body.start_byte]
    if all(map(_is_plain, head)):
        for part in head:
            words = [text_of(leaf) for leaf in _leaves(part)]
            if statement.type == "for_statement":
                yield from (word for word in words if word != ",")
            else:
                yield from (word for before, word in pairwise(words) if before == "as")


def _leaves(node: Node) -> list[Node]:
    return [leaf for part in node.children for leaf in _leaves(part)] or [node]


def _is_plain(node: Node) -> bool:
    return all(leaf.type in ("identifier", ",", "as", "not") for leaf in _leaves(node))


def _follows_a_condition(statement: Node) -> bool:
    """Whether it shares its line with a head that is more than words."""
    block = statement.parent
    clause = block.parent if block and block.type == "block" else None
    if not (block and clause) or clause.start_point.row != statement.start_point.row:
        return False
    head = [
        leaf
        for part in clause.children
        if part.end_byte < block.start_byte
        for leaf in _leaves(part)
    ]
    return clause.type in nodes.DEFINITIONS or not all(
        text_of(leaf).isidentifier() or leaf.type == ":" for leaf in head
    )


def _lines(statement: Node) -> range:
    """The grammar counts the comments after a block's last statement as part of it."""
    last = statement
    while code := [part for part in last.children if not part.is_extra]:
        last = code[-1]
    return range(statement.start_point.row + 1, last.end_point.row + 2)
