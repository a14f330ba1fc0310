"""Reads a Go file's imports, types and functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import parts, then
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import INSTANCE, FileIndex, Import, Path, Reference, Symbol
from editgate.languages.go.facts import is_never_built, is_template, usual_name
from editgate.languages.go.indexer import expressions, statements
from editgate.languages.go.indexer.signatures import Entry, entries, named
from editgate.languages.go.indexer.walk import Handler, Walk
from editgate.syntax.nodes import nodes_spelling

if TYPE_CHECKING:
    from tree_sitter import Node

_WRAPPED = ("pointer_type", "parenthesized_type", "generic_type")
_MEMBERLESS = ("slice_type", "array_type", "map_type", "channel_type", "function_type")


def read(root: Node, reading: Reading) -> FileIndex:
    walk = Walk(reading, _HANDLERS)
    for node in root.named_children:
        if node.type == "comment":
            _constraint(walk, walk.text(node))
        elif node.type != "ERROR":
            diagnostics = len(walk.module.diagnostics)
            walk.within = ""
            walk.visit(node)
            if node.has_error:
                del walk.module.diagnostics[diagnostics:]
    for node in nodes_spelling(root, reading.data, b"go:generate", b"Code generated"):
        comment = walk.text(node) if node.type == "comment" else ""
        walk.module.runs_generator |= comment.startswith("//go:generate ")
        walk.module.is_generated |= comment.startswith("// Code generated ")
    if is_never_built(walk.reading.path) or is_template(walk.top):
        walk.module.diagnostics.clear()
    return walk.module


def _constraint(walk: Walk, comment: str) -> None:
    for start in ("//go:build ", "// +build "):
        if comment.startswith(start) and not (walk.top.constraint or walk.top.package):
            walk.top.constraint = comment.removeprefix(start).strip()


def _package(walk: Walk, node: Node) -> None:
    for name in parts(node):
        walk.top.package = walk.text(name)


def _import(walk: Walk, node: Node) -> None:
    written, alias = node.child_by_field_name("path"), node.child_by_field_name("name")
    if written is None:
        return
    spelling = walk.text(written)[1:-1]
    name = walk.text(alias) if alias else usual_name(spelling)
    path = Path(walk.top, (Import(spelling, "" if alias else name),))
    walk.module.references.append(Reference(path, written.start_byte + 1, "import"))
    if name == ".":
        walk.top.bases += (path,)
    elif name != "_":
        first = next((s for s in walk.top.named(name) if s.value == path), None)
        symbol = walk.top.add(name, "alias", node.start_byte)
        symbol.value, symbol.exported, symbol.flags = path, False, frozenset({"import"})
        if first:
            walk.repeats(symbol, first)


def _type(walk: Walk, node: Node) -> None:
    written = node.child_by_field_name("type")
    if written is None:
        return
    symbol = walk.declare(named(node)[0], "alias" if node.type == "type_alias" else "class")
    with walk.block():
        _type_parameters(walk, node)
        if symbol.kind == "alias":
            symbol.value = walk.visit(written)
        else:
            _shape(walk, symbol, written)


def _unnamed_type(walk: Walk, node: Node) -> None:
    _shape(walk, Symbol("", "class", node.start_byte, walk.top), node)


def _shape(walk: Walk, symbol: Symbol, written: Node) -> None:
    if written.type == "struct_type":
        _struct(walk, symbol, written)
    elif written.type == "interface_type":
        for item in parts(written):
            if item.type == "method_elem":
                _function(walk, item, walk.member(symbol, named(item)[0], "function"))
            else:
                for embedded in parts(item):
                    _embed(walk, symbol, embedded)
    elif written.type in _MEMBERLESS:
        walk.visit(written)
    else:
        _embed(walk, symbol, written)
    symbol.open |= written.has_error


def _embed(walk: Walk, symbol: Symbol, written: Node) -> Path | None:
    base = walk.visit(written)
    if base is None:
        symbol.open = True
    elif len(base.steps) > 1:  # Another package's members may hide those of any other base.
        symbol.bases = (base, *symbol.bases)
    else:
        symbol.bases += (base,)
    return base


def _struct(walk: Walk, symbol: Symbol, node: Node) -> None:
    fields: list[str] = []
    for field in (field for body in parts(node) for field in parts(body)):
        written, names = field.child_by_field_name("type"), named(field)
        if written is None:
            continue
        path = walk.visit(written) if names else _embed(walk, symbol, written)
        for name in names or [_type_name(written)]:
            walk.member(symbol, name, "variable").value = then(path, INSTANCE)
            fields.append(walk.text(name))
    symbol.flags = frozenset({"struct"})
    symbol.signature = None if node.has_error else Signature(tuple(map(Parameter, fields)))


def _type_parameters(walk: Walk, node: Node) -> None:
    declarations = parts(node.child_by_field_name("type_parameters"))
    for name in (name for item in declarations for name in named(item)):
        walk.declare(name, "variable")
    for item in declarations:
        walk.visit(item.child_by_field_name("type"))


def _function_literal(walk: Walk, node: Node) -> None:
    _function(walk, node, Symbol("", "function", node.start_byte, walk.top))


def _named_function(walk: Walk, node: Node) -> None:
    name, owner = named(node)[0], walk.top
    for receiver in parts(node.child_by_field_name("receiver"))[:1]:
        written = receiver.child_by_field_name("type") or receiver
        word = walk.text(_type_name(written))
        known = walk.top.named(f"<{word}>")
        owner = known[0] if known else walk.top.add(f"<{word}>", "extension", node.start_byte)
        owner.value = Path(walk.top, (word,))
    walk.within = owner.name + walk.text(name)
    _function(walk, node, walk.member(owner, name, "function"), walk.reading.bodies)


def _function(walk: Walk, node: Node, symbol: Symbol, with_body: bool = True) -> None:
    receivers = entries(node.child_by_field_name("receiver"))
    listed, result = node.child_by_field_name("parameters"), node.child_by_field_name("result")
    parameters, results = entries(listed), entries(result)
    every = [*receivers, *parameters, *results]
    with walk.block():
        _type_parameters(walk, node)
        for receiver in receivers:
            for name in _type_arguments(receiver.type):
                walk.declare(name, "variable")
        # A parameter may be named like a type, and hides it only in the body.
        types = dict.fromkeys(entry.type for entry in (every if with_body else results[:1]))
        values = {written: then(walk.visit(written), INSTANCE) for written in types}
        symbol.returns = values[results[0].type] if results else None
        last = result or listed
        if last and not any(item.has_error for item in (last, listed or last)):
            start = (named(node) or [node])[0].start_byte
            symbol.signature = _signature(walk, parameters, len(results), (start, last.end_byte))
        body = node.child_by_field_name("body")
        if body and with_body:
            for entry in every:
                if entry.name:
                    value = None if entry.variadic else values[entry.type]
                    walk.declare(entry.name, "variable").value = value
            outer, walk.results = walk.results, results
            for statement in parts(body):
                walk.visit(statement)
            walk.results = outer


def _signature(
    walk: Walk, parameters: list[Entry], results: int, span: tuple[int, int]
) -> Signature:
    fixed = [walk.text(p.name) if p.name else "" for p in parameters if not p.variadic]
    variadic = len(fixed) < len(parameters)
    return Signature(tuple(map(Parameter, fixed)), variadic, results=results, span=span)


def _type_name(node: Node) -> Node:
    """Returns the `T` of a type such as `*p.T[int]`."""
    while node.type in _WRAPPED and parts(node):
        node = parts(node)[0]
    return parts(node)[-1] if node.type == "qualified_type" else node


def _type_arguments(node: Node | None) -> list[Node]:
    """Returns the type arguments of a method's receiver, which declare names."""
    while node and node.type in _WRAPPED:
        if arguments := node.child_by_field_name("type_arguments"):
            return parts(arguments)
        node = next(iter(parts(node)), None)
    return []


_HANDLERS: dict[str, Handler] = {
    **expressions.HANDLERS,
    **statements.HANDLERS,
    "package_clause": _package,
    "import_spec": _import,
    "type_spec": _type,
    "type_alias": _type,
    "struct_type": _unnamed_type,
    "interface_type": _unnamed_type,
    "function_type": _function_literal,
    "func_literal": _function_literal,
    "function_declaration": _named_function,
    "method_declaration": _named_function,
}
