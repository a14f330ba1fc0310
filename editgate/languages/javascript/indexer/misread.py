"""Keywords that the grammar takes for names, and the declarations that it misses as a result."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.symbols import Symbol
from editgate.languages.javascript.facts import VALUE
from editgate.languages.javascript.indexer.walk import Walk

if TYPE_CHECKING:
    from tree_sitter import Node

KEYWORDS = ("export", "default", "let", "new")
"""At the end of a line, each of these is parsed as a name that ends its statement."""


def read_keyword(walk: Walk, keyword: Node, scope: Symbol) -> None:
    """Notes what the statement after the keyword declares or exports by means of it."""
    word, rest = walk.text(keyword), keyword.parent
    while rest and (rest == keyword.parent or rest.is_extra or walk.text(rest) in KEYWORDS):
        rest = rest.next_named_sibling
    names = list(_names(rest)) if rest else []
    if word == "let":
        for name in names:
            walk.declare(scope, name, "variable").flags = VALUE
    elif word == "export":
        walk.module.unread |= set(map(walk.text, names))
    elif word == "default":
        walk.module.unread |= {word}


def _names(node: Node) -> Iterator[Node]:
    """The names in a statement, without those in the bodies and values of what it declares."""
    if node.type.endswith(("identifier", "identifier_pattern")):
        yield node
    own = node.child_by_field_name("name") or node.child_by_field_name("left")
    for part in [own] if own else parts(node):
        yield from _names(part)
