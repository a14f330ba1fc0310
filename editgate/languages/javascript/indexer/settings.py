"""Finds the names that a bundler's or a linter's settings define for the project's code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from posixpath import basename
from typing import TYPE_CHECKING

from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_SETTINGS = r"(?i)config|conf\.|rc(?:\.|$)|webpack|rollup|esbuild|vite|gulpfile|gruntfile|build|^(?:package|biome|deno|angular)\.json"
_TABLES = {"define", "globals", "predef", "DefinePlugin", "ProvidePlugin", "inject", "replace"}
_TABLES |= {"defineConstants", "addGlobals"}
# For each node that gives a table its name, the field that holds the name.
_NAMED_BY = {
    "pair": "key",
    "call_expression": "function",
    "new_expression": "constructor",
    "variable_declarator": "name",
    "assignment_expression": "left",
}


def is_settings_file(path: str) -> bool:
    return re.search(_SETTINGS, basename(path)) is not None or "config" in path.split("/")


def defines(key: str, tables: Iterable[str]) -> bool:
    """Whether a key or a listed string defines a name, given the names of the tables around it."""
    # A table of constants is often built apart from the place where it is used.
    return key.isupper() or not _TABLES.isdisjoint(tables)


def defined_names(root: Node) -> Iterator[str]:
    """Yields the names that a settings file in JavaScript or TypeScript may define."""
    waiting: list[tuple[Node, tuple[str, ...]]] = [(root, ())]
    while waiting:
        node, tables = waiting.pop()
        label = node.child_by_field_name(_NAMED_BY[node.type]) if node.type in _NAMED_BY else None
        if node.type in ("string", "template_string", "pair"):
            key = _unquoted(label or node).partition(".")[0]
            if defines(key, tables):
                yield key
        inner = (
            (*tables, _unquoted(label.child_by_field_name("property") or label))
            if label
            else tables
        )
        waiting += ((child, tables if child == label else inner) for child in node.named_children)


def _unquoted(node: Node) -> str:
    return text_of(node).strip("\"'`")
