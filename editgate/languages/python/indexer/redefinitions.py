"""Confirms on the tree what ruff says of a second definition or key, or of an import for types only."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from editgate.index.scopes import (
    redefinition,
)
from editgate.index.symbols import Diagnostic
from editgate.languages.python.indexer import guards, nodes
from editgate.languages.python.indexer.scopes import PythonIndex
from editgate.model.report import Severity
from editgate.syntax.nodes import ancestors, slot, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_PASSIVE = (("staticmethod",), ("classmethod",), ("property",), ("pytest", "mark"))


def duplicates(root: Node, at: int) -> Iterator[Diagnostic]:
    name = root.descendant_for_byte_range(at, at + 1)
    if name is None or name.parent is None or name.parent.type not in nodes.DEFINITIONS:
        return
    whole = name.parent
    whole = whole.parent if whole.parent and whole.parent.type in nodes.DEFINITIONS else whole
    other = whole.prev_named_sibling
    while other and not (
        other.type in nodes.DEFINITIONS and text_of(_name(other)) == text_of(name)
    ):
        other = other.prev_named_sibling
    if other and not _may_register(whole) and not _may_register(other):
        first = _name(other)
        where = f"on line {first.start_point.row + 1}"
        found = redefinition(text_of(name), at, where, first_at=first.start_byte)
        yield found._replace(severity="warning")


def repeated_key(root: Node, at: int) -> Iterator[Diagnostic]:
    """ruff also takes `1` and `True` for one key, which is written only to show just that."""
    node = root.descendant_for_byte_range(at, at + 1)
    pair = next((n for n in ancestors(node) if n.type == "pair"), None) if node else None
    if pair is None or pair.parent is None:
        return
    key = nodes.child(pair, "key")
    keys = (nodes.child(other, "key") for other in pair.parent.children if other.type == "pair")
    first = next(other for other in keys if _spelling(other) == _spelling(key))
    if first != key:
        yield Diagnostic(
            "duplicate-definition",
            key.start_byte,
            text_of(key),
            f"the key `{text_of(key)}` is already on line {first.start_point.row + 1}",
            "keep one of the two",
            "warning",
            cause_at=first.start_byte,
        )


def _spelling(key: Node) -> str:
    return text_of(key).replace("'", '"')


def _name(definition: Node) -> Node:
    return nodes.child(nodes.undecorated(definition)[0], "name")


def _may_register(definition: Node) -> bool:
    """A decorator may keep each definition, as a dispatcher or a route does."""
    _, decorators = nodes.undecorated(definition)
    return any(nodes.callee(decorator)[:2] not in _PASSIVE for decorator in decorators)


def run_time_uses(
    root: Node, module: PythonIndex, at: int, *, lenient: bool
) -> Iterator[Diagnostic]:
    """The first use of a name that is imported at `at`, under `TYPE_CHECKING`, and nowhere else."""
    node = root.descendant_for_byte_range(at, at + 1)
    statement = (
        next((n for n in ancestors(node) if n.type in nodes.IMPORTS), None) if node else None
    )
    items = [item for item in nodes.imported(statement) if item.at <= at] if statement else []
    if not items:
        return
    name, data = items[-1].binds, root.text or b""
    uses, start = [], -1
    while (start := data.find(name.encode(), start + 1)) >= 0:
        begin = root.start_byte + start
        node = root.descendant_for_byte_range(begin, begin + len(name.encode()))
        if node is None or node.type != "identifier" or text_of(node) != name:
            continue
        around = list(ancestors(node))
        if _is_for_types(around) or slot(node) in ("attribute.attribute", "keyword_argument.name"):
            continue
        importing = next((n for n in around if n.type in nodes.IMPORTS), None)
        if importing and any(item.binds == name for item in nodes.imported(importing)):
            return
        if not importing:
            uses.append((any(n.type == "type" for n in around), begin))
    if uses and all(symbol.kind == "alias" for symbol in module.top.named(name)):
        message = f"`{name}` is imported only under `TYPE_CHECKING` but is used at run time"
        help = "import it outside `TYPE_CHECKING`, or replace its uses"
        in_annotation, first = min(uses)
        # Python 3.14 no longer evaluates an annotation.
        severity: Severity = "warning" if in_annotation and lenient else "error"
        yield Diagnostic("dropped-import", first, name, message, help, severity, cause_at=at)


def _is_for_types(around: list[Node]) -> bool:
    return any(
        guards.is_for_type_checkers(nodes.child(outer, "condition"))
        if (outer.type, inner.type) == ("if_statement", "block")
        else outer.type == "boolean_operator" and _stops_at_run_time(outer)
        for inner, outer in pairwise(around)
    )


def _stops_at_run_time(operation: Node) -> bool:
    """Whether it is `TYPE_CHECKING and ...` or `not TYPE_CHECKING or ...`."""
    left = nodes.child(operation, "left")
    is_negated = left.type == "not_operator"
    tested = nodes.child(left, "argument") if is_negated else left
    is_or = nodes.child(operation, "operator").type == "or"
    return is_negated == is_or and guards.is_for_type_checkers(tested)
