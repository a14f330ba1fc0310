"""Masks strings and comments, so that what is left can be searched with plain patterns.

A language lists rules. Each rule's pattern starts with a literal character, which lets the regular
expression engine skip ordinary code at full speed.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence

from editgate.errors import Unverifiable
from editgate.records import NamedTuple

COMMENT = " "
STRING = '"'
_OPENER_OF = {")": "(", "]": "[", "}": "{"}
_MAX_NESTING = 100

Hook = Callable[["Lexer", re.Match[str]], int]
"""A function that masks what starts at a match, and returns the offset at which to go on."""
Rule = tuple[str, str | Hook]
Span = tuple[int, int, str]


class Masked(NamedTuple):
    code: str
    """The text, with each character of a comment as a space and of a string as `"`."""
    spans: Sequence[Span]
    unclosed: int | None = None
    """The offset of the first string or comment that never ends."""

    def span_around(self, offset: int) -> Span | None:
        """The string or comment that began before an offset and holds it."""
        index = bisect_left(self.spans, (offset,)) - 1
        return self.spans[index] if index >= 0 and offset < self.spans[index][1] else None


class Lexicon:
    def __init__(
        self,
        *rules: Rule,
        brackets: str = "()[]{}",
        start: Callable[[Lexer], int] | None = None,
        finish: Callable[[Masked, str], Masked] | None = None,
    ) -> None:
        self.rules = rules
        self.brackets = brackets
        self._start = start
        self._finish = finish
        self._compiled: dict[str, tuple[re.Pattern[str], dict[str | None, str | Hook]]] = {}

    def mask(self, text: str) -> Masked:
        lexer = Lexer(text, self)
        lexer.run(self._start(lexer) if self._start else 0)
        masked = Masked(cover(text, lexer.spans), lexer.spans, lexer.unclosed)
        return self._finish(masked, text) if self._finish else masked

    def compiled(self, closer: str) -> tuple[re.Pattern[str], dict[str | None, str | Hook]]:
        if closer not in self._compiled:
            pair = [(re.escape(c), c) for c in (_OPENER_OF[closer], closer)] if closer else []
            rules = [*self.rules, *pair]
            pattern = "|".join(f"{rule[0]}(?P<r{n}>)" for n, rule in enumerate(rules))
            actions: dict[str | None, str | Hook] = {f"r{n}": r[1] for n, r in enumerate(rules)}
            self._compiled[closer] = re.compile(pattern, re.MULTILINE), actions
        return self._compiled[closer]


def cover(text: str, spans: Sequence[Span]) -> str:
    pieces: list[str] = []
    at = 0
    for start, end, fill in spans:
        if start >= at:
            pieces += (text[at:start], fill * (end - start))
            at = end
    pieces.append(text[at:])
    return "".join(pieces)


class Lexer:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text = text
        self.lexicon = lexicon
        self.spans: list[Span] = []
        self.unclosed: int | None = None
        self.heredocs: list[tuple[int, str]] = []
        self.memo: dict[str, set[str]] = {}
        self.false_starts = 0
        self._nesting = 0

    def run(self, at: int, closer: str = "", end: int | None = None) -> int:
        """Mask code as far as an unmatched `closer`, and return that closer's offset."""
        self._nesting += 1
        if self._nesting > _MAX_NESTING:
            raise Unverifiable(f"nests strings more than {_MAX_NESTING} deep")
        pattern, actions = self.lexicon.compiled(closer)
        search, text, add = pattern.search, self.text, self.spans.append
        end = len(text) if end is None else end
        depth = 0
        while found := search(text, at, end):
            action = actions[found.lastgroup]
            start, at = found.span()
            if action is COMMENT or action is STRING:
                add((start, at, action))
            elif not isinstance(action, str):
                at = action(self, found)
            elif action != closer:
                depth += 1
            elif depth:
                depth -= 1
            else:
                end = at = start
                break
        self._nesting -= 1
        return max(at, end)

    def mask(self, start: int, end: int, fill: str = STRING) -> int:
        end = min(end, len(self.text))
        if end > start:
            self.spans.append((start, end, fill))
        return end

    def leave_open(self, start: int) -> None:
        if self.unclosed is None:
            self.unclosed = start

    def line_end(self, at: int) -> int:
        end = self.text.find("\n", at)
        return len(self.text) if end < 0 else end

    def before(self, at: int) -> str:
        """The last few characters of code before an offset. A string shows as `"`."""
        index = len(self.spans) - 1
        while True:
            floor = self.spans[index][1] if index >= 0 else 0
            while at > floor and self.text[at - 1] in " \t\n":
                at -= 1
            if at > floor or index < 0:
                return self.text[max(floor, at - 12) : at]
            at, _, fill = self.spans[index]
            if fill == STRING:
                return "(" if self.text[floor - 1] in "{(" else STRING
            index -= 1
