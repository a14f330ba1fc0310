"""Edits that name exact text or line numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from editgate.errors import CannotCheck
from editgate.patches.document import Document, split_lines
from editgate.patches.operations import Replace, ReplaceLines, misfit


def replaced(path: str, document: Document, replace: Replace) -> str:
    if not replace.old:
        raise misfit(f"The text to replace in {path} is empty; quote some of the file")
    old, new = (document.with_own_endings(text) for text in (replace.old, replace.new))
    if old not in document.text and replace.old in document.text:  # Mixed line endings.
        old, new = replace.old, replace.new
    lines = list(_lines_holding(document.text, old))
    if not lines:
        problem = f"The text to replace is not in {path}; copy it exactly from the current text"
        raise not_found(problem, document, split_lines(old))
    if len(lines) > 1 and not replace.every:
        from editgate.patches.nearest import numbered

        whole = document.lines
        shown = "\n".join(
            numbered(whole[line - 1 : line], line) for line in dict.fromkeys(lines[:50])
        )
        raise misfit(
            f"The text to replace occurs {len(lines)} times in {path}; add lines around it until it is unique",
            shown,
        )
    return document.text.replace(old, new)


def not_found(
    problem: str, document: Document, wanted: Sequence[str], near: int = 0
) -> CannotCheck:
    from editgate.patches.nearest import nearest_text

    return misfit(problem, nearest_text(document.lines, wanted, near))


def _lines_holding(text: str, part: str) -> Iterator[int]:
    line, previous, at = 1, 0, text.find(part)
    while at >= 0:
        line += text.count("\n", previous, at)
        yield line
        previous, at = at, text.find(part, at + 1)


def with_lines_replaced(path: str, document: Document, edit: ReplaceLines) -> str:
    lines = document.lines
    if not 0 <= edit.first - 1 <= edit.last <= len(lines):
        raise misfit(f"{path} has {len(lines)} lines; give line numbers within it")
    head, text, tail = (
        "".join(lines[: edit.first - 1]),
        document.with_own_endings(edit.text),
        "".join(lines[edit.last :]),
    )
    if text and head and not head.endswith("\n"):
        head += document.ending
    if text and not text.endswith("\n") and (tail or document.text.endswith("\n") or not lines):
        text += document.ending
    return head + text + tail
