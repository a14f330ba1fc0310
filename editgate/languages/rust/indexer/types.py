"""Declares names, and reads imports, structs and enums."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from editgate.index.scopes import (
    parts,
    redefinition,
)
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import Kind, Path, Symbol, word_of
from editgate.languages.rust.indexer.attributes import (
    Attributes,
    attributed,
    leaves_alone,
    macro_words,
)
from editgate.languages.rust.indexer.paths import Paths, Place

if TYPE_CHECKING:
    from tree_sitter import Node

_VALUES = ("function_item", "function_signature_item", "const_item", "static_item")


def declare(
    paths: Paths, node: Node, kind: Kind, attributes: Attributes, owner: Symbol, suffix: str = ""
) -> Symbol:
    name = node.child_by_field_name("name") or node
    symbol = owner.add(paths.name(name) + suffix, kind, name.start_byte)
    # Under another configuration, something else may bear the name.
    symbol.open = attributes.rewritten or (attributes.conditional and kind != "module")
    if attributes.certain:
        _only_once(paths, symbol, owner, node.type in _VALUES)
    return symbol


def type_parameters(item: Node) -> list[Node]:
    listed = parts(item.child_by_field_name("type_parameters"))
    return [child for child in listed if not child.type.startswith("lifetime")]


def generic_flags(item: Node) -> set[str]:
    """One flag for each parameter of a type or trait: `<0>`, or `<0=>` if it has a default."""
    listed = type_parameters(item)
    if any(child.type == "attribute_item" for child in listed):
        return set()
    defaults = (any(token.type == "=" for token in child.children) for child in listed)
    return {"counted", *(f"<{index}{'=' * has}>" for index, has in enumerate(defaults))}


def _only_once(paths: Paths, symbol: Symbol, owner: Symbol, namespace: object) -> None:
    """An import's namespace shows only in its target, so `RustProject.stands` has the last word."""
    first = paths.first_definitions.setdefault((owner, symbol.name, namespace), symbol)
    other = paths.first_definitions.setdefault((owner, symbol.name, None), symbol)
    if first is symbol and "import" in symbol.flags | other.flags:
        first = other
    name = word_of(symbol.name)
    if first is not symbol and name != "_":
        where, within = f"on line {paths.reading.line_of(first.at)}", ".".join(owner.qualified)
        paths.module.diagnostics.append(redefinition(name, symbol.at, where, within, first.at))


def read_imports(
    paths: Paths, node: Node | None, start: list[Node] | None, attributes: Attributes, place: Place
) -> None:
    """Reads one tree of a `use` statement.

    `start` holds the segments before the braces, or None if they cannot be followed.
    """
    if node is None:
        return
    if node.type == "use_list":
        for child in parts(node):
            read_imports(paths, child, start, attributes, place)
        return
    written = node.child_by_field_name("path") if node.type != "scoped_identifier" else None
    if node.type == "use_wildcard":
        written = next(iter(parts(node)), None)
    elif node.type not in ("scoped_use_list", "use_as_clause"):
        written = node
    more = paths.segments(written, place) if written else [] if start else None
    nodes = None if start is None or more is None else start + more
    if node.type == "scoped_use_list":
        read_imports(paths, node.child_by_field_name("list"), nodes, attributes, place)
        # The names in a list that cannot be followed may include `self`.
        if nodes is None and written:
            last = written.child_by_field_name("name") or written
            place.scope.add(paths.name(last), "alias", last.start_byte)
    elif node.type == "use_wildcard":
        if base := paths.along(nodes or (), place, "import"):
            place.scope.bases += (base,)
        else:
            place.scope.open = True
    else:
        if nodes and nodes[1:] and nodes[-1].type == "self":
            nodes.pop()
        last = nodes[-1] if nodes else node.child_by_field_name("name") or node
        _import(paths, node.child_by_field_name("alias") or last, nodes or [], attributes, place)


def _import(
    paths: Paths, name: Node, nodes: list[Node], attributes: Attributes, place: Place
) -> None:
    symbol = place.scope.add(paths.name(name), "alias", name.start_byte)
    symbol.flags = frozenset({"import", "public"} if attributes.public else {"import"})
    if not attributes.certain:
        symbol.flags |= {"conditional"}
    if len(nodes) == 1 and nodes[0].type == "identifier":  # A crate or a macro, as a rule.
        symbol.value = Path(place.scope, (paths.name(nodes[0]),))
        paths.note_crate(nodes[0], place.scope, "whole")
        if name != nodes[0]:
            paths.note(symbol.value, nodes[0], "renamed")
        return
    symbol.value = paths.along(nodes, place, "import")
    if attributes.certain and nodes:
        _only_once(paths, symbol, place.scope, tuple(map(paths.name, nodes)))


def read_data_type(
    paths: Paths, node: Node, attributes: Attributes, owner: Symbol, place: Place
) -> None:
    symbol = declare(paths, node, "class", attributes, owner)
    symbol.flags = frozenset({node.type.removesuffix("_item"), *generic_flags(node)})
    if attributes.generates:
        symbol.flags |= {"generates"}
    elif attributes.may_generate:
        symbol.flags |= {"may generate"}
    for derive in attributes.derives:
        paths.along([derive], place, "macro")
    place = paths.with_generics(node, place)._replace(self_type=Path(owner, (symbol.name,)))
    body = node.child_by_field_name("body")
    if node.type != "enum_item":
        _fields(paths, body, symbol, place)
        return
    for child, attached in attributed(body, paths.reading):
        variant = declare(paths, child, "object", attached._replace(rewritten=False), symbol)
        variant.open |= symbol.open
        variant.required = not attached.conditional
        _fields(paths, fields := child.child_by_field_name("body"), variant, place)
        if fields and place.generics and place.generics & macro_words(fields, paths.reading):
            variant.flags |= {"generic"}


def spelt_out(paths: Paths, macro: Node, keyword: str) -> Iterator[tuple[Node, Node]]:
    """The name and body of each item of one kind that a macro of one rule always writes."""
    rules = [child for child in macro.named_children if child.type == "macro_rule"]
    body = rules[0].child_by_field_name("right") if len(rules) == 1 else None
    tokens, start = body.children[1:-1] if body else [], 0
    for index, token in enumerate(tokens):
        if paths.reading.text(token)[:1] in (";", "{"):
            head, start = tokens[start:index], index + 1
            for at, (word, name) in enumerate(pairwise(head)):
                if paths.reading.text(word) == keyword and name.type == "identifier":
                    if leaves_alone(head[:at], paths.reading):
                        yield name, token


def read_macro_enums(paths: Paths, macro: Node, call: Node, owner: Symbol) -> None:
    """No macro can stand for a variant, so each is a word of the enum's body or of the call."""
    for name, body in spelt_out(paths, macro, "enum"):
        enum = owner.add(paths.name(name), "class", name.start_byte)
        enum.flags = frozenset({"enum"})
        words = macro_words(body, paths.reading) | macro_words(call, paths.reading)
        for word in sorted(filter(str.isidentifier, words)):
            enum.add(word, "object", call.start_byte).open = True


def _fields(paths: Paths, body: Node | None, owner: Symbol, place: Place) -> None:
    fields = [p for p in attributed(body, paths.reading) if p[0].type != "visibility_modifier"]
    if body is None or body.type == "field_declaration_list":
        owner.flags |= {"braces" if body else "unit"}
        for node, attached in fields:
            field = declare(
                paths, node, "variable", attached._replace(rewritten=False), owner, "{}"
            )
            field.value = paths.instance(node.child_by_field_name("type"), place)
            field.required = not attached.conditional
        return
    for index, (node, _) in enumerate(fields):
        field = owner.add(f"{index}{{}}", "variable", node.start_byte)
        field.value = paths.instance(node, place)
        field.required = True
    if any(attached.conditional for _, attached in attributed(body, paths.reading)):
        owner.open = True
        owner.members = None
    parameters = tuple(Parameter(str(index)) for index in range(len(fields)))
    owner.signature = Signature(parameters, span=(owner.at, body.end_byte))
