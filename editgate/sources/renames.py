"""Pairs deleted files with added ones, where git has not done so."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from editgate.errors import Unverifiable
from editgate.model.change import FileEdit
from editgate.model.source import Source

_COMMON = 20


def pair_renames(edits: Sequence[FileEdit]) -> list[FileEdit]:
    """As in git, a file counts as renamed when at least half of it is the same."""
    added = [edit for edit in edits if edit.added]
    gone = {edit: _lines(edit.before) for edit in edits if edit.deleted and added}
    holders: dict[bytes, list[FileEdit]] = {}
    for edit, lines in gone.items():
        for line in lines:
            holders.setdefault(line, []).append(edit)
    result: dict[FileEdit, FileEdit] = {edit: edit for edit in edits}
    for edit in added if gone else ():
        lines = _lines(edit.after)
        votes = Counter(old for line in lines for old in holders.get(line, ())[:_COMMON])
        for old, _ in votes.most_common(_COMMON):
            if old in result and 2 * len(lines & gone[old]) >= max(len(lines), len(gone[old])):
                result[edit] = FileEdit(old.before, edit.after)
                del result[old]
                break
    return list(result.values())


def _lines(source: Source) -> set[bytes]:
    try:
        data = source.entry.read() if source.entry.kind == "file" else b""
    except Unverifiable:
        return set()
    return set(data.splitlines()) - {b""}
