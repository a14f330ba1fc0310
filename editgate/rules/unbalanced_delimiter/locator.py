"""Finds the bracket that was lost or doubled. Where a scan gives up is seldom that place."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.model.change import FileEdit
from editgate.model.diff import Hunk
from editgate.model.source import Source
from editgate.records import NamedTuple
from editgate.syntax.brackets import residue

PARTNER = dict(zip("()[]{}", ")(][}{", strict=True))


class Unpaired(NamedTuple):
    offset: int
    """Of a closer that nothing opens, or an opener that nothing closes."""
    hunk: Hunk | None


def find_unpaired(edit: FileEdit, before: str, after: str, brackets: str) -> Unpaired:
    """`before` and `after` are masked code."""
    left = residue(after, brackets)
    kinds = sorted(set(left), key=left.index)
    surplus = next((c for c in kinds if left.count(c) > left.count(PARTNER[c])), None)
    if surplus is None:  # Each kind adds up, so two brackets are in the wrong order.
        return Unpaired(_first_mismatch(after, brackets), None)
    suspects = list(_suspects(edit.after, after, surplus))
    hunk = None if edit.added else _guilty_hunk(edit, before, after, surplus)
    if hunk is None:
        return Unpaired(suspects[0][0], None)
    start, end = (edit.after.offset(line) for line in (hunk.after.start, hunk.after.stop))
    inside = [at for at, _ in suspects if start <= at < end]
    around = [at for at, other in suspects if min(at, other) < end and max(at, other) >= start]
    return Unpaired((inside or around or [suspects[0][0]])[0], hunk)


def _guilty_hunk(edit: FileEdit, before: str, after: str, surplus: str) -> Hunk | None:
    """The hunk after which the count of this bracket never returns to what it was."""

    def excess(source: Source, code: str, lines: range) -> int:
        span = source.offset(lines.start), source.offset(lines.stop)
        return code.count(surplus, *span) - code.count(PARTNER[surplus], *span)

    guilty, total = None, 0
    for hunk in edit.hunks:
        change = excess(edit.after, after, hunk.after) - excess(edit.before, before, hunk.before)
        if total <= 0 < total + change:
            guilty = hunk
        total += change
    return guilty


def _suspects(source: Source, code: str, surplus: str) -> Iterator[tuple[int, int]]:
    """Brackets of the surplus kind, likeliest first, each with the one that it seems to pair with."""
    opens = surplus in "([{"
    opener = surplus if opens else PARTNER[surplus]
    stack: list[int] = []
    unpaired = []
    for found in re.finditer(f"[{re.escape(surplus + PARTNER[surplus])}]", code):
        at = found.start()
        if found[0] == opener:
            stack.append(at)
        elif not stack:
            unpaired.append((at, at))
        elif _misaligned(source, start := stack.pop(), at, opens):
            yield (start, at) if opens else (at, start)
    yield from [(at, len(code)) for at in reversed(stack)] if opens else unpaired


def _misaligned(source: Source, opener: int, closer: int, lost_closer: bool) -> bool:
    first, _ = source.position(opener)
    last, column = source.position(closer)
    if first == last:
        return False
    opening, closing = source.line(first)[:500], source.line(last)[:500]
    outer, inner = (len(line) - len(line.lstrip()) for line in (opening, closing))
    if lost_closer:
        # A block may open on the indented last line of a long signature or condition.
        return inner < outer and opening.count(")") <= opening.count("(")
    return inner > outer and not closing[: column - 1].strip(" \t)]}")


def _first_mismatch(code: str, brackets: str) -> int:
    stack: list[int] = []
    for found in re.finditer(f"[{re.escape(brackets)}]", code):
        if found[0] in "([{":
            stack.append(found.start())
        elif not stack or code[stack.pop()] != PARTNER[found[0]]:
            return found.start()
    return stack[-1]
