"""Reads the parameters of a method, a constructor or a record."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import parts
from editgate.index.signatures import Parameter, Signature
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node


def parameters(node: Node) -> list[Node]:
    listed = parts(node.child_by_field_name("parameters"))
    # The grammar reads an annotated receiver as a parameter that is named `this`.
    return [p for p in listed if p.type != "receiver_parameter" and field(p, "name") != "this"]


def signature(node: Node, reading: Reading) -> Signature | None:
    name, listed = node.child_by_field_name("name"), node.child_by_field_name("parameters")
    if name is None or listed is None or listed.has_error:
        return None
    every = parameters(node)
    fixed = tuple(Parameter(field(p, "name")) for p in every if p.type != "spread_parameter")
    span = (name.start_byte, listed.end_byte)
    return Signature(fixed, more_positions=len(fixed) < len(every), span=span)


def erased(node: Node) -> str:
    """Two methods of one name clash if this is the same for both."""
    types = (
        field(p, "type") + field(p, "dimensions") or text_of(p)  # A spread has no such fields.
        for p in parameters(node)
    )
    return field(node, "type_parameters") + ",".join(types)
