"""Valid code that the grammar accepts, but reads as something else."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.symbols import Symbol
from editgate.languages.javascript.facts import VALUE
from editgate.languages.javascript.indexer.walk import Walk, first
from editgate.languages.javascript.workarounds import partner
from editgate.syntax.nodes import ancestors

if TYPE_CHECKING:
    from tree_sitter import Node

KEYWORDS = ("export", "default", "let", "new")
"""At the end of a line, each of these is parsed as a name that ends its statement."""
_STATEMENTS = ("_statement", "_declaration", "_definition")


def read_keyword(walk: Walk, keyword: Node, scope: Symbol) -> None:
    """Notes what the statement after the keyword declares or exports by means of it."""
    word, rest = walk.text(keyword), keyword.parent
    while rest and (rest == keyword.parent or rest.is_extra or walk.text(rest) in KEYWORDS):
        rest = rest.next_named_sibling
    names = list(_names(rest)) if rest else []
    if word == "let":
        for name in names:
            walk.declare(scope, name, "variable").flags = VALUE
    elif scope.is_local:  # Nothing is exported from a function.
        return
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


def doubt_type_arguments(walk: Walk, root: Node) -> None:
    """Passes over what the grammar puts in the wrong scope, or takes for a value, after `f<T>`.

    It may read the brackets as comparisons, or end an arrow function before a tag's template.
    """
    data = walk.reading.data
    for found in re.finditer(rb"(?<![ =])>[(`]", data):
        at = found.start()
        closing = root.descendant_for_byte_range(at, at + 1)
        if not (closing and closing.type == ">" and closing.parent):
            continue
        statements = (node for node in ancestors(closing) if node.type.endswith(_STATEMENTS))
        if closing.parent.type == "binary_expression":
            start, end = next(statements, closing).byte_range
            if not (opening := partner(data[start:end].decode("latin-1"), at - start)):
                continue
            types = data[start + opening + 1 : at]
            if types.isalnum() and types[:1].isupper():
                walk.misread_types.add(at - len(types))
            else:  # After a comma, the rest may be taken out of its arrow function too.
                walk.suppressed.append(range(start + opening, end if b"," in types else at))
        elif found[0] == b">`":
            tag = first(root.descendant_for_byte_range(*found.span()))
            if tag and tag.type not in ("instantiation_expression", "await_expression"):
                walk.suppressed.append(range(at, next(statements, closing).end_byte))
