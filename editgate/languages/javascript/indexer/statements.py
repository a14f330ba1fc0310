"""Blocks, variables and assignments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts, then
from editgate.index.symbols import INSTANCE, Path, Symbol
from editgate.languages.javascript.facts import GLOBAL_OBJECTS, VALUE
from editgate.languages.javascript.indexer import commonjs, literals, shapes, values
from editgate.languages.javascript.indexer.expressions import escape, member
from editgate.languages.javascript.indexer.functions import hoisted
from editgate.languages.javascript.indexer.patterns import NAMES, targets
from editgate.languages.javascript.indexer.walk import Handler, Walk, first, has

if TYPE_CHECKING:
    from tree_sitter import Node

_CASTS = ("parenthesized_expression", "as_expression", "non_null_expression")


def _block(walk: Walk, node: Node, scope: Symbol) -> None:
    walk.statements(node, walk.scope(scope, node))


def _variables(walk: Walk, node: Node, scope: Symbol) -> None:
    is_var = node.type == "variable_declaration"
    owner = hoisted(scope) if is_var else scope
    # TypeScript keeps a variable to its first type. JavaScript does not.
    is_fixed = has(node, "const") or (walk.module.typed and not is_var)
    for declarator in parts(node):
        for name, symbol in _declarator(walk, declarator, owner, scope, is_fixed):
            if symbol.kind != "alias":
                symbol.flags |= VALUE
            walk.define(name, "var" if is_var else "lexical", scope)
            if not is_var and not walk.ambient:
                walk.lexical.add(symbol)


def _declarator(
    walk: Walk, node: Node, owner: Symbol, scope: Symbol, is_fixed: bool
) -> list[tuple[Node, Symbol]]:
    pattern, value = node.child_by_field_name("name"), node.child_by_field_name("value")
    annotation = node.child_by_field_name("type")
    if pattern is None:
        return []
    if pattern.type in NAMES and annotation:
        walk.fields(node, scope, "type", "value")
        literals.expect(walk, value, annotation, scope)
        return [(pattern, shapes.declare_typed(walk, owner, pattern, annotation, scope))]
    if pattern.type in NAMES and value and is_fixed:
        return [(pattern, values.declare_value(walk, owner, pattern, value, scope))]
    source = walk.visit(value, scope)
    if annotation:
        walk.visit(annotation, scope)
        source = then(shapes.named(walk, annotation, scope), INSTANCE)
    if not is_fixed and not (source and commonjs.is_required(source)):
        source = None
    return [
        (name, values.declare_path(walk, owner, name, path))
        for name, path in targets(walk, pattern, scope, source)
    ]


def _bind(walk: Walk, pattern: Node | None, owner: Symbol, scope: Symbol) -> None:
    for name, _ in targets(walk, pattern, scope):
        walk.declare(owner, name, "variable").flags = VALUE


def _for_in(walk: Walk, node: Node, scope: Symbol) -> None:
    inner, left = walk.scope(scope, node), node.child_by_field_name("left")
    walk.fields(node, scope, "value", "right")
    if has(node, "var", "let", "const", "using"):
        _bind(walk, left, hoisted(scope) if has(node, "var") else inner, inner)
    else:
        _assign_to(walk, left, scope)
    walk.fields(node, inner, "body")


def _try(walk: Walk, node: Node, scope: Symbol) -> None:
    handler = node.child_by_field_name("handler")
    # A handler that looks at the error is there for other failures than a missing name.
    is_probe = handler is not None and not walk.module.typed and not _heeds_error(walk, handler)
    with walk.failing(is_probe):
        walk.fields(node, scope, "body")
    walk.fields(node, scope, "handler", "finalizer")


def _heeds_error(walk: Walk, handler: Node) -> bool:
    error = handler.child_by_field_name("parameter")
    pending = parts(handler.child_by_field_name("body"))
    while error and pending:
        node = pending.pop()
        if node.type.endswith("identifier") and walk.text(node) == walk.text(error):
            return True
        pending += node.named_children
    return False


def _catch(walk: Walk, node: Node, scope: Symbol) -> None:
    inner = walk.scope(scope, node)
    _bind(walk, node.child_by_field_name("parameter"), inner, inner)
    walk.fields(node, inner, "type", "body")


def _return(walk: Walk, node: Node, scope: Symbol) -> None:
    walk.children(node, scope)
    literals.expect(walk, first(node), walk.result, hoisted(scope))


def _with(walk: Walk, node: Node, scope: Symbol) -> None:
    walk.fields(node, scope, "object")
    with walk.failing():
        walk.fields(node, scope, "body")


def _assignment(walk: Walk, node: Node, scope: Symbol) -> None:
    if has(node, "using"):  # TypeScript's grammar takes this declaration for an assignment.
        _bind(walk, node.child_by_field_name("left"), scope, scope)
        walk.fields(node, scope, "right")
        return
    if not commonjs.read_assignment(walk, node, scope):
        _assign_to(walk, node.child_by_field_name("left"), scope)
        walk.fields(node, scope, "right")


def _augmented(walk: Walk, node: Node, scope: Symbol) -> None:
    """`a += 1` reads first, so it makes no global."""
    target = first(node)
    if target and target.type == "identifier":
        walk.visit(target, scope)
    else:
        _assign_to(walk, target, scope)
    walk.fields(node, scope, "right")


def _assign_to(walk: Walk, pattern: Node | None, scope: Symbol) -> None:
    for target, _ in targets(walk, pattern, scope):
        owner, name = target.child_by_field_name("object"), target.child_by_field_name("property")
        index = target.child_by_field_name("index")
        if target.type in NAMES:
            walk.use(Path(scope, (walk.text(target),)), target, "write")
        elif owner and (key := name or (index if index and index.type == "string" else None)):
            walk.module.assigned.add(walk.key(key))
            if _is_global_object(walk, owner) and not walk.depth:
                walk.declare(walk.globals, key, "variable")
            elif _is_global_object(walk, owner):
                walk.module.made_global.add(walk.key(key))
            if commonjs.is_exports(walk, owner):
                walk.declare(walk.exports, key, "variable")
            if walk.key(key) in ("prototype", "__proto__"):
                escape(walk, owner)
            member(walk, target, scope) if name else walk.visit(target, scope)
        else:
            if owner:
                escape(walk, owner)
            walk.visit(target, scope)


def _is_global_object(walk: Walk, node: Node | None) -> bool:
    while node and node.type in _CASTS:
        node = first(node)
    return node is not None and (
        walk.text(node) in GLOBAL_OBJECTS
        or (node.type == "this" and not walk.this_class and not walk.is_module and walk.depth == 0)
    )


def _skip(walk: Walk, node: Node, scope: Symbol) -> None:
    """Passes over a node that holds no use which can be judged."""


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("statement_block", "switch_body", "for_statement"), _block),
    **dict.fromkeys(("lexical_declaration", "variable_declaration"), _variables),
    "using_declaration": _variables,
    "for_in_statement": _for_in,
    "try_statement": _try,
    "catch_clause": _catch,
    "return_statement": _return,
    "with_statement": _with,
    "assignment_expression": _assignment,
    "augmented_assignment_expression": _augmented,
    **dict.fromkeys(("ERROR", "comment", "jsx_closing_element"), _skip),
    **dict.fromkeys(("jsx_namespace_name", "meta_property"), _skip),
}
