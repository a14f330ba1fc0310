"""Which of a type checker's errors a change introduced.

Messages are never required to match: widening a type rewords every old error that mentions it.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from editgate.external.linters.novelty import unmatched
from editgate.external.linters.spec import Diagnostic
from editgate.model.change import Change, FileEdit
from editgate.model.report import Side


def new_errors(
    before: Sequence[Diagnostic], after: Sequence[Diagnostic], change: Change
) -> list[Diagnostic]:
    places = _Places(change)
    keys = (places.exactly, places.in_hunk, places.as_written, places.by_message)
    return unmatched(before, after, keys)


class _Places:
    """Each method is a key under which an old error and a new one are the same."""

    def __init__(self, change: Change) -> None:
        files = [e for e in change.edits if e.before.entry.kind == e.after.entry.kind == "file"]
        self._edits: dict[Side, dict[str, FileEdit]] = {
            "before": {edit.before.path: edit for edit in files if not edit.added},
            "after": {edit.path: edit for edit in files if not edit.deleted},
        }
        self._opened = cache(FileEdit.unread)

    def exactly(self, diagnostic: Diagnostic, side: Side) -> object:
        return self._line(diagnostic, side), diagnostic.code, diagnostic.column

    def in_hunk(self, diagnostic: Diagnostic, side: Side) -> object:
        """On a line that was edited, which includes being wrapped or indented."""
        edit = self._edit(diagnostic, side)
        if edit is None or not edit.changed(diagnostic.line, side):
            return self._line(diagnostic, side), diagnostic.code
        return edit.path, edit.hunk_near(diagnostic.line, side), diagnostic.code

    def as_written(self, diagnostic: Diagnostic, side: Side) -> object:
        """On a line that moved, perhaps to another file."""
        edit = self._edit(diagnostic, side)
        if edit is None or not edit.changed(diagnostic.line, side):
            return side, diagnostic
        source = edit.after if side == "after" else edit.before
        return "".join(source.line(diagnostic.line).split()), diagnostic.code

    def by_message(self, diagnostic: Diagnostic, side: Side) -> object:
        """Some errors are given once for a file or a project, at whichever place comes first."""
        edit = self._edit(diagnostic, side)
        return edit.path if edit else diagnostic.path, diagnostic.code, diagnostic.message

    def _edit(self, diagnostic: Diagnostic, side: Side) -> FileEdit | None:
        edit = self._edits[side].get(diagnostic.path)
        return self._opened(edit) if edit else None

    def _line(self, diagnostic: Diagnostic, side: Side) -> object:
        """Where an untouched line is after the change. A changed one equals no other."""
        edit = self._edit(diagnostic, side)
        if edit is None:
            return diagnostic.path, diagnostic.line
        if edit.changed(diagnostic.line, side):
            return side, diagnostic
        if side == "after":
            return edit.path, diagnostic.line
        above = (hunk for hunk in edit.hunks if hunk.before.stop <= diagnostic.line)
        return edit.path, diagnostic.line + sum(len(h.after) - len(h.before) for h in above)
