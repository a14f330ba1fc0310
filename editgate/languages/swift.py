"""Swift."""

from __future__ import annotations

import re

from editgate.languages.spec import Language
from editgate.syntax.grammar import Bodies, Grammar
from editgate.syntax.lexer import STRING, Lexer, Lexicon
from editgate.syntax.lexical import SLASH_COMMENT, block_comment, interpolated, until


def _raw(lexer: Lexer, found: re.Match[str]) -> int:
    return until(lexer, found, found[0][::-1])


def _slash(lexer: Lexer, found: re.Match[str]) -> int:
    previous = lexer.before(found.start())
    starts_value = previous.endswith(("(", ",", "=", ":", "[", "{", "return", "try"))
    return lexer.mask(*found.span()) if starts_value else found.start() + 1


_BODIES = Bodies(
    functions="function_declaration",
    owners="class_declaration",
    blocks="function_body statements",
    names="simple_identifier self_expression super_expression",
    raises="throw fatalError preconditionFailure",
)
LANGUAGE = Language(
    "swift",
    Lexicon(
        SLASH_COMMENT,
        block_comment(nests=True),
        (r"`[^`\n]*`", STRING),
        (r'\#\#{0,20}(?:"""(?=[ \t]*\n)|"|/)', _raw),
        (r"/(?![\s),])(?:[^/\\\n]|\\.){1,300}(?<! )/", _slash),
        ('"""', interpolated('"""', r"\\\(", skip=r"\\[^(]")),
        ('"', interpolated('"', r"\\\(", skip=r"\\[^(]", lines=False)),
    ),
    Grammar(
        "tree_sitter_swift",
        "warns",
        workarounds=[
            (r"\bin (try[?!]?(?: await)?|await) ", ""),
            (r"\bnonisolated\((?:unsafe|nonsending)\)", ""),
            (r"\b(?:sending|unsafe)(?= +[\w(\[])", ""),
            (r"(?<=[(,:=] )\(\)(?=\s*[,)\n])|(?<=\()\(\)(?=[,)])", "x"),
        ],
        conditional=True,
        bodies=_BODIES,
        definitions=("class_declaration", "protocol_declaration", "function_declaration"),
    ),
)
