"""Python. ruff judges its syntax and plain names, and tree-sitter reads its symbols."""

from editgate.languages.lexer import STRING, Lexicon, Rule
from editgate.languages.lexical import HASH_COMMENT, quoted
from editgate.languages.python.syntax import RuffParser
from editgate.languages.spec import Grammar, Language


def _formatted(quote: str) -> Rule:
    """Since 3.12 the fields of an f-string may hold its own kind of quote."""
    field = r"""\{(?!\{)(?:[^{}"']|"[^"\n]*"|'[^'\n]*'|\{[^{}\n]*\}){0,400}\}"""
    return rf"{quote}(?<=[fFtT]{quote})(?:[^{quote}\\{{\n]|\\.|\{{\{{|{field})*{quote}", STRING


LANGUAGE = Language(
    "python",
    Lexicon(
        HASH_COMMENT,
        *quoted('"""', lines=True),
        *quoted("'''", lines=True),
        _formatted('"'),
        _formatted("'"),
        *quoted('"'),
        *quoted("'"),
    ),
    Grammar("tree_sitter_python", "blocks"),
    parser=RuffParser,
)
