"""Which of a linter's diagnostics a change introduced."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from editgate.external.linters.spec import Diagnostic
from editgate.model.change import FileEdit
from editgate.model.report import Side

_SYNTAX = ("syntax", "parse", "invalid-syntax", "SC1072")
_Key = Callable[[Diagnostic, Side], object]


def new_diagnostics(
    before: Sequence[Diagnostic], after: Sequence[Diagnostic], edits: Mapping[str, FileEdit]
) -> list[Diagnostic]:
    """An old diagnostic is the same one if its line is, wherever that moved, or if its line was edited."""
    # One syntax error hides the rest, so what follows a repair cannot be called new.
    unparsable = {diagnostic.path for diagnostic in before if diagnostic.code in _SYNTAX}

    def keyed(place: Callable[[FileEdit, int, Side], object]) -> _Key:
        return lambda diagnostic, side: (
            _kind(diagnostic),
            place(edits[diagnostic.path], diagnostic.line, side),
        )

    after = [diagnostic for diagnostic in after if diagnostic.path not in unparsable]
    return unmatched(before, after, list(map(keyed, (_same_line, _same_hunk, _same_text))))


def unmatched(
    before: Sequence[Diagnostic], after: Sequence[Diagnostic], keys: Sequence[_Key]
) -> list[Diagnostic]:
    """Pairs diagnostics off by each key in turn, and gives the new ones that are left."""
    old, new = list(before), list(after)
    for key in keys:
        if not (old and new):
            break
        old_keys, new_keys = [key(r, "before") for r in old], [key(r, "after") for r in new]
        shared = Counter(old_keys) & Counter(new_keys)
        old, new = _without(old, old_keys, shared.copy()), _without(new, new_keys, shared)
    return new


def _kind(diagnostic: Diagnostic) -> tuple[str, str]:
    return diagnostic.code, re.sub(r"\d+", "", diagnostic.message)


def _same_line(edit: FileEdit, line: int, side: Side) -> object:
    return edit.path, edit.changed(line, side), _same_text(edit, line, side)


def _same_hunk(edit: FileEdit, line: int, side: Side) -> object:
    return edit.path, edit.changed(line, side) and edit.hunk_near(line, side)


def _same_text(edit: FileEdit, line: int, side: Side) -> object:
    return (edit.after if side == "after" else edit.before).line(line).strip()


def _without(
    diagnostics: Sequence[Diagnostic], keys: Sequence[object], counts: Counter[object]
) -> list[Diagnostic]:
    left = []
    for diagnostic, key in zip(diagnostics, keys, strict=True):
        counts[key] -= 1
        if counts[key] < 0:
            left.append(diagnostic)
    return left
