"""Reads expressions and types alike, since the grammar cannot always tell `a[b](c)` apart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts, then
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, INSTANCE, Path, Reference
from editgate.languages.go.facts import KEY, LITERAL, QUALIFIER
from editgate.languages.go.indexer.walk import Handler, Walk

if TYPE_CHECKING:
    from tree_sitter import Node

NAMES = ("identifier", "type_identifier", "package_identifier")
_LISTS = ("slice_type", "array_type", "implicit_length_array_type")


def read_value(walk: Walk, node: Node, results: int | None) -> Path | None:
    """An expression from which so many values are taken. It stands for the first."""
    return _call(walk, node, results) if node.type == "call_expression" else walk.visit(node)


def _predeclared(walk: Walk, node: Node) -> None:
    walk.count_as_used(walk.text(node))


def _first(walk: Walk, node: Node) -> Path | None:
    return next(iter([walk.visit(part) for part in parts(node)]), None)


def _unary(walk: Walk, node: Node) -> Path | None:
    operand = walk.visit(node.child_by_field_name("operand"))
    return operand if node.children[0].type in ("&", "*") else None


def _assertion(walk: Walk, node: Node) -> Path | None:
    walk.visit(node.child_by_field_name("operand"))
    return then(walk.visit(node.child_by_field_name("type")), INSTANCE)


def _selector(walk: Walk, node: Node) -> Path | None:
    left, *_, right = parts(node)
    owner = walk.name(left, QUALIFIER) if left.type in NAMES else read_value(walk, left, 1)
    path = owner and walk.path(owner.scope, (*owner.steps, walk.text(right)))
    if path:
        walk.module.references.append(Reference(path, right.start_byte))
    return path


def _call(walk: Walk, node: Node, results: int | None = None) -> Path | None:
    function = node.child_by_field_name("function")
    called = walk.visit(function)
    walk.visit(node.child_by_field_name("type_arguments"))
    given = parts(node.child_by_field_name("arguments"))
    values = [read_value(walk, item, 1 if len(given) > 1 else None) for item in given]
    if called is None or function is None:
        return None
    if called == (walk.top, ("new",)) and values:
        return then(values[0], INSTANCE)
    spread = bool(given) and given[-1].type == "variadic_argument"
    several = may_give_several(given)
    arguments = Arguments(len(given) - spread, (), spread or several, results=results)
    _given(walk, called, function, "", arguments)
    return then(called, CALL)


def _given(walk: Walk, path: Path, node: Node, role: str, arguments: Arguments) -> None:
    references = walk.module.references
    # The plain use that was noted for the same name is replaced, so that it is reported once.
    for index in reversed(range(len(references))):
        if references[index].at < node.start_byte:
            break
        if references[index].path == path and references[index].at < node.end_byte:
            references.append(Reference(path, references.pop(index).at, role, arguments))
            return
    at = (parts(node) or [node])[-1].start_byte
    references.append(Reference(path, at, role, arguments))


def _composite(walk: Walk, node: Node) -> Path | None:
    written, body = node.child_by_field_name("type"), node.child_by_field_name("body")
    path = walk.visit(written)
    items = parts(body)
    if path and written and items and items[0].type == "literal_element":
        _given(walk, path, written, LITERAL, Arguments(len(items)))
    _elements(walk, items, written, path)
    return then(path, INSTANCE)


def _elements(walk: Walk, items: list[Node], written: Node | None, path: Path | None) -> None:
    is_map = written is not None and written.type == "map_type"
    is_collection = is_map or (written is not None and written.type in _LISTS)
    element = None
    if written and is_collection:
        element = written.child_by_field_name("value" if is_map else "element")
    element_path = _quietly(walk, element)
    for item in items:
        *keys, value = [
            inner
            for side in (parts(item) if item.type == "keyed_element" else [item])
            for inner in parts(side) or [side]
        ]
        for key in keys:
            if key.type == "literal_value":
                _elements(walk, parts(key), None, None)
            elif key.type != "identifier" or is_collection:
                walk.visit(key)
            else:
                walk.count_as_used(walk.text(key))
                if field := then(then(path, INSTANCE), walk.text(key)):
                    walk.module.references.append(Reference(field, key.start_byte, KEY))
        if value.type == "literal_value":
            _elements(walk, parts(value), element, element_path)
        else:
            read_value(walk, value, 1)


def _quietly(walk: Walk, node: Node | None) -> Path | None:
    """What a type stands for, when its uses are noted already."""
    references, diagnostics = len(walk.module.references), len(walk.module.diagnostics)
    path = walk.visit(node)
    del walk.module.references[references:], walk.module.diagnostics[diagnostics:]
    return path


def may_give_several(values: list[Node]) -> bool:
    """A lone call hands on all its results. One with type arguments may look like a conversion."""
    if len(values) != 1:
        return False
    if values[0].type == "parenthesized_expression":
        return may_give_several(parts(values[0]))
    return values[0].type in ("call_expression", "type_conversion_expression")


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(NAMES, Walk.name),
    **dict.fromkeys(("true", "false", "nil", "iota"), _predeclared),
    "selector_expression": _selector,
    "qualified_type": _selector,
    "call_expression": _call,
    "composite_literal": _composite,
    "type_assertion_expression": _assertion,
    "unary_expression": _unary,
    "generic_type": _first,
    "pointer_type": _first,
    "parenthesized_type": _first,
    "parenthesized_expression": _first,
}
