"""Object literals and JSX attributes that are written for a declared type."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.signatures import Arguments
from editgate.index.symbols import Symbol
from editgate.languages.javascript.indexer import shapes
from editgate.languages.javascript.indexer.walk import Walk, first

if TYPE_CHECKING:
    from tree_sitter import Node


def expect(walk: Walk, value: Node | None, annotation: Node | None, scope: Symbol) -> None:
    """Holds a value to a type, if the one is a literal and the other has a name."""
    while value and value.type == "parenthesized_expression":
        value = first(value)
    if value is None or value.type != "object" or value.has_error or not walk.module.typed:
        return
    if path := shapes.named(walk, annotation, scope):
        names = [
            member.child_by_field_name("key") or member.child_by_field_name("name") or member
            for member in parts(value)
        ]
        plain = [n for n in names if n.type not in ("spread_element", "computed_property_name")]
        given = Arguments(0, tuple(map(walk.key, plain)), more_keywords=len(plain) < len(names))
        # The compiler objects at the key, so a comment that suppresses it stands inside the literal.
        is_suppressed = any(value.start_byte < s.start < value.end_byte for s in walk.suppressed)
        # It objects to a missing key at the variable's name.
        is_suppressed |= walk.is_suppressed((value.parent or value).start_byte)
        walk.use(path, value, "literal", given, optional=is_suppressed, is_type=True)


def attributes(walk: Walk, element: Node) -> Arguments | None:
    listed = element.children_by_field_name("attribute")
    if not walk.module.typed or any(part.type != "jsx_attribute" for part in listed):
        return None
    if any(walk.is_suppressed(part.start_byte) for part in listed):
        return None  # The compiler names one fault of an element, and a comment has excused it.
    names = [walk.text(part.children[0]) for part in listed]
    return Arguments(0, (*names, *(["children"] if element.type == "jsx_opening_element" else [])))
