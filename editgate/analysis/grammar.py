"""Judges a file by its tree-sitter grammar, allowing for what the grammar is known to get wrong."""

from __future__ import annotations

import re

from editgate import languages
from editgate.languages.spec import Fault, Grammar, Language
from editgate.model.source import Source
from editgate.syntax import questions
from editgate.system.programs import run_parser


def grammar_faults(language: Language, source: Source, known: list[Fault] | None) -> list[Fault]:
    """`known` holds the grammar's own complaints, if it was asked already."""
    grammar = language.grammar
    assert grammar
    faults = questions.ask(questions.faults, language, source.text) if known is None else known
    if not faults or grammar.trust == "confirms":
        return faults
    # gofmt accepts fragments, so a native parser cannot clear code that is merely out of place.
    if not faults[0].parses and _native_parser_accepts(grammar, source.text):
        return []
    if grammar.trust == "warns" or (
        grammar.other_dialect and re.search(grammar.other_dialect, source.text)
    ):
        return [fault._replace(proof="never") for fault in faults]
    if grammar.wider and not faults[0].parses:
        wider = languages.named(grammar.wider)
        if not questions.ask(questions.faults, wider, source.text):
            return [fault._replace(proof="if-it-passed-before") for fault in faults]
    return faults


def stricter_faults(language: Language, source: Source) -> list[Fault]:
    """For a text that a better parser has accepted, so the grammar's own errors mean nothing."""
    faults = questions.ask(questions.faults, language, source.text)
    return [fault for fault in faults if fault.parses]


def _native_parser_accepts(grammar: Grammar, text: str) -> bool:
    answer = run_parser(grammar.native, text) if grammar.native else None
    return answer is not None and answer[0] == 0
