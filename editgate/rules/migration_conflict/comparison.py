"""Finds the conflicts in each folder that a change reaches, and keeps those that are new."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from posixpath import dirname

from editgate.model.change import Change, FileEdit, finding
from editgate.model.report import Finding
from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.rules.facts import Facts
from editgate.rules.migration_conflict import alembic, django, sql
from editgate.rules.migration_conflict.conflict import HEADS, Conflict, Unreadable
from editgate.rules.migration_conflict.scripts import Scripts

Reader = Callable[[Tree, str], list[Conflict]]
"""Gives the conflicts in a folder."""


def new_conflicts(facts: Facts, edits: Sequence[FileEdit]) -> Iterator[Finding]:
    change = facts.change
    in_sql, in_python = (
        [edit for edit in edits if edit.path.endswith(suffix) or edit.before.path.endswith(suffix)]
        for suffix in (".sql", ".py")
    )
    scripts = Scripts(change, in_python)

    def read_python(tree: Tree, folder: str) -> list[Conflict]:
        return [*django.conflicts(scripts, tree, folder), *alembic.conflicts(scripts, tree, folder)]

    groups: list[tuple[Reader, dict[str, str]]] = [
        (sql.conflicts, _folders(in_sql, sql.folder_of)),
        (
            read_python,
            {f: f for f in scripts.dependent_folders()} | _folders(scripts.edits, dirname),
        ),
    ]
    for read, folders in groups:
        for folder, old_folder in sorted(folders.items()):
            with facts.guard(folder or ".", "migration-conflict"), suppress(Unreadable):
                for conflict in _new(read, change, folder, old_folder):
                    yield _finding(change, folder, conflict)


def _folders(edits: Sequence[FileEdit], folder_of: Callable[[str], str]) -> dict[str, str]:
    """Each folder that the edits touch, and one that its files came from."""
    moves = [(folder_of(edit.path), folder_of(edit.before.path)) for edit in edits]
    return {f: f for move in moves for f in move} | {new: old for new, old in moves if new != old}


def _new(read: Reader, change: Change, folder: str, old_folder: str) -> list[Conflict]:
    found = read(change.after, folder)
    if not found:
        return []
    was_moved = change.before.kind(folder) is None
    old = {c.key: len(c.places) for c in read(change.before, old_folder if was_moved else folder)}
    new = [c for c in found if len(c.places) > old.get(c.key, 0)]
    if HEADS in old:  # Whoever had several heads may mean to have one more.
        new = [c._replace(severity="warning") if c.key == HEADS else c for c in new]
    # A lost or repeated migration leaves loose ends, and they are the same fault.
    return [c for c in new if c.key != HEADS] or new


def _finding(change: Change, folder: str, conflict: Conflict) -> Finding:
    """It is shown in the last migration that the change wrote, since that is the one to mend."""
    written = {edit.path: 1 + edit.added for edit in change.edits}
    path, line = max(conflict.places, key=lambda place: (written.get(place.path, 0), place))
    entry = change.after.entry(path)
    source = Source(path, entry) if entry else Source.of(path, "")
    text = source.line(line)
    return finding(
        "migration-conflict",
        source,
        (line, len(text) - len(text.lstrip()) + 1),
        conflict.message,
        conflict.help,
        severity=conflict.severity,
        width=len(text.strip()) or 1,
        subject=f"{folder}: {conflict.key}",
    )
