"""Dart. The delimiter scan finds damage, and `dart format` may clear a file that it suspects."""

from __future__ import annotations

from editgate.languages.spec import Language
from editgate.model.source import Source
from editgate.syntax.brackets import residue
from editgate.syntax.grammar import SyntaxDiagnostic
from editgate.syntax.lexer import COMMENT, Lexicon, Rule
from editgate.syntax.lexical import SLASH_COMMENT, block_comment, interpolated
from editgate.system.programs import run_parser


def _strings(quote: str) -> tuple[Rule, Rule]:
    """A raw string has no escapes and no code in it. Only triple quotes span lines."""
    lines, never = len(quote) > 1, "(?!)"
    return (
        (rf"r(?<![\w$]r){quote}", interpolated(quote, never, never, lines=lines)),
        (quote, interpolated(quote, r"\$\{", lines=lines)),
    )


_LEXICON = Lexicon(
    SLASH_COMMENT,
    block_comment(nests=True),
    (r"\#!.*", COMMENT),
    *(rule for quote in ('"""', "'''", '"', "'") for rule in _strings(quote)),
)


def _parse(source: Source) -> list[SyntaxDiagnostic]:
    masked = _LEXICON.mask(source.text)
    if (at := masked.code.find("`")) >= 0:
        message = "a backtick is not valid outside strings and comments"
    elif masked.unclosed is not None or residue(masked.code):
        at, message = masked.unclosed or 0, "a bracket, string or comment is never closed"
    else:
        return []
    answer = run_parser(
        ("dart", "--suppress-analytics", "format", "--output=none", "*.dart"), source.text
    )
    return [] if answer and answer[0] == 0 else [SyntaxDiagnostic(*source.position(at), message)]


LANGUAGE = Language("dart", _LEXICON, parse=_parse)
