"""Lexer rules that several languages share."""

from __future__ import annotations

import re

from editgate.syntax.lexer import COMMENT, STRING, Hook, Lexer, Rule

TOKEN = r'"+|#?[\w$]+|\.\.\.|\?\.|::|[-=]>|&&|\|\||\+\+|--|[-+*/%&|^!=:]=+|\S'
"""A token of masked code, near enough for any language."""
SLASH_COMMENT: Rule = (r"//.*", COMMENT)
HASH_COMMENT: Rule = (r"\#.*", COMMENT)
# Short enough never to mistake a lifetime, a label or an apostrophe for the start of a literal.
CHARACTER: Rule = (r"'(?:[^'\\\n]|\\.[^'\n]{0,10})'", STRING)


def block_comment(*, nests: bool = False) -> Rule:
    marks = r"/\*|\*/" if nests else r"\*/"

    def hook(lexer: Lexer, found: re.Match[str]) -> int:
        depth = 1
        for mark in re.compile(marks).finditer(lexer.text, found.end()):
            depth += 1 if mark[0] == "/*" else -1
            if not depth:
                return lexer.mask(found.start(), mark.end(), COMMENT)
        lexer.leave_open(found.start())
        return lexer.mask(found.start(), len(lexer.text), COMMENT)

    return r"/\*", hook


def quoted(quote: str, *, lines: bool = False, escapes: bool = True) -> tuple[Rule, Rule]:
    """Returns the rules for a string between two equal quotes, and for one that is left open."""
    first = quote[0]
    plain = "[^" + first + "\\\\" * escapes + "\\n" * (not lines) + "]*"
    special = [r"\\[\s\S]"] * escapes + [f"{first}(?!{quote[1:]})"] * (len(quote) > 1)
    body = f"{plain}(?:(?:{'|'.join(special)}){plain})*" if special else plain
    return (quote + body + quote, STRING), (quote + body, _left_open)


def _left_open(lexer: Lexer, found: re.Match[str]) -> int:
    lexer.leave_open(found.start())
    return lexer.mask(*found.span())


def interpolated(closer: str, hole: str, skip: str = r"\\[\s\S]", *, lines: bool = True) -> Hook:
    """Returns a hook for a string with code in it. `hole` matches up to the code's opening bracket."""
    return lambda lexer, found: read_string(lexer, found, closer, hole, skip, lines=lines)


def read_string(
    lexer: Lexer, opening: re.Match[str], closer: str, hole: str, skip: str, *, lines: bool
) -> int:
    stops = re.compile(f"{skip}|(?P<end>{closer})|(?P<hole>{hole})" + r"|(?P<cut>\n)" * (not lines))
    start, at = opening.span()
    while (stop := stops.search(lexer.text, at)) and stop.lastgroup != "cut":
        at = stop.end()
        if stop.lastgroup == "end":
            return lexer.mask(start, at)
        if stop.lastgroup == "hole":
            lexer.mask(start, at)
            start = lexer.run(at, ")" if stop[0].endswith("(") else "}")
            at = start + 1
    lexer.leave_open(opening.start())
    return lexer.mask(start, stop.start() if stop else len(lexer.text))


def until(lexer: Lexer, opening: re.Match[str], closer: str) -> int:
    """Mask a raw string."""
    end = lexer.text.find(closer, opening.end())
    if end < 0:
        lexer.leave_open(opening.start())
        end = len(lexer.text)
    return lexer.mask(opening.start(), end + len(closer))


def heredoc(lexer: Lexer, opening: re.Match[str], terminator: str) -> int:
    """Masks a here-document. The rest of its first line is still code, and may open more of them."""
    at = lexer.mask(*opening.span())
    lexer.heredocs.append((opening.start(), terminator))
    if len(lexer.heredocs) > 1:
        return at
    at = lexer.run(at, end=lexer.line_end(at))
    pending, lexer.heredocs = lexer.heredocs, []
    for start, pattern in pending:
        last = re.compile(pattern, re.MULTILINE).search(lexer.text, at + 1)
        if not last:
            lexer.leave_open(start)
        at = lexer.mask(at + 1, last.end() if last else len(lexer.text))
    return at


def skip(lexer: Lexer, found: re.Match[str]) -> int:
    """Passes over code that only looks like the start of a string or comment."""
    return found.end()
