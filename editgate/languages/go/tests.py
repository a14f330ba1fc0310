"""Tests for Go's `testing` package, with subtests and testify's suites."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar

from editgate.languages.testing.assertions import Operand
from editgate.languages.testing.expectations import of_failure
from editgate.languages.testing.reader import Chain, Path, TestReader, code_in, switch_at
from editgate.model.tests import Expectation, Test
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_SKIPS = ("Skip", "Skipf", "SkipNow")
_UPKEEP = frozenset(
    {*_SKIPS, "Log", "Logf", "Parallel", "Helper", "Cleanup", "TempDir", "Setenv", "Name"}
    | {"Chdir", "Context", "Deadline"}
)


class GoTests(TestReader):
    CALLS: ClassVar = {"call_expression": "function"}
    MEMBERS: ClassVar = {"selector_expression": ("operand", "field")}
    FUNCTIONS = frozenset({"function_declaration", "method_declaration"})

    def __init__(self, root: Node, wanted: Sequence[range] | None) -> None:
        super().__init__(root, wanted)
        self._handles = {"t"}
        """The names through which a test can be failed."""

    def tests(self) -> Iterator[Test]:
        ignored = (n for n in self.root.children if n.is_extra and n.text == b"//go:build ignore")
        yield self.suite((), self.root, next(map(switch_at, ignored), None))
        for node in filter(self.wanted, code_in(self.root)):
            name = field(node, "name")
            is_test = name.startswith(("Test", "Fuzz")) and name != "TestMain"
            if node.type in self.FUNCTIONS and is_test:
                owners = [field(p, "type") for p in code_in(node.child_by_field_name("receiver"))]
                self._handles = {"t"}
                yield from self._with_subtests(node, (*owners, name))

    def skips(self, chain: Chain) -> bool:
        return chain.names[0] in self._handles and chain.names[-1] in _SKIPS

    def is_assertion(self, chain: Chain) -> bool:
        """Any call that is given the test's `t` counts, since it can fail the test."""
        if chain.calls and chain.names[0] in self._handles:
            return chain.names[-1] not in _UPKEEP and not _subtest(chain)
        handed = any(self._is_handle(argument) for argument in chain.arguments)
        return handed or chain.names[0] == "require" or super().is_assertion(chain)

    def operands(self, chain: Chain) -> list[Operand]:
        return [self.operand(node) for node in chain.arguments if not self._is_handle(node)]

    def expects(self, node: Node) -> list[Expectation]:
        """Without a library, an assertion is an `if` that fails the test."""
        condition, block = map(node.child_by_field_name, ("condition", "consequence"))
        if condition and block:
            calls = (self.chain(part) for s in self.statements(block) for part in code_in(s))
            if any(call and call.names[-1].startswith(("Error", "Fa")) for call in calls):
                return of_failure(self.operand(condition))
        return super().expects(node)

    def statements(self, block: Node) -> list[Node]:
        inner = code_in(block)
        return code_in(inner[0]) if inner and inner[0].type == "statement_list" else inner

    def _is_handle(self, node: Node) -> bool:
        return node.type == "identifier" and text_of(node) in self._handles

    def _with_subtests(self, function: Node, path: Path) -> Iterator[Test]:
        for part in ("receiver", "parameters"):
            self._handles |= {field(p, "name") for p in code_in(function.child_by_field_name(part))}
        body = function.child_by_field_name("body")
        yield self.test(path, function, body, None)
        waiting = code_in(body)[::-1]
        while waiting:
            node = waiting.pop()
            chain = self.chain(node)
            if chain and (subtest := _subtest(chain)):
                name = text_of(chain.arguments[0]).strip('"`')
                yield from self._with_subtests(subtest, (*path, name))
            else:
                waiting += filter(self.wanted, code_in(node)[::-1])


def _subtest(chain: Chain) -> Node | None:
    runs = chain.names[1:] == ["Run"] and len(chain.arguments) == 2
    return chain.arguments[1] if runs and chain.arguments[1].type == "func_literal" else None
