"""Loads grammars, parses texts and keeps the latest trees. Only the parser's child does this."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, PathFinder
from types import ModuleType
from typing import TYPE_CHECKING

from editgate import languages
from editgate.errors import Unverifiable
from editgate.languages.spec import Grammar
from editgate.model.recent import Recent
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Tree

# Below this size, finding what two versions share takes about as long as parsing.
_WORTH_REUSING = 20_000
_kept: Recent[tuple[str, str], _Parsed] = Recent(1_500_000)
_first_read: Recent[tuple[str, str], str] = Recent(1_500_000)
"""The text of each large file, by its path."""


class _Parsed(NamedTuple):
    tree: Tree
    data: bytes
    is_sound: bool
    """It parsed without mending."""


@cache
def load(language: str) -> tuple[Grammar, Language]:
    grammar = languages.named(language).grammar
    assert grammar
    try:
        from tree_sitter import Language

        return grammar, Language(getattr(_binding(grammar.module), grammar.function)())
    except (ImportError, ValueError):
        package = grammar.module.replace("_", "-")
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


def parse(language: str, text: str, path: str = "") -> tuple[Grammar, Node, bytes]:
    """Several questions about one file follow each other, so the latest trees are kept."""
    other = _first_read.get((language, path))
    if path and other is None and len(text) >= _WORTH_REUSING:
        _first_read.put((language, path), text, len(text))
    parsed = _parsed(language, text, other)
    return load(language)[0], parsed.tree.root_node, parsed.data


def parse_both(language: str, old: str, new: str) -> list[tuple[Node, bytes]]:
    """Two versions of a file, or none unless both parse as they are written."""
    now = _parsed(language, new, None)
    was = _parsed(language, old, new) if now.is_sound else now
    return [(side.tree.root_node, side.data) for side in (was, now)] if was.is_sound else []


def _parsed(language: str, text: str, like: str | None) -> _Parsed:
    parsed = _kept.get((language, text))
    if parsed is None:
        parsed = (like and _from_other(language, like, text)) or _best_reading(language, text)
        _kept.put((language, text), parsed, len(text))
    return parsed


def _from_other(language: str, other: str, text: str) -> _Parsed | None:
    """Only between sound trees, since recovery from an error depends on what was reused."""
    from tree_sitter import Parser

    from editgate.analysis.reparsing import reparse

    kept = _kept.get((language, other))
    grammar, loaded = load(language)
    if kept is None or not kept.is_sound or grammar.disguise:
        return None
    data = text.encode(errors="replace") + b"\n"
    tree = reparse(Parser(loaded), kept.tree, kept.data, data)
    return None if tree.root_node.has_error else _Parsed(tree, data, True)


def _best_reading(language: str, text: str) -> _Parsed:
    grammar, loaded = load(language)
    from tree_sitter import Parser

    # Several grammars need the last line to end.
    data = text.encode(errors="replace") + b"\n"
    source = bytearray(grammar.disguise(data)) if grammar.disguise else None
    tree = Parser(loaded).parse(source or data)
    is_sound = not tree.root_node.has_error
    if source:
        source[:] = data
    if not is_sound and grammar.trust != "confirms":
        from editgate.syntax.workarounds import other_readings, same_offsets

        for mended in other_readings(languages.named(language), grammar, text):
            source = bytearray(same_offsets(text, mended.parsed) + b"\n")
            tree = Parser(loaded).parse(source)
            # A node reads its text from this buffer when asked, so disguised names come back.
            source[:] = data = same_offsets(text, mended.shown) + b"\n"
            if not tree.root_node.has_error:
                break
    return _Parsed(tree, data, is_sound)
