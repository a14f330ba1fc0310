"""Summarises each function's body, so that a stub can be told from real work.

This runs in a parser process.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from editgate.records import NamedTuple
from editgate.syntax.grammar import Bodies, Grammar
from editgate.syntax.nodes import ancestors, field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

Kind = Literal["idle", "constant", "raises", "works"]


class Comment(NamedTuple):
    line: int
    text: str
    place: Literal["above", "docstring", "inside"]


class Function(NamedTuple):
    name: str
    owners: tuple[str, ...]
    """The names of the classes and functions around it, outermost first."""
    signature: str
    """The text before its body, with its decorators."""
    context: tuple[str, ...]
    """The signature of each owner, which shows a class's bases."""
    lines: range
    kind: Kind
    work: Sequence[range]
    """The lines of each statement that is not idle."""
    statement: str
    """The text of its only statement, if that is a constant or raises an error."""
    line: int
    """The line on which the body's last statement starts, or else the function's first line."""
    comments: Sequence[Comment]
    is_constructor: bool


def read(root: Node, grammar: Grammar, near: Sequence[range] | None) -> list[Function]:
    """Returns the named functions that have a body: all, or those that share a line with `near`."""
    assert grammar.bodies
    reader = _Reader(grammar, grammar.bodies)
    found = []
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if near is not None:
            own = _lines(node)
            if not any(own.start < lines.stop and lines.start < own.stop for lines in near):
                continue
        if node.type in reader.functions and (function := reader.function(node)):
            found.append(function)
        waiting += reversed(node.named_children)
    return found


class _Reader:
    def __init__(self, grammar: Grammar, table: Bodies) -> None:
        self.grammar = grammar
        self.table = table
        self.functions = set(table.functions.split())
        self.owners = self.functions | set(table.owners.split())
        self.blocks = set(table.blocks.split())

    def function(self, node: Node) -> Function | None:
        name, body = self._name(node), self._body(node)
        # A method with no body is abstract, unless a keyword closes it, as in Ruby.
        if not name or node.has_error or not (body or node.children[-1].type == "end"):
            return None
        parts = list(self._parts(body)) if body else []
        statements = [part for part in parts if not _is_comment(part)]
        comments = [_comment(n, "above") for n in self._preamble(node) if _is_comment(n)]
        inside = (*node.named_children, *parts, *_trailing(node))
        comments += [_comment(n, "inside") for n in inside if _is_comment(n)]
        line = _lines(statements[-1] if statements else node).start
        work = [statement for statement in statements if not self._is_idle(statement)]
        comments += [_comment(n, "docstring") for n in work if n.type == self.table.docstring]
        work = [n for n in work if n.type != self.table.docstring]
        kind = self._kind(work)
        around = [outer for outer in ancestors(node) if outer.type in self.owners][::-1]
        receiver = self.grammar.owner(node) if self.grammar.owner else ""
        return Function(
            name,
            tuple(filter(None, (*map(self._name, around), receiver))),
            self._signature(node),
            tuple(map(self._signature, around)),
            _lines(node),
            kind,
            [_lines(statement) for statement in work],
            text_of(work[0]) if kind in ("constant", "raises") else "",
            line,
            comments,
            not {node.type, name}.isdisjoint(self.table.constructors.split()),
        )

    def _is_idle(self, node: Node) -> bool:
        if node.type in self.table.idle.split() or text_of(node).strip(";") == "return":
            return True
        # `_ = a` only quiets a compiler about an unused parameter.
        target = field(node, "left") or field(node, "pattern")
        return target == "_" and (field(node, "right") or field(node, "value")).isidentifier()

    def _kind(self, work: Sequence[Node]) -> Kind:
        if len(work) != 1:
            return "works" if work else "idle"
        first = work[0]
        while first.children:
            first = first.children[0]
        # Ruby's `raise X if y` starts in the same way.
        if text_of(first) in self.table.raises.split() and not field(work[0], "condition"):
            return "raises"
        # A literal of several lines is a table, and so is the function's work.
        return "constant" if len(_lines(work[0])) == 1 and self._is_constant(work[0]) else "works"

    def _is_constant(self, statement: Node) -> bool:
        names, constants = self.table.names.split(), self.table.constants.split()
        waiting = [statement]
        while waiting:
            node = waiting.pop()
            if node.type in names and text_of(node) not in constants:
                return False
            waiting += node.children
        return True

    def _name(self, node: Node) -> str:
        return field(node, "name") or (self.table.name(node) if self.table.name else "")

    def _body(self, node: Node) -> Node | None:
        blocks = (child for child in node.named_children if child.type in self.blocks)
        return node.child_by_field_name("body") or next(blocks, None)

    def _parts(self, node: Node) -> Iterator[Node]:
        if node.type in self.blocks:
            for child in node.named_children:
                yield from self._parts(child)
        else:
            yield node

    def _signature(self, node: Node) -> str:
        body = self._body(node) or node.children[-1]
        decorators = [n for n in self._preamble(node) if n.type == self.table.decorators][::-1]
        own = [child for child in node.children if child.end_byte <= body.start_byte]
        return " ".join(
            word for n in (*decorators, *own) if not _is_comment(n) for word in text_of(n).split()
        )

    def _preamble(self, node: Node) -> Iterator[Node]:
        """The comments and decorators right above a definition, nearest first."""
        row = node.start_point.row
        while True:
            above = node.prev_named_sibling
            if above and (_is_comment(above) or above.type == self.table.decorators):
                if above.type != self.table.decorators and not _leads(above, row):
                    return
                yield above
                node, row = above, above.start_point.row
            elif node.parent and node.parent.start_point.row == row:
                node = node.parent
            else:
                return


def _leads(comment: Node, row: int) -> bool:
    """Whether a comment ends right above a row, and does not trail the code before it."""
    earlier = comment.prev_sibling
    trails = earlier and _lines(earlier)[-1] == _lines(comment).start
    return _lines(comment)[-1] >= row and not trails


def _trailing(node: Node) -> Iterator[Node]:
    """Yields the nodes that follow a one-line function on its line, such as a comment."""
    row = node.start_point.row
    for outer in (node, *ancestors(node)):
        if outer.start_point.row != row:
            return
        if (after := outer.next_named_sibling) and after.start_point.row == row:
            yield after


def _is_comment(node: Node) -> bool:
    return node.type.endswith("comment")


def _comment(node: Node, place: Literal["above", "docstring", "inside"]) -> Comment:
    return Comment(node.start_point.row + 1, text_of(node).rstrip(), place)


def _lines(node: Node) -> range:
    """Returns a node's lines, counted from 1. A final newline does not add a line."""
    first, (last, column) = node.start_point.row, node.end_point
    return range(first + 1, max(first, last - (column == 0)) + 2)
