"""Ruby."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.spec import Language
from editgate.syntax.grammar import Bodies, Grammar
from editgate.syntax.lexer import COMMENT, STRING, Lexer, Lexicon
from editgate.syntax.lexical import HASH_COMMENT, heredoc, interpolated, quoted, read_string
from editgate.syntax.nodes import field, nodes_ending_at, slot, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# Without -Ku, a script on stdin is taken to be in the locale's encoding.
CHECK_SYNTAX = ("--disable=gems,rubyopt", "-Ku", "-c", "-")

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_KEYWORD = r"\b(?:and|case|do|else|elsif|if|in|not|or|return|then|unless|until|when|while)$"

_BLOCK_WORD = rb"(?m)^[ \t]*(?:end|else|elsif|when|rescue|ensure)\b(?![:?!])"


def _starts_value(lexer: Lexer, found: re.Match[str]) -> bool:
    """Whether `/`, `%`, `?` or `<<` opens a literal here, and is not an operator."""
    text, at = lexer.text, found.start()
    previous = lexer.before(at)
    if previous.endswith(("def", ".")) or text[at - 1 : at] == ":":
        return False
    if not re.search(r'[\w)\]}"]$', previous) or re.search(_KEYWORD, previous):
        return True
    if not text[max(at - 200, 0) : at].rpartition("\n")[2].strip():
        return True
    return previous[-1] not in ')]}"' and text[at - 1] == " " and text[at + 1 : at + 2] not in " ="


def _regex(lexer: Lexer, found: re.Match[str]) -> int:
    if not _starts_value(lexer, found):
        return found.end()
    return read_string(lexer, found, "/", r"#\{", r"\\[\s\S]", lines=True)


def _percent(lexer: Lexer, found: re.Match[str]) -> int:
    if not _starts_value(lexer, found):
        return found.start() + 1
    opener = found[0][-1]
    closer = _CLOSERS.get(opener, opener)
    depth = 1
    marks = re.compile(rf"\\[\s\S]|[{re.escape(opener + closer)}]")
    for mark in marks.finditer(lexer.text, found.end()):
        depth += -1 if mark[0] == closer else mark[0] == opener
        if not depth:
            return lexer.mask(found.start(), mark.end())
    lexer.leave_open(found.start())
    return lexer.mask(found.start(), len(lexer.text))


def _character(lexer: Lexer, found: re.Match[str]) -> int:
    return lexer.mask(*found.span()) if _starts_value(lexer, found) else found.start() + 1


def _heredoc(lexer: Lexer, found: re.Match[str]) -> int:
    if lexer.before(found.start()).endswith("class") or (
        found[0][2] not in "~-" and not _starts_value(lexer, found)
    ):
        return found.start() + 2
    return heredoc(lexer, found, rf"^[ \t]*{re.escape(found[0].lstrip('<~-').strip(_QUOTES))}$")


def _stray_keywords(root: Node) -> Iterator[tuple[Node, str]]:
    """The grammar reads an `end` that closes nothing as a name."""
    for node in nodes_ending_at(root, _BLOCK_WORD):
        is_call = slot(node) == "call.method" and node.parent and not field(node.parent, "receiver")
        if node.type == "identifier" and (
            is_call or slot(node) in ("program.", "body_statement.", "then.")
        ):
            yield node, f"unexpected `{text_of(node)}`"


def _identity(node: Node) -> tuple[str, bool] | None:
    unconditional = slot(node) in ("program.", "body_statement.")
    return (node.type, False) if unconditional and node.type.endswith("method") else None


_QUOTES = "\"'`"

_BODIES = Bodies(
    functions="method singleton_method",
    owners="class module",
    blocks="body_statement",
    names="identifier constant instance_variable class_variable global_variable self super yield",
    raises="raise fail",
)
LANGUAGE = Language(
    "ruby",
    Lexicon(
        HASH_COMMENT,
        (r"=(?<![^\n]=)begin\b[\s\S]*?(?:^=end\b.*|\Z)", COMMENT),
        (r"_(?<![^\n]_)_END__$[\s\S]*", STRING),
        (r"""\$["'`/?]""", STRING),
        ('"', interpolated('"', r"#\{")),
        (r"`(?<!def `)(?<![.:]`)", interpolated("`", r"#\{")),
        *quoted("'", lines=True),
        (r"""<<[~-]?(?:[A-Za-z_]\w*|'[^'\n]+'|"[^"\n]+")""", _heredoc),
        (r"%[qQwWiIrsx]?[^\w\s=]", _percent),
        (r"\?(?<![\w)\]]\?)\\?[^\w\s]", _character),
        ("/", _regex),
    ),
    Grammar(
        "tree_sitter_ruby",
        "blocks",
        workarounds=[
            (r"\bdef [\w.]+[?!]?(?:\([^()\n]*\))? += ", ""),  # def a = puts b
            # Ruby 4 lets an operator start a line. The grammar lets only a `.` continue one.
            (r"(?m)^[ \t]*([ \t]{2})(?:\|\||&&)", ".x"),
            (r"(?m)^(?:[ \t]?(?:\|\||&&)|[ \t]*(?:and|or)(?=[ \t(]))", ""),
            (r":\$[\\,;/]", ":xx"),
            (r"->\s*\([^()]*?(;[^()]*)\)", ""),
        ],
        inspect=_stray_keywords,
        native=("ruby", *CHECK_SYNTAX),
        native_proof="syntax errors? found",  # The words of Ruby 3.4 and later.
        bodies=_BODIES,
        definitions=("method", "singleton_method", "class", "module"),
        identity=_identity,
    ),
)
