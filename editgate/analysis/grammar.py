"""Judges a file by its tree-sitter grammar, allowing for what the grammar is known to get wrong."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate import languages
from editgate.analysis import syntax_tree
from editgate.analysis.facts import ask_grammar
from editgate.languages.lexer import COMMENT
from editgate.languages.spec import Fault, Grammar, Language
from editgate.model.source import Source
from editgate.system.programs import run_parser


def grammar_faults(language: Language, source: Source) -> list[Fault]:
    grammar = language.grammar
    assert grammar
    faults = ask_grammar(syntax_tree.faults, language, source.text)
    if not faults or grammar.trust == "confirms":
        return faults
    for text in () if faults[0].parses else _other_readings(language, grammar, source.text):
        faults = ask_grammar(syntax_tree.faults, language, text)
        if not faults or faults[0].parses:
            break
    # gofmt accepts fragments, so a native parser cannot clear code that is merely out of place.
    if not faults or (not faults[0].parses and _native_parser_accepts(grammar, source.text)):
        return []
    if grammar.trust == "warns" or (grammar.beyond and re.search(grammar.beyond, source.text)):
        return [fault._replace(proof="never") for fault in faults]
    if grammar.cousin and not faults[0].parses:
        cousin = languages.named(grammar.cousin)
        if not ask_grammar(syntax_tree.faults, cousin, source.text):
            return [fault._replace(proof="if-it-passed-before") for fault in faults]
    return faults


def _native_parser_accepts(grammar: Grammar, text: str) -> bool:
    answer = run_parser(grammar.native, text) if grammar.native else None
    return answer is not None and answer[0] == 0


def _other_readings(language: Language, grammar: Grammar, text: str) -> Iterator[str]:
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
