"""The inline scripts of a page, with its template's tags filled in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from editgate.languages.javascript.lexicon import WITH_JSX
from editgate.languages.markup.html_tags import Element, elements
from editgate.languages.markup.template_tags import Tag, template_tags
from editgate.languages.snippets import STAND_IN, Piece, spliced
from editgate.languages.spec import Inner
from editgate.model.source import Source
from editgate.syntax.brackets import residue

_TYPES = ("", "module", "text/javascript", "application/javascript")
_OTHER_DIALECT = ("src", "lang", "language", "runat", "th:inline")
# The tags of ERB, PHP, server-side includes, Handlebars and Go, which act even inside a string.
_OTHER_TAG = (
    r"<%|<\?(?:php|=|\s)|<!--#"
    r"|\{\{[-~]?\s*+(?:[#/^!>]|(?:if|else|end|range|with|block|define)\b)"
)
# What Mako, Smarty, FreeMarker, Velocity, Razor and a bundler's `%NAME%` leave among the code.
_OTHER_CODE = (
    r"(?m)\$\{|\{\$\w++[|}.]|\{/\w+\}|</?#|<!\[CDATA|</?\w++:|@[\w@({]|[=(,:\[][ \t]*+%"
    r"|^[ \t]*+(?:%|#(?:if|set|foreach|for|include)\b)"
)
_BRANCHES = ("elif", "elsif", "elseif", "else", "empty")
_CHOICES = ("if", "unless", "for")
_WRAPPERS = ("block", "with", "autoescape", "spaceless", "localize", "raw", "verbatim")
_SILENT = ("set", "load", "import", "from", "do", "assign")


def scripts(source: Source) -> Iterator[Inner]:
    for element in elements(source.text):
        if _is_javascript(element) and (inner := _script(source, element.content)):
            yield inner


def _is_javascript(element: Element) -> bool:
    kind = element.attributes.get("type")
    return (
        element.name == "script"
        and (kind is None or kind.value.strip().lower() in _TYPES)
        and not any(name in element.attributes for name in _OTHER_DIALECT)
    )


def _script(source: Source, content: slice) -> Inner | None:
    text = source.text[content]
    # After `<!--` and `<script`, a browser reads on past the next end tag.
    if not text.strip() or re.search(_OTHER_TAG, text) or "<script" in text.partition("<!--")[2]:
        return None
    tags = list(template_tags(text))
    # A format string doubles every brace of its code.
    if any(residue(tag.arguments, "{}") or "{{" in tag.arguments for tag in tags):
        return None
    template = _Template(text, content.start, tags)
    if (first := template.fill(takes_branches=True)) is None:
        return None
    inner = spliced(source, "javascript", first)
    masked = WITH_JSX.mask(inner.text)
    if re.search(_OTHER_CODE, masked.code) or (not tags and re.search(r"\{%", masked.code)):
        return None
    if not tags:
        return inner
    plain, at = set(), 0
    for start, piece in first:
        if piece == STAND_IN and (masked.span_around(at) or _is_operand(inner.text, at)):
            plain.add(start - content.start)
        at += len(piece)
    guessed = [tag for tag in tags if tag.kind != "comment" and tag.start not in plain]
    others = (
        template.fill(takes_branches=False),
        template.fill(takes_branches=True, empty=frozenset(tag.start for tag in guessed)),
        [(content.start, text)],
    )
    return inner._replace(
        guesses=tuple(text[tag.start : tag.end] for tag in guessed),
        guesses_pair=not any(residue(branch) for branch in template.branches),
        alternatives=tuple(spliced(source, "javascript", pieces) for pieces in others if pieces),
    )


def _is_operand(code: str, at: int) -> bool:
    """Whether only a whole value fits where a stand-in is, as in `x = _;`."""
    before = at
    while before and code[before - 1].isspace():
        before -= 1
    ends = re.compile(r"[ \t]*+[\n,;)\]}]").match(code, at + len(STAND_IN))
    return code.endswith(("=", "(", ":"), 0, before) and ends is not None


class _Template:
    def __init__(self, text: str, offset: int, tags: Sequence[Tag]) -> None:
        self._text, self._offset, self._tags = text, offset, tags
        self._ended = {tag.name[3:] for tag in tags if tag.name.startswith("end")}
        self.branches: list[str] = []
        """The text of each branch and loop, without those nested in it."""

    def fill(
        self, *, takes_branches: bool, empty: frozenset[int] = frozenset()
    ) -> list[Piece] | None:
        """Takes every `if` and runs each loop once, or else takes every `else`.

        The tags that start at `empty` write nothing. None means that a block crosses the script's end.
        """
        pieces: list[Piece] = []
        blocks: list[tuple[str, bool]] = []  # Each with whether the text around it is written.
        branches: list[list[str]] = [[]]
        is_written, done, self.branches = True, 0, []
        for tag in self._tags:
            text = self._text[done : tag.start]
            branches[-1].append(text)
            if is_written:
                pieces.append(self._trimmed(done, tag.start))
            done, name = tag.end, tag.name
            if name in _BRANCHES or name.startswith("end"):
                if not blocks or (name not in _BRANCHES and name != f"end{blocks[-1][0]}"):
                    return None
                self.branches.append("".join(branches.pop()))
                if name in _BRANCHES:
                    branches.append([])
                    is_last = name in ("else", "empty") and blocks[-1][0] in _CHOICES
                    is_written = blocks[-1][1] and is_last and not takes_branches
                else:
                    is_written = blocks.pop()[1]
                continue
            is_silent = tag.kind == "comment" or name in (*_CHOICES, *_WRAPPERS, *_SILENT, "macro")
            if is_written and not is_silent and tag.start not in empty:
                pieces.append((self._offset + tag.start, STAND_IN))
            is_whole = (name == "set" and "=" in tag.arguments) or tag.arguments[:1] in ("'", '"')
            if name in _CHOICES or (name and name in self._ended and not is_whole):
                blocks.append((name, is_written))
                branches.append([])
                is_written &= takes_branches if name in _CHOICES else name in _WRAPPERS
        return None if blocks else [*pieces, self._trimmed(done, len(self._text))]

    def _trimmed(self, start: int, end: int) -> Piece:
        """The text between two tags, less the white space that a `-` in either takes away."""
        text = self._text[start:end]
        if start and self._text[start - 3] == "-":
            text = text.lstrip()
        start = end - len(text)
        if self._text[end + 2 : end + 3] == "-":
            text = text.rstrip()
        return self._offset + start, text
