"""What the readers of code share. All but `ask` runs in a parser's child."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from editgate import languages
from editgate.languages.located import Text
from editgate.languages.paths.mention import Item
from editgate.languages.questions import Job
from editgate.languages.spec import Language
from editgate.syntax.nodes import text_of
from editgate.syntax.trees import Parsed

if TYPE_CHECKING:
    from tree_sitter import Node

_QUOTES = ("string_start", "string_end")
_PLAIN = ("string_content", "string_fragment")


def ask(
    language: str, text: str, reader: Callable[[Language, Parsed, str], list[Item]], path: str
) -> list[Item]:
    found: list[Item] = Job(languages.named(language), text, [(reader, path)]).answer(
        (reader, path)
    )
    return found


def descendants(root: Node, *types: str) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.type in types:
            yield node
        waiting += reversed(node.named_children)


def offset(tree: Parsed, node: Node) -> int:
    """Into the text, in characters."""
    if len(tree.written) == len(tree.text) + 1:
        return node.start_byte
    return len(tree.written[: node.start_byte].decode(errors="replace"))


def literal(tree: Parsed, node: Node | None) -> Text | None:
    """A string of Python or JavaScript of which no part is computed."""
    if node is None or node.type not in ("string", "template_string"):
        return None
    parts = [child for child in node.named_children if child.type not in _QUOTES]
    if len(parts) != 1 or parts[0].type not in _PLAIN or parts[0].named_children:
        return None
    return Text.of(text_of(parts[0]), offset(tree, parts[0]))


def arguments(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments")
    return [node for node in (listed.named_children if listed else ()) if node.type != "comment"]
