"""CSS. Browsers skip what they do not know, so only the delimiter scan judges it."""

from editgate.languages.spec import Language
from editgate.syntax.grammar import Grammar
from editgate.syntax.lexer import STRING, Lexicon
from editgate.syntax.lexical import block_comment, quoted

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
