"""CSS. Browsers skip what they do not know, so only the delimiter scan judges it."""

from editgate.languages.lexer import STRING, Lexicon
from editgate.languages.lexical import block_comment, quoted
from editgate.languages.spec import Grammar, Language

LANGUAGE = Language(
    "css",
    Lexicon(
        block_comment(),
        (r"\\.", STRING),
        (r"""\((?<=[uU][rR][lL]\()(?!\s*["'])(?:[^()\\\n]|\\.)*\)""", STRING),
        *quoted('"'),
        *quoted("'"),
    ),
    Grammar("tree_sitter_css", "confirms"),
)
