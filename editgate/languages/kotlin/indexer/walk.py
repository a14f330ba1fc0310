"""Kotlin's table of node types, and its hooks for the binder."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from editgate.index.binder import QUALIFIER, RECEIVER, Binder, Handler, Table, Variable
from editgate.index.reading import Reading
from editgate.index.scopes import local_scopes, parts, then
from editgate.index.symbols import INSTANCE, Path, Symbol
from editgate.languages.kotlin.facts import ANY_RECEIVER
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TABLE = Table(
    names="identifier",
    members="navigation_expression",
    parentheses="parenthesized_expression",
    labelled="value_argument parameter type_constraint",
    ignored="super_expression callable_reference type_parameters",
    blocks="block when_entry while_statement",
    variables="lambda_parameters",
)
TYPES = "user_type nullable_type function_type parenthesized_type non_nullable_type".split()
# The grammar takes these for names.
_KEYWORDS = frozenset("_ break class continue dynamic false null super suspend this true".split())


def child(node: Node | None, *kinds: str) -> Node | None:
    return next((part for part in node.children if part.type in kinds), None) if node else None


def after(node: Node, token: str) -> Node | None:
    """The part that follows a token, such as the value after `=`."""
    mark = child(node, token)
    return next((part for part in parts(node) if mark and part.start_byte >= mark.end_byte), None)


class Walk(Binder):
    def __init__(self, reading: Reading, handlers: Mapping[str, Handler]) -> None:
        super().__init__(reading, _TABLE, handlers)
        self.narrowed: set[str] = set()
        """The names that a smart cast may have given another type, so far in this member."""

    def word(self, name: Node, scope: Symbol) -> str:
        return self.reading.text(name).strip("`")

    def keyword(self, argument: Node) -> str:
        return text_of(parts(argument)[0]).strip("`") if child(argument, "=") else ""

    def visible(self, scope: Symbol, *steps: str) -> Symbol:
        """A name that is no local is looked up in the receivers around it, and then further out."""
        start = super().visible(scope, *steps)
        if start.kind == "scope":
            return start
        around = list(local_scopes(scope))
        name = next((outer.name for outer in reversed(around) if outer.name), "")
        receivers = Symbol(name, "scope", scope.at, start)
        receivers.bases = tuple(base for outer in around for base in outer.bases)
        if "this" in self.narrowed or any(outer.flags for outer in around):
            receivers.flags = frozenset([ANY_RECEIVER])
        return receivers if around else start

    def name(self, node: Node, scope: Symbol, role: str = "") -> Path | None:
        word = self.word(node, scope)
        path = None if word in _KEYWORDS else super().name(node, scope, role)
        return None if word in self.narrowed else path

    def member(self, node: Node, scope: Symbol, role: str = RECEIVER) -> Path | None:
        first, name = parts(node)[0], parts(node)[-1]
        word = self.word(name, scope)
        owner = self.receiver(first, scope, QUALIFIER if word[:1].isupper() else role)
        path = None if word == "class" or name == first else self.use(then(owner, word), name)
        return None if word in self.narrowed else path

    def narrow(self, node: Node | None) -> None:
        while node and node.type != "this_expression" and parts(node):
            node = parts(node)[0 if node.type == "unary_expression" else -1]
        self.narrowed.add(text_of(node).partition("@")[0])

    def instance(self, kind: Node | None, scope: Symbol) -> Path | None:
        return then(self.value(kind, scope), INSTANCE)

    def variables(self, node: Node, scope: Symbol) -> list[Variable]:
        found = []
        for part in parts(node):
            if part.type == "multi_variable_declaration":
                found += self.variables(part, scope)
            elif part.type == "variable_declaration":
                declared = self.instance(child(part, *TYPES), scope)
                found.append(Variable(child(part, "identifier"), declared))
        return found
