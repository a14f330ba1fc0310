"""Functions, their parameters, and which of their bodies are read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts, then
from editgate.index.symbols import INSTANCE, Path, Symbol
from editgate.languages.javascript.facts import VALUE
from editgate.languages.javascript.indexer import literals, shapes
from editgate.languages.javascript.indexer.patterns import targets
from editgate.languages.javascript.indexer.walk import FUNCTION, Handler, Walk

if TYPE_CHECKING:
    from tree_sitter import Node

EXPRESSIONS = ("arrow_function", "function_expression", "generator_function")


def read_function(
    walk: Walk, node: Node, scope: Symbol, name: str = "", this: Path | None = None
) -> None:
    body = node.child_by_field_name("body")
    outermost = body is not None and not walk.depth
    if outermost and not walk.reads_bodies:
        return
    outer = walk.this, walk.narrowed, walk.probed, walk.block, walk.result
    walk.result = node.child_by_field_name("return_type")
    if outermost:
        walk.narrowed, walk.probed = set(walk.narrowed), set(walk.probed)
    if node.type != "arrow_function" and body:
        walk.this = this
    walk.depth += 1
    walk.block = (body or node).start_byte + 1
    inner = walk.scope(shapes.generic_scope(walk, node, scope), node, name)
    inner.flags = FUNCTION
    if node.type in EXPRESSIONS and (own := node.child_by_field_name("name")):
        walk.declare(inner, own, "variable").flags = VALUE
    if lone := node.child_by_field_name("parameter"):
        _parameter(walk, lone, inner)
    for parameter in parts(node.child_by_field_name("parameters")):
        _parameter(walk, parameter, inner)
    walk.fields(node, inner, "type_parameters", "return_type", "type", "body")
    literals.expect(walk, body, walk.result, inner)
    walk.depth -= 1
    walk.this, walk.narrowed, walk.probed, walk.block, walk.result = outer


def _parameter(walk: Walk, node: Node, scope: Symbol) -> None:
    pattern, annotation = node, None
    if node.type in ("required_parameter", "optional_parameter"):
        pattern = node.child_by_field_name("pattern") or node
        annotation = node.child_by_field_name("type")
        for part in parts(node):
            if part != pattern:
                walk.visit(part, scope)
    if pattern.type == "this":
        walk.this = None
    elif pattern.type == "identifier":
        shapes.declare_typed(walk, scope, pattern, annotation, scope).flags |= VALUE
        walk.define(pattern, "parameter", scope)
    else:
        source = then(shapes.named(walk, annotation, scope), INSTANCE)
        for name, value in targets(walk, pattern, scope, source if walk.module.typed else None):
            symbol = walk.declare(scope, name, "variable")
            symbol.value, symbol.flags = value, VALUE
            walk.define(name, "parameter", scope)


def hoisted(scope: Symbol) -> Symbol:
    """Returns the scope in which a `var` is declared: the nearest function, or the file."""
    return next(s for s in scope.outward() if s.kind != "scope" or s.flags == FUNCTION)


def _declaration(walk: Walk, node: Node, scope: Symbol) -> None:
    name = node.child_by_field_name("name")
    word = walk.text(name) if name else "default"
    at = (name or node).start_byte
    shapes.declare_function(walk, scope, word, at, node, scope).flags |= VALUE
    if name and node.type != "function_signature":
        walk.define(name, "function", scope)
        # Outside strict mode a function is also visible after its block.
        if not walk.is_module and not walk.module.typed and scope.kind == "scope":
            walk.declare(hoisted(scope), name, "variable").flags = VALUE
    if node.type != "function_signature" or walk.reads_bodies:
        read_function(walk, node, scope, word)


def _anonymous(walk: Walk, node: Node, scope: Symbol) -> None:
    if (name := node.child_by_field_name("name")) and name.type == "computed_property_name":
        walk.visit(name, scope)
    read_function(walk, node, scope)


HANDLERS: dict[str, Handler] = {
    "function_declaration": _declaration,
    "generator_function_declaration": _declaration,
    "function_signature": _declaration,
    **dict.fromkeys(EXPRESSIONS, _anonymous),
    **dict.fromkeys(("method_definition", "method_signature", "call_signature"), _anonymous),
    **dict.fromkeys(("construct_signature", "function_type", "constructor_type"), _anonymous),
}
