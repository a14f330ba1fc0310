"""Loads grammars and parses texts. Only a parser's child process does this."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, PathFinder
from types import ModuleType
from typing import TYPE_CHECKING

from editgate.errors import Unverifiable
from editgate.records import NamedTuple
from editgate.syntax.grammar import Grammar
from editgate.syntax.lexer import Lexicon

if TYPE_CHECKING:
    from tree_sitter import Language, Node


class Parsed(NamedTuple):
    grammar: Grammar
    root: Node
    text: str
    written: bytes
    """The text as UTF-8, with a last newline."""
    data: bytes
    """What the nodes give as their text. It differs where a workaround put in a stand-in."""
    parsed: bytes
    """What the grammar was given."""

    def errors(self) -> Iterator[Node]:
        """The innermost nodes that did not parse, in order."""
        waiting = [self.root] * self.root.has_error
        while waiting:
            node = waiting.pop()
            inner = [child for child in node.children if child.has_error]
            if node.type in self.grammar.opaque and not any(child.is_missing for child in inner):
                continue
            if node.is_error or node.is_missing or not inner:
                yield node
            else:
                waiting += reversed(inner)

    def is_deeper_than(self, levels: int) -> bool:
        """A node with few descendants cannot be deep, so nearly all of a tree is passed over."""
        waiting = [(self.root, 1)]
        while waiting:
            node, level = waiting.pop()
            if level > levels:
                return True
            if level + node.descendant_count - 1 > levels:
                waiting += [(child, level + 1) for child in node.children]
        return False

    def position(self, node: Node) -> tuple[int, int]:
        row, bytes_in = node.start_point
        head = self.written[node.start_byte - bytes_in : node.start_byte]
        return row + 1, len(head.decode(errors="replace")) + 1


@cache
def load(module: str, function: str) -> Language:
    try:
        from tree_sitter import Language

        return Language(getattr(_binding(module), function)())
    except (ImportError, ValueError):
        package = module.replace("_", "-")
        raise Unverifiable(f"{package} cannot be loaded; reinstall editgate") from None


def _binding(package: str) -> ModuleType:
    """A grammar's package loads `importlib.resources`, which takes longer than a small check's
    parsing. Its compiled module is all that is needed."""
    outer = PathFinder.find_spec(package)
    folders = outer.submodule_search_locations if outer else None
    inner = PathFinder.find_spec(f"{package}._binding", folders) if folders else None
    if inner is None or not isinstance(inner.loader, ExtensionFileLoader):
        return import_module(package)
    binding = inner.loader.create_module(inner)
    inner.loader.exec_module(binding)
    return binding


def parse(grammar: Grammar, lexicon: Lexicon | None, text: str) -> Parsed:
    """A text that the grammar rejects is tried again with its workarounds."""
    loaded = load(grammar.module, grammar.function)
    from tree_sitter import Parser

    # Several grammars need the last line to end.
    data = written = text.encode(errors="replace") + b"\n"
    parsed = grammar.respell(data) if grammar.respell else data
    source = bytearray(parsed) if grammar.respell else None
    tree = Parser(loaded).parse(source or data)
    if source:
        source[:] = data
    if tree.root_node.has_error and grammar.trust != "confirms" and lexicon:
        from editgate.syntax.workarounds import other_readings, ranges_of_lines, same_offsets

        for rewritten in other_readings(lexicon, grammar, text):
            source = bytearray(parsed := same_offsets(text, rewritten.parsed) + b"\n")
            tree = Parser(loaded, included_ranges=ranges_of_lines(written, source)).parse(source)
            # A node reads its text from this buffer when asked, so respelled names come back.
            source[:] = data = same_offsets(text, rewritten.shown) + b"\n"
            if not tree.root_node.has_error:
                break
    return Parsed(grammar, tree.root_node, text, written, data, parsed)
