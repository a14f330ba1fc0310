"""C#."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from editgate.languages.c import without_directives
from editgate.languages.spec import Language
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
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node


def _raw_string(lexer: Lexer, found: re.Match[str]) -> int:
    return until(lexer, found, found[0].lstrip("$"))


def _identity(node: Node) -> tuple[str, bool] | None:
    words = [text_of(child) for child in node.children]
    if "partial" in words or node.type.startswith("namespace"):
        return None
    shape = (t for t in node.children if t.type.endswith(("parameter_list", "interface_specifier")))
    return "static" * ("static" in words) + field(node, "returns") + "".join(
        map(text_of, shape)
    ), True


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
LANGUAGE = Language(
    "csharp",
    Lexicon(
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
    ),
    Grammar(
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
        identity=_identity,
    ),
)
