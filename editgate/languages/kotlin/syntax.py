"""Kotlin's tokens, and the gaps in its grammar."""

from editgate.syntax.grammar import Bodies, Grammar
from editgate.syntax.lexer import STRING, Lexicon
from editgate.syntax.lexical import CHARACTER, SLASH_COMMENT, block_comment, interpolated

_BODIES = Bodies(
    functions="function_declaration",
    owners="class_declaration object_declaration",
    blocks="function_body block",
    names="identifier this_expression super_expression",
    raises="throw TODO error",
    constants="null true false Unit emptyList emptyMap emptySet listOf mapOf setOf",
)
LEXICON = Lexicon(
    SLASH_COMMENT,
    block_comment(nests=True),
    CHARACTER,
    (r"`[^`\n]*`", STRING),
    (r'\$\${1,20}"""', interpolated('"{3,}', r"\$\${1,20}\{", skip="(?!)")),
    (r'\$\${1,20}"', interpolated('"', r"\$\${1,20}\{", lines=False)),
    ('"""', interpolated('"{3,}', r"\$\{", skip="(?!)")),
    ('"', interpolated('"', r"\$\{", lines=False)),
)
GRAMMAR = Grammar(
    "tree_sitter_kotlin",
    "warns",
    workarounds=[
        # A primary constructor on the line after its class.
        (r"\bclass \w+(?:<[^<>]*>)?[ \t]*\n\s*((?:[@\w]+\s+){0,5}constructor)\b", "class C"),
        (r'(\$\$+)"', ""),
        # An annotation on a function type in parentheses.
        (r":\s*(@\w+) +\((?:\w+\.)?\(", ""),
        # A modifier as the name of a variable.
        (r"\n[ \t]*(inline|open|data|inner|value|internal|external|operator) = ", None),
        (r"\bcontext\([^()]*\)(?=\s+(?:\w+\s+)*(?:fun|va[lr])\b)", ""),
    ],
    bodies=_BODIES,
    definitions=("class_declaration", "object_declaration", "function_declaration"),
)
