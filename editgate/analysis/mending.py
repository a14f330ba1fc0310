"""Other readings of a file that its grammar rejects. Every line and column stays where it was."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.languages.lexer import COMMENT
from editgate.languages.spec import Grammar, Language


def other_readings(language: Language, grammar: Grammar, text: str) -> Iterator[str]:
    mended = _without_gaps(language, grammar, text)
    if mended != text:
        yield mended
    if grammar.conditional and re.search(r"(?m)^[ \t]*#", text):
        yield "\n".join(_first_branches(mended.split("\n")))


def _without_gaps(language: Language, grammar: Grammar, text: str) -> str:
    assert language.lexicon
    masked = language.lexicon.mask(text)
    characters = list(text)
    for start, end, fill in masked.spans:
        # Grammars stumble over NUL in any string, and over `&` in JSX text.
        for odd in re.compile("[&\0]").finditer(text, start, end):
            characters[odd.start()] = " " if fill == COMMENT else "x"
    for pattern, stand_in in grammar.gaps:
        for gap in re.finditer(pattern, masked.code):
            start, end = gap.span(gap.re.groups and 1)
            for index, new in zip(range(start, end), stand_in.ljust(end - start), strict=False):
                characters[index] = "\n" if text[index] == "\n" else new
    return "".join(characters)


def _first_branches(lines: list[str]) -> Iterator[str]:
    skipping: list[bool] = []
    for line in lines:
        directive = re.match(r"\s*#\s*(if|el|endif|region|endregion|pragma|nullable|:|!)", line)
        word = directive[1] if directive else ""
        if word == "if":
            skipping.append(False)
        elif skipping and word in ("el", "endif"):
            skipping[-1:] = [True] * (word == "el")
        yield "" if directive or any(skipping) else line
