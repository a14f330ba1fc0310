"""JSON, YAML and TOML as plain data whose strings know where they are written.

A document that does not parse is None. Its syntax error is another rule's to report.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from editgate import limits
from editgate.languages.json import relaxed
from editgate.languages.toml import LANGUAGE as TOML
from editgate.model.documents import items, values
from editgate.syntax import pool
from editgate.syntax.lexer import STRING

_MARK = "\ue000"


class Text(str):
    at = 0
    """The offset in the file at which it starts, or its quote does."""

    @classmethod
    def of(cls, value: str, at: int) -> Text:
        text = cls(value)
        text.at = at
        return text

    def offset(self, document: str, word: str, index: int = 0) -> int:
        """Where the word at an index is written. Quotes, escapes and indentation shift it."""
        if len(self) == len(document) and self.startswith(word, index):
            return index
        at = self.at - 1
        for _ in range(self.count(word, 0, index) + 1):
            at = document.find(word, at + 1)
            if at < 0:
                return self.at
        return at


def texts(value: object) -> list[Text]:
    """Returns a string as a list of one, or the strings of a list."""
    return [item for item in items(value) if isinstance(item, Text) and item]


def leaves(value: object) -> Iterator[Text]:
    if isinstance(value, dict | list):
        for inner in values(value) if isinstance(value, dict) else value:
            yield from leaves(inner)
    else:
        yield from texts(value)


def from_json(text: str) -> Any:
    decoder: Any = json.JSONDecoder()
    scan = decoder.parse_string

    def string(document: str, start: int, strict: bool) -> tuple[Text, int]:
        value, end = scan(document, start, strict)
        return Text.of(value, start), end

    decoder.parse_string = string
    # The scanner that is written in C takes no hook for strings.
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        return decoder.decode(relaxed(text))
    except (ValueError, RecursionError):
        return None


def from_yaml(text: str) -> Any:
    """Every scalar is a string. Aliases and merge keys are followed."""
    return pool.call(_from_yaml, text, seconds=limits.parse_seconds(len(text)))


def _from_yaml(text: str) -> Any:
    import yaml

    done: dict[int, Any] = {}

    def convert(node: Any) -> Any:
        if id(node) not in done:
            done[id(node)] = None  # An alias may lead back to its own anchor.
            done[id(node)] = build(node)
        return done[id(node)]

    def build(node: Any) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return Text.of(node.value, node.start_mark.index)
        if isinstance(node, yaml.SequenceNode):
            return [convert(item) for item in node.value]
        own = {build(k): convert(v) for k, v in node.value if isinstance(k, yaml.ScalarNode)}
        for merged in items(own.pop("<<", None)):
            own = merged | own if isinstance(merged, dict) else own
        return own

    try:
        root = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        return root and convert(root)
    except (yaml.YAMLError, RecursionError):
        return None


def from_toml(text: str) -> Any:
    """`tomli` keeps no positions, so each string is made to carry its own through the parser."""
    import tomli

    assert TOML.lexicon
    pieces, done = [], 0
    for start, end, fill in TOML.lexicon.mask(text).spans:
        if fill == STRING:
            close = end - (3 if text.startswith(('"""', "'''"), start) else 1)
            pieces += [text[done:close], f"{_MARK}{start}"]
            done = close
    try:
        return _unmarked(tomli.loads("".join([*pieces, text[done:]])))
    except (ValueError, RecursionError):
        return None


def _unmarked(value: Any) -> Any:
    if isinstance(value, str):
        text, mark, at = value.rpartition(_MARK)
        return Text.of(text, int(at)) if mark else value
    if isinstance(value, list):
        return [_unmarked(item) for item in value]
    if isinstance(value, dict):
        table: dict[str, Any] = {}
        for key, inner in value.items():
            _merge(table, _unmarked(key), _unmarked(inner))
        return table
    return value


def _merge(table: dict[str, Any], key: str, value: Any) -> None:
    """The marks made each mention of a quoted key a key of its own."""
    if isinstance(value, dict) and isinstance(table.get(key), dict):
        for name, inner in value.items():
            _merge(table[key], name, inner)
    else:
        table[key] = value
