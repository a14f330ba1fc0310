"""Valid Python that the grammar rejects, and what to show it instead. ruff judges the syntax."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.syntax.grammar import Workaround
from editgate.syntax.lexer import Masked

_TOKEN = re.compile(
    r"""(?x)
    (?P<type_parameters> \b(?:class|def|type)[ \t]+\w+[ \t]*\[ )
    | (?P<open> [(\[{] ) | (?P<close> [)\]}] )
    | (?P<breaks> \n\s* )
    | (?: [=,] | \b(?:return|yield|in) )[ \t]* (?P<star> \* ) (?=[(\[{"])
    | (?P<equals> (?<![=!<>:])=(?!=) )"""
)


def find(text: str, masked: Masked) -> Iterator[Workaround]:
    code = masked.code
    for lazy in re.finditer(r"(?m)^[ \t]*(lazy[ \t]+(import|from))\b", code):
        yield Workaround(*lazy.span(1), lazy[2])
    brackets: list[str | None] = []
    indent = 0
    for token in _TOKEN.finditer(code):
        kind, (start, end) = token.lastgroup, token.span()
        if kind in ("type_parameters", "open"):
            brackets.append(kind)
        elif kind == "close":
            del brackets[-1:]
        elif kind == "breaks" and brackets:
            # The grammar ends a block at a line that is indented less, even inside brackets.
            lines = text[start + 1 : end + 1].split("\n")
            if any(line.strip() and _indent(line) < indent for line in lines):
                while code[start - 1] in " \t\r\\":
                    start -= 1
                yield Workaround(start, end, joins_lines=True)
        elif kind == "breaks":
            if not code.endswith(("\\", "\\\r"), 0, start):
                indent = _indent(token[0].rpartition("\n")[2])
        elif brackets[-1:] == ["type_parameters"] and code[start] == "=":
            yield Workaround(start, start + 1, ":")  # A default is read as a bound.
        elif kind == "star" and not brackets:
            yield Workaround(end - 1, end, "")  # As in `return *[a], b`.


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())
