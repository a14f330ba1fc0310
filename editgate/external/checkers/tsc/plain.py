"""Which errors hold whatever an absent declaration would have said."""

from __future__ import annotations

import re

_ARGUMENT_COUNT = {"TS2554", "TS2555"}
# The target is too old for the syntax, or a key is written twice.
_OF_SYNTAX = {"TS2802", "TS2737", "TS1501", "TS1252", "TS1117"}
_MISMATCH = {"TS2322", "TS2345"}
_PROPERTY = {"TS2339", "TS2551", "TS2353", "TS2561", "TS2739", "TS2741"}
_TYPE = re.compile(r"[Tt]ype '(.+?)'(?:[ .:,]|$)", re.MULTILINE)
_PRIMITIVES = {"string", "number", "boolean", "bigint"}
# What is left where inference failed, or where a guard could not narrow a union.
_VAGUE = re.compile(r"\b(?:unknown|never|keyof|typeof)\b|\{\}|\[\w+: ")
# A named type can gain members elsewhere, and a literal depends on its context.
_OPEN = re.compile(r'\b[A-Z]\w*\b(?!\??:)|["|]|\b(?:null|undefined)\b')


def is_plain(code: str, text: str) -> bool:
    """`text` is the message with its indented explanation, whose last line is the cause."""
    if code in _ARGUMENT_COUNT | _OF_SYNTAX:
        return True
    if code not in _MISMATCH | _PROPERTY or _VAGUE.search(text):
        return False
    lines = [_TYPE.findall(line) for line in text.splitlines()]
    if code in _MISMATCH and lines[-1] and _PRIMITIVES.issuperset(lines[-1]):
        return not any("|" in source for types in lines for source in types[:1])
    types = [name for line in lines for name in line]
    if code in _PROPERTY and not _PRIMITIVES.isdisjoint(types):
        return False  # `interface String` is open too.
    return bool(types) and not any(map(_OPEN.search, types))
