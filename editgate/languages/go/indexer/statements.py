"""Reads the statements that open a block, bind a name or take several values."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts, then
from editgate.index.symbols import INSTANCE, Path
from editgate.languages.go.indexer.expressions import may_give_several, read_value
from editgate.languages.go.indexer.signatures import named
from editgate.languages.go.indexer.walk import Handler, Walk

if TYPE_CHECKING:
    from tree_sitter import Node

_BLOCKS = """block if_statement for_statement expression_switch_statement expression_case default_case
communication_case""".split()


def _block(walk: Walk, node: Node) -> None:
    with walk.block():
        for part in node.named_children:
            walk.visit(part)


def _values(walk: Walk, nodes: list[Node], count: int) -> list[Path | None]:
    values = [read_value(walk, node, count if len(nodes) == 1 else 1) for node in nodes]
    return (values + [None] * count)[:count]


def _variables(walk: Walk, node: Node) -> None:
    names, written = named(node), node.child_by_field_name("type")
    declared = then(walk.visit(written), INSTANCE)
    values = _values(walk, parts(node.child_by_field_name("value")), len(names))
    for name, value in zip(names, values, strict=True):
        symbol = walk.declare(name, "variable")
        symbol.value = declared if written else value
        if node.type == "var_spec":
            walk.unused.add(symbol)


def _assignment(walk: Walk, node: Node) -> None:
    targets, right = parts(node.child_by_field_name("left")), node.child_by_field_name("right")
    if right and right.type == "expression_list":
        values = _values(walk, parts(right), len(targets))
    else:
        walk.visit(right)
        values = [None] * len(targets)
    operators = {child.type for child in node.children}
    for target, value in zip(targets, values, strict=True):
        is_name, name = target.type == "identifier", walk.text(target)
        if is_name and ":=" in operators:
            if walk.blocks and name not in walk.blocks[-1]:
                symbol = walk.declare(target, "variable")
                symbol.value = value
                walk.unused.add(symbol)
        elif not (is_name and "=" in operators and walk.local(name)):
            walk.visit(target)  # Storing into a variable is no use of it.


def _type_switch(walk: Walk, node: Node) -> None:
    alias = next(iter(parts(node.child_by_field_name("alias"))), None)
    with walk.block():
        walk.visit(node.child_by_field_name("initializer"))
        walk.visit(node.child_by_field_name("value"))
        used = False
        for case in parts(node):
            if case.type in ("type_case", "default_case"):
                used |= _type_case(walk, case, alias)
        if alias and not used:
            with walk.block():
                walk.unused.add(walk.declare(alias, "variable"))


def _type_case(walk: Walk, case: Node, alias: Node | None) -> bool:
    """Each case has a variable of its own. Returns whether it was used."""
    written = named(case, "type")
    types = [walk.visit(item) for item in written]
    with walk.block():
        symbol = walk.declare(alias, "variable") if alias else None
        if symbol:
            symbol.value = then(types[0], INSTANCE) if len(types) == 1 else None
            walk.unused.add(symbol)
        for part in parts(case)[len(written) :]:
            walk.visit(part)
        used = symbol not in walk.unused
        if symbol:
            walk.unused.discard(symbol)
    return used


def _return(walk: Walk, node: Node) -> None:
    given = [value for values in parts(node) for value in parts(values)]
    wanted = len(walk.results)
    _values(walk, given, wanted)
    by_name = not given and all(result.name for result in walk.results)
    if len(given) != wanted and not by_name and not may_give_several(given):
        plural = "s" * (len(given) != 1)
        message = f"this returns {len(given)} value{plural}, but its function gives {wanted}"
        help = "make it fit the function's results"
        walk.diagnostic("broken-call", node.start_byte, "return", message, help)


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_BLOCKS, _block),
    "short_var_declaration": _assignment,
    "assignment_statement": _assignment,
    "receive_statement": _assignment,
    "range_clause": _assignment,
    "type_switch_statement": _type_switch,
    "return_statement": _return,
    "var_spec": _variables,
    "const_spec": _variables,
}
