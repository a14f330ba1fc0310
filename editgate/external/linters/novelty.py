"""Which of a linter's remarks a change introduced."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from editgate.external.linters.spec import Remark
from editgate.model.change import FileEdit
from editgate.model.report import Side

_SYNTAX = ("syntax", "parse", "invalid-syntax", "SC1072")
_Key = Callable[[Remark, Side], object]


def new_remarks(
    before: Sequence[Remark], after: Sequence[Remark], edits: Mapping[str, FileEdit]
) -> list[Remark]:
    """An old remark is the same one if its line is, wherever that moved, or if its line was edited."""
    # One syntax error hides the rest, so what follows a repair cannot be called new.
    unparsable = {remark.path for remark in before if remark.code in _SYNTAX}

    def keyed(place: Callable[[FileEdit, int, Side], object]) -> _Key:
        return lambda remark, side: (_kind(remark), place(edits[remark.path], remark.line, side))

    after = [remark for remark in after if remark.path not in unparsable]
    return unmatched(before, after, list(map(keyed, (_same_line, _same_hunk, _same_text))))


def unmatched(
    before: Sequence[Remark], after: Sequence[Remark], keys: Sequence[_Key]
) -> list[Remark]:
    """Pairs remarks off by each key in turn, and gives the new ones that are left."""
    old, new = list(before), list(after)
    for key in keys:
        if not (old and new):
            break
        old_keys, new_keys = [key(r, "before") for r in old], [key(r, "after") for r in new]
        shared = Counter(old_keys) & Counter(new_keys)
        old, new = _without(old, old_keys, shared.copy()), _without(new, new_keys, shared)
    return new


def _kind(remark: Remark) -> tuple[str, str]:
    return remark.code, re.sub(r"\d+", "", remark.message)


def _same_line(edit: FileEdit, line: int, side: Side) -> object:
    return edit.path, edit.changed(line, side), _same_text(edit, line, side)


def _same_hunk(edit: FileEdit, line: int, side: Side) -> object:
    return edit.path, edit.changed(line, side) and edit.hunk_near(line, side)


def _same_text(edit: FileEdit, line: int, side: Side) -> object:
    return (edit.after if side == "after" else edit.before).line(line).strip()


def _without(
    remarks: Sequence[Remark], keys: Sequence[object], counts: Counter[object]
) -> list[Remark]:
    left = []
    for remark, key in zip(remarks, keys, strict=True):
        counts[key] -= 1
        if counts[key] < 0:
            left.append(remark)
    return left
