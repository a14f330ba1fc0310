"""Declares names, and reads imports, structs and enums."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import Diagnostic, Kind, Path, Symbol, word_of
from editgate.languages.rust.indexer.attributes import Attributes, attributed, parts
from editgate.languages.rust.indexer.paths import Paths, Place

if TYPE_CHECKING:
    from tree_sitter import Node

_VALUES = ("function_item", "function_signature_item", "const_item", "static_item")


class Declarations(Paths):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self._first: dict[tuple[Symbol, str, object], int] = {}

    def declare(
        self, node: Node, kind: Kind, attributes: Attributes, owner: Symbol, mark: str = ""
    ) -> Symbol:
        name = node.child_by_field_name("name") or node
        symbol = owner.add(self.name(name) + mark, kind, name.start_byte)
        # Under another configuration, something else may bear the name.
        symbol.open = attributes.rewritten or (attributes.conditional and kind != "module")
        if attributes.certain:
            self._only_once(symbol, owner, node.type in _VALUES)
        return symbol

    def _only_once(self, symbol: Symbol, owner: Symbol, namespace: object) -> None:
        first = self._first.setdefault((owner, symbol.name, namespace), symbol.at)
        name = word_of(symbol.name)
        if first != symbol.at and name != "_":
            line = self.reading.data.count(b"\n", 0, first) + 1
            self.module.diagnostics.append(
                Diagnostic(
                    "duplicate-definition",
                    symbol.at,
                    name,
                    f"`{name}` is already defined on line {line}",
                    "keep one of the two, or rename the other",
                    within=".".join(owner.qualified),
                    cause_at=first,
                )
            )

    def imports(
        self, node: Node | None, start: list[Node] | None, attributes: Attributes, place: Place
    ) -> None:
        """`start` holds the segments before the braces, or None if they cannot be followed."""
        if node is None:
            return
        if node.type == "use_list":
            for child in parts(node):
                self.imports(child, start, attributes, place)
            return
        written = node.child_by_field_name("path") if node.type != "scoped_identifier" else None
        if node.type == "use_wildcard":
            written = next(iter(parts(node)), None)
        elif node.type not in ("scoped_use_list", "use_as_clause"):
            written = node
        more = self.segments(written, place) if written else [] if start else None
        nodes = None if start is None or more is None else start + more
        if node.type == "scoped_use_list":
            self.imports(node.child_by_field_name("list"), nodes, attributes, place)
            # The names in a list that cannot be followed may include `self`.
            if nodes is None and written:
                last = written.child_by_field_name("name") or written
                place.scope.add(self.name(last), "alias", last.start_byte)
        elif node.type == "use_wildcard":
            if base := self.along(nodes or (), place, "import"):
                place.scope.bases += (base,)
            else:
                place.scope.open = True
        else:
            if nodes and nodes[1:] and nodes[-1].type == "self":
                nodes.pop()
            last = nodes[-1] if nodes else node.child_by_field_name("name") or node
            self._import(node.child_by_field_name("alias") or last, nodes or [], attributes, place)

    def _import(self, name: Node, nodes: list[Node], attributes: Attributes, place: Place) -> None:
        symbol = place.scope.add(self.name(name), "alias", name.start_byte)
        symbol.flags = frozenset({"import", "public"} if attributes.public else {"import"})
        if len(nodes) == 1 and nodes[0].type == "identifier":  # A crate or a macro, as a rule.
            symbol.value = Path(place.scope, (self.name(nodes[0]),))
            self.note_crate(nodes[0], place.scope, "whole")
            return
        symbol.value = self.along(nodes, place, "import")
        if attributes.certain and nodes:
            self._only_once(symbol, place.scope, tuple(map(self.name, nodes)))

    def data_type(self, node: Node, attributes: Attributes, owner: Symbol, place: Place) -> None:
        symbol = self.declare(node, "class", attributes, owner)
        symbol.flags = frozenset({node.type.removesuffix("_item")})
        if attributes.generates:
            symbol.flags |= {"generates"}
        for derive in attributes.derives:
            self.along([derive], place, "macro")
        place = self.with_generics(node, place)._replace(self_type=Path(owner, (symbol.name,)))
        body = node.child_by_field_name("body")
        if node.type != "enum_item":
            self._fields(body, symbol, place)
            return
        for child, marked in attributed(body, self.reading):
            variant = self.declare(child, "object", marked._replace(rewritten=False), symbol)
            variant.open |= symbol.open
            variant.required = not marked.conditional
            self._fields(child.child_by_field_name("body"), variant, place)

    def _fields(self, body: Node | None, owner: Symbol, place: Place) -> None:
        fields = [p for p in attributed(body, self.reading) if p[0].type != "visibility_modifier"]
        if body is None or body.type == "field_declaration_list":
            owner.flags |= {"braces" if body else "unit"}
            for node, marked in fields:
                field = self.declare(
                    node, "variable", marked._replace(rewritten=False), owner, "{}"
                )
                field.value = self.instance(node.child_by_field_name("type"), place)
                field.required = not marked.conditional
            return
        for index, (node, _) in enumerate(fields):
            field = owner.add(f"{index}{{}}", "variable", node.start_byte)
            field.value = self.instance(node, place)
            field.required = True
        if any(marked.conditional for _, marked in attributed(body, self.reading)):
            owner.open = True
            owner.members = None
        parameters = tuple(Parameter(str(index)) for index in range(len(fields)))
        owner.signature = Signature(parameters, span=(owner.at, body.end_byte))
