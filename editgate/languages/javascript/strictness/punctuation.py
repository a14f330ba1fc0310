"""Operators, tags and literals that are malformed."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from editgate.languages.javascript.strictness.around import (
    Violations,
    has,
    neighbour,
)
from editgate.syntax.brackets import residue
from editgate.syntax.nodes import field, slot, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_LISTS = (
    "arguments",
    "export_clause",
    "interface_body",
    "named_imports",
    "object",
    "object_pattern",
    "object_type",
)
_CHAIN = ("member_expression.object", "subscript_expression.object", "call_expression.function")


def check_closing_tag(token: Node, closing: Node) -> Violations:
    element = closing.parent
    if element and (opening := element.child_by_field_name("open_tag")):
        opened, closed = ("".join(field(tag, "name").split()) for tag in (opening, closing))
        if opened != closed:
            yield closing, f"`</{closed}>` does not match `<{opened}>`"
        yield from check_attributes(token, opening)


def check_attributes(token: Node, tag: Node) -> Violations:
    for attribute in tag.children_by_field_name("attribute"):
        if attribute.type == "jsx_expression":
            if not has(attribute, "spread_element"):
                yield attribute, "`{...}` among attributes needs a name before it, or `...` inside"
        elif (value := attribute.children[-1]).type == "jsx_expression":
            if all(part.type == "comment" for part in value.named_children):
                yield value, "this attribute's `{}` is empty"


def check_coalescing(token: Node, operation: Node) -> Violations:
    for other in (*operation.named_children, operation.parent):
        if other and other.type == "binary_expression" and field(other, "operator") in ("&&", "||"):
            yield token, f"`??` and `{field(other, 'operator')}` need parentheses to be mixed"
            return


def check_optional_chain(token: Node, parent: Node) -> Violations:
    chain = parent.parent if parent.type == "optional_chain" else parent
    while chain and slot(chain) in _CHAIN:
        chain = chain.parent
    if chain and slot(chain).endswith("assignment_expression.left"):
        yield token, "an optional chain cannot be assigned to"


def check_rest(token: Node, rest: Node) -> Violations:
    if rest.type == "rest_pattern":
        item = rest.parent if rest.parent and rest.parent.type == "required_parameter" else rest
        comma = neighbour(item, after=True)
        if comma and (following := neighbour(comma, after=True)) and following.is_named:
            yield token, f"`{text_of(rest)}` must come last"


def check_comma(token: Node, parent: Node) -> Violations:
    if parent.type in _LISTS and (previous := neighbour(token, after=False)):
        if previous.type in ("(", "{", ","):
            yield token, "unexpected `,`"


def check_type_operator(token: Node, operation: Node) -> Violations:
    """A union may start with `|`, but not straight after another."""
    if operation.type in ("union_type", "intersection_type") and not token.prev_sibling:
        while operation.parent and not operation.prev_sibling:
            operation = operation.parent
        if operation.prev_sibling and operation.prev_sibling.type in (token.type, "&"):
            yield token, f"a type is missing before `{token.type}`"


def check_quote(token: Node, string: Node) -> Violations:
    """The grammars allow any white space before the closing quote."""
    previous = token.prev_sibling
    if string.type == "string" and previous and previous.end_point.row < token.start_point.row:
        if slot(string) != "jsx_attribute.":
            yield string, "this string has a line break in it"


def check_regex(token: Node, literal: Node) -> Violations:
    flags = field(literal, "flags")
    if literal.type != "regex" or token.prev_sibling:
        return
    if len(set(flags) & set("dgimsuvy")) != len(flags):
        yield literal, f"`{flags}` is not a valid set of flags"
    # With `v`, character classes nest.
    elif "v" not in flags:
        groups = re.sub(r"\\.|\[(?:\\.|[^\]\\])*\]", "", field(literal, "pattern"))
        if residue(groups, "()"):
            yield literal, "the parentheses of this regular expression do not pair up"


def check_object(token: Node, literal: Node) -> Violations:
    """Where a statement starts, braces are a block, and only its first key can pass as a label."""
    if literal.type == "object" and slot(literal) == "expression_statement.":
        if sum(part.type == "pair" for part in literal.named_children) > 1:
            yield token, "an object cannot start a statement"
