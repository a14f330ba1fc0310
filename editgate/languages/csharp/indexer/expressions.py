"""Reads expressions and statements, where C# differs from the binder's forms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.binder import Handler
from editgate.index.scopes import declaration_around, new_scope, parts, then
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, INSTANCE, Diagnostic, Path, Symbol, word_of
from editgate.languages.csharp.facts import INHERITS, INITIALIZES
from editgate.languages.csharp.indexer.walk import Walk
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_DESIGNATING = """declaration_pattern declaration_expression recursive_pattern list_pattern
var_pattern tuple_pattern parenthesized_variable_designation from_clause let_clause join_clause
join_into_clause parameter parameter_list bracketed_parameter_list receiver_parameter""".split()
_FUNCTIONS = """method_declaration local_function_statement lambda_expression accessor_declaration
anonymous_method_expression""".split()


def modifiers(node: Node) -> set[str]:
    return {text_of(child) for child in node.children if child.type == "modifier"}


def _designation(walk: Walk, node: Node, scope: Symbol) -> None:
    """Reads a node that declares its `name` in passing, as a pattern and `out var` do."""
    names, kind = node.children_by_field_name("name"), node.child_by_field_name("type")
    declared = walk.instance(kind, scope)
    # The sections of a `switch` share a scope here, so one's variable may hide a field in another.
    is_sure = len(names) == 1 and node.parent is not None and node.parent.type != "switch_section"
    for part in parts(node):
        if part in names:
            if symbol := walk.bind(part, scope, loose=node.type != "parameter"):
                symbol.value = declared if is_sure else None
        elif part != kind:
            walk.value(part, scope)


def _call(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    arguments = walk.arguments(node, node.child_by_field_name("arguments"), scope)
    return then(walk.called(node.child_by_field_name("function"), scope, arguments), CALL)


def _new(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    kind = node.child_by_field_name("type")
    arguments = walk.arguments(node, node.child_by_field_name("arguments"), scope)
    cls = walk.called(kind, scope, arguments)
    built = then(cls, INSTANCE)
    given = _initializer(walk, node.child_by_field_name("initializer"), scope, built)
    if arguments is not None:
        walk.use(built, kind or node, INITIALIZES, Arguments(keywords=given))
    return built


def _initializer(
    walk: Walk, node: Node | None, scope: Symbol, built: Path | None
) -> tuple[str, ...]:
    """Reads `{ A = 1 }`, and returns the members that it sets."""
    given = []
    for part in parts(node):
        name = part.child_by_field_name("left") if part.type == "assignment_expression" else None
        if name and name.type == "identifier":
            given.append(walk.word(name, scope))
            walk.use(then(built, given[-1]), name)
            part = parts(part)[-1]
        walk.value(part, scope)
    return tuple(given)


def _untyped_initializer(walk: Walk, node: Node, scope: Symbol) -> None:
    _initializer(walk, node, scope, None)


def _anonymous(walk: Walk, node: Node, scope: Symbol) -> None:
    for part in parts(node):
        if not (part.next_sibling and part.next_sibling.type == "="):
            walk.value(part, scope)


def _argument(walk: Walk, node: Node, scope: Symbol) -> None:
    last = [child for child in node.children if not child.is_extra][-1]
    walk.value(last, scope)


def _cast(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    walk.value(node.child_by_field_name("value"), scope)
    return walk.instance(node.child_by_field_name("type"), scope)


def _base(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    cls = declaration_around(scope)
    return then(cls.bases[0], INSTANCE) if cls.bases and INHERITS in cls.flags else None


def _attribute(walk: Walk, node: Node, scope: Symbol) -> None:
    for part in parts(node)[1:]:
        walk.value(part, scope)


def branches(node: Node) -> list[Node]:
    """What stands in an `#if` and its other branches, without the conditions."""
    return [part for part in parts(node) if part != node.child_by_field_name("condition")]


def _conditional(walk: Walk, node: Node, scope: Symbol) -> None:
    for part in branches(node):
        walk.value(part, scope)


def _return(walk: Walk, node: Node, scope: Symbol) -> None:
    for part in node.children:
        walk.value(part, scope)
    function = node.parent
    while function and function.type not in _FUNCTIONS:
        function = function.parent
    kind = function and (
        function.child_by_field_name("returns") or function.child_by_field_name("type")
    )
    if not (function and kind) or function.has_error:
        return
    result, name = text_of(kind), field(function, "name")
    if "async" in modifiers(function):
        is_void = result.rpartition(".")[2] in ("void", "Task", "ValueTask")
        if not is_void and not result.endswith(">"):  # It may be an alias of either kind of task.
            return
    else:
        is_void = result == "void"
    if is_void == (sum(not child.is_extra for child in node.children) > 2):
        message = f"`{name}` has no result, but this `return` gives one"
        help = "remove the value, or declare a result"
        if not is_void:
            message = f"`{name}` has a result, but this `return` gives none"
            help = f"return a value that fits `{result}`"
        within = f"{word_of(declaration_around(scope).name)}.{name}"
        walk.module.diagnostics.append(
            Diagnostic(
                "broken-call",
                node.start_byte,
                "return",
                message,
                help,
                "error",
                within,
                kind.start_byte,
            )
        )


CONDITIONALS = ("preproc_if", "preproc_elif", "preproc_else")
HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_DESIGNATING, _designation),
    **dict.fromkeys(CONDITIONALS, _conditional),
    **dict.fromkeys(
        ("argument", "attribute_argument", "subpattern", "with_initializer"), _argument
    ),
    "query_expression": lambda walk, node, scope: _designation(walk, node, new_scope(scope, node)),
    "tuple_element": lambda walk, node, scope: walk.value(parts(node)[0], scope),
    "invocation_expression": _call,
    "object_creation_expression": _new,
    "initializer_expression": _untyped_initializer,
    "anonymous_object_creation_expression": _anonymous,
    "cast_expression": _cast,
    "base": _base,
    "attribute": _attribute,
    "return_statement": _return,
}
