"""Reads statements, where Java differs from the binder's forms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.binder import Handler
from editgate.index.scopes import (
    declaration_around,
    new_scope,
    parts,
    then,
)
from editgate.index.symbols import Path, Symbol
from editgate.languages.java.facts import CONSTRUCTS, TYPE
from editgate.languages.java.indexer.expressions import read_arguments, read_type
from editgate.languages.java.indexer.walk import Walk

if TYPE_CHECKING:
    from tree_sitter import Node


def _try(walk: Walk, node: Node, scope: Symbol) -> None:
    resources, body, *clauses = parts(node)
    inner = new_scope(scope, node)
    for resource in parts(resources):
        (Walk.bind_variables if resource.child_by_field_name("name") else Walk.value)(
            walk, resource, inner
        )
    walk.value(body, inner)
    for clause in clauses:
        walk.value(clause, scope)


def _lambda(walk: Walk, node: Node, scope: Symbol) -> None:
    scope = new_scope(scope, node)
    head = parts(node)[0]
    for parameter in [head] if head.type == "identifier" else parts(head):
        (Walk.bind if parameter.type == "identifier" else Walk.value)(walk, parameter, scope)
    walk.value(node.child_by_field_name("body"), scope)


def _pattern(walk: Walk, node: Node, scope: Symbol) -> None:
    *before, last = parts(node)
    for part in before:
        walk.value(part, scope)
    if last.type == "identifier":
        walk.bind(last, scope, loose=True)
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


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("type_pattern", "record_pattern_component"), _pattern),
    "try_with_resources_statement": _try,
    "lambda_expression": _lambda,
    "instanceof_expression": _pattern,
    "record_pattern": _record_pattern,
    "switch_expression": _switch,
    "switch_label": _label,
    "explicit_constructor_invocation": _other_constructor,
}
