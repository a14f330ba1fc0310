"""A change given as texts in memory."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Overlay, Tree
from editgate.sources.renames import pair_renames

Text = str | bytes | None


def text_change(
    files: Iterable[tuple[str, Text, Text]],
    around: Tree | None = None,
    moves: Mapping[str, str] | None = None,
) -> Change:
    """`around` supplies the rest of the project. `moves` maps new paths to old ones."""
    before: dict[str, Entry | None] = {}
    after: dict[str, Entry | None] = {}
    for path, old, new in files:
        path = path.removeprefix("./")
        before[path], after[path] = _entry(old), _entry(new)
    moves = {new: old for new, old in (moves or {}).items() if after[new] and before[old]}
    moved_away = {old for old in moves.values() if after[old] is None}
    edits = []
    for path, entry in after.items():
        origin = moves.get(path, path)
        previous = before[origin]
        if path not in moved_away and (previous != entry or origin != path):
            edits.append(
                FileEdit(previous and Source(origin, previous), entry and Source(path, entry))
            )
    around = around or Tree()
    return Change(Overlay(around, before), Overlay(around, after), pair_renames(edits))


def _entry(text: Text) -> Entry | None:
    if text is None:
        return None
    return Entry(text if isinstance(text, bytes) else text.encode(errors="surrogateescape"))
