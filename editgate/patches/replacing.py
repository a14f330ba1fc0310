"""Edits that name exact text or line numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from editgate.errors import CannotCheck
from editgate.patches.document import Document, split_lines, with_endings
from editgate.patches.operations import Replace, ReplaceLines, misfit


def replaced(path: str, document: Document, replace: Replace) -> str:
    if not replace.old:
        raise misfit(f"The text to replace in {path} is empty; quote some of the file")
    text, old, new = document.text, document.adopt(replace.old), document.adopt(replace.new)
    found = occurrences(document, old)
    if not found:
        problem = f"The text to replace is not in {path}; copy it exactly from the current text"
        raise not_found(problem, document, split_lines(old))
    if len(found) > 1 and not replace.every:
        from editgate.patches.nearest import numbered

        lines = document.lines
        numbers = (text.count(document.ending[-1], 0, start) + 1 for start, _ in found[:50])
        raise misfit(
            f"The text to replace occurs {len(found)} times in {path}; add lines around it until it is unique",
            "\n".join(numbered(lines[n - 1 : n], n) for n in dict.fromkeys(numbers)),
        )
    parts: list[str] = []
    done, line_end, usual = 0, 0, document.ending
    for start, end in found:
        if start >= done:
            line_end = line_end if not 0 <= line_end <= start else text.find("\n", start)
            own = usual if line_end < 0 else "\r\n" if text.endswith("\r", 0, line_end) else "\n"
            is_mixed = with_endings(text[start:end], own) != text[start:end]
            parts += text[done:start], new if is_mixed else with_endings(new, own)
            done = end
    return "".join((*parts, text[done:]))


def occurrences(document: Document, old: str) -> list[tuple[int, int]]:
    """The offsets at which the text starts and ends: as given, or else with other line endings."""
    others = {with_endings(old, ending) for ending in ("\n", "\r\n", document.ending)}
    return list(_spans(document.text, old)) or sorted(
        span for other in others for span in _spans(document.text, other)
    )


def _spans(text: str, part: str) -> Iterator[tuple[int, int]]:
    at = text.find(part)
    while at >= 0:
        if not (at and text.startswith("\r\n", at - 1)):  # That would be half of a line's ending.
            yield at, at + len(part)
        at = text.find(part, at + 1)


def not_found(
    problem: str, document: Document, wanted: Sequence[str], near: int = 0
) -> CannotCheck:
    from editgate.patches.nearest import nearest_text

    return misfit(problem, nearest_text(document.lines, wanted, near))


def with_lines_replaced(path: str, document: Document, edit: ReplaceLines) -> str:
    lines = document.lines
    if not 0 <= edit.first - 1 <= edit.last <= len(lines):
        raise misfit(f"{path} has {len(lines)} lines; give line numbers within it")
    head, tail = "".join(lines[: edit.first - 1]), "".join(lines[edit.last :])
    ending = document.ending
    if ending != "\r" and re.search("\r(?!\n)", "".join(lines[: edit.last])):
        raise misfit(
            f"{path} has lone carriage returns, so its line numbers are not certain; quote the text instead"
        )
    text = document.with_own_endings(edit.text)
    if text and head and not head.endswith(ending[-1]):
        head += ending
    is_ended = tail or document.text.endswith(ending[-1]) or not lines
    if text and not text.endswith(ending[-1]) and is_ended:
        text += ending
    return head + text + tail
