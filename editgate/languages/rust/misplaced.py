"""What the grammar accepts and Rust does not. A query would cost as much as the parse."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.syntax.nodes import ancestors, field, keywords_as_names, nodes_ending_at

if TYPE_CHECKING:
    from tree_sitter import Node

OPAQUE = ("token_tree", "macro_definition")
_OUTSIDE = "this statement is outside any function"
_NO_ITEM = "no item follows this attribute or doc comment"
_STATEMENTS = """call_expression if_expression match_expression for_expression while_expression
return_expression block identifier assignment_expression try_expression field_expression
struct_expression""".split()
_NOT_IN_IMPL = "impl_item struct_item enum_item mod_item trait_item use_declaration".split()


def in_any_file(root: Node) -> Iterator[tuple[Node, str]]:
    yield from _out_of_order(root)
    names = keywords_as_names(root, "else fn impl let pub struct enum use")
    for node, message in (*names, *_among_items(root), *_dangling(root)):
        if not any(outer.type in OPAQUE for outer in ancestors(node)):
            yield node, message


def unless_included(root: Node) -> Iterator[tuple[Node, str]]:
    nodes = root.named_children
    for node in nodes:
        if node.type == "let_declaration":
            yield node, _OUTSIDE
        elif node.type == "expression_statement":
            if any(part.type in _STATEMENTS for part in node.named_children):
                yield node, _OUTSIDE
        elif node.type == "function_item" and (listed := node.child_by_field_name("parameters")):
            for receiver in (p for p in listed.named_children if p.type == "self_parameter"):
                yield receiver, "a function that takes `self` is outside any `impl`"
    if nodes and _needs_item(nodes[-1]):
        yield nodes[-1], _NO_ITEM


def _out_of_order(root: Node) -> Iterator[tuple[Node, str]]:
    is_program = any(field(node, "name") == "main" for node in root.named_children)
    started = False
    for node in root.named_children:
        if started and (node.type == "inner_attribute_item" or node.child_by_field_name("inner")):
            yield node, "an inner attribute or `//!` comment must come before every item"
        elif is_program and node.type == "let_declaration":
            yield node, _OUTSIDE
        started = started or node.type.endswith(
            ("_declaration", "function_item", "struct_item", "mod_item")
        )


def _among_items(root: Node) -> Iterator[tuple[Node, str]]:
    for keyword in nodes_ending_at(root, rb"(?:impl|mod|trait|extern)\b"):
        holder = None if keyword.is_named else keyword.parent
        if holder and holder.type == "extern_modifier":
            holder = holder.parent
        body = holder.child_by_field_name("body") if holder else None
        if holder and body and body.type == "declaration_list":
            for node in body.named_children:
                if node.type == "let_declaration":
                    yield node, "this `let` is outside any function"
                elif node.type in _NOT_IN_IMPL and holder.type == "impl_item":
                    yield node, "this item cannot stand inside an `impl`"


def _dangling(root: Node) -> Iterator[tuple[Node, str]]:
    braces = {*nodes_ending_at(root, rb"\]\s*\}"), *nodes_ending_at(root, rb"///.*+\s*\}")}
    for brace in braces:
        holder = brace.parent if brace.type == "}" else None
        if holder and holder.type in ("block", "declaration_list") and holder.named_child_count:
            last = holder.named_child(holder.named_child_count - 1)
            if last and _needs_item(last):
                nothing = "nothing follows this attribute or doc comment"
                yield last, nothing if holder.type == "block" else _NO_ITEM


def _needs_item(node: Node) -> bool:
    is_doc = node.type == "line_comment" and node.child_by_field_name("outer") is not None
    return is_doc or node.type == "attribute_item"
