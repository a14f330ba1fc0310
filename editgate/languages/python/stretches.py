"""The stretches of a file around its hunks, found without masking all of it.

Outside a string, a line that opens with `def` or `class` always starts a statement.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from editgate.languages.spec import Excerpt
from editgate.model.change import FileEdit
from editgate.records import NamedTuple
from editgate.syntax.lexer import STRING, Lexicon, Masked

_MEMBER_INDENT = "    "
_OPENINGS = ("def ", "class ", "async def ")
_CLUES = [re.compile(clue) for clue in ('"""', "'''", r"\\\n")]
_FEW_HUNKS = 50
_Span = tuple[int, int]


class _Stretch(NamedTuple):
    start: int
    end: int
    head: str
    """The top of the class in which it starts, if any."""


def stretches(edit: FileEdit, lexicon: Lexicon) -> Iterator[Excerpt]:
    """Each side of each. They may begin and end with unchanged statements that are cut short."""
    before, after = edit.before, edit.after
    outline = _Outline(after.text, lexicon)
    hunks = [((a.start, a.stop), (b.start, b.stop)) for _, a, b in edit.placed_hunks]
    of_comments = {
        (old, new)
        for old, new in (hunks if len(hunks) <= _FEW_HUNKS else ())
        if _only_comments_differ(before.text[slice(*old)], after.text[slice(*new)], lexicon)
        and not outline.is_in_string(new[0])
    }
    runs = _runs(outline, before.text, [hunk for hunk in hunks if hunk not in of_comments])
    # A hunk that is left out would shift the old side of a stretch that it lies in.
    if any(s.start < end and start < s.end for _, (start, end) in of_comments for s, _, _ in runs):
        runs = _runs(outline, before.text, hunks)
    for (start, end, head), start_shift, end_shift in runs:
        old = before.text[start + start_shift : end + end_shift]
        yield Excerpt(head + old, head + after.text[start:end])


def _runs(
    outline: _Outline, old_text: str, hunks: Sequence[tuple[_Span, _Span]]
) -> list[tuple[_Stretch, int, int]]:
    """Stretches of the new text, each with how far its two ends lay further on in the old."""
    runs: list[tuple[_Stretch, int, int]] = []
    for (old_start, old_end), (start, end) in hunks:
        found = outline.around(start, end, old_text[old_start:old_end])
        shifts = old_start - start, old_end - end
        while runs and found.start < runs[-1][0].end:
            last, shift, _ = runs.pop()
            first = last if last.start <= found.start else found
            found, shifts = first._replace(end=max(last.end, found.end)), (shift, shifts[1])
        runs.append((found, *shifts))
    return runs


def _only_comments_differ(old: str, new: str, lexicon: Lexicon) -> bool:
    """Of whole lines that start outside every string."""
    if "#" not in old and "#" not in new:
        return False
    was, now = lexicon.mask(old), lexicon.mask(new)
    is_closed = was.unclosed is None and now.unclosed is None
    whole = range(max(len(old), len(new)))
    return is_closed and without_comments(old, was, whole) == without_comments(new, now, whole)


def without_comments(text: str, masked: Masked, part: range) -> object:
    first, last = (bisect_left(masked.spans, (at,)) for at in (part.start, part.stop))
    lines = masked.code[part.start : part.stop].split("\n")
    strings = [text[a:b] for a, b, kind in masked.spans[first:last] if kind == STRING]
    return list(filter(None, map(str.rstrip, lines))), strings


class _Outline:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self._text = text
        self._lexicon = lexicon
        self._edges: list[int] = []
        """The start and end of each long string, as far as `_lexed`."""
        self._lexed = 0
        self._classes: dict[int, list[int]] = {}

    @cached_property
    def _tops(self) -> list[int]:
        size = len(self._text)
        self._lex(size)
        return [0, *self._lines(f"(?:{'|'.join(_OPENINGS)})", 0, size), size + 1]

    def is_in_string(self, line_start: int) -> bool:
        if line_start > self._lexed:
            self._lex(line_start)
        return bisect_left(self._edges, line_start) % 2 == 1

    def _lex(self, end: int) -> None:
        """Only lines that may open a long string are lexed."""
        text, at, search = self._text, self._lexed, self._lexicon.compiled("")[0].search
        for clue in sorted(found.start() for c in _CLUES for found in c.finditer(text, at, end)):
            if clue >= at:
                at = max(at, text.rfind("\n", 0, clue) + 1)
                while at <= clue and (found := search(text, at)) and found.start() <= clue:
                    at = found.end()
                    self._edges += found.span()
        self._lexed = max(at, end)

    def around(self, start: int, end: int, removed: str) -> _Stretch:
        text = self._text
        if not removed and end >= len(text):
            added = text[start:].lstrip("\n")
            if not added or added.startswith(_OPENINGS):
                return _Stretch(start, len(text) + 1, "")  # Definitions were appended.
        tops = self._tops
        index = bisect_left(tops, start)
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
            if not self.is_in_string(found.start() + 1):
                yield found.start() + 1
