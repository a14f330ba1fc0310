"""C#'s table of node types, and its hooks for the binder."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.binder import RECEIVER, Binder, Table, Variable
from editgate.index.scopes import parts, then
from editgate.index.signatures import Arguments
from editgate.index.symbols import INSTANCE, Path, Symbol
from editgate.languages.csharp.facts import type_step
from editgate.syntax.nodes import field

if TYPE_CHECKING:
    from tree_sitter import Node

TABLE = Table(
    names="identifier generic_name",
    members="member_access_expression qualified_name",
    this="this",
    parentheses="parenthesized_expression nullable_type",
    labelled="labeled_statement",
    ignored="""goto_statement alias_qualified_name member_binding_expression extern_alias_directive
    type_parameter_list preproc_pragma preproc_line preproc_define preproc_undef""",
    blocks="""block switch_body switch_expression_arm for_statement while_statement do_statement
    using_statement fixed_statement catch_clause lambda_expression anonymous_method_expression""",
    variables="variable_declaration catch_declaration implicit_parameter",
    loops="foreach_statement",
    hoisted=True,
)
_HOLDS_TYPES = frozenset(
    """type_argument_list base_list qualified_name explicit_interface_specifier
    type_parameter_constraint type_parameter_constraints_clause""".split()
)
_TESTS_TYPES = ("constant_pattern", "is_expression", "as_expression")


class Walk(Binder):
    def word(self, name: Node, scope: Symbol) -> str:
        arity, written = 0, name
        if name.type == "generic_name":
            written, listed = parts(name)
            self.value(listed, scope)
            arity = 1 + sum(child.type == "," for child in listed.children)
        word = self.reading.text(written).removeprefix("@")
        return type_step(word, arity) if _is_type(name) else word

    def name(self, node: Node, scope: Symbol, role: str = "") -> Path | None:
        return super().name(node, scope, role or RECEIVER * _may_be_type(node))

    def member(self, node: Node, scope: Symbol, role: str = RECEIVER) -> Path | None:
        first, name = node.children[0], node.children[-1]  # `this` and `base` are not named.
        owner = self.receiver(first, scope, role)
        return self.use(then(owner, self.word(name, scope)), name)

    def arguments(self, call: Node, listed: Node | None, scope: Symbol) -> Arguments | None:
        counted = super().arguments(call, listed, scope)
        return None if any(map(is_directive, listed.children if listed else ())) else counted

    def keyword(self, argument: Node) -> str:
        return field(argument, "name").removeprefix("@")

    def variables(self, node: Node, scope: Symbol) -> list[Variable]:
        if node.type == "implicit_parameter":
            return [Variable(node)]
        kind = node.child_by_field_name("type")
        declared = self.instance(kind, scope)
        inferred = kind is not None and kind.type == "implicit_type"
        found = []
        for one in [part for part in parts(node) if part.type == "variable_declarator"] or [node]:
            name = one.child_by_field_name("name") or one.child_by_field_name("left")
            if one is not node and name is None:
                name = parts(one)[0]
            initial = parts(one)[-1] if any(child.type == "=" for child in one.children) else None
            if name and name.type != "identifier":  # It takes a tuple apart.
                self.value(name, scope)
                name = None
            found.append(Variable(name, declared, initial, inferred))
        return found

    def instance(self, kind: Node | None, scope: Symbol) -> Path | None:
        return then(self.value(kind, scope), INSTANCE)

    def called(self, node: Node | None, scope: Symbol, arguments: Arguments | None) -> Path | None:
        """Reads a method's or a type's name as the use that is given these arguments."""
        path, uses = self.value(node, scope), self.module.references
        if path and uses and uses[-1].path is path:
            uses[-1] = uses[-1]._replace(arguments=arguments)
        return path


def is_directive(node: Node) -> bool:
    return node.type.startswith("preproc")


def _is_type(name: Node) -> bool:
    parent = name.parent
    if parent is None or parent.type in _HOLDS_TYPES:
        return True
    if name in (parent.child_by_field_name("type"), parent.child_by_field_name("returns")):
        return True
    if name.type != "generic_name":
        return parent.type == "as_expression" and name == parent.children[-1]
    # With type arguments it is a method, unless a member is taken from it.
    is_last = parent.type == "member_access_expression" and name == parent.children[-1]
    whole = parent if is_last else name
    around = whole.parent
    return _may_be_type(whole) or (around is not None and around.type == "member_access_expression")


def _may_be_type(node: Node) -> bool:
    """Whether it stands in a pattern or in `nameof`, where a type may stand as well as a value."""
    parent = node.parent
    if parent and parent.type == "argument" and parent.parent and (call := parent.parent.parent):
        return field(call, "function") == "nameof"
    return parent is not None and parent.type in _TESTS_TYPES and node == parent.children[-1]
