"""Tests marked `#[test]`, or with a macro like it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, ClassVar

from editgate.languages.testing.assertions import Operand
from editgate.languages.testing.reader import Chain, Path, TestReader, code_in, switch_at
from editgate.model.tests import Test
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_NEVER = ("cfg(any())", "cfg(false)")
_UNWRAPS = ("unwrap", "unwrap_err", "expect", "expect_err")


class RustTests(TestReader):
    CALLS: ClassVar = {
        "call_expression": "function",
        "generic_function": "function",
        "macro_invocation": "macro",
    }
    MEMBERS: ClassVar = {
        "field_expression": ("value", "field"),
        "scoped_identifier": ("path", "name"),
    }
    FUNCTIONS = frozenset({"function_item", "macro_definition"})

    def tests(self) -> Iterator[Test]:
        return self._within(self.root, ())

    def skips(self, chain: Chain) -> bool:
        return False

    def chain(self, node: Node) -> Chain | None:
        """A macro's arguments are bare tokens, in which a name before a bracket is a call."""
        chain = super().chain(node)
        if chain and node.type == "macro_invocation":
            chain.calls.extend(_calls_among(node.children[-1]))
        elif node.type == "try_expression":
            return Chain(["?"], ["?"], [], code_in(node)[0])
        return chain

    def arguments(self, call: Node) -> list[Node]:
        return call.children[-1:] if call.type == "macro_invocation" else super().arguments(call)

    def is_assertion(self, chain: Chain) -> bool:
        names = [name for name in chain.names if name not in _UNWRAPS]
        return super().is_assertion(chain._replace(names=names))

    def operands(self, chain: Chain) -> list[Operand]:
        if [node.type for node in chain.arguments] != ["token_tree"]:
            return []
        tokens = (text_of(token) for token in chain.arguments[0].children[1:-1])
        return [tuple(run) for comma, run in groupby(tokens, ",".__eq__) if not comma]

    def fails(self, node: Node) -> bool:
        """What is unwrapped only to be dropped is asserted, as is the type in `let _: T`."""
        if node.type == "let_declaration":
            return field(node, "pattern").startswith("_") and bool(field(node, "type"))
        if node.type == "identifier":  # Among a macro's tokens.
            return text_of(node).startswith(("assert", "panic"))
        is_statement = node.type == "expression_statement" and code_in(node)
        chain = self.chain(code_in(node)[0]) if is_statement else None
        return chain is not None and chain.names[-1] in (*_UNWRAPS, "?")

    def _within(self, block: Node, path: Path) -> Iterator[Test]:
        above: list[Node] = []
        for node in code_in(block):
            if node.type == "attribute_item":
                above.append(node)
                continue
            attributes, above = above, []
            first, body = (*attributes, node)[0], node.child_by_field_name("body")
            if body is None or not self.wanted(first, node):
                continue
            own = (*path, field(node, "name"))
            names = [text_of(code_in(code_in(item)[0])[0]) for item in attributes]
            skips = (
                switch_at(item)
                for item, name in zip(attributes, names, strict=True)
                if name == "ignore" or text_of(code_in(item)[0]) in _NEVER
            )
            if node.type == "mod_item":
                yield self.suite(own, node, next(skips, None), first)
                yield from self._within(body, own)
            elif any(name.endswith(("test", "test_case")) for name in names):
                # A test that ends in a `Result` of its own making fails through it.
                result = code_in(body)[-1:] if field(node, "return_type") else []
                expects = "should_panic" in names or any(text_of(n) != "Ok(())" for n in result)
                yield self.test(
                    own, node, body, next(skips, None), first=first, expects_failure=expects
                )


def _calls_among(tokens: Node) -> Iterator[str]:
    for name, following in pairwise(tokens.named_children):
        if name.type == "identifier" and following.type == "token_tree":
            yield text_of(name)
    for inner in tokens.named_children:
        if inner.type == "token_tree":
            yield from _calls_among(inner)
