"""TypeScript's types, interfaces, enums and namespaces."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.symbols import Path, Symbol
from editgate.languages.javascript.facts import MAY_BE_VOID, TYPE
from editgate.languages.javascript.indexer import shapes
from editgate.languages.javascript.indexer.walk import FUNCTION, Handler, Walk, first, has

if TYPE_CHECKING:
    from tree_sitter import Node

_KEYWORDS = ("bigint", "undefined", "null", "intrinsic", "const", "this")
_CONDITIONAL = frozenset({"conditional"})


def type_name(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    path = shapes.named(walk, node, scope)
    if path is None or path.steps[0] in _KEYWORDS:
        return None
    if len(path.steps) == 1:
        walk.use(path, node, "type", is_type=True)
    else:
        type_name(walk, parts(node)[0], scope)
        walk.module.namespaces.add(str(path.steps[0]))
        walk.use(path, parts(node)[-1], "member", is_type=True)
    return path


def _type_query(walk: Walk, node: Node, scope: Symbol) -> None:
    with walk.not_running():
        walk.children(node, scope)


def _type_parameter(walk: Walk, node: Node, scope: Symbol) -> None:
    walk.fields(node, scope, "constraint", "value")


def _typed(walk: Walk, node: Node, scope: Symbol) -> None:
    """A labelled element of a tuple, or a type predicate. Its name is not a use."""
    walk.fields(node, scope, "type")


def _asserts(walk: Walk, node: Node, scope: Symbol) -> None:
    if (inner := first(node)) and inner.type == "type_predicate":
        walk.visit(inner, scope)


def _conditional(walk: Walk, node: Node, scope: Symbol) -> None:
    inner = walk.scope(scope, node)
    inner.flags = _CONDITIONAL
    walk.children(node, inner)


def _infer(walk: Walk, node: Node, scope: Symbol) -> None:
    name, *constraint = parts(node)
    # The grammar may bind a nested conditional more tightly than the language does.
    for binder in [outer for outer in scope.outward() if outer.flags == _CONDITIONAL] or [scope]:
        walk.declare(binder, name, "variable").flags = MAY_BE_VOID
    for part in constraint:
        walk.visit(part, scope)


def _index_signature(walk: Walk, node: Node, scope: Symbol) -> None:
    clause = first(node)
    if clause and clause.type == "mapped_type_clause":
        scope = walk.scope(scope, node)
        if name := clause.child_by_field_name("name"):
            walk.declare(scope, name, "variable").flags = MAY_BE_VOID
        walk.fields(clause, scope, "type", "alias")
    walk.fields(node, scope, "index_type", "type")


def _object_type(walk: Walk, node: Node, scope: Symbol) -> None:
    with walk.not_running():
        walk.children(node, scope)


def _interface(walk: Walk, node: Node, scope: Symbol) -> None:
    if (name := node.child_by_field_name("name")) is None:
        return
    symbol = walk.declare(scope, name, "class")
    symbol.flags = TYPE
    walk.define(name, "interface", scope)
    inner = shapes.generic_scope(walk, node, scope, symbol.name)
    for clause in parts(node):
        if clause.type == "extends_type_clause":
            for base in parts(clause):
                _inherit(walk, symbol, base, inner)
        if clause != name and walk.reads_bodies:
            # In a broken file the grammar may put statements here, which must declare nothing outside.
            walk.visit(clause, walk.scope(inner, clause) if clause.has_error else inner)
    shapes.add_members(walk, symbol, node.child_by_field_name("body"), inner)


def _inherit(walk: Walk, subclass: Symbol, node: Node, scope: Symbol) -> None:
    if node.type == "intersection_type":
        for part in parts(node):
            _inherit(walk, subclass, part, scope)
    elif node.type == "object_type":
        shapes.add_members(walk, subclass, node, scope)
    elif base := shapes.named(walk, node, scope):
        subclass.bases += (base,)
    else:
        subclass.open = True


def _alias(walk: Walk, node: Node, scope: Symbol) -> None:
    name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
    if name is None or value is None:
        return
    walk.define(name, "type", scope)
    inner = shapes.generic_scope(walk, node, scope, walk.text(name))
    if value.type in ("object_type", "intersection_type"):
        symbol = walk.declare(scope, name, "class")
        symbol.flags = TYPE | ({"intersection"} if value.type == "intersection_type" else set())
        _inherit(walk, symbol, value, inner)
        if symbol.bases or symbol.open:
            # Another part may have the same field, which then is of both types.
            for member in symbol.descendants():
                member.value = None
    elif shapes.may_be_void(walk, value):
        walk.declare(scope, name, "variable").flags = MAY_BE_VOID
    else:
        target = shapes.named(walk, value, inner)
        symbol = walk.declare(scope, name, "alias" if target else "variable")
        symbol.value, symbol.flags = target, TYPE
    if walk.reads_bodies:
        walk.fields(
            node, walk.scope(inner, node) if node.has_error else inner, "type_parameters", "value"
        )


def _container(walk: Walk, scope: Symbol, name: Node) -> Symbol:
    """Namespaces and enums of one name merge, and each part sees the others' members."""
    if name.type in ("nested_identifier", "member_expression"):
        return _container(walk, _container(walk, scope, parts(name)[0]), parts(name)[-1])
    for symbol in scope.named(walk.key(name)):
        if symbol.kind == "object" and "namespace" in symbol.flags:
            return symbol
    symbol = walk.declare(scope, name, "object")
    symbol.flags = FUNCTION | {"namespace"}
    walk.scopes.append(symbol)
    return symbol


def _enum(walk: Walk, node: Node, scope: Symbol) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if name is None or body is None:
        return
    symbol = _container(walk, scope, name)
    symbol.open = symbol.open or body.has_error
    walk.define(name, "enum", scope)
    for member in parts(body):
        own = member.child_by_field_name("name") or member
        walk.declare(symbol, own, "variable")
        walk.define(own, "field", symbol, body.start_byte + 1)
        walk.fields(member, symbol, "value")


def _namespace(walk: Walk, node: Node, scope: Symbol) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if name is None:
        return
    if name.type != "string":
        # Another script may add to the same namespace.
        symbol = _container(walk, scope, name)
        with walk.failing(not walk.is_module):
            walk.statements(body, symbol)
        # Among real code, `declare namespace` describes a part of something from outside.
        symbol.open = symbol.open or (walk.ambient and not walk.is_declaration_file)
        return
    modules = walk.top.named("<modules>") or [walk.top.add("<modules>", "extension", 0)]
    symbol = _container(walk, modules[0], name)
    symbol.open = symbol.open or body is None
    # An augmentation sees what its module exports.
    with walk.failing(walk.is_module):
        walk.statements(body, symbol)


def _ambient(walk: Walk, node: Node, scope: Symbol) -> None:
    outer, walk.ambient = walk.ambient, True
    if has(node, "global"):
        walk.statements(first(node), walk.globals)
    else:
        walk.children(node, scope)
    walk.ambient = outer


def _labelled(walk: Walk, node: Node, scope: Symbol) -> None:
    """Inside `declare module`, `global { }` reaches the parser as a labelled block."""
    label, body = parts(node)[0], parts(node)[-1]
    if walk.ambient and walk.text(label) == "global":
        walk.statements(body, walk.globals)
    else:
        walk.visit(body, scope)


HANDLERS: dict[str, Handler] = {
    "type_identifier": type_name,
    "nested_type_identifier": type_name,
    "type_query": _type_query,
    "type_parameter": _type_parameter,
    "required_parameter": _typed,
    "optional_parameter": _typed,
    "type_predicate": _typed,
    "asserts": _asserts,
    "conditional_type": _conditional,
    "infer_type": _infer,
    "index_signature": _index_signature,
    "object_type": _object_type,
    "interface_body": _object_type,
    "interface_declaration": _interface,
    "type_alias_declaration": _alias,
    "enum_declaration": _enum,
    "internal_module": _namespace,
    "labeled_statement": _labelled,
    "module": _namespace,
    "ambient_declaration": _ambient,
}
