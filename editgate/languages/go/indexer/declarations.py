"""Reads a Go file's imports, types and functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import INSTANCE, FileIndex, Import, Path, Reference, Symbol
from editgate.languages.go.facts import is_never_built, usual_name
from editgate.languages.go.indexer.scopes import named, parts, then
from editgate.languages.go.indexer.signatures import Entry, entries
from editgate.languages.go.indexer.statements import Statements

if TYPE_CHECKING:
    from tree_sitter import Node

_WRAPPED = ("pointer_type", "parenthesized_type", "generic_type")
_MEMBERLESS = ("slice_type", "array_type", "map_type", "channel_type", "function_type")


class Declarations(Statements):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.readers |= {
            "package_clause": self._package,
            "import_spec": self._import,
            "type_spec": self._type,
            "type_alias": self._type,
            "struct_type": self._unnamed_type,
            "interface_type": self._unnamed_type,
            "function_type": self._function_literal,
            "func_literal": self._function_literal,
            "function_declaration": self._named_function,
            "method_declaration": self._named_function,
        }

    def read(self, root: Node) -> FileIndex:
        for node in root.named_children:
            if node.type == "comment":
                self._constraint(self.text(node))
            elif node.type != "ERROR":
                diagnostics = len(self.module.diagnostics)
                self.within = ""
                self.visit(node)
                if node.has_error:
                    del self.module.diagnostics[diagnostics:]
        if is_never_built(self.reading.path):
            self.module.diagnostics.clear()
        return self.module

    def _constraint(self, comment: str) -> None:
        for start in ("//go:build ", "// +build "):
            if comment.startswith(start) and not self.top.flags:
                self.top.flags = frozenset({f"build {comment.removeprefix(start).strip()}"})

    def _package(self, node: Node) -> None:
        self.top.flags |= {f"package {self.text(name)}" for name in parts(node)}

    def _import(self, node: Node) -> None:
        written, alias = node.child_by_field_name("path"), node.child_by_field_name("name")
        if written is None:
            return
        spelling = self.text(written)[1:-1]
        name = self.text(alias) if alias else usual_name(spelling)
        path = Path(self.top, (Import(spelling, "" if alias else name),))
        self.module.references.append(Reference(path, written.start_byte + 1, "import"))
        if name == ".":
            self.top.bases += (path,)
        elif name != "_":
            first = next((s for s in self.top.named(name) if s.value == path), None)
            symbol = self.top.add(name, "alias", node.start_byte)
            symbol.value, symbol.exported, symbol.flags = path, False, frozenset({"import"})
            if first:
                self.repeats(symbol, first)

    def _type(self, node: Node) -> None:
        written = node.child_by_field_name("type")
        if written is None:
            return
        symbol = self.declare(named(node)[0], "alias" if node.type == "type_alias" else "class")
        with self.block():
            self._type_parameters(node)
            if symbol.kind == "alias":
                symbol.value = self.visit(written)
            else:
                self._shape(symbol, written)

    def _unnamed_type(self, node: Node) -> None:
        self._shape(Symbol("", "class", node.start_byte, self.top), node)

    def _shape(self, symbol: Symbol, written: Node) -> None:
        if written.type == "struct_type":
            self._struct(symbol, written)
        elif written.type == "interface_type":
            for item in parts(written):
                if item.type == "method_elem":
                    self._function(item, self.member(symbol, named(item)[0], "function"))
                else:
                    for embedded in parts(item):
                        self._embed(symbol, embedded)
        elif written.type in _MEMBERLESS:
            self.visit(written)
        else:
            self._embed(symbol, written)
        symbol.open |= written.has_error

    def _embed(self, symbol: Symbol, written: Node) -> Path | None:
        base = self.visit(written)
        if base is None:
            symbol.open = True
        elif len(base.steps) > 1:  # Another package's members may hide those of any other base.
            symbol.bases = (base, *symbol.bases)
        else:
            symbol.bases += (base,)
        return base

    def _struct(self, symbol: Symbol, node: Node) -> None:
        fields: list[str] = []
        for field in (field for body in parts(node) for field in parts(body)):
            written, names = field.child_by_field_name("type"), named(field)
            if written is None:
                continue
            path = self.visit(written) if names else self._embed(symbol, written)
            for name in names or [_type_name(written)]:
                self.member(symbol, name, "variable").value = then(path, INSTANCE)
                fields.append(self.text(name))
        symbol.flags = frozenset({"struct"})
        symbol.signature = None if node.has_error else Signature(tuple(map(Parameter, fields)))

    def _type_parameters(self, node: Node) -> None:
        declarations = parts(node.child_by_field_name("type_parameters"))
        for name in (name for item in declarations for name in named(item)):
            self.declare(name, "variable")
        for item in declarations:
            self.visit(item.child_by_field_name("type"))

    def _function_literal(self, node: Node) -> None:
        self._function(node, Symbol("", "function", node.start_byte, self.top))

    def _named_function(self, node: Node) -> None:
        name, owner = named(node)[0], self.top
        for receiver in parts(node.child_by_field_name("receiver"))[:1]:
            written = receiver.child_by_field_name("type") or receiver
            word = self.text(_type_name(written))
            known = self.top.named(f"<{word}>")
            owner = known[0] if known else self.top.add(f"<{word}>", "extension", node.start_byte)
            owner.value = Path(self.top, (word,))
        self.within = owner.name + self.text(name)
        self._function(node, self.member(owner, name, "function"), self.reading.bodies)

    def _function(self, node: Node, symbol: Symbol, with_body: bool = True) -> None:
        receivers = entries(node.child_by_field_name("receiver"))
        listed, result = node.child_by_field_name("parameters"), node.child_by_field_name("result")
        parameters, results = entries(listed), entries(result)
        every = [*receivers, *parameters, *results]
        with self.block():
            self._type_parameters(node)
            for receiver in receivers:
                for name in _type_arguments(receiver.type):
                    self.declare(name, "variable")
            # A parameter may be named like a type, and hides it only in the body.
            types = dict.fromkeys(entry.type for entry in (every if with_body else results[:1]))
            values = {written: then(self.visit(written), INSTANCE) for written in types}
            symbol.returns = values[results[0].type] if results else None
            last = result or listed
            if last and not any(item.has_error for item in (last, listed or last)):
                start = (named(node) or [node])[0].start_byte
                symbol.signature = self._signature(parameters, len(results), (start, last.end_byte))
            body = node.child_by_field_name("body")
            if body and with_body:
                for entry in every:
                    if entry.name:
                        value = None if entry.variadic else values[entry.type]
                        self.declare(entry.name, "variable").value = value
                outer, self.results = self.results, results
                for statement in parts(body):
                    self.visit(statement)
                self.results = outer

    def _signature(self, parameters: list[Entry], results: int, span: tuple[int, int]) -> Signature:
        fixed = [self.text(p.name) if p.name else "" for p in parameters if not p.variadic]
        variadic = len(fixed) < len(parameters)
        return Signature(tuple(map(Parameter, fixed)), variadic, results=results, span=span)


def _type_name(node: Node) -> Node:
    """The `T` of `*p.T[int]`."""
    while node.type in _WRAPPED and parts(node):
        node = parts(node)[0]
    return parts(node)[-1] if node.type == "qualified_type" else node


def _type_arguments(node: Node | None) -> list[Node]:
    """In a receiver, these declare names."""
    while node and node.type in _WRAPPED:
        if arguments := node.child_by_field_name("type_arguments"):
            return parts(arguments)
        node = next(iter(parts(node)), None)
    return []


def read(root: Node, reading: Reading) -> FileIndex:
    return Declarations(reading).read(root)
