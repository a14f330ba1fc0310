"""Where the order of a file's lines, by which ruff goes, is not the order in which they run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.languages.python.indexer.nodes import child, statements, targets
from editgate.syntax.nodes import ancestors, nodes_spelling, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_SCOPES = ("module", "class_definition", "function_definition", "lambda")


def may_be_bound(root: Node, data: bytes, use: Node) -> bool:
    """Whether a name that ruff finds unbound, and that a scope around it binds, may have a value."""
    name, around = text_of(use), list(ancestors(use))
    if any(_runs_later(use, node) for node in around):
        return True
    scopes = [node for node in around if node.type in _SCOPES]
    for scope in scopes:
        body = scope.child_by_field_name("body") or scope
        ends = [statement for statement in statements(body) if _unbinds(statement, name)]
        if not ends:
            continue
        if scope != scopes[0]:  # A closure may be called before the name goes.
            return True
        # It is surely gone if every way to the use passes a `del`, and no call can bind it again.
        dels = [end for end in ends if end.type == "delete_statement"]
        is_passed = any(end.parent in around and end.end_byte <= use.start_byte for end in dels)
        is_earlier = any(end.end_byte <= use.start_byte for end in dels)
        sharers = (word.parent for word in nodes_spelling(root, data, b"global", b"nonlocal"))
        return (is_earlier and not is_passed) or any(
            sharer.type in ("global_statement", "nonlocal_statement")
            and name in map(text_of, parts(sharer))
            for sharer in filter(None, sharers)
        )
    return False


def _runs_later(use: Node, node: Node) -> bool:
    """A generator reads only its first iterable at once."""
    if node.type != "generator_expression":
        return False
    first = next(part for part in node.named_children if part.type == "for_in_clause")
    return not child(first, "right").start_byte <= use.start_byte < first.end_byte


def _unbinds(statement: Node, name: str) -> bool:
    """Whether it is a `del` of the name, or a handler whose name it is, which goes at its end."""
    if statement.type == "delete_statement":
        named = parts(statement)
    elif statement.type == "except_clause":
        heads = [statement, *statement.children_by_field_name("value")]
        named = [alias for head in heads for alias in head.children_by_field_name("alias")]
    else:
        return False
    return any(text_of(target) == name for node in named for target in targets(node))
