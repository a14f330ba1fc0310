"""The files that PHP's `require` and `include` load."""

from __future__ import annotations

from posixpath import basename, dirname
from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.languages.paths.literals import arguments, ask, descendants, offset
from editgate.languages.paths.mention import Item, Mention, places
from editgate.languages.spec import Language
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above
from editgate.syntax.nodes import text_of
from editgate.syntax.trees import Parsed

if TYPE_CHECKING:
    from tree_sitter import Node

_LOADS = [f"{word}{once}_expression" for word in ("require", "include") for once in ("", "_once")]
_TESTS = ("file_exists", "is_file", "is_readable")
_HERE = "\0"
"""Stands for the folder of the file that is read."""


def read(source: Source, tree: Tree) -> list[Item]:
    may_load = "require" in source.text or "include" in source.text
    return ask("php", source.text, _loaded, source.path) if may_load else []


def _loaded(_: Language, tree: Parsed, path: str) -> list[Item]:
    calls = descendants(tree.root, "function_call_expression")
    tested = " ".join(text_of(call) for call in calls if _name(call) in _TESTS)
    found: list[Item] = []
    for node in descendants(tree.root, *_LOADS):
        written = _value(parts(node)[0]) if parts(node) else None
        if not written or basename(written) in tested:
            continue
        is_anchored = written.startswith(f"{_HERE}/")
        starts = [dirname(path)] if is_anchored else list(folders_above(path))
        where = places(starts, written.removeprefix(f"{_HERE}/"))
        # PHP goes on after an `include` that fails.
        word = node.type.removesuffix("_expression")
        is_sure = word.startswith("require") and (is_anchored or "include_path" not in tree.text)
        last = [*descendants(node, "string_content")][-1:] or [node]
        at = offset(tree, last[0])
        found.append(
            Mention(text_of(last[0]), at, f"`{word}`", where, "error" if is_sure else "warning")
        )
    return found


def _name(call: Node) -> str:
    return text_of(parts(call)[0]).lstrip("\\")


def _value(node: Node) -> str | None:
    """A path of which no part is known only at run time."""
    inner = parts(node)
    if node.type in ("string", "encapsed_string"):
        is_plain = [part.type for part in inner] == ["string_content"]
        return text_of(inner[0]) if is_plain else None
    if node.type == "name":
        known = {"__DIR__": _HERE, "__FILE__": f"{_HERE}/file", "DIRECTORY_SEPARATOR": "/"}
        return known.get(text_of(node))
    if node.type == "function_call_expression" and _name(node) == "dirname":
        given = arguments(node)
        levels = text_of(given[1]) if given[1:] else "1"
        start = _value(given[0]) if given and levels in tuple("123456789") else None
        return start and start + "/.." * int(levels)
    is_joined = any(token.type == "." for token in node.children)
    if is_joined or node.type in ("parenthesized_expression", "argument"):
        values = list(map(_value, inner))
        return None if None in values else "".join(filter(None, values))
    return None
