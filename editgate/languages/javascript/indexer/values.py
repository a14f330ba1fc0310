"""Classes, object literals, and names that are given one of them or a function."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.signatures import Signature
from editgate.index.symbols import CONSTRUCTOR, SELF, Import, Path, Symbol
from editgate.languages.javascript.facts import hashed
from editgate.languages.javascript.indexer import functions, shapes
from editgate.languages.javascript.indexer.expressions import operand
from editgate.languages.javascript.indexer.patterns import is_narrowed
from editgate.languages.javascript.indexer.walk import FUNCTION, Handler, Walk, first, has

if TYPE_CHECKING:
    from tree_sitter import Node

_FIELDS = ("public_field_definition", "field_definition")
_METHODS = ("method_definition", "method_signature", "abstract_method_signature")
_PROPERTY_MODIFIERS = ("accessibility_modifier", "readonly", "override_modifier")


def declare_value(walk: Walk, owner: Symbol, name: Node, value: Node, scope: Symbol) -> Symbol:
    """A name whose type is that of the value that it is given."""
    word = walk.key(name)
    value = _unwrapped(walk, value, scope)
    if value.type in functions.EXPRESSIONS:
        symbol = shapes.declare_function(walk, owner, word, name.start_byte, value, scope)
        functions.read_function(walk, value, scope, word)
    elif value.type == "class":
        symbol = walk.declare(owner, name, "class")
        read_class(walk, value, scope, symbol)
    elif value.type == "object":
        symbol = walk.declare(owner, name, "object")
        read_object(walk, value, scope, symbol)
    else:
        symbol = declare_path(walk, owner, name, walk.visit(value, scope))
    return symbol


def declare_path(walk: Walk, owner: Symbol, name: Node, path: Path | None) -> Symbol:
    is_import = path and isinstance(path.steps[0], Import) and len(path.steps) <= 2
    symbol = walk.declare(owner, name, "alias" if is_import else "variable")
    if path and not is_narrowed(walk, path.steps):
        symbol.value = path
    return symbol


def _unwrapped(walk: Walk, node: Node, scope: Symbol) -> Node:
    while node.type in ("parenthesized_expression", "satisfies_expression") or (
        node.type == "as_expression" and has(node, "const")
    ):
        node, *types = parts(node)
        for kind in types:
            walk.visit(kind, scope)
    return node


def read_object(walk: Walk, node: Node, scope: Symbol, symbol: Symbol | None = None) -> None:
    members = parts(node, errors=True)
    if symbol and (not members or node.has_error):
        symbol.open = True
    for member in members:
        name = member.child_by_field_name("key") or member.child_by_field_name("name") or member
        if name.type in ("spread_element", "computed_property_name", "ERROR"):
            if symbol:
                symbol.open = True
            walk.visit(member, scope)
            continue
        key = walk.key(name)
        walk.module.keys.add(hashed(key))
        walk.module.note_quoted(key)
        walk.define(name, _sort(member), symbol or scope, node.start_byte + 1)
        if symbol is None:
            walk.visit(member, scope)
        elif member.type == "method_definition":
            shapes.declare_method(walk, symbol, name, member, scope)
            functions.read_function(walk, member, scope, f"{symbol.name}.{key}")
        else:
            symbol.open = symbol.open or key == "__proto__"
            declare_value(walk, symbol, name, member.child_by_field_name("value") or name, scope)


def _sort(member: Node) -> str:
    words = [child.type for child in member.children if child.type in ("static", "get", "set")]
    return " ".join(["field" if member.type in _FIELDS else "member", *words])


def read_class(walk: Walk, node: Node, scope: Symbol, symbol: Symbol | None = None) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    cls = symbol or Symbol("", "class", node.start_byte, walk.scope(scope, node))
    inner = shapes.generic_scope(walk, node, scope, cls.name)
    if name and node.type == "class":
        inner = walk.scope(inner, node)
        walk.declare(inner, name, "variable")
    extends = False
    for part in parts(node):
        if part.type == "class_heritage":
            extends = _heritage(walk, cls, part, inner)
        elif part not in (name, body):
            cls.open = cls.open or part.type == "decorator"
            with walk.not_running():
                walk.visit(part, inner)
    if body is None:
        return
    cls.open = cls.open or body.has_error
    outer = walk.this, walk.this_class
    walk.this_class = cls
    by_name = Path(scope, (cls.name,)) if cls.owner is scope else None
    for member in parts(body):
        is_static = member.type == "class_static_block" or has(member, "static", "static get")
        walk.this = by_name if is_static else Path(cls, (SELF,))
        for declared in _member(walk, cls, member, inner, body.start_byte + 1):
            declared.flags |= {"static"} if is_static else set()
    walk.this, walk.this_class = outer
    if extends or symbol is None:
        walk.module.keys.update(map(hashed, cls.members or ()))
    if walk.module.typed and not extends and not cls.named(CONSTRUCTOR):
        cls.add(CONSTRUCTOR, "function", cls.at).signature = Signature(text="constructor()")


def _heritage(walk: Walk, cls: Symbol, node: Node, scope: Symbol) -> bool:
    """Whether the class extends something."""
    extends = False
    for clause in parts(node):
        if clause.type == "implements_clause":
            walk.children(clause, scope)
            paths = ((name, shapes.named(walk, name, scope)) for name in parts(clause))
            walk.implemented += ((cls, name, path) for name, path in paths if path)
            continue
        extends = True
        value, *rest = parts(clause) if clause.type == "extends_clause" else [clause]
        base = operand(walk, value, scope, throws=True)
        if base and value.type in ("identifier", "member_expression"):
            cls.bases = (base,)
        else:
            cls.open = True
        for arguments in rest:
            walk.visit(arguments, scope)
    return extends


def _member(walk: Walk, cls: Symbol, node: Node, scope: Symbol, block: int) -> list[Symbol]:
    name = node.child_by_field_name("name") or node.child_by_field_name("property")
    later = walk.scope(scope, node)
    later.flags = FUNCTION
    if name is None or node.type not in (*_FIELDS, *_METHODS):
        cls.open = cls.open or node.type == "index_signature"
        walk.visit(node, later)
        return []
    for decorator in node.children_by_field_name("decorator"):
        walk.visit(decorator, later)
    owner = cls
    if name.type == "computed_property_name":
        cls.open = cls.open or shapes.is_any_key(walk, name)
        walk.visit(name, later)
        owner = walk.scope(later, node)
    elif node.type == "method_definition" or node.type in _FIELDS:
        walk.define(name, _sort(node), cls, block)
    if node.type in _FIELDS:
        return [_field(walk, owner, name, node, later)]
    if walk.key(name) == "constructor":
        symbol = shapes.declare_function(walk, cls, CONSTRUCTOR, name.start_byte, node, scope)
        _constructed_fields(walk, cls, node, scope)
    else:
        symbol = shapes.declare_method(walk, owner, name, node, scope)
    functions.read_function(walk, node, scope, f"{cls.name}.{symbol.name}", walk.this)
    return [symbol]


def _field(walk: Walk, cls: Symbol, name: Node, node: Node, scope: Symbol) -> Symbol:
    annotation, value = node.child_by_field_name("type"), node.child_by_field_name("value")
    if value and not annotation and walk.module.typed:
        return declare_value(walk, cls, name, value, scope)
    walk.fields(node, scope, "type", "value")
    return shapes.declare_typed(walk, cls, name, annotation, scope)


def _constructed_fields(walk: Walk, cls: Symbol, constructor: Node, scope: Symbol) -> None:
    for parameter in parts(constructor.child_by_field_name("parameters")):
        name = parameter.child_by_field_name("pattern")
        if name and has(parameter, *_PROPERTY_MODIFIERS):
            shapes.declare_typed(walk, cls, name, parameter.child_by_field_name("type"), scope)
    # What other code assigns is looked for only when a member seems to be missing.
    for statement in () if walk.module.typed else parts(constructor.child_by_field_name("body")):
        assignment = first(statement)
        if statement.type == "return_statement" and assignment:
            cls.open = True
        if assignment and assignment.type == "assignment_expression":
            target = parts(first(assignment))
            if [part.type for part in target] == ["this", "property_identifier"]:
                walk.declare(cls, target[1], "variable")


def _class_declaration(walk: Walk, node: Node, scope: Symbol) -> None:
    if name := node.child_by_field_name("name"):
        symbol = walk.declare(scope, name, "class")
        symbol.open = node.parent is not None and has(node.parent, "decorator")
        walk.define(name, "class", scope)
        if not walk.ambient:
            walk.lexical.add(symbol)
        read_class(walk, node, scope, symbol)


HANDLERS: dict[str, Handler] = {
    "object": read_object,
    "class": read_class,
    "class_declaration": _class_declaration,
    "abstract_class_declaration": _class_declaration,
}
