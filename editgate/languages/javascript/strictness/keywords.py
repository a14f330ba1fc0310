"""Keywords that are out of place, or lack what must come with them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.javascript.strictness.around import (
    CUT_OFF,
    FUNCTIONS,
    Violations,
    has,
    in_module,
    neighbour,
    owner_of,
)
from editgate.syntax.nodes import ancestors, field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_LOOPS = ("do_statement", "for_statement", "for_in_statement", "while_statement")


def _is_keyword(token: Node) -> bool:
    """In a plain script `await` and `yield` may be names, so `await(x)` may be a call."""
    operand = neighbour(token, after=True)
    if operand and operand.start_point.row == token.start_point.row:
        if text_of(operand)[:1] not in "([`+-/<*" or token.prev_sibling:
            return True
    return in_module(token)


def check_await(token: Node, parent: Node) -> Violations:
    if parent.type in ("await_expression", "for_in_statement"):
        if (owner := owner_of(parent)) and not has(owner, "async") and _is_keyword(token):
            yield token, "`await` is in a function that is not `async`"


def check_yield(token: Node, parent: Node) -> Violations:
    if parent.type == "yield_expression":
        if not ((owner := owner_of(parent)) and has(owner, "*")) and _is_keyword(token):
            yield token, "`yield` is outside a generator"


def check_return(token: Node, statement: Node) -> Violations:
    # A CommonJS file is the body of a function.
    if statement.type == "return_statement" and not owner_of(statement) and in_module(token):
        yield token, "`return` is outside a function"


def check_jump(token: Node, statement: Node) -> Violations:
    if statement.type != f"{token.type}_statement":
        return
    label = field(statement, "label")
    targets = (*_LOOPS, "switch_statement") if token.type == "break" else _LOOPS
    for outer in ancestors(statement):
        if outer.type in FUNCTIONS:
            break
        if field(outer, "label") == label if label else outer.type in targets:
            return
    yield (
        token,
        f"no statement around this is labelled `{label}`"
        if label
        else f"`{token.type}` is outside a loop",
    )


def check_try(token: Node, statement: Node) -> Violations:
    if statement.type == "try_statement":
        if not has(statement, "catch_clause") and not has(statement, "finally_clause"):
            yield token, "`try` has neither `catch` nor `finally`"


def check_const(token: Node, declaration: Node) -> Violations:
    if declaration.type != "lexical_declaration":
        return
    for part in declaration.named_children:
        if part.type == "variable_declarator" and not part.child_by_field_name("value"):
            # Outside a function it may be in a declaration file.
            if owner_of(declaration):
                yield part, f"the constant `{field(part, 'name')}` has no value"


def check_function(token: Node, function: Node) -> Violations:
    if function.type in FUNCTIONS and not function.child_by_field_name("name"):
        statement = function.parent
        if statement and statement.type == "expression_statement":
            if text_of(neighbour(statement, after=False)) in CUT_OFF:
                return
            yield token, "this function needs a name"


def check_module_statement(token: Node, statement: Node) -> Violations:
    if statement.type == f"{token.type}_statement" and (block := statement.parent):
        if block.parent and block.parent.type in FUNCTIONS:
            yield token, f"`{token.type}` cannot stand inside a function"


def check_super(token: Node, call: Node) -> Violations:
    if call.type == "call_expression":
        owner = owner_of(call)
        while owner and owner.type == "arrow_function":
            owner = owner_of(owner)
        if not owner or field(owner, "name").strip("'\"") != "constructor":
            yield token, "`super()` is outside a constructor"


def check_accessor(token: Node, method: Node) -> Violations:
    parameters = method.child_by_field_name("parameters")
    name = method.child_by_field_name("name")
    # A field called `get` may stand on the line above a method.
    if parameters and name and name.start_point.row == token.start_point.row:
        listed = [p for p in parameters.named_children if p.type != "comment"]
        count = sum(field(parameter, "pattern") != "this" for parameter in listed)
        if token.type == "get" and count:
            yield token, "a getter takes no parameters"
        elif token.type == "set" and count != 1:
            yield token, "a setter takes one parameter"
