"""Reads the tags of a Jinja or Django template, with their places."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from editgate.records import NamedTuple

_CLOSERS = {"{%": "%}", "{{": "}}", "{#": "#}"}
_KINDS: dict[str, Literal["statement", "value"]] = {"{%": "statement", "{{": "value"}
_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""


class Tag(NamedTuple):
    kind: Literal["statement", "value", "comment"]
    """`{% %}`, `{{ }}`, or a comment. A whole `{% comment %}` block is one comment."""
    name: str
    """A statement's first word."""
    arguments: str
    """The rest of what it holds, without the marks that control white space."""
    at: int
    """The offset of `arguments`."""
    start: int
    end: int


def template_tags(text: str, *, one_line: bool = False) -> Iterator[Tag]:
    """Leaves out what `raw` and `verbatim` quote. In Django a tag has only `one_line`."""
    opener, at = re.compile(r"\{(?:[%#]|\{(?![%{]))"), 0
    last = {start: text.rfind(end) for start, end in _CLOSERS.items()}
    while found := opener.search(text, at):
        start, at = found.span()
        end = _end(text, found[0], at, one_line) if at <= last[found[0]] else None
        if end is None:
            continue
        tag, at = _tag(text, start, end), end
        if tag.name in ("comment", "verbatim") or (tag.name == "raw" and not tag.arguments):
            closer = _end_of_quote(text, tag, nests=not one_line and tag.name == "comment")
            if closer is None:
                yield tag
                return
            at = closer.start()
            if tag.name == "comment":
                tag, at = Tag("comment", "", "", start, start, closer.end()), closer.end()
        yield tag


def masked(text: str, tags: Iterable[Tag]) -> str:
    """The text with each tag overwritten, so that what it holds is not read as HTML.

    A comment becomes spaces, and any other tag a run of `{`.
    """
    pieces, done = [], 0
    for tag in tags:
        fill = " " if tag.kind == "comment" else "{"
        pieces += [text[done : tag.start], fill * (tag.end - tag.start)]
        done = tag.end
    return "".join([*pieces, text[done:]])


def _end(text: str, opener: str, at: int, one_line: bool) -> int | None:
    closer = re.escape(_CLOSERS[opener])
    other = rf"(?!{closer}|{re.escape(opener)})."
    if one_line:
        pattern = rf"(?:{other})*+{closer}"
    elif opener == "{#":
        pattern = rf"(?s).*?{closer}"
    else:
        pattern = rf"(?s)(?:{_STRING}|(?![\"'\\]){other})*+{closer}|(?:{other})*+{closer}"
    found = re.compile(pattern).match(text, at)
    return found.end() if found else None


def _tag(text: str, start: int, end: int) -> Tag:
    kind = _KINDS.get(text[start : start + 2])
    if kind is None:
        return Tag("comment", "", "", start, start, end)
    head = r"[-+~]?\s*(\w*)\s*" if kind == "statement" else r"[-+~]?()\s*"
    found = re.compile(head).match(text, start + 2, end - 2)
    assert found
    arguments = text[found.end() : end - 2].rstrip("-+~").rstrip()
    return Tag(kind, found[1], arguments, found.end(), start, end)


def _end_of_quote(text: str, tag: Tag, *, nests: bool) -> re.Match[str] | None:
    label = re.escape(tag.arguments) if tag.name == "verbatim" else "(?:[\"'][^%{]*+)?"
    pattern = re.compile(rf"\{{%[-+~]?\s*+(end)?{tag.name}\s*+{label}\s*+[-+~]?%\}}")
    depth = 1
    for found in pattern.finditer(text, tag.end):
        depth += -1 if found[1] else nests
        if not depth:
            return found
    return None
