"""Comments that declare a name, or say that one may be missing."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from editgate.languages.javascript.facts import TYPE
from editgate.languages.javascript.indexer.walk import Walk
from editgate.syntax.nodes import nodes_spelling

if TYPE_CHECKING:
    from tree_sitter import Node

_CANDIDATES = (b"@ts-", b"@typedef", b"@callback", b"global", b"no-undef", b"<reference")
_TYPES_DIRECTIVE = r"""///\s*<reference types=["']([^"']+)"""
_NAME = r"[^\W\d][\w$]*|\$[\w$]*"


def read_comments(walk: Walk, root: Node) -> None:
    for node in nodes_spelling(root, walk.reading.data, *_CANDIDATES):
        if node.type == "comment":
            _read(walk, node)


def _read(walk: Walk, comment: Node) -> None:
    text, data = walk.text(comment), walk.reading.data
    words = text[2:].removesuffix("*/").strip("*/ \t\r\n")
    directive, rest = [*words.split(None, 1), "", ""][:2]
    if types := re.match(_TYPES_DIRECTIVE, text):
        walk.module.referenced_types.append(types[1])
    # In these two ways a script tells Deno which file declares its types.
    if directive.startswith("@ts-self-types") or (types and types[1].startswith(".")):
        walk.exports.open |= not walk.module.typed
    if "@ts-nocheck" in text:
        walk.module.typed = False
    if "@ts-ignore" in text or "@ts-expect-error" in text:
        walk.suppressed.append(_next_line(data, comment.end_byte))
    if directive in ("global", "globals"):
        for name in re.findall(_NAME, re.sub(r":\s*\w+", "", rest.partition("--")[0])):
            walk.globals.add(name, "variable", comment.start_byte)
    elif "no-undef" in re.split(r"[\s,]+", rest):
        if directive == "eslint-disable-next-line":
            walk.suppressed.append(_next_line(data, comment.end_byte))
        elif directive == "eslint-disable-line":
            walk.suppressed.append(
                range(data.rfind(b"\n", 0, comment.start_byte), comment.end_byte)
            )
        elif directive == "eslint-disable":
            walk.suppressed.append(range(comment.end_byte, len(data)))
    for tag in re.finditer(r"@(?:typedef|callback)\b", text):
        if name := re.search(_NAME, _after_braces(text[tag.end() :])):
            walk.exports.add(name[0], "variable", comment.start_byte).flags = TYPE


def _next_line(data: bytes, start: int) -> range:
    """Up to the end of the next line that is neither blank nor a comment."""
    end = data.find(b"\n", start)
    while end >= 0:
        begin, end = end + 1, data.find(b"\n", end + 1)
        line = data[begin:end].strip()
        if line and not line.startswith(b"//"):
            break
    return range(start, end if end >= 0 else len(data))


def _after_braces(text: str) -> str:
    """What follows the `{type}` of a JSDoc tag."""
    text, depth = text.lstrip("* \t\r\n"), 0
    for index, character in enumerate(text):
        depth += (character == "{") - (character == "}")
        if not depth:
            return text[index:]
    return ""
