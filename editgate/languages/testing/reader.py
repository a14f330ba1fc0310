"""Reads the body of a test. A language says where its tests are, and how its nodes are named."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar
from zlib import crc32

from editgate.languages.testing import assertions, expectations
from editgate.languages.testing.assertions import Operand
from editgate.model.tests import Expectation, Switch, Test
from editgate.records import NamedTuple
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

Path = tuple[str, ...]
_ASSIGNMENTS = ("assignment", "assignment_expression", "variable_declarator", "let_declaration")


class Chain(NamedTuple):
    """An expression such as `expect(a).to.equal(b)`."""

    names: list[str]
    calls: list[str]
    """Those of the names that are called."""
    arguments: list[Node]
    start: Node | None
    """What it begins with, if that is not a name."""


def code_in(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def switch_at(node: Node) -> Switch:
    return Switch(node.start_point.row + 1, text_of(node).partition("\n")[0].strip())


class TestReader(ABC):
    CALLS: ClassVar[Mapping[str, str]]
    """By node type, the field that holds what is called."""
    MEMBERS: ClassVar[Mapping[str, tuple[str, str]]]
    """By node type, the fields that hold the owner and the member's name."""
    FUNCTIONS: ClassVar[frozenset[str]]
    """Node types that give a function a name."""
    FAILURES: ClassVar[frozenset[str]] = frozenset()
    """Node types that can fail a test by themselves."""

    def __init__(self, root: Node, wanted: Sequence[range] | None) -> None:
        self.root = root
        self._wanted = wanted
        self._helpers: dict[str, tuple[bool, set[str]]] = {}

    @abstractmethod
    def tests(self) -> Iterator[Test]:
        """Those that meet the wanted lines, each suite before what it holds."""

    @abstractmethod
    def skips(self, chain: Chain) -> bool:
        """Whether a call skips the test that makes it."""

    def is_assertion(self, chain: Chain) -> bool:
        return bool(chain.calls) and any(map(assertions.sounds_asserting, chain.names))

    def cannot_fail(self, chain: Chain) -> bool:
        return assertions.cannot_fail(chain.names, self.operands(chain))

    def operands(self, chain: Chain) -> list[Operand]:
        return [*map(self.operand, chain.arguments)]

    def expects(self, node: Node) -> list[Expectation]:
        """What a node demands, if it is an assertion."""
        if node.type == "assert_statement":
            return expectations.of_condition(self.operand(code_in(node)[0]))
        chain = self.chain(node)
        if chain and self.is_assertion(chain):
            return expectations.of_call(chain.names, self.operands(chain))
        return []

    def fails(self, node: Node) -> bool:
        """Whether a node that is not a call can fail the test."""
        return node.type in self.FAILURES

    def swallows(self, node: Node) -> bool:
        """Whether a failure in the node's `body` goes no further."""
        return False

    def statements(self, block: Node) -> list[Node]:
        return code_in(block)

    def wanted(self, first: Node, last: Node | None = None) -> bool:
        lines = _lines(first, last or first)
        return self._wanted is None or any(
            span.start < lines.stop and lines.start < span.stop for span in self._wanted
        )

    def suite(self, path: Path, node: Node, skip: Switch | None, first: Node | None = None) -> Test:
        return Test(path, _lines(first or node, node), node.start_point.row + 1, True, skip)

    def test(
        self,
        path: Path,
        node: Node,
        body: Node | None,
        skip: Switch | None,
        *,
        first: Node | None = None,
        expects_failure: bool = False,
    ) -> Test:
        """`first` is the first of the decorators that stand outside the node."""
        statements = self.statements(body) if body else []
        asserts, calls = self._scan(statements)
        return Test(
            path,
            _lines(first or node, node),
            (node.child_by_field_name("name") or node).start_point.row + 1,
            skip=skip or self.skip_among(statements),
            asserts=asserts or expects_failure or self.any_asserts(calls),
            calls=frozenset(calls),
            body=crc32(b"".join(b"".join((s.text or b"").split()) for s in statements)),
            expectations=tuple(self._expectations(statements)),
        )

    def skip_among(self, statements: Sequence[Node], *, returns: bool = True) -> Switch | None:
        """The statement that always ends a test early. With `returns`, a bare `return` may."""
        for at, statement in enumerate(statements):
            node = self._certain(statement)
            if node.type.startswith("return_"):
                is_early = returns and self.is_bare(node) and not self._scan(statements[:at])[0]
                # A function that is declared further down is hoisted, and not cut off.
                rest = (s for s in statements[at + 1 :] if s.type != "function_declaration")
                if is_early and any(rest):
                    return switch_at(node)
            thrown_or_returned = node.type.startswith(("raise_", "return_"))
            called = code_in(node)[0] if thrown_or_returned and code_in(node) else node
            if (chain := self.chain(called)) and self.skips(chain):
                # After a `return` under a condition, a skip has the opposite condition.
                return None if any(map(self._may_return, statements[:at])) else switch_at(node)
        return None

    def is_bare(self, returned: Node) -> bool:
        return all(text_of(value) in ("None", "undefined", "Ok(())") for value in code_in(returned))

    def any_asserts(self, names: Iterable[str]) -> bool:
        """Whether this file has a function of one of these names that reaches an assertion."""
        waiting = list(names)
        seen = set(waiting)
        while waiting:
            name = waiting.pop()
            if name not in self._helpers:
                self._helpers[name] = self._scan(self._functions.get(name, []))
            asserts, calls = self._helpers[name]
            if asserts:
                return True
            waiting += calls - seen
            seen |= calls
        return False

    def chain(self, node: Node) -> Chain | None:
        if node.type not in self.CALLS and node.type not in self.MEMBERS:
            return None
        names: list[str] = []
        calls: list[str] = []
        arguments: list[Node] = []
        link: Node | None = node
        is_called = False
        while link:
            name = ""
            if link.type in self.CALLS:
                arguments += reversed(self.arguments(link))
                is_called = True
            if link.type in self.MEMBERS:
                owner, member = self.MEMBERS[link.type]
                name, link = field(link, member), link.child_by_field_name(owner)
            elif link.type in self.CALLS:
                link = link.child_by_field_name(self.CALLS[link.type])
            elif link.named_child_count:
                break
            else:
                name, link = text_of(link), None
            if name:
                names.append(name)
                calls += [name] * is_called
                is_called = False
        return Chain(names[::-1] or [""], calls, arguments[::-1], link)

    def arguments(self, call: Node) -> list[Node]:
        return code_in(call.child_by_field_name("arguments"))

    def operand(self, node: Node) -> Operand:
        while node.type == "parenthesized_expression" and code_in(node):
            node = code_in(node)[0]
        if node.type.endswith(("_operator", "binary_expression", "unary_expression")):
            return tuple(text_of(part) for part in node.children if not part.is_extra)
        return (text_of(node),)

    def _scan(self, nodes: Sequence[Node]) -> tuple[bool, set[str]]:
        """Whether the code holds an assertion that can fail, and what it calls."""
        asserts, calls = False, set[str]()
        waiting = list(nodes)
        while waiting:
            node = waiting.pop()
            if chain := self.chain(node):
                if self.is_assertion(chain) and not _is_subject(node, chain):
                    if self.cannot_fail(chain):
                        waiting += chain.arguments
                        continue
                    asserts = True
                if not self.skips(chain):
                    calls.update(chain.calls)
                waiting += filter(None, (*chain.arguments, chain.start))
                continue
            asserts = asserts or self.fails(node)
            children = node.named_children
            if self.swallows(node):
                children = [c for c in children if c != node.child_by_field_name("body")]
            elif assertions.is_false(self._condition(node)):
                children = node.children_by_field_name("alternative")
            waiting += children
        return asserts, calls - assertions.HARMLESS

    def _expectations(self, nodes: Sequence[Node]) -> Iterator[Expectation]:
        waiting = list(nodes)[::-1]
        while waiting:
            node = waiting.pop()
            found = self.expects(node)
            yield from (one._replace(line=node.start_point.row + 1) for one in found)
            if not found:
                chain = self.chain(node)
                inner = (chain.start, *chain.arguments) if chain else node.named_children
                waiting += filter(None, inner[::-1])

    def _condition(self, node: Node) -> Operand:
        condition = node.type.startswith("if_") and node.child_by_field_name("condition")
        return self.operand(condition) if condition else ()

    def _certain(self, node: Node) -> Node:
        """The first thing that a statement is sure to do."""
        while True:
            inner = node.child_by_field_name("consequence")
            if inner and assertions.is_true(self._condition(node)):
                node = inner
            elif node.type.endswith(("block", "expression_statement", "statement_list")):
                if not code_in(node):
                    return node
                node = code_in(node)[0]
            else:
                return node

    def _may_return(self, node: Node) -> bool:
        if node.type in self.FUNCTIONS:
            return False
        return node.type.startswith("return_") or any(map(self._may_return, node.named_children))

    @cached_property
    def _functions(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        waiting = [self.root]
        while waiting:
            node = waiting.pop()
            if node.type in self.FUNCTIONS:
                found.setdefault(field(node, "name"), []).append(node)
            else:
                waiting += node.named_children
        return found


def _is_subject(call: Node, chain: Chain) -> bool:
    user = call.parent
    while user and user.type.startswith("await"):
        user = user.parent
    is_kept = user is not None and user.type in _ASSIGNMENTS
    return is_kept and assertions.may_be_subject(chain.names[-1])


def _lines(first: Node, last: Node) -> range:
    return range(first.start_point.row + 1, last.end_point.row + 2)
