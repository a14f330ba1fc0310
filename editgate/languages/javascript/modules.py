"""What a JavaScript or TypeScript module imports and exports, read from its masked code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

# Each pattern starts with its keyword and looks behind afterwards, which searches far faster.
_STATEMENT = re.compile(
    r"(import|export)(?<![\w$.].{6})\b\s*(?:type\b\s*(?!from\s*\"|,))?"
    r"(?:([\w$]+)\s*,?\s*)??(?:(\*)\s*(?:as\s+([\w$]+|\"+)\s*)?|(\{[^{}]*\})\s*)?"
    r"(?:from\s*(\"+)|(?<=import)\s*(\"+)|(?<=import )(\"+))"
)
_SPECIFIER = re.compile(r'(?:type\s+(?!as\s+[\w$]+\s*[,}]))?([\w$]+|"+)(?:\s+as\s+([\w$]+|"+))?')
_CALL = re.compile(r'(?:require(?<![\w$.].{7})|import(?<![\w$.].{6}))\s*\(\s*("+)\s*\)')
_DECLARED = re.compile(
    r"export(?<![\w$.].{6})\s+(?:(?:declare|abstract|async|const(?=\s+enum\b))\s+)*"
    r"(?:(default)\b|(?:function\b\s*\*?|(?:class|interface|enum|namespace|module|import|type(?!\s*[{*]))\s)"
    r"\s*([\w$]+)|(const|let|var|using)\b)"
)
_LISTED = re.compile(r"export(?<![\w$.].{6})\s*(?:type\s*)?(\{[^{}]*\})")
_COMMON_JS = (
    r"\bmodule\s*\.\s*exports\b|(?<![\w$.])exports\b\s*[.\[,]|\bexport\s*=|\bdeclare\s+module\b"
)


class Name(NamedTuple):
    remote: str
    """The name in the other module: `default`, `*` for the whole of it, or an export."""
    local: str
    offset: int


class Import(NamedTuple):
    specifier: str
    offset: int
    names: tuple[Name, ...] = ()
    exported: bool = False
    static: bool = True


class Exports(NamedTuple):
    names: dict[str, int]
    stars: list[str]
    """The specifiers of `export * from`."""
    complete: bool
    """False for CommonJS and scripts, whose exports cannot be listed."""


def imports(text: str, code: str) -> Iterator[Import]:
    for found in _STATEMENT.finditer(code):
        start, end = found.span(found.lastindex or 0)
        names = list(_specifiers(text, code, *found.span(5))) if found[5] else []
        if found[2]:
            names.append(Name("default", found[2], found.start(2)))
        if found[3]:
            local = text[slice(*found.span(4))].strip("\"'") if found[4] else ""
            names.append(Name("*", local, found.start(3)))
        yield Import(text[start + 1 : end - 1], start, tuple(names), found[1] == "export")
    for found in _CALL.finditer(code):
        yield Import(text[found.start(1) + 1 : found.end(1) - 1], found.start(1), static=False)


def exports(text: str, code: str) -> Exports:
    names: dict[str, int] = {}
    stars = []
    for found in _DECLARED.finditer(code):
        if found[3]:
            names |= dict.fromkeys(_declarators(code, found.end()), found.start())
        else:
            names[found[1] or found[2]] = found.start()
    for found in _LISTED.finditer(code):
        names |= {name.local: name.offset for name in _specifiers(text, code, *found.span(1))}
    is_module = bool(names) or re.search(r"(?m)^(?:import|export)\b(?!\s*\()", code) is not None
    for statement in imports(text, code):
        for name in statement.names if statement.exported else ():
            if name.local:
                names.setdefault(name.local, name.offset)
            else:
                stars.append(statement.specifier)
    return Exports(names, stars, is_module and not re.search(_COMMON_JS, code))


def _specifiers(text: str, code: str, start: int, end: int) -> Iterator[Name]:
    for found in _SPECIFIER.finditer(code, start, end):
        remote = text[slice(*found.span(1))].strip("\"'")
        local = text[slice(*found.span(2))].strip("\"'") if found[2] else remote
        yield Name(remote, local, found.start(1))


def _declarators(code: str, start: int) -> Iterator[str]:
    """Every name that `const a = 1, {b, c: d} = e` may bind, and perhaps a few more."""
    depth, binding = 0, True
    for token in re.compile(r"[\w$]+|\n(?=[a-z@])|[^\s\"]").finditer(code, start):
        word = token[0]
        if word in "([{":
            depth += 1
        elif word in ")]}":
            depth -= 1
        elif depth <= 0 and word in ";\n":
            return
        elif not depth and word in "=:,":
            binding = word == ","
        elif binding and (word[0].isalpha() or word[0] in "_$"):
            yield word
