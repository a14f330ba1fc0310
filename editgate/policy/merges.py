"""Tells a merge's own lines from those that another parent brought."""

from __future__ import annotations

from editgate.model.change import FileEdit
from editgate.model.source import Source


def was_brought(line: int, edit: FileEdit, from_other: FileEdit) -> bool:
    """Both edits end in the same text. `edit` starts from the first parent."""
    return edit.changed(line) and not from_other.changed(line)


def own_part(edit: FileEdit, from_other: FileEdit) -> FileEdit:
    """The edit with only those hunks that differ from the other parent too."""
    lines = list(edit.before.lines)
    for hunk in reversed(edit.hunks):
        if any(_meet(hunk.after, other.after) for other in from_other.hunks):
            written = [edit.after.line(number) for number in hunk.after]
            lines[hunk.before.start - 1 : hunk.before.stop - 1] = written
    text = "".join(f"{line}\n" for line in lines)
    return FileEdit(None if edit.added else edit.before, Source.of(edit.path, text))


def _meet(one: range, other: range) -> bool:
    """A deletion has no lines, so it meets what it borders on."""
    overlap = min(one.stop, other.stop) - max(one.start, other.start)
    return overlap > 0 if one and other else overlap >= 0
