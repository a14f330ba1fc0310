"""PHP's lexicon and grammar."""

from __future__ import annotations

import re

from editgate.syntax.grammar import Bodies, Grammar
from editgate.syntax.lexer import COMMENT, Lexer, Lexicon
from editgate.syntax.lexical import block_comment, heredoc, interpolated, quoted

_TO_LINE_END = r"[^?\n]*(?:\?(?!>)[^?\n]*)*"


def _page(lexer: Lexer, start: int = 0) -> int:
    """Text outside `<?php ... ?>` is output, not code."""
    tag = re.compile(r"<\?(?:php\b|=|\s)", re.IGNORECASE).search(lexer.text, start)
    return lexer.mask(start, tag.end() if tag else len(lexer.text))


def _heredoc(lexer: Lexer, found: re.Match[str]) -> int:
    return heredoc(lexer, found, r"^[ \t]*" + found[0].strip("< \t'\"") + r"\b")


_BODIES = Bodies(
    functions="function_definition method_declaration",
    owners="class_declaration trait_declaration enum_declaration",
    blocks="compound_statement expression_statement",
    names="name",
    raises="throw",
    idle="empty_statement",
    constructors="__construct",
)
LEXICON = Lexicon(
    ("//" + _TO_LINE_END, COMMENT),
    (r"\#(?!\[)" + _TO_LINE_END, COMMENT),
    block_comment(),
    (r"\?>", lambda lexer, found: _page(lexer, found.start())),
    (r"""<<<[ \t]*["']?\w+["']?""", _heredoc),
    ('"', interpolated('"', r"\{(?=\$)")),
    *quoted("'", lines=True),
    *quoted("`", lines=True),
    start=_page,
)
GRAMMAR = Grammar(
    "tree_sitter_php",
    "blocks",
    function="language_php",
    workarounds=[(r"\(void\)", ""), (r"\|>", "."), (r"\b(clone)\s*\(", "f")],
    other_dialect=r"(?i)__halt_compiler|\A<\?hh|<\?xml",
    native=("php", "-n", "-d", "display_errors=stderr", "-d", "short_open_tag=0", "-l"),
    native_proof="Parse error",
    bodies=_BODIES,
    definitions=(
        "class_declaration",
        "interface_declaration",
        "trait_declaration",
        "enum_declaration",
        "method_declaration",
        "function_definition",
    ),
)
