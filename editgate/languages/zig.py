"""Zig."""

from editgate.languages.spec import Language
from editgate.syntax.grammar import Grammar
from editgate.syntax.lexer import STRING, Lexicon
from editgate.syntax.lexical import CHARACTER, SLASH_COMMENT, quoted

LANGUAGE = Language(
    "zig",
    Lexicon(SLASH_COMMENT, (r"\\\\.*", STRING), CHARACTER, *quoted('"')),
    Grammar(
        "tree_sitter_zig",
        "warns",
        workarounds=[
            (r":(\s*\.\{[^{}]*\})\s*\)", ""),  # Clobbers of `asm`.
            (r"\b(?:async|await|usingnamespace)\b(?=\s*[(,;:=.)])", "x"),
            (r"\b((?:struct|enum|union|opaque)(?:\([^()]*\))?\s*\{\s*\})", "u8"),
        ],
        definitions=("function_declaration", "variable_declaration"),
    ),
)
