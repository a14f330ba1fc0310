"""Tests for JUnit 4 and 5."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from editgate.languages.testing.assertions import Operand, is_false, is_true
from editgate.languages.testing.reader import Chain, Path, TestReader, code_in, switch_at
from editgate.model.tests import Switch, Test
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TESTS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate")
_SET_UP = ("Before", "BeforeEach", "BeforeClass", "BeforeAll")
_CATCH_ALL = ("Throwable", "Error", "AssertionError", "AssertionFailedError")


class JavaTests(TestReader):
    CALLS: ClassVar = {"method_invocation": "name"}
    MEMBERS: ClassVar = {
        "method_invocation": ("object", "name"),
        "field_access": ("object", "field"),
    }
    FUNCTIONS = frozenset({"method_declaration"})

    def tests(self) -> Iterator[Test]:
        return self._within(self.root, ())

    def skips(self, chain: Chain) -> bool:
        operands = [self.operand(a) for a in chain.arguments if a.type != "string_literal"]
        return (
            (chain.names[-1] == "assumeTrue" and any(map(is_false, operands)))
            or (chain.names[-1] == "assumeFalse" and any(map(is_true, operands)))
            or chain.names[-2:] == ["Assumptions", "abort"]
        )

    def operand(self, node: Node) -> Operand:
        """`x.equals(x)` proves as much as `assertEquals(x, x)`, so one may replace the other."""
        arguments = self.arguments(node)
        if field(node, "name") == "equals" and len(arguments) == 1:
            return field(node, "object"), "==", text_of(arguments[0])
        return super().operand(node)

    def fails(self, node: Node) -> bool:
        if node.type == "assert_statement":
            return not is_true(self.operand(code_in(node)[0]))
        return node.type == "throw_statement"

    def swallows(self, node: Node) -> bool:
        """A failed assertion is an `Error`, so `catch (Exception e)` lets it through."""
        return node.type.startswith("try_") and any(
            text_of(kind).rpartition(".")[2] in _CATCH_ALL
            for clause in code_in(node)
            if clause.type == "catch_clause"
            for part in code_in(code_in(clause)[0])
            if part.type == "catch_type"
            for kind in code_in(part)
        )

    def _within(self, block: Node, path: Path) -> Iterator[Test]:
        for node in filter(self.wanted, code_in(block)):
            body = node.child_by_field_name("body")
            if body is None:
                continue
            own, marks = (*path, field(node, "name")), _annotations(node)
            options = {
                field(pair, "key"): pair
                for name in _TESTS
                if name in marks
                for pair in self.arguments(marks[name])
            }
            disabled = marks.get("Disabled") or marks.get("Ignore")
            skip = switch_at(disabled) if disabled else None
            if node.type != "method_declaration":
                yield self.suite(own, node, skip or self._skip_in_set_up(body))
                yield from self._within(body, own)
            elif not marks.keys().isdisjoint(_TESTS):
                expects = any(key.startswith("expected") for key in options)
                yield self.test(own, node, body, skip, expects_failure=expects)

    def _skip_in_set_up(self, members: Node) -> Switch | None:
        for member in code_in(members):
            if not _annotations(member).keys().isdisjoint(_SET_UP):
                statements = code_in(member.child_by_field_name("body"))
                if skip := self.skip_among(statements, returns=False):
                    return skip
        return None


def _annotations(node: Node) -> dict[str, Node]:
    modifiers = (part for part in code_in(node)[:1] if part.type == "modifiers")
    return {
        field(mark, "name").rpartition(".")[2]: mark for part in modifiers for mark in code_in(part)
    }
