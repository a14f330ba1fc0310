"""The entries of a list of parameters or results."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node


class Entry(NamedTuple):
    name: Node | None
    type: Node | None
    variadic: bool = False


def named(node: Node, field: str = "name") -> list[Node]:
    """The grammar gives the commas of a list the field's name too."""
    return [child for child in node.children_by_field_name(field) if child.is_named]


def entries(node: Node | None) -> list[Entry]:
    """One for each value. A single result may be a bare type."""
    if node and node.type != "parameter_list":
        return [Entry(None, node)]
    found: list[Entry] = []
    for item in reversed(parts(node)):
        written, names = item.child_by_field_name("type"), named(item)
        variadic = item.type == "variadic_parameter_declaration"
        if names:
            found += (Entry(name, written, variadic) for name in reversed(names))
        elif found and found[-1].name:
            # All entries have names or none has. In a long list the grammar takes some for types.
            found.append(Entry(written, found[-1].type))
        else:
            found.append(Entry(None, written, variadic))
    return found[::-1]
