"""Tests for pytest and unittest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, ClassVar

from editgate.languages.testing.assertions import is_false, is_true
from editgate.languages.testing.reader import Chain, Path, TestReader, code_in, switch_at
from editgate.model.tests import Switch, Test
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_SET_UP = ("setUp", "setUpClass", "setUpModule", "setup_method", "setup_class", "setup_module")
_CATCH_ALL = frozenset({"AssertionError", "Exception", "BaseException"})


class PythonTests(TestReader):
    CALLS: ClassVar = {"call": "function"}
    MEMBERS: ClassVar = {"attribute": ("object", "attribute")}
    FUNCTIONS = frozenset({"function_definition"})

    def tests(self) -> Iterator[Test]:
        yield self.suite((), self.root, self._skip_of_all(self.root))
        yield from self._within(self.root, ())

    def skips(self, chain: Chain) -> bool:
        *owners, name = chain.names
        by_pytest = name in ("skip", "xfail") and owners in ([], ["pytest"])
        return by_pytest or name in ("skipTest", "SkipTest")

    def fails(self, node: Node) -> bool:
        if node.type == "assert_statement":
            claim = code_in(node)[0]
            return not (is_true(self.operand(claim)) or (claim.type == "tuple" and code_in(claim)))
        return node.type == "raise_statement"

    def swallows(self, node: Node) -> bool:
        if node.type == "with_statement":
            managers = (self.chain(code_in(item)[0]) for item in code_in(code_in(node)[0]))
            return any(
                chain and chain.names[-1] == "suppress" and any(map(_catches, chain.arguments))
                for chain in managers
            )
        if node.type != "try_statement":
            return False
        # A handler that raises again, or asserts, counts by itself.
        handlers = (code_in(part) for part in code_in(node) if part.type == "except_clause")
        return any(len(parts) == 1 or _catches(parts[0]) for parts in handlers)

    def _within(self, block: Node, path: Path) -> Iterator[Test]:
        for outer in filter(self.wanted, code_in(block)):
            node = outer.child_by_field_name("definition") or outer
            name, body = field(node, "name"), node.child_by_field_name("body")
            skip = self._skip_by(code_in(d)[0] for d in code_in(outer) if d.type == "decorator")
            if node.type == "class_definition" and body:
                yield self.suite((*path, name), node, skip or self._skip_of_all(body), outer)
                yield from self._within(body, (*path, name))
            elif node.type == "function_definition" and name.startswith("test"):
                marks = [self.chain(code_in(d)[0]) for d in code_in(outer) if d.type == "decorator"]
                marked = [mark for mark in marks if mark]
                if not any(mark.names[-1] == "fixture" for mark in marked):
                    expects = any(map(self.is_assertion, marked))
                    yield self.test(
                        (*path, name), node, body, skip, first=outer, expects_failure=expects
                    )

    def _skip_of_all(self, block: Node) -> Switch | None:
        """What skips every test of a module or class, from within it."""
        statements = code_in(block)
        for statement in statements:
            node = statement.child_by_field_name("definition") or statement
            if node.type == "expression_statement":
                node = code_in(node)[0]
            value, body = (node.child_by_field_name(name) for name in ("right", "body"))
            skip = None
            if value and field(node, "left") == "pytestmark":
                skip = self._skip_by(code_in(value) if value.type in ("list", "tuple") else [value])
            elif value and (field(node, "left"), text_of(value)) == ("__test__", "False"):
                skip = switch_at(node)
            elif body and field(node, "name") in _SET_UP:
                skip = self.skip_among(code_in(body), returns=False)
            if skip:
                return skip
        return self.skip_among(statements, returns=False)

    def _skip_by(self, marks: Iterable[Node]) -> Switch | None:
        return next((switch_at(mark) for mark in marks if self._always_skips(mark)), None)

    def _always_skips(self, mark: Node) -> bool:
        chain = self.chain(mark)
        name = chain.names[-1] if chain else text_of(mark)
        conditions = [
            argument.child_by_field_name("value") or argument
            for argument in (chain.arguments if chain else ())
            if argument.type != "keyword_argument" or field(argument, "name") == "condition"
        ]
        # pytest evaluates a condition that is given as a string.
        first = self.operand(conditions[0]) if conditions and conditions[0].type != "string" else ()
        if name in ("skipif", "skipIf", "xfail"):
            return is_true(first) if conditions else name != "skipIf"
        return name in ("skip", "expectedFailure") or (name == "skipUnless" and is_false(first))


def _catches(kinds: Node) -> bool:
    if kinds.type == "as_pattern":
        return _catches(code_in(kinds)[0])
    if kinds.type in ("tuple", "parenthesized_expression"):
        return any(map(_catches, code_in(kinds)))
    return text_of(kinds) in _CATCH_ALL
