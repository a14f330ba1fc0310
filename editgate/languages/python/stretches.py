"""The stretches of a file around its hunks, found without masking all of it.

Outside a string, a line that opens with `def` or `class` always starts a statement.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from editgate.languages.lexer import Lexicon
from editgate.languages.spec import Excerpt
from editgate.model.change import FileEdit
from editgate.records import NamedTuple

_MEMBER_INDENT = "    "


class _Stretch(NamedTuple):
    start: int
    end: int
    head: str
    """The top of the class in which it starts, if any."""


def stretches(edit: FileEdit, lexicon: Lexicon) -> Iterator[Excerpt]:
    """Each side of each. They may begin and end with unchanged statements that are cut short."""
    before, after = edit.before, edit.after
    outline = _Outline(after.text, lexicon)
    olds = _offsets(before.lines, [hunk.before for hunk in edit.hunks])
    news = _offsets(after.lines, [hunk.after for hunk in edit.hunks])
    runs: list[tuple[_Stretch, int, int]] = []
    for (old_start, old_end), (start, end) in zip(olds, news, strict=True):
        found = outline.around(start, end, before.text[old_start:old_end])
        shifts = old_start - start, old_end - end
        while runs and found.start < runs[-1][0].end:
            last, shift, _ = runs.pop()
            first = last if last.start <= found.start else found
            found, shifts = first._replace(end=max(last.end, found.end)), (shift, shifts[1])
        runs.append((found, *shifts))
    for (start, end, head), start_shift, end_shift in runs:
        old = before.text[start + start_shift : end + end_shift]
        yield Excerpt(head + old, head + after.text[start:end])


def _offsets(lines: Sequence[str], hunks: Sequence[range]) -> Iterator[tuple[int, int]]:
    """As if the last line had its line break."""
    line = end = 0
    for numbers in hunks:
        first, last = numbers.start - 1, numbers.stop - 1
        start = end + sum(map(len, lines[line:first])) + first - line
        line, end = last, start + sum(map(len, lines[first:last])) + last - first
        yield start, end


class _Outline:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self._text = text
        self._edges = list(_edges_of_long_strings(text, lexicon))
        self._tops = [0, *self._lines(r"(?:def|class|async def) ", 0, len(text)), len(text) + 1]
        self._classes: dict[int, list[int]] = {}

    def around(self, start: int, end: int, removed: str) -> _Stretch:
        text, tops = self._text, self._tops
        index = bisect_left(tops, start)
        if not removed and end >= len(text) and not text[start : tops[index]].strip():
            return _Stretch(start, tops[-1], "")  # Definitions were appended.
        # What a hunk held before may have belonged to the statement above it, or below.
        top = tops[max(index - 1, 0)]
        methods = self._methods(top)
        stays_in_class = all(
            line.startswith(_MEMBER_INDENT) for line in removed.split("\n") if line
        )
        below = bisect_right(methods, end)
        ends = methods[below : below + 2] if stays_in_class else []
        ends += tops[self._next(end) : self._next(end) + 2] or tops[-1:]
        # A cut parts a definition from its decorators, so it must not be one that the hunk touches.
        may_decorate = "@" in removed or text.find("@", top, ends[0]) >= 0
        stop = ends[:2][-1] if may_decorate else ends[0]
        above = bisect_left(methods, start) - 2
        if above > 0:
            return _Stretch(methods[above], stop, text[top : methods[0]])
        return _Stretch(top, stop, "")

    def _next(self, at: int) -> int:
        return bisect_right(self._tops, at)

    def _methods(self, top: int) -> list[int]:
        if top not in self._classes:
            self._classes[top] = []
            if self._text.startswith("class ", top):
                end = self._tops[self._next(top)]
                end = next(self._lines(r" {0,3}[^ \n]", top, end), end)
                self._classes[top] += self._lines(f"{_MEMBER_INDENT}(?:async )?def ", top, end)
        return self._classes[top]

    def _lines(self, opening: str, start: int, end: int) -> Iterator[int]:
        for found in re.compile(rf"\n{opening}").finditer(self._text, start, end):
            if not bisect_right(self._edges, found.start()) % 2:
                yield found.start() + 1


def _edges_of_long_strings(text: str, lexicon: Lexicon) -> Iterator[int]:
    """The start and end of each. Only lines that may open one are lexed."""
    search, at = lexicon.compiled("")[0].search, 0
    clues = [found.start() for c in ('"""', "'''", r"\\\n") for found in re.finditer(c, text)]
    for clue in sorted(clues):
        if clue >= at:
            at = max(at, text.rfind("\n", 0, clue) + 1)
            while at <= clue and (found := search(text, at)) and found.start() <= clue:
                at = found.end()
                yield from found.span()
