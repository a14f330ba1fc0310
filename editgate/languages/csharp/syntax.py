"""C#'s strings and comments, and its grammar."""

from __future__ import annotations

import re

from editgate.languages.c import without_directives
from editgate.syntax.grammar import Bodies, Grammar
from editgate.syntax.lexer import COMMENT, STRING, Lexer, Lexicon
from editgate.syntax.lexical import (
    CHARACTER,
    SLASH_COMMENT,
    block_comment,
    interpolated,
    quoted,
    until,
)


def _raw_string(lexer: Lexer, found: re.Match[str]) -> int:
    return until(lexer, found, found[0].lstrip("$"))


_BODIES = Bodies(
    functions="method_declaration constructor_declaration local_function_statement",
    owners="class_declaration struct_declaration record_declaration interface_declaration",
    blocks="block arrow_expression_clause expression_statement",
    names="identifier this base",
    raises="throw",
    constants="Task CompletedTask FromResult List Array Enumerable Empty",
    idle="empty_statement",
    constructors="constructor_declaration",
)
LEXICON = Lexicon(
    SLASH_COMMENT,
    block_comment(),
    CHARACTER,
    (r"\#[ \t]*(?:region|endregion|error|warning|pragma)\b.*", COMMENT),
    (r'\$\${0,20}"""+', _raw_string),
    (r'"""+', _raw_string),
    (r'\$@"', interpolated('"', r"\{", r'""|\{\{')),
    (r'@\$"', interpolated('"', r"\{", r'""|\{\{')),
    (r'\$"', interpolated('"', r"\{", r"\\.|\{\{", lines=False)),
    (r'@"[^"]*(?:""[^"]*)*"?', STRING),
    *quoted('"'),
    finish=without_directives,
)
GRAMMAR = Grammar(
    "tree_sitter_c_sharp",
    "blocks",
    workarounds=[
        (r"(,\s*allows\s+ref\s+struct)\b", ""),
        (r":\s*(allows\s+ref\s+struct)\b", "class"),
        (r"\b(async|await|var|file|scoped|required|record)\b(?=\s*[,;)=.])", "x"),
    ],
    conditional=True,
    bodies=_BODIES,
    definitions=tuple(
        f"{kind}_declaration"
        for kind in "class struct interface enum record method constructor property".split()
    ),
)
