"""Reads expressions, statements and types, where Kotlin differs from the binder's forms."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from editgate.index.binder import Handler
from editgate.index.scopes import declaration_around, local_scopes, new_scope, parts, then
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, INSTANCE, SELF, Path, Symbol
from editgate.languages.kotlin.facts import ANY_RECEIVER, TRAILING
from editgate.languages.kotlin.indexer.walk import TYPES, Walk, after, child
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node


def _type(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    names = [part for part in parts(node) if part.type == "identifier"]
    for part in parts(node):
        if part not in names:
            walk.value(part, scope)
    if not names or (names[1:] and text_of(names[0])[:1].islower()):  # It starts with a package.
        return None
    path = walk.name(names[0], scope)
    for name in names[1:]:
        path = walk.use(then(path, walk.word(name, scope)), name)
    return path


def _nullable(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    return [walk.value(part, scope) for part in parts(node)][-1]


def _call(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    """The grammar reads `f(1) { }` as a call of a call."""
    trailing, call = child(node, "annotated_lambda"), node
    if trailing and not child(node, "value_arguments") and parts(node)[0].type == node.type:
        call = parts(node)[0]
    listed, uses = child(call, "value_arguments"), walk.module.references
    path = walk.value(parts(call)[0], scope)
    place = len(uses) - 1
    arguments = walk.arguments(node, listed, scope)
    if types := child(call, "type_arguments"):
        walk.value(types, scope)
        for argument in parts(listed)[:1]:  # It may have a contract, as `assertIs` does.
            walk.narrow(argument)
    if arguments is not None and trailing:
        arguments = arguments._replace(keywords=(*arguments.keywords, TRAILING))
    if path and place >= 0 and uses[place].path is path and not _may_go_on(walk, node, arguments):
        uses[place] = uses[place]._replace(arguments=arguments)
    for each in dict.fromkeys([call, node]):
        walk.value(child(each, "annotated_lambda"), scope)
    return then(path, CALL)


def _may_go_on(walk: Walk, call: Node, arguments: Arguments | None) -> bool:
    """After an operator or a line break, the grammar may part a call from its lambda."""
    if arguments is None or TRAILING in arguments.keywords or not call.parent:
        return False
    follows = re.compile(rb"\s*(?:\w+@\s*)?\{").match(walk.reading.data, call.end_byte)
    return follows is not None and call.parent.type != "delegation_specifier"


def _lambda(walk: Walk, node: Node, scope: Symbol) -> None:
    scope = new_scope(scope, node)
    scope.flags = frozenset([ANY_RECEIVER])
    scope = new_scope(scope, node)
    listed = child(node, "lambda_parameters")
    if listed:
        walk.bind_variables(listed, scope)
    else:
        scope.add("it", "variable", scope.at)
    scope = new_scope(scope, node)
    for part in parts(node):
        if part != listed:
            walk.value(part, scope)


def _this(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    if parts(node) or "this" in walk.narrowed:
        return None
    for outer in local_scopes(scope):
        if outer.flags or outer.bases:
            return None if outer.flags else outer.bases[0]
    cls = declaration_around(scope)
    return Path(cls, (SELF,)) if cls.kind == "class" else None


def local(walk: Walk, node: Node, scope: Symbol) -> None:
    """A local is not in sight in its own initial value."""
    given = walk.value(after(node, "=") or child(node, "property_delegate"), scope)
    variables = walk.variables(node, scope)
    plain = child(node, "variable_declaration")
    for name, declared, *_ in variables:
        if symbol := walk.bind(name, scope):
            is_inferred = plain and not child(plain, *TYPES)
            symbol.value = given if is_inferred else None if child(node, "var") else declared


def _for(walk: Walk, node: Node, scope: Symbol) -> None:
    walk.value(after(node, "in"), scope)
    scope = new_scope(scope, node)
    walk.bind_variables(node, scope)
    walk.value(after(node, ")"), scope)


def _do(walk: Walk, node: Node, scope: Symbol) -> None:
    """The condition sees the locals of the body."""
    scope = new_scope(scope, node)
    for part in parts(node):
        for statement in parts(part) if part.type == "block" else [part]:
            walk.value(statement, scope)


def _catch(walk: Walk, node: Node, scope: Symbol) -> None:
    scope = new_scope(scope, node)
    walk.value(child(node, *TYPES), scope)
    walk.bind(child(node, "identifier"), scope)
    walk.value(child(node, "block"), scope)


def _when(walk: Walk, node: Node, scope: Symbol) -> None:
    scope = new_scope(scope, node)
    for part in parts(node):
        if part.type != "when_subject":
            walk.value(part, scope)
            continue
        if variable := child(part, "variable_declaration"):
            local(walk, part, scope)
            walk.narrow(child(variable, "identifier"))
        else:
            walk.value(parts(part)[-1], scope)
        walk.narrow(part)


def _narrowing(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    first, *_, last = parts(node)
    walk.value(first, scope)
    right = walk.value(last, scope)
    walk.narrow(first)
    return then(right, INSTANCE) if node.type == "as_expression" else None


def _infix(walk: Walk, node: Node, scope: Symbol) -> None:
    """What the grammar reads as `a b c` may be a declaration, so its plain words are no uses."""
    for part in parts(node)[::2]:
        if part.type != "identifier" or text_of(parts(node)[1]) not in ("class", "interface"):
            walk.value(part, scope)


def _jump(walk: Walk, node: Node, scope: Symbol) -> None:
    is_loop = text_of(node).startswith(("break@", "continue@"))
    for part in () if is_loop else parts(node):
        if part != node.child_by_field_name("label"):
            walk.value(part, scope)


def _string(walk: Walk, node: Node, scope: Symbol) -> None:
    """The grammar gives `$name` as two pieces of text."""
    if walk.reading.written[node.start_byte - 1 : node.start_byte] == b"$":
        return
    for before, part in pairwise([node, *parts(node)]):
        if part.type == "interpolation":
            walk.value(part, scope)
        elif text_of(before) == "$" and (word := re.match(r"[^\W\d]\w*", text_of(part))):
            if word[0] != "this" and part.type == before.type:
                walk.use(Path(walk.visible(scope, word[0]), (word[0],)), part)


def _annotation(walk: Walk, node: Node, scope: Symbol) -> None:
    """Its arguments may name the members of what it stands on, so only its type is read."""
    walk.value(child(child(node, "constructor_invocation") or node, "user_type"), scope)


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("is_expression", "as_expression", "assignment"), _narrowing),
    **dict.fromkeys(("return_expression", "labeled_expression"), _jump),
    **dict.fromkeys(("string_literal", "multiline_string_literal"), _string),
    **dict.fromkeys(("call_expression", "constructor_invocation"), _call),
    "user_type": _type,
    "nullable_type": _nullable,
    "lambda_literal": _lambda,
    "this_expression": _this,
    "property_declaration": local,
    "for_statement": _for,
    "do_while_statement": _do,
    "catch_block": _catch,
    "when_expression": _when,
    "infix_expression": _infix,
    "annotation": _annotation,
}
