"""Which files are worth parsing for a name, told from what stands beside it in their text."""

from __future__ import annotations

import re
from collections.abc import Iterator

_KEYWORDS = ("func", "type", "var", "const")
_OPENS = re.compile(r"[ \t]*(?:[\[{]|/\*)")
_KEYED = re.compile(r"\{\s*(?:\}|\w+:)")
_BEFORE_TARGET = r"(?:[\s(*]|//.*|/\*(?s:.*?)\*/|\w+\s*\.)*+"


def may_declare(text: str, word: str) -> bool:
    """False only if the word is nowhere declared, as a name of the package or as a method."""
    leads = (before.rstrip() for before, _ in _places(text, word))
    return any(not lead or lead.endswith((*_KEYWORDS, *",(;)", "*/")) for lead in leads)


def may_declare_method(text: str, word: str) -> bool:
    """A method's name is on the line where its receiver ends."""
    return any(before.rstrip().endswith((")", "*/")) for before, _ in _places(text, word))


def seems_to_declare(text: str, word: str) -> bool:
    """As gofmt writes a declaration, alone or in a group."""
    return any(
        before[:-1] in _KEYWORDS or (before == "\t" and after[:1] in " \r\n" and after != " :")
        for before, after in _places(text, word)
    )


def may_fill_in_order(text: str, struct: str) -> bool:
    """False only if the text has no literal of the type without keys, and no alias of it."""
    renamed = rf"={_BEFORE_TARGET}{re.escape(struct)}(?![\w{{])"
    return re.search(renamed, text) is not None or any(
        _OPENS.match(text, found.end())
        and not _KEYED.match(text, found.end())
        and not _before(text, found).endswith(("]", "]*", ") *"))
        for found in _whole(text, struct)
    )


def _places(text: str, word: str) -> Iterator[tuple[str, str]]:
    """What precedes each mention on its line, and the two characters that follow."""
    return (
        (_before(text, found), text[found.end() : found.end() + 2]) for found in _whole(text, word)
    )


def _whole(text: str, word: str) -> Iterator[re.Match[str]]:
    if word in text:
        yield from re.finditer(rf"{re.escape(word)}(?<!\w.{{{len(word)}}})(?!\w)", text)


def _before(text: str, found: re.Match[str]) -> str:
    return text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
