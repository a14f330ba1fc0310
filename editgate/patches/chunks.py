"""Places chunks in a file, exactly if possible, else as leniently as agents' own tools do."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

from editgate.patches.operations import Chunk

_MAX_FUZZ = 3
_TYPOGRAPHY = str.maketrans("‐‑‒–—―−‘’‚‛“”„‟\u00a0\u2009\u202f\u3000", "-------''''\"\"\"\"    ")
_COMPARISONS: tuple[Callable[[str], str], ...] = (
    lambda line: line.rstrip("\r\n").removeprefix("\ufeff"),
    str.rstrip,
    lambda line: line.translate(_TYPOGRAPHY).strip(),
)


class Misfit(Exception):
    """The argument is the index of the chunk that has no place."""


class Repeated(Exception):
    """A chunk's result stands nearer to its line number than the text that it would replace."""

    def __init__(self, number: int, at: int, is_exact: bool) -> None:
        self.number = number
        self.at = at
        self.is_exact = is_exact


class _Finder:
    def __init__(self, lines: Sequence[str], key: Callable[[str], str]) -> None:
        self.key = key
        self.keys = [key(line) for line in lines]
        self.places: dict[str, list[int]] = {}
        for index, line in enumerate(self.keys):
            self.places.setdefault(line, []).append(index)

    def find(self, lines: Sequence[str], near: int, *, forward: bool) -> Iterator[int]:
        """Each place where the lines stand: nearest first, or those from `near` on first."""
        wanted = [self.key(line) for line in lines]
        rarest = min(range(len(wanted)), key=lambda n: len(self.places.get(wanted[n], ())))
        places = self.places.get(wanted[rarest], [])
        right = bisect_left(places, near + rarest)
        left = right - 1
        while left >= 0 or right < len(places):
            ahead = right < len(places) and (
                forward or left < 0 or places[right] + places[left] <= 2 * (near + rarest)
            )
            start = places[right if ahead else left] - rarest
            left, right = (left, right + 1) if ahead else (left - 1, right)
            if start >= 0 and self.keys[start : start + len(wanted)] == wanted:
                yield start


def apply_chunks(lines: list[str], chunks: Sequence[Chunk], ending: str, *, loose: bool) -> str:
    finders = [_Finder(lines, key) for key in _COMPARISONS[: None if loose else 1]]
    removed: set[int] = set()
    inserted: dict[int, list[str]] = {}
    cursor = drift = 0
    all_crlf = ending == "\r\n" and all(line.endswith(ending) for line in lines[:-1])
    for number, whole in enumerate(chunks):
        for anchor in whole.anchors:
            hits = (at for finder in finders for at in finder.find([anchor], cursor, forward=True))
            found = next(hits, None)
            if found is None and not loose:
                raise Misfit(number)
            cursor = cursor if found is None else found + 1
        placed = _place(
            finders, whole, cursor if whole.start is None else whole.start + drift, removed, loose
        )
        if placed is None:
            raise Misfit(number)
        chunk, cursor = placed
        if chunk.start is not None and whole.new_start is not None:
            distance = abs(cursor - chunk.start - drift)
            done = _already_at(finders[0], whole, whole.new_start + drift, distance)
            size = len(whole.side("-"))
            if done is not None and not done - len(chunk.side("+")) < cursor < done + size:
                raise Repeated(number, done, done == whole.new_start)
        drift = 0 if chunk.start is None else cursor - chunk.start
        # A patch that spells out no carriage return takes the endings of the lines that it meets.
        met = lines[cursor : cursor + len(chunk.side("+"))]
        has_returns = any(line.endswith("\r\n") for line in met) if met else all_crlf
        spelled = any(text.endswith("\r\n") for _, text in chunk.lines)
        own = "\r\n" if has_returns and not spelled else "\n"
        indent = _missing_indent(lines, cursor, chunk)
        for tag, text in chunk.lines:
            if tag == "+":
                inserted.setdefault(cursor, []).append(
                    indent * bool(text.strip()) + text.replace("\n", own)
                )
            else:
                removed.update([cursor] if tag == "-" else ())
                cursor += 1
    result: list[str] = []
    for index in range(len(lines) + 1):
        result += inserted.get(index, ())
        result += () if index in removed else lines[index : index + 1]
    return "".join(
        line if line.endswith("\n") else line + ending for line in result[:-1]
    ) + "".join(result[-1:])


def _already_at(finder: _Finder, chunk: Chunk, near: int, within: int) -> int | None:
    new = chunk.side("-")
    if not within or not any(re.search(r"\w", line) for line in new):
        return None
    at = next(finder.find(new, near, forward=False), None)
    # Without context on both sides, a likeness that is merely near may be chance.
    framed = chunk.lines[0][0] == chunk.lines[-1][0] == " "
    return at if at is not None and abs(at - near) < (within if framed else 1) else None


def _place(
    finders: Sequence[_Finder], whole: Chunk, near: int, taken: set[int], loose: bool
) -> tuple[Chunk, int] | None:
    total = len(finders[0].keys)
    if not whole.side("+"):
        return whole, total if whole.start is None else min(max(near, 0), total)
    for chunk in _with_less_context(whole) if loose else [whole]:
        old = chunk.side("+")
        deletes = [
            n for n, tag in enumerate(tag for tag, _ in chunk.lines if tag != "+") if tag == "-"
        ]
        # As in git, a numbered hunk whose context is all on one side belongs at that edge of the file.
        edge = not loose and chunk.start is not None and any(tag == " " for tag, _ in chunk.lines)
        at_end = chunk.at_end or (edge and chunk.lines[-1][0] != " ")
        at_top = edge and chunk.start == 0 and chunk.lines[0][0] != " "
        for finder in finders:
            for start in finder.find(
                old, total if at_end else near, forward=chunk.start is None and not at_end
            ):
                if not loose and ((at_end and start + len(old) != total) or (at_top and start)):
                    continue
                if not any(start + n in taken for n in deletes):
                    return chunk, start
    return None


def _with_less_context(chunk: Chunk) -> Iterator[Chunk]:
    yield chunk
    lines = list(chunk.lines)
    # Only a numbered hunk has a second clue to its place. Others may just shed blank lines.
    for _ in range(_MAX_FUZZ):
        for edge in (-1, 0):
            sheds = (
                lines
                and lines[edge][0] == " "
                and (chunk.start is not None or not lines[edge][1].strip())
            )
            rest = lines[:-1] if edge else lines[1:]
            if sheds and any(tag != "+" and re.search(r"\w", text) for tag, text in rest):
                lines = rest
                shift = next((n for n, line in enumerate(chunk.lines) if line is lines[0]), 0)
                yield chunk._replace(
                    lines=lines, start=None if chunk.start is None else chunk.start + shift
                )


def _missing_indent(lines: Sequence[str], start: int, chunk: Chunk) -> str:
    """A SEARCH block may leave out the indentation that all of its lines share."""
    if not chunk.reindents:
        return ""
    pairs = [(lines[start + n], old) for n, old in enumerate(chunk.side("+")) if old.strip()]
    extra = {line[: len(line.rstrip()) - len(old.rstrip())] for line, old in pairs}
    return extra.pop() if len(extra) == 1 and "".join(extra).isspace() else ""
