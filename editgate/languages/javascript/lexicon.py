"""JavaScript's lexical rules: templates, regular expressions and JSX."""

from __future__ import annotations

import re

from editgate.syntax.brackets import residue
from editgate.syntax.lexer import COMMENT, Lexer, Lexicon, Rule
from editgate.syntax.lexical import SLASH_COMMENT, block_comment, interpolated, quoted

_ENDS_VALUE = re.compile(r'(?:[\w$)\]"]!?|\+\+|--)$')
_KEYWORD = re.compile(
    r"(?<![\w$.])(?:await|case|default|do|else|in|instanceof|of|return|throw|typeof|void|yield)!?$"
)
_REGEX = re.compile(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,2000}\]){1,20000}/")
# A search that finds no regular expression is slow, and real code has few.
_MAX_FALSE_STARTS = 200
_IN_TAG = re.compile(r"""/?>|[{<]|"[^"]*"|'[^']*'|//.*|/\*[\s\S]*?(?:\*/|\Z)""")
_AFTER_TYPE = re.compile(r">\s*[(),;=/]")
_CODE_AGAIN = re.compile(r"\n[ \t]*[)\]]|;\n")
_TAG_NAME = re.compile(r"</?\s*([\w$.:-]*)")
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
    if not _AFTER_TYPE.match(lexer.text, at + 1 + len(name)):
        return True
    if "closed" not in lexer.memo:
        lexer.memo["closed"] = set(re.findall(r"</\s*([\w$.:-]*)\s*>", lexer.text))
    return name in lexer.memo["closed"]


def _element(lexer: Lexer, found: re.Match[str]) -> int:
    """Mask the text and attribute strings of JSX. Tag names and `{...}` stay code.

    A lost tag must not swallow the code after it, or a bracket would be blamed.
    """
    text, at = lexer.text, found.start()
    if not _starts_value(lexer, at) or not _is_element(lexer, at, found[0][1:]):
        return at + 1
    tags = _OpenTags(lexer)
    while True:
        start = at
        at, has_children = _tag(lexer, at + 1)
        if has_children:
            tags.open(start)
        while tags.starts:
            stop = _IN_CHILDREN.search(text, at)
            if stop is None or tags.were_left_open(at, stop):
                tags.abandon(0)
                return at
            at = lexer.mask(at, stop.start())
            if stop[0] == "<":
                break
            if stop[0].startswith("</"):
                _note_names(lexer, *stop.span())
                tags.close(at)
            at = lexer.run(at + 1, "}") + 1 if stop[0] == "{" else stop.end()
        else:
            return at


class _OpenTags:
    """The elements around a place in JSX. Indentation says which tag is the odd one out."""

    def __init__(self, lexer: Lexer) -> None:
        self.starts: list[int] = []
        self._names: list[str] = []
        self._lexer = lexer
        self._closed_too_far_left: list[int] = []

    def open(self, at: int) -> None:
        self.starts.append(at)
        self._names.append(self._name(at))

    def close(self, at: int) -> None:
        name, further_right = self._name(at), self._indent(at) - self._indent(self.starts[-1])
        if name == self._names[-1]:
            if further_right < 0:
                self._closed_too_far_left.append(self.starts[-1])
        elif further_right > 0:
            self._note(at, f"`</{name}>` closes nothing")
            return
        elif name in self._names:
            self.abandon(len(self._names) - self._names[::-1].index(name))
        else:
            self._note(at, f"`</{name}>` does not match `<{self._names[-1]}>`")
        del self.starts[-1], self._names[-1]

    def abandon(self, keep: int) -> None:
        """An inner element that lost its closing tag takes that of a namesake around it."""
        name = self._names[-1]
        namesakes = (at for at in self._closed_too_far_left if self._name(at) == name)
        self._note(next(namesakes, self.starts[-1]), f"`<{name}>` is never closed")
        del self.starts[keep:], self._names[keep:]

    def were_left_open(self, at: int, stop: re.Match[str]) -> bool:
        """Whether what seems to be text is the code after an element that nothing closes."""
        lexer, name = self._lexer, self._names[0]
        looks_like_code = stop[0] == "}" or _CODE_AGAIN.search(lexer.text, at, stop.start())
        searched = lexer.memo.setdefault("searched from", set())
        if not looks_like_code or len(searched) >= _MAX_FALSE_STARTS:
            return False
        searched.add(str(at))
        closers = re.compile(rf"</\s*{re.escape(name)}\s*>").findall(lexer.text, at)
        # Text may hold anything but `}`, and must not be cut short while it may be valid.
        if stop[0] != "}" and closers and not self._is_outdented(at, stop.start()):
            return False
        openers = re.compile(rf"<{re.escape(name)}(?=[\s>])(?![^<>]*/>)").findall(lexer.text, at)
        return len(closers) <= len(openers)

    def _is_outdented(self, start: int, end: int) -> bool:
        closer = re.compile(r"\n([ \t]*)[)\]]").search(self._lexer.text, start, end)
        return closer is not None and len(closer[1]) <= self._indent(self.starts[0])

    def _name(self, at: int) -> str:
        tag = _TAG_NAME.match(self._lexer.text, at)
        return tag[1] if tag else ""

    def _indent(self, at: int) -> int:
        line = self._lexer.text[max(at - 200, 0) : at + 1].rpartition("\n")[2]
        return len(line) - len(line.lstrip())

    def _note(self, at: int, message: str) -> None:
        if isinstance(self._lexer, TagReader):
            self._lexer.violations.append((at, message))


class TagReader(Lexer):
    """A lexer that also keeps what it learns about JSX."""

    def __init__(self, text: str) -> None:
        super().__init__(text, WITH_JSX)
        self.violations: list[tuple[int, str]] = []
        """The offset of each tag that lacks its partner, and what to say about it."""
        self.names: list[tuple[int, int]] = []
        """The ranges that hold the names of tags and attributes."""


def read_tags(text: str) -> TagReader:
    reader = TagReader(text)
    reader.run(0)
    return reader


def _note_names(lexer: Lexer, start: int, end: int) -> None:
    if isinstance(lexer, TagReader):
        lexer.names.append((start, end))


def _tag(lexer: Lexer, at: int) -> tuple[int, bool]:
    """Where a tag ends, and whether children follow it."""
    type_arguments = 0
    while stop := _IN_TAG.search(lexer.text, at):
        _note_names(lexer, at, stop.start())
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
