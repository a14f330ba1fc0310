"""Reads a file's declarations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import parts, then
from editgate.index.signatures import Arguments, Parameter, Signature
from editgate.index.symbols import INSTANCE, FileIndex, Import, Path, Reference, Symbol
from editgate.languages.rust.indexer.attributes import Attributes, attributed, macro_words
from editgate.languages.rust.indexer.expressions import Bodies
from editgate.languages.rust.indexer.gates import read_gates
from editgate.languages.rust.indexer.paths import MACRO, Paths, Place, type_arguments
from editgate.languages.rust.indexer.types import (
    declare,
    generic_flags,
    read_data_type,
    read_imports,
    read_macro_enums,
    spelt_out,
    type_parameters,
)
from editgate.languages.rust.predefined import EVALUATING

if TYPE_CHECKING:
    from tree_sitter import Node

_PUBLIC = ("pub", "pub(crate)")


def read(root: Node, reading: Reading) -> FileIndex:
    reader = Items(reading)
    reader.items(root, reader.module.top, Place(reader.module.top, {}))
    if reading.bodies:
        reader.module.gates += read_gates(root, reading.written)
    return reader.module


class Items:
    def __init__(self, reading: Reading) -> None:
        self.paths = Paths(reading)
        self.reading, self.module = reading, self.paths.module
        self.declared = self.module.declared
        self._macros: dict[tuple[Symbol, str], Node | None] = {}
        """The latest definition of each macro in each scope, if it is certain."""
        self._bodies = Bodies(
            self.paths, lambda block, place: self.items(block, place.scope, place)
        )

    def items(self, parent: Node | None, owner: Symbol, place: Place) -> None:
        for node, attributes in attributed(parent, self.reading):
            for head in attributes.heads:
                self.paths.note_crate(head, place.scope, "head")
            noted, crates = len(self.module.references), len(self.module.crates)
            self._item(node, attributes, owner, place)
            if attributes.rewritten:
                del self.module.references[noted:], self.module.crates[crates:]
            if attributes.generates:
                owner.flags |= {"generates", "rewrites"} if attributes.rewritten else {"generates"}

    def _item(self, node: Node, attributes: Attributes, owner: Symbol, place: Place) -> None:
        part = node.child_by_field_name
        match node.type:
            case "function_item" | "function_signature_item":
                self._function(node, attributes, owner, place)
            case "struct_item" | "union_item" | "enum_item":
                read_data_type(self.paths, node, attributes, owner, place)
            case "const_item" | "static_item":
                symbol = declare(self.paths, node, "variable", attributes, owner)
                symbol.required = _is_trait(owner) and attributes.certain and not part("value")
                self.paths.types(part("type"), place)
                self._bodies.value(part("value"), place.inner())
            case "type_item" | "associated_type":
                self._alias(node, attributes, owner, place)
            case "trait_item":
                symbol = declare(self.paths, node, "class", attributes, owner)
                symbol.flags |= {"trait", *generic_flags(node), *["unsafe"] * _is_unsafe(node)}
                self.declared.traits.append(symbol)
                self.items(part("body"), symbol, self.paths.with_generics(node, place))
            case "impl_item":
                self._impl(node, attributes, owner, place)
            case "mod_item":
                self._module(node, attributes, owner)
            case "foreign_mod_item":
                self.items(part("body"), owner, place)
            case "use_declaration":
                public = node.children[0].type == "visibility_modifier"
                read_imports(
                    self.paths, part("argument"), [], attributes._replace(public=public), place
                )
            case "extern_crate_declaration":
                name = part("alias") or part("name") or node
                symbol = owner.add(self.paths.name(name), "alias", name.start_byte)
                symbol.value = Path(owner, (Import(self.paths.name(part("name")), "extern"),))
                symbol.flags = frozenset({"extern", *["conditional"] * attributes.conditional})
                self.paths.note_crate(part("name") or node, owner, "extern")
            case "macro_definition":
                macro = self.paths.name(part("name"))
                self._macro(node, f"{macro}!", owner)
                self._macros[owner, macro] = node if attributes.certain else None
            case "macro_invocation" if self.paths.name(part("macro")) not in EVALUATING:
                self._macro(node, MACRO, owner)
                self.paths.note_macro_crate(node, place)
                if attributes.certain:
                    self._expand(node, owner)
            case "expression_statement" if node.children[0].type == "macro_invocation":
                self._item(node.children[0], attributes, owner, place)

    def _alias(self, node: Node, attributes: Attributes, owner: Symbol, place: Place) -> None:
        symbol = declare(self.paths, node, "alias", attributes, owner)
        written = node.child_by_field_name("type")
        target = self.paths.types(written, self.paths.with_generics(node, place))
        symbol.value = target if attributes.certain else None
        symbol.flags |= generic_flags(node)
        if written and written.type in ("array_type", "primitive_type"):
            symbol.flags |= {"fieldless"}
        for parameter, argument in zip(
            type_parameters(node)[:1], type_arguments(written), strict=False
        ):
            if self.paths.name(parameter.child_by_field_name("name")) == self.paths.name(argument):
                symbol.flags |= {"keeps first argument"}

    def _expand(self, call: Node, owner: Symbol) -> None:
        """Reads what a macro that is defined above its call plainly writes there."""
        keys = ((outer, self.paths.name(call.children[0])) for outer in owner.outward())
        macro = next((self._macros[key] for key in keys if key in self._macros), None)
        if macro and owner.kind != "extension":
            read_macro_enums(self.paths, macro, call, owner)
        elif macro:
            for name, _ in spelt_out(self.paths, macro, "fn"):
                self.paths.note(then(owner.returns, self.paths.name(name)), name, "override")

    def _macro(self, node: Node, name: str, owner: Symbol) -> None:
        symbol = owner.add(name, "variable", node.start_byte)
        symbol.flags = macro_words(node, self.reading)
        self.declared.macros.append(symbol)

    def _module(self, node: Node, attributes: Attributes, owner: Symbol) -> None:
        body = node.child_by_field_name("body")
        symbol = declare(self.paths, node, "module" if body else "alias", attributes, owner)
        if body:
            if attributes.path != "":
                symbol.flags |= {"moved"}
            self.items(body, symbol, Place(symbol, {}))
            return
        if attributes.path is None or attributes.rewritten or owner.is_local:
            return
        if any("moved" in outer.flags for outer in owner.outward()):
            return
        style = "path" if attributes.path else "mod"
        item = Import(attributes.path or symbol.name, style, inside=owner.qualified)
        symbol.value = Path(owner, (item,))
        self.module.references.append(
            Reference(symbol.value, symbol.at, "import", optional=attributes.conditional)
        )

    def _impl(self, node: Node, attributes: Attributes, owner: Symbol, place: Place) -> None:
        target, trait, body = map(node.child_by_field_name, ("type", "trait", "body"))
        place = self.paths.with_generics(node, place)
        name = f"<impl {self.paths.name(trait)} for {self.paths.name(target)}>"
        symbol = owner.add(name, "extension", node.start_byte)
        symbol.value = self.paths.types(target, place)
        symbol.returns = self.paths.types(trait, place)
        symbol.open = attributes.rewritten
        if trait:
            symbol.flags = frozenset({"of trait"})
        self.declared.impls.append(symbol)
        self.items(body, symbol, place._replace(self_type=symbol.value))
        if not attributes.certain:
            for member in symbol.descendants():
                member.signature = member.returns = None
                member.value = None if member.kind == "function" else member.value
        if trait and not any(child.type == "!" for child in node.children):
            self._implements(symbol, trait, _is_unsafe(node))

    def _implements(self, impl: Symbol, trait: Node, is_unsafe: bool) -> None:
        members = [member for member in impl.descendants() if member.name != MACRO]
        may_have_more = bool(impl.named(MACRO)) or "generates" in impl.flags
        names = tuple(member.name for member in members)
        given = Arguments(0, names, more_keywords=may_have_more)
        self.paths.note(impl.returns, trait, "unsafe impl" if is_unsafe else "impl", given)
        for member in members:
            if (path := then(impl.returns, member.name)) and not member.open:
                count = member.signature and Arguments(len(member.signature.parameters))
                self.module.references.append(Reference(path, member.at, "override", count))

    def _function(self, node: Node, attributes: Attributes, owner: Symbol, place: Place) -> None:
        symbol = declare(self.paths, node, "function", attributes, owner)
        if owner.kind == "extension" and self.paths.name(node.children[0]) not in _PUBLIC:
            symbol.flags = frozenset({"private"})
        place = self.paths.with_generics(node, place.inner())
        listed, result, body = map(node.child_by_field_name, ("parameters", "return_type", "body"))
        parameters = list(attributed(listed, self.reading))
        wanted = self.reading.bodies or place.scope.is_local
        for parameter, attached in parameters if wanted else ():
            if parameter.type == "self_parameter":
                place.locals["self"] = then(place.self_type, INSTANCE)
            elif parameter.type == "parameter":
                value = self.paths.instance(parameter.child_by_field_name("type"), place)
                if body:
                    pattern = parameter.child_by_field_name("pattern")
                    self._bodies.bind(pattern, place, value if attached.certain else None)
        returns = self.paths.instance(result, place)
        modifiers = (part for part in parts(node) if part.type == "function_modifiers")
        is_async = any(word.type == "async" for part in modifiers for word in part.children)
        if listed and attributes.certain and all(attached.certain for _, attached in parameters):
            span = (symbol.at, listed.end_byte)
            symbol.signature = self._signature([parameter for parameter, _ in parameters], span)
            symbol.returns = None if is_async else returns
            symbol.value = symbol.returns and self.paths.held(result, place)
        # An unsized type may leave out a method that is bounded by `Self: Sized`.
        bounded = any(child.type == "where_clause" for child in node.children)
        symbol.required = _is_trait(owner) and attributes.certain and not (body or bounded)
        if wanted and body:
            # Only the tier with bodies has what is declared inside a function.
            outer, self.declared = (
                self.declared,
                self.declared if place.scope.is_local else self.module.in_bodies,
            )
            self._bodies.value(body, place)
            self.declared = outer

    def _signature(self, parameters: Sequence[Node], span: tuple[int, int]) -> Signature | None:
        if any(parameter.type == "variadic_parameter" for parameter in parameters):
            return None
        names = [
            "self"
            if p.type == "self_parameter"
            else self.paths.name(p.child_by_field_name("pattern"))
            for p in parameters
        ]
        return Signature(tuple(map(Parameter, names)), receiver=names[:1] == ["self"], span=span)


def _is_trait(owner: Symbol) -> bool:
    return "trait" in owner.flags


def _is_unsafe(item: Node) -> bool:
    return any(child.type == "unsafe" for child in item.children)
