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
_SIMPLE = _PRIMITIVES | {"undefined", "null"}
_FROM_ANY = re.compile(r"\b(?:any|symbol)\b")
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


def holds_without_models(code: str, text: str) -> bool:
    """Whether an error holds although an ungenerated Prisma client makes its models `any`.

    That spoils inference and the narrowing of values. It makes no object out of a simple value,
    and alters neither an object type that is written out nor a callback's simple parameter.
    """
    first, *rest = text.splitlines()
    if code in ("TS2353", "TS2561"):
        return " in type '{ " in first and " in type '{ [" not in first
    if code not in _MISMATCH | {"TS2769"}:
        return False
    causes = [line for line in rest if not line.lstrip().startswith("Overload ")]
    pairs = [_TYPE.findall(line) for line in causes or [first]]
    if all(
        len(p) == 2 and p[0][:2] == "{ " and p[0][-2:] == " }" and p[1] in _SIMPLE for p in pairs
    ):
        return True
    return (
        code in _MISMATCH
        and any("Types of parameters" in line for line in rest)
        and not _SIMPLE.isdisjoint(pairs[-1][:1])
        and not any(_VAGUE.search(line) or _FROM_ANY.search(line) for line in rest)
    )
