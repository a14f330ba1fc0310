"""JavaScript's lexical rules: templates, regular expressions and JSX."""

from __future__ import annotations

import re

from editgate.languages.brackets import residue
from editgate.languages.lexer import COMMENT, Lexer, Lexicon, Rule
from editgate.languages.lexical import SLASH_COMMENT, block_comment, interpolated, quoted

_ENDS_VALUE = re.compile(r'(?:[\w$)\]"]!?|\+\+|--)$')
_KEYWORD = re.compile(
    r"(?<![\w$.])(?:await|case|default|do|else|in|instanceof|of|return|throw|typeof|void|yield)!?$"
)
_REGEX = re.compile(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,2000}\]){1,20000}/")
# A search that finds no regular expression is slow, and real code has few.
_MAX_FALSE_STARTS = 200
_IN_TAG = re.compile(r"""/?>|[{<]|"[^"]*"|'[^']*'|//.*|/\*[\s\S]*?(?:\*/|\Z)""")
_IN_CHILDREN = re.compile(r"[{}]|</[^<>]*>|<")


def _starts_value(lexer: Lexer, at: int) -> bool:
    previous = lexer.before(at)
    return not _ENDS_VALUE.search(previous) or _KEYWORD.search(previous) is not None


def _after_condition(text: str, at: int) -> bool:
    line = text[max(at - 200, 0) : at].rpartition("\n")[2]
    head = re.match(r"\s*(?:if|while|for)\s*\((.*)\)\s*$", line)
    return head is not None and not residue(head[1])


def _slash(lexer: Lexer, found: re.Match[str]) -> int:
    at = found.start()
    if lexer.false_starts < _MAX_FALSE_STARTS and (
        _starts_value(lexer, at) or _after_condition(lexer.text, at)
    ):
        if literal := _REGEX.match(lexer.text, at):
            return lexer.mask(*literal.span())
        lexer.false_starts += 1
    return at + 1


def _is_element(lexer: Lexer, at: int, name: str) -> bool:
    """`<T>(x: T) => T` is a type, unless the file closes a `T` somewhere."""
    after_name = lexer.text[at + 1 + len(name) : at + 12 + len(name)]
    if after_name.startswith((",", " extends ", " =")) or name == "const":
        return False
    if "closed" not in lexer.memo:
        lexer.memo["closed"] = set(re.findall(r"</\s*([\w$.:-]*)\s*>", lexer.text))
    return not after_name.startswith(">") or name in lexer.memo["closed"]


def _element(lexer: Lexer, found: re.Match[str]) -> int:
    """Mask the text and attribute strings of JSX. Tag names and `{...}` stay code."""
    text, at = lexer.text, found.start()
    if not _starts_value(lexer, at) or not _is_element(lexer, at, found[0][1:]):
        return at + 1
    depth = 0
    while True:
        at, opened = _tag(lexer, at + 1)
        depth += opened
        while depth:
            stop = _IN_CHILDREN.search(text, at)
            if stop is None:
                return at
            at = lexer.mask(at, stop.start())
            if stop[0] == "<":
                break
            at = lexer.run(at + 1, "}") + 1 if stop[0] == "{" else stop.end()
            depth -= stop[0].startswith("</")
        else:
            return at


def _tag(lexer: Lexer, at: int) -> tuple[int, bool]:
    """Where a tag ends, and whether children follow it."""
    type_arguments = 0
    while stop := _IN_TAG.search(lexer.text, at):
        at = stop.end()
        if stop[0] == "{":
            at = lexer.run(at, "}") + 1
        elif stop[0] == "<":
            type_arguments += 1
        elif stop[0] == ">" and type_arguments:
            type_arguments -= 1
        elif stop[0] in (">", "/>"):
            return at, stop[0] == ">"
        else:
            lexer.mask(*stop.span(), COMMENT if stop[0][0] == "/" else '"')
    return len(lexer.text), False


_RULES: tuple[Rule, ...] = (
    SLASH_COMMENT,
    block_comment(),
    (r"\#(?<![\s\S]\#)!.*", COMMENT),
    *quoted('"'),
    *quoted("'"),
    ("`", interpolated("`", r"\$\{")),
    ("/", _slash),
)
PLAIN = Lexicon(*_RULES)
WITH_JSX = Lexicon(*_RULES, (r"<(?<![\w<]<)(?:[A-Za-z_$][\w$.:-]*|(?=>))", _element))
