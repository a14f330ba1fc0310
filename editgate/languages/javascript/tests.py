"""Tests for Jest, Vitest, Mocha and node:test."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from editgate.languages.testing.assertions import is_false, is_true
from editgate.languages.testing.reader import Chain, Path, TestReader, code_in, switch_at
from editgate.model.tests import Switch, Test
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TESTS = frozenset({"it", "test", "specify", "xit", "xtest", "xspecify", "fit"})
_SUITES = frozenset({"describe", "suite", "context", "xdescribe", "xcontext", "fdescribe"})
_SKIPS = frozenset({"skip", "todo", "fixme", "failing", "fails"})
_MODIFIERS = _SKIPS | {"only", "each", "for", "skipIf", "runIf", "describe"}
_MODIFIERS |= {"concurrent", "sequential", "serial", "parallel", "shuffle"}
_SET_UP = ("before", "beforeEach", "beforeAll", "setup", "suiteSetup")
_CALLBACKS = ("arrow_function", "function_expression", "generator_function")
_BRANCHES = ("if_statement", "ternary_expression", "switch_statement", "binary_expression")
_QUERIES = ("getBy", "getAllBy", "findBy", "findAllBy")
"""Testing Library's, which throw when they find nothing."""


class JavaScriptTests(TestReader):
    CALLS: ClassVar = {"call_expression": "function"}
    MEMBERS: ClassVar = {"member_expression": ("object", "property")}
    FUNCTIONS = frozenset({"function_declaration", "variable_declarator", "method_definition"})
    FAILURES = frozenset({"throw_statement", "satisfies_expression", "type_alias_declaration"})

    def tests(self) -> Iterator[Test]:
        yield self.suite((), self.root, self._skip_in_set_up(self.root))
        yield from self._within(self.root, ())

    def skips(self, chain: Chain) -> bool:
        *owners, name = chain.names
        if name not in ("skip", "todo") or name not in chain.calls:
            return False
        in_context = owners in ([], ["this"], ["t"], ["ctx"], ["context"], ["test"])
        return in_context and all(is_true(self.operand(a)) for a in chain.arguments)

    def is_assertion(self, chain: Chain) -> bool:
        return (
            super().is_assertion(chain)
            or "should" in chain.names
            or any(name.startswith(_QUERIES) for name in chain.calls)
            or (chain.names == ["done"] and bool(chain.arguments))
            or any(text_of(a) == "done" for a in chain.arguments if a.type == "identifier")
        )

    def cannot_fail(self, chain: Chain) -> bool:
        has_no_matcher = chain.names == ["expect"] and len(chain.arguments) == 1
        return has_no_matcher or super().cannot_fail(chain)

    def fails(self, node: Node) -> bool:
        return super().fails(node) or (node.is_extra and "@ts-expect-error" in text_of(node))

    def swallows(self, node: Node) -> bool:
        return node.type == "try_statement" and bool(node.child_by_field_name("handler"))

    def statements(self, block: Node) -> list[Node]:
        return code_in(block) if block.type == "statement_block" else [block]

    def _within(self, outer: Node, path: Path) -> Iterator[Test]:
        waiting = [(node, False) for node in reversed(code_in(outer))]
        while waiting:
            node, in_branch = waiting.pop()
            if not self.wanted(node):
                continue
            chain = self.chain(node) if node.type == "call_expression" else None
            if chain and self._declares(node, chain):
                yield from self._declared(node, chain, path, in_branch=in_branch)
            else:
                in_branch = in_branch or node.type in _BRANCHES
                inside = code_in(node)
                if chain and not (chain.names[0] in _TESTS or chain.names[0] in _SUITES):
                    # No shorter part of the chain declares a test either.
                    inside = [*filter(None, [chain.start]), *chain.arguments]
                waiting += [(child, in_branch) for child in reversed(inside)]

    def _declares(self, call: Node, chain: Chain) -> bool:
        first, *modifiers = chain.names
        is_known = (first in _TESTS or first in _SUITES) and _MODIFIERS.issuperset(modifiers)
        arguments = self.arguments(call)
        has_title = bool(arguments) and (len(arguments) > 1 or "string" in arguments[0].type)
        return is_known and has_title and not chain.start

    def _declared(self, call: Node, chain: Chain, path: Path, *, in_branch: bool) -> Iterator[Test]:
        title, *rest = self.arguments(call)
        path = (*path, text_of(title).strip("\"'`"))
        callback = next((node for node in rest if node.type in _CALLBACKS), None)
        body = callback and callback.child_by_field_name("body")
        first = chain.names[0]
        switch = switch_at(call.child_by_field_name("function") or call)
        skip = switch if self._always_skips(chain) or not rest else self._option(rest, *_SKIPS)
        is_focused = "only" in chain.names or first in ("fit", "fdescribe")
        focus = switch if is_focused else self._option(rest, "only")
        if in_branch:
            skip = None
        if first in _SUITES or "describe" in chain.names:
            skip = skip or (self._skip_in_set_up(body) if body else None)
            yield self.suite(path, call, skip)._replace(focus=focus)
            yield from self._within(body, path) if body else ()
            return
        # A body that is given by name, or that a wrapper makes, may assert out of sight.
        is_opaque = callback is None or (body is not None and any(map(self.fails, body.children)))
        yield self.test(path, call, body, skip, expects_failure=is_opaque)._replace(focus=focus)

    def _always_skips(self, chain: Chain) -> bool:
        condition = self.operand(chain.arguments[0])
        return (
            chain.names[0].startswith("x")
            or not _SKIPS.isdisjoint(chain.names)
            or ("skipIf" in chain.names and is_true(condition))
            or ("runIf" in chain.names and is_false(condition))
        )

    def _option(self, arguments: list[Node], *names: str) -> Switch | None:
        """As in `test("name", { skip: true }, ...)`."""
        for pair in (pair for node in arguments if node.type == "object" for pair in code_in(node)):
            value = pair.child_by_field_name("value")
            if value and field(pair, "key") in names and is_true(self.operand(value)):
                return switch_at(pair)
        return None

    def _skip_in_set_up(self, block: Node) -> Switch | None:
        calls = (code_in(s)[0] for s in code_in(block) if s.type == "expression_statement")
        for call in calls:
            is_hook = call.type == "call_expression" and field(call, "function") in _SET_UP
            for callback in self.arguments(call) if is_hook else ():
                body = callback.child_by_field_name("body")
                if body and (skip := self.skip_among(self.statements(body), returns=False)):
                    return skip
        return None
