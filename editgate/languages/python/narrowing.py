"""The statements of an excerpt that an edit left alone, and that need not be read again."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.python.indexer import nodes

if TYPE_CHECKING:
    from tree_sitter import Node

# What a `try` expects of its body depends on all of it, so it is not entered.
_ENTERED = frozenset(
    """module block class_definition decorated_definition function_definition if_statement
    elif_clause else_clause for_statement while_statement with_statement""".split()
)
# These say where a name comes from.
_ALWAYS_READ = (b"import", b"global", b"nonlocal")


def untouched(old: Node, new: Node) -> tuple[set[int], set[int]]:
    """Their ids on each side."""
    pairs = list(_untouched(old, new, in_function=False))
    return {was.id for was, _ in pairs}, {now.id for _, now in pairs}


def _untouched(old: Node, new: Node, *, in_function: bool) -> Iterator[tuple[Node, Node]]:
    olds, news = nodes.parts(old), nodes.parts(new)
    same = []
    for end in (0, -1):
        while olds and news and olds[end].text == news[end].text:
            same.append((olds.pop(end), news.pop(end)))
    if in_function and new.type == "block":
        # Other statements may depend on what a local definition holds.
        if any(_holds(node, b"def ", b"class ", *_ALWAYS_READ) for node in (*olds, *news)):
            return
        yield from (pair for pair in same if not _holds(pair[1], *_ALWAYS_READ))
    elif new.type == "block":
        yield from (pair for pair in same if pair[1].type in nodes.DEFINITIONS)
    if len(olds) == len(news) == 1 and olds[0].type == news[0].type and news[0].type in _ENTERED:
        in_function |= new.type == "function_definition"
        yield from _untouched(olds[0], news[0], in_function=in_function)


def _holds(node: Node, *words: bytes) -> bool:
    return any(map((node.text or b"").__contains__, words))
