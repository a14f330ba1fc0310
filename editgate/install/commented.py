"""JSON with comments, changed in place so that the comments stay."""

from __future__ import annotations

import json
import re
from typing import Any

from editgate.languages.json import LEXICON
from editgate.records import NamedTuple
from editgate.syntax.lexer import COMMENT, cover

_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    key: str | None
    value: Any
    start: int
    value_start: int
    end: int


def without_comments(text: str) -> str:
    """Every position stays the same."""
    return cover(text, [(start, end, " ") for start, end in _comments(text)])


def with_value(text: str, wanted: dict[str, Any], indent: str) -> str:
    """The text, with members and items added and removed until it holds `wanted`."""
    if not without_comments(text).strip():
        text = f"{text.rstrip()}\n{{\n}}\n"
    return _changed(text, _skip(without_comments(text), 0), wanted, indent, 1)


def _comments(text: str) -> list[tuple[int, int]]:
    return [(start, end) for start, end, fill in LEXICON.mask(text).spans if fill == COMMENT]


def _skip(plain: str, at: int, separators: str = "") -> int:
    return len(plain) - len(plain[at:].lstrip(" \t\r\n" + separators))


def _items(text: str, opener: int) -> tuple[list[_Item], int]:
    """What an object or array holds, and where it closes."""
    plain, items = without_comments(text), []
    at = _skip(plain, opener + 1)
    while plain[at] not in "]}":
        key, start = None, at
        if plain[opener] == "{":
            key, at = _DECODER.raw_decode(plain, at)
            at = _skip(plain, at, ":")
        value, end = _DECODER.raw_decode(plain, at)
        items.append(_Item(key, value, start, at, end))
        at = _skip(plain, end, ",")
    return items, at


def _changed(text: str, opener: int, wanted: Any, indent: str, depth: int) -> str:
    left = list(wanted.items()) if isinstance(wanted, dict) else [(None, item) for item in wanted]
    kept = 0
    while kept < len(items := _items(text, opener)[0]):
        item = items[kept]
        if item.key is None:
            match = next((pair for pair in left[:1] if pair[1] == item.value), None)
        else:
            # Of two members with one name, the last counts.
            repeated = any(later.key == item.key for later in items[kept + 1 :])
            match = next((pair for pair in left if pair[0] == item.key and not repeated), None)
        if match is None:
            text = _removed(text, items, kept)
            continue
        if match[1] != item.value and isinstance(item.value, (dict, list)):
            text = _changed(text, item.value_start, match[1], indent, depth + 1)
        left.remove(match)
        kept += 1
    for key, value in left:
        text = _appended(text, opener, key, value, indent, depth)
    return text


def _removed(text: str, items: list[_Item], index: int) -> str:
    item = items[index]
    comments = (text[start:end] for start, end in _comments(text) if item.start < start < item.end)
    head = text[: item.start] + "".join(f"{comment}\n" for comment in comments)
    tail = text[item.end :]
    if index + 1 < len(items):
        comma = without_comments(text).index(",", item.end) - item.end
        tail = tail[:comma] + tail[comma + 1 :]
    elif index:
        comma = without_comments(text).index(",", items[index - 1].end)
        head = head[:comma] + head[comma + 1 :]
    return (head.rstrip() if re.match(r"[ \t]*\n", tail) else head) + tail


def _appended(text: str, opener: int, key: str | None, value: Any, indent: str, depth: int) -> str:
    items, closer = _items(text, opener)
    head = text[:closer].rstrip()
    gap = text[len(head) : closer]
    if items:
        head = f"{head[: items[-1].end]},{head[items[-1].end :]}"
    name = "" if key is None else f"{json.dumps(key)}: "
    added = f"\n{name}{json.dumps(value, indent=indent, ensure_ascii=False)}"
    ending = gap if "\n" in gap else "\n" + indent * (depth - 1)
    return head + added.replace("\n", "\n" + indent * depth) + ending + text[closer:]
