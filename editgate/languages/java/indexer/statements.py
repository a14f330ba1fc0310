"""Reads statements, and the local variables that they declare."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import (
    declaration_around,
    local_scopes,
    new_scope,
    parts,
    then,
)
from editgate.index.symbols import INSTANCE, Path, Symbol
from editgate.languages.java.facts import CONSTRUCTS, TYPE
from editgate.languages.java.indexer.expressions import read_arguments, read_type
from editgate.languages.java.indexer.walk import Handler, Walk

if TYPE_CHECKING:
    from tree_sitter import Node

_BLOCKS = ("block", "constructor_body", "for_statement", "catch_clause", "switch_rule")
_DECLARING = ("formal_parameter", "catch_formal_parameter", "spread_parameter")


def variables(walk: Walk, node: Node, scope: Symbol) -> list[tuple[Node, Path | None]]:
    """The declarators of a declaration, each with the way to its value."""
    declarators = [part for part in parts(node) if part.type == "variable_declarator"]
    kind = node.child_by_field_name("type")
    for part in parts(node):
        if part.type in ("modifiers", "catch_type") or (kind is None and "type" in part.type):
            walk.value(part, scope)
    value = then(read_type(walk, kind, scope), INSTANCE)
    return [
        (one, None if one.child_by_field_name("dimensions") else value)
        for one in declarators or [node]
    ]


def _bind(walk: Walk, name: Node | None, scope: Symbol, *, pattern: bool = False) -> Symbol | None:
    word = walk.reading.text(name) if name else "_"
    if name is None or word == "_":
        return None
    blocks = list(local_scopes(scope))
    walk.module.locals.setdefault(word, []).append(name.start_byte)
    if pattern:  # Its reach follows the flow of control, so it is given the whole function.
        symbol = (blocks or [scope])[-1].add(word, "variable", name.start_byte)
        walk.patterns.add(symbol)
        return None
    earlier = [s for block in blocks for s in block.named(word) if s not in walk.patterns]
    if earlier:
        walk.repeated(earlier[0], name, scope)
    return scope.add(word, "variable", name.start_byte)


def _block(walk: Walk, node: Node, scope: Symbol) -> None:
    scope = new_scope(scope, node)
    for part in parts(node):
        walk.value(part, scope)


def _locals(walk: Walk, node: Node, scope: Symbol) -> None:
    kind = node.child_by_field_name("type")
    inferred = kind is not None and walk.reading.text(kind) == "var"
    for declarator, declared in variables(walk, node, scope):
        symbol = _bind(walk, declarator.child_by_field_name("name"), scope)
        given = walk.value(declarator.child_by_field_name("value"), scope)
        if symbol:
            symbol.value = given if inferred else declared


def _for_each(walk: Walk, node: Node, scope: Symbol) -> None:
    walk.value(node.child_by_field_name("value"), scope)
    scope = new_scope(scope, node)
    for declarator, declared in variables(walk, node, scope):
        if symbol := _bind(walk, declarator.child_by_field_name("name"), scope):
            symbol.value = declared
    walk.value(node.child_by_field_name("body"), scope)


def _try(walk: Walk, node: Node, scope: Symbol) -> None:
    resources, body, *clauses = parts(node)
    inner = new_scope(scope, node)
    for resource in parts(resources):
        (_locals if resource.child_by_field_name("name") else Walk.value)(walk, resource, inner)
    walk.value(body, inner)
    for clause in clauses:
        walk.value(clause, scope)


def _lambda(walk: Walk, node: Node, scope: Symbol) -> None:
    scope = new_scope(scope, node)
    head = parts(node)[0]
    for parameter in [head] if head.type == "identifier" else parts(head):
        (_bind if parameter.type == "identifier" else Walk.value)(walk, parameter, scope)
    walk.value(node.child_by_field_name("body"), scope)


def _pattern(walk: Walk, node: Node, scope: Symbol) -> None:
    *before, last = parts(node)
    for part in before:
        walk.value(part, scope)
    if last.type == "identifier":
        _bind(walk, last, scope, pattern=True)
    else:
        walk.value(last, scope)


def _record_pattern(walk: Walk, node: Node, scope: Symbol) -> None:
    if not walk.reading.has_stand_in(node.parent or node):  # One blanks the name's qualifier.
        read_type(walk, parts(node)[0], scope)
    walk.value(parts(node)[-1], scope)


def _switch(walk: Walk, node: Node, scope: Symbol) -> None:
    outer = walk.selector
    walk.selector = walk.value(node.child_by_field_name("condition"), scope)
    walk.value(node.child_by_field_name("body"), new_scope(scope, node))
    walk.selector = outer


def _label(walk: Walk, node: Node, scope: Symbol) -> None:
    for part in parts(node):
        if part.type != "identifier":
            walk.value(part, scope)
        elif (name := walk.reading.text(part)) != "default":
            walk.use(then(walk.selector, name), part)


def _other_constructor(walk: Walk, node: Node, scope: Symbol) -> None:
    keyword = node.child_by_field_name("constructor")
    assert keyword
    cls = declaration_around(scope)
    walk.value(node.child_by_field_name("object"), scope)
    own = Path(cls.owner, (cls.name,)) if cls.owner and cls.name.endswith(TYPE) else None
    called = own if keyword.type == "this" else walk.superclasses.get(cls)
    walk.use(called, keyword, CONSTRUCTS, read_arguments(walk, node, scope))


def _nothing(walk: Walk, node: Node, scope: Symbol) -> None:
    return None


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_BLOCKS, _block),
    **dict.fromkeys((*_DECLARING, "local_variable_declaration"), _locals),
    **dict.fromkeys(("type_pattern", "record_pattern_component"), _pattern),
    "break_statement": _nothing,
    "continue_statement": _nothing,
    "receiver_parameter": _nothing,
    "labeled_statement": lambda walk, node, scope: walk.value(parts(node)[-1], scope),
    "enhanced_for_statement": _for_each,
    "try_with_resources_statement": _try,
    "lambda_expression": _lambda,
    "instanceof_expression": _pattern,
    "record_pattern": _record_pattern,
    "switch_expression": _switch,
    "switch_label": _label,
    "explicit_constructor_invocation": _other_constructor,
}
