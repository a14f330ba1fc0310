"""Kotlin."""

from editgate.languages.lexer import STRING, Lexicon
from editgate.languages.lexical import CHARACTER, SLASH_COMMENT, block_comment, interpolated
from editgate.languages.spec import Grammar, Language

LANGUAGE = Language(
    "kotlin",
    Lexicon(
        SLASH_COMMENT,
        block_comment(nests=True),
        CHARACTER,
        (r"`[^`\n]*`", STRING),
        (r'\$\${1,20}"""', interpolated('"{3,}', r"\$\${1,20}\{", skip="(?!)")),
        (r'\$\${1,20}"', interpolated('"', r"\$\${1,20}\{", lines=False)),
        ('"""', interpolated('"{3,}', r"\$\{", skip="(?!)")),
        ('"', interpolated('"', r"\$\{", lines=False)),
    ),
    Grammar(
        "tree_sitter_kotlin",
        "warns",
        gaps=[
            # A primary constructor on the line after its class.
            (r"\bclass \w+(?:<[^<>]*>)?[ \t]*\n\s*((?:[@\w]+\s+){0,5}constructor)\b", "class C"),
            (r'(\$\$+)"', ""),
            (r"\bcontext\([^()]*\)(?=\s+(?:\w+\s+)*(?:fun|va[lr])\b)", ""),
        ],
        definitions=("class_declaration", "object_declaration", "function_declaration"),
    ),
)
