"""Calls, members and variables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.binder import Handler
from editgate.index.names import words_in
from editgate.index.scopes import parts, then
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, SELF, Path, Symbol
from editgate.languages.php import facts
from editgate.languages.php.indexer.walk import NAMES, Walk, child
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TESTS = """class_exists defined enum_exists function_exists interface_exists is_callable
method_exists property_exists trait_exists""".split()
_MAKE_VARIABLES = ("eval", "extract", "parse_str")
_PATTERNS = (
    "list_literal",
    "pair",
    "by_ref",
    "array_creation_expression",
    "array_element_initializer",
)


def _variable(walk: Walk, node: Node, scope: Symbol, *, is_called: bool = False) -> Path | None:
    """PHP only warns of a variable that was never set, until a method of it is called."""
    name, cls = text_of(node), walk.context.cls
    if name == "$this":
        return Path(cls, (SELF,)) if cls else None
    return walk.note(Path(scope, (name,)), node, severity="error" if is_called else "warning")


def assign(walk: Walk, target: Node, scope: Symbol, value: Path | None = None) -> None:
    if target.type == "variable_name":
        if symbol := walk.bind(target, scope, loose=True):
            symbol.value = value
    elif target.type in _PATTERNS:
        for part in parts(target):
            assign(walk, part, scope)
    else:
        _excuse(target, scope)
        walk.value(target, scope)


def _excuse(node: Node, scope: Symbol) -> None:
    """Lets the variable at the start of `$a[1]->b` be unset, or be set there."""
    while node.type != "variable_name" and parts(node) and "call" not in node.type:
        node = parts(node)[-1 if node.type == "argument" else 0]
    if node.type == "variable_name":
        scope.unread |= {text_of(node)}


def _assignment(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    value = walk.value(node.child_by_field_name("right"), scope)
    is_plain = node.type == "assignment_expression"
    if node.type == "reference_assignment_expression":
        assign(walk, parts(node)[-1], scope)
    assign(walk, parts(node)[0], scope, value if is_plain else None)
    return value if is_plain else None


def _binds(walk: Walk, node: Node, scope: Symbol) -> None:
    for part in parts(node):
        assign(walk, part, scope)


def _foreach(walk: Walk, node: Node, scope: Symbol) -> None:
    for number, part in enumerate(parts(node)):
        if number == 1:
            assign(walk, part, scope)
        else:
            walk.value(part, scope)


def _catch(walk: Walk, node: Node, scope: Symbol) -> None:
    walk.instance(node.child_by_field_name("type"))
    if name := node.child_by_field_name("name"):
        assign(walk, name, scope)
    walk.value(node.child_by_field_name("body"), scope)


def _may_set(walk: Walk, node: Node, scope: Symbol) -> None:
    """An argument may be taken by reference, and `isset` and `unset` take what is not set."""
    for part in parts(node):
        _excuse(part, scope)
        walk.value(part, scope)


def _makes_variables(walk: Walk, node: Node, scope: Symbol) -> None:
    scope.open = True
    for part in parts(node):
        walk.value(part, scope)


def _binary(walk: Walk, node: Node, scope: Symbol) -> None:
    while node.type == "binary_expression":  # A long chain of `.` would overflow the stack.
        left, right = parts(node)[0], parts(node)[-1]
        if child(node, "??"):
            _excuse(left, scope)
        if child(node, "instanceof") and left.type == "variable_name":
            scope.add(text_of(left), "variable", left.start_byte)  # It may be of another type.
        if child(node, "instanceof") and right.type in NAMES:
            walk.named(right, severity="warning")
        else:
            walk.value(right, scope)
        node = left
    walk.value(node, scope)


def _result(called: Path | None, listed: Node | None) -> Path | None:
    return None if child(listed, "variadic_placeholder") else then(called, CALL)


def _function_call(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    name, listed = parts(node)[0], node.child_by_field_name("arguments")
    arguments = walk.arguments(node, listed, scope)
    if name.type not in NAMES:
        walk.value(name, scope)
        return None
    word = text_of(name).lstrip("\\").lower()
    scope.open |= word in _MAKE_VARIABLES
    if word in _TESTS and listed:
        tested = parts(listed)[word in ("method_exists", "property_exists") :]
        walk.tested.update(*(words_in(text_of(part).lower()) for part in tested))
    return _result(walk.named(name, facts.CALLED, arguments), listed)


def _owner(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    return walk.named(node) if node.type in NAMES else walk.value(node, scope)


def _member(
    walk: Walk, owner: Path | None, name: Node, step: str, given: Arguments | None, role: str = ""
) -> Path | None:
    if owner and owner.steps == (SELF,) and walk.context.is_rebound:
        role, given = facts.REBOUND, None
    return walk.note(then(owner, step), name, role, given)


def _method_call(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    first, name, listed = parts(node)[0], parts(node)[-2], node.child_by_field_name("arguments")
    role, is_scoped = "", node.type == "scoped_call_expression"
    if first.type == "variable_name":
        owner = _variable(walk, first, scope, is_called=node.type == "member_call_expression")
    else:
        owner = _owner(walk, first, scope) if is_scoped else walk.value(first, scope)
    if is_scoped and first.type in NAMES and not _may_pass_object(walk, first):
        role = facts.NO_OBJECT
    arguments = walk.arguments(node, listed, scope)
    if name.type != "name" or child(node, "{"):
        walk.value(name, scope)
        return None
    return _result(
        _member(walk, owner, name, text_of(name) + facts.CALLED, arguments, role), listed
    )


def _may_pass_object(walk: Walk, owner: Node) -> bool:
    """`A::b()` hands `$this` on, if that is an `A`."""
    cls, is_rebound, has_object = walk.context
    if cls is None or is_rebound or not has_object:
        return has_object
    is_own = text_of(owner).rpartition("\\")[2].lower() == cls.name.lower()
    return is_own or owner.type == "relative_scope" or facts.INHERITS in cls.flags


def _property(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    """Any code may add a property to an object, so one is followed and never judged."""
    owner, name = walk.value(parts(node)[0], scope), parts(node)[-1]
    if name.type == "name" and not child(node, "{"):
        return then(owner, f"${text_of(name)}")
    walk.value(name, scope)
    return None


def _static_member(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    first, name = parts(node)[0], parts(node)[-1]
    if text_of(name).lower() == "class" and first.type in NAMES:
        walk.named(first, severity="warning")
        return None
    owner = _owner(walk, first, scope)
    if name.type not in ("name", "variable_name") or child(node, "{") or text_of(name) == "class":
        return None
    return _member(walk, owner, name, text_of(name), None)


def _new(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    name = parts(node)[0]
    arguments = walk.arguments(node, child(node, "arguments"), scope)
    if name.type not in NAMES:
        walk.value(name, scope)
        return None
    cls = walk.named(name, arguments=arguments)
    if text_of(name) == "self" and cls and cls.steps != (SELF,):
        walk.note(cls, name, arguments=arguments)
    return then(cls, CALL)


_ROWS: dict[str, Handler] = {
    "variable_name": _variable,
    "assignment_expression augmented_assignment_expression": _assignment,
    "reference_assignment_expression": _assignment,
    "global_declaration static_variable_declaration by_ref": _binds,
    "foreach_statement": _foreach,
    "catch_clause": _catch,
    "arguments unset_statement error_suppression_expression update_expression": _may_set,
    "include_expression include_once_expression dynamic_variable_name": _makes_variables,
    "require_expression require_once_expression": _makes_variables,
    "binary_expression": _binary,
    "function_call_expression": _function_call,
    "member_call_expression nullsafe_member_call_expression scoped_call_expression": _method_call,
    "member_access_expression nullsafe_member_access_expression": _property,
    "class_constant_access_expression scoped_property_access_expression": _static_member,
    "object_creation_expression": _new,
}
HANDLERS = {kind: handler for kinds, handler in _ROWS.items() for kind in kinds.split()}
