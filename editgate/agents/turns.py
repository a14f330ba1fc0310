"""What the working tree held when an agent's turn began."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from editgate.agents import authorship, history, visits
from editgate.errors import Unverifiable
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Overlay, Tree
from editgate.records import NamedTuple
from editgate.sources.repository import revision_change, worktree_since
from editgate.sources.revision import RevisionTree
from editgate.sources.texts import text_change
from editgate.system import files
from editgate.system.git import Git

VERSION = 1
_STORED_BYTES = 32 * 1024 * 1024


class _Start(NamedTuple):
    head: str
    files: dict[str, Entry | None]
    unread: dict[str, object]
    """The unfinished files that were too large or binary, each with its stamp."""
    reflog: history.ReflogPosition | None = None
    time: float = 0


class Turn:
    def __init__(self, git: Git, session: str) -> None:
        """`session` is a name that is safe for a file."""
        self._git = git
        stem = os.path.join(git.folder, "editgate", "turns", session)
        self._file = stem + ".json"
        self.edit_log = stem + authorship.SUFFIX

    def goes_on(self, prompt_id: str | None) -> bool:
        """Whether a prompt belongs to the recorded turn. Without an id, any does until it ends."""
        if prompt_id:
            return self._record.get("id") == prompt_id
        return bool(self._record.get("open"))

    def end(self) -> None:
        if self._record.get("open"):
            self._store(self._record | {"open": False})

    def begin(
        self, prompt_id: str | None, undone: Mapping[str, bytes | None] = {}, *, clean: bool = False
    ) -> None:
        """Records HEAD, and the user's unfinished files. Nothing is written to git's own store.

        `undone` has the earlier text of any file that the turn has edited already. In a `clean`
        worktree, nothing is the user's.
        """
        head, began = self._head(), time.time()
        change = worktree_since(self._git, head)
        texts: dict[str, str | None] = {}
        unread, room = [], _STORED_BYTES
        for path in () if clean else _paths(change):
            try:
                data = undone[path] if path in undone else change.after.read(path)
                if data and (len(data) > room or Source(path, Entry(data)).binary):
                    raise Unverifiable
                room -= len(data or b"")
                texts[path] = None if data is None else data.decode("latin-1")
            except Unverifiable:
                unread.append(path)
        record: dict[str, Any] = {
            "version": VERSION,
            "head": head,
            "time": began,
            "files": texts,
            "unread": unread,
        }
        record["stamps"] = {path: self._stamp(path) for path in unread}
        self._store(record | {"id": prompt_id, "open": True, "reflog": history.position(self._git)})
        for entry in os.scandir(os.path.dirname(self._file)):
            with suppress(OSError):
                if time.time() - entry.stat().st_mtime > visits.KEPT_SECONDS:
                    os.unlink(entry.path)

    def tree_at_start(self) -> Tree:
        base = self._history.bases(self._head())[0]
        return Overlay(RevisionTree(self._git, base), self._unfinished_on(base))

    def change(self) -> Change:
        """What the turn did to the working tree, its own commits included."""
        merging = self._git.find_commit("MERGE_HEAD")
        return self._since(self._history.bases(self._head(), *filter(None, [merging])), None)

    def commits(self) -> Iterator[tuple[str, Change]]:
        """Each line of commits that the turn made, unless the working tree stands for it."""
        head = self._head()
        for tip in self._history.tips(head):
            if tip != head or worktree_since(self._git, head).edits:
                yield tip, self._since(self._history.bases(tip), tip)

    def _since(self, bases: list[str], tip: str | None) -> Change:
        """As with a merge, a fault is the turn's only if it is new to every base."""
        first, *others = bases
        start = self._start
        change = self._between(first, tip)
        if start.head not in (*bases, self._git.empty_tree):
            rewound = first in (self._git.empty_tree, self._fork(first))
            carried = (start.files.keys() - self._unfinished_on(first).keys()) & _paths(change)
            others += [start.head] if rewound or carried else []
        return change._replace(other_parents=[partial(self._between, b, tip) for b in others])

    def _fork(self, base: str) -> str | None:
        return self._git.merge_base(base, self._start.head) if self._git.find_commit(base) else None

    def _between(self, base: str, tip: str | None) -> Change:
        """From a base, with what is not the turn's work, to a commit or else to the working tree."""
        now = revision_change(self._git, base, tip) if tip else worktree_since(self._git, base)
        paths, recorded = _paths(now), self._unfinished_on(base)
        if tip:
            recorded = {path: entry for path, entry in recorded.items() if path in paths}
        recorded = recorded | self._left_by_others(
            Overlay(now.before, recorded), now.after, {*paths, *recorded}, committed=bool(tip)
        )
        if not recorded and not self._start.unread:
            return now
        before, unread = Overlay(now.before, recorded), self._start.unread
        texts, unreadable = [], []
        for path in sorted({*paths, *recorded}):
            try:
                if path not in unread:
                    texts.append((path, before.read(path), now.after.read(path)))
                elif (stamp := self._stamp(path)) and stamp != unread[path]:
                    raise Unverifiable("it was too large or binary to record when the turn began")
            except Unverifiable as error:
                unreadable.append(FileEdit.unreadable(path, str(error)))
        change = text_change(texts, now.after)
        return change._replace(edits=[*change.edits, *unreadable])

    def _left_by_others(
        self, before: Tree, after: Tree, paths: set[str], *, committed: bool
    ) -> dict[str, Entry | None]:
        """The files whose whole change is other sessions' edits. A commit may lack the latest."""
        theirs = {}
        for path in paths & self._others.keys():
            with suppress(Unverifiable):
                data = after.read(path)
                results = authorship.results(self._others[path], before.read(path))
                if authorship.digest(data) in (results if committed else results[-1:]):
                    theirs[path] = None if data is None else Entry(data)
        return theirs

    @cached_property
    def _others(self) -> dict[str, list[authorship.Step]]:
        return authorship.by_others(self.edit_log, self._start.time)

    def _stamp(self, path: str) -> list[int] | None:
        with suppress(OSError):
            status = os.lstat(os.path.join(self._git.root, path))
            return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        return None

    def _unfinished_on(self, base: str) -> dict[str, Entry | None]:
        """A checkout carries an unfinished file along only where both commits agree on it."""
        start = self._start
        if base == start.head or not start.files:
            return start.files
        differing = {r.new_path for r in self._git.changes("diff-tree", "-r", start.head, base)}
        return {path: entry for path, entry in start.files.items() if path not in differing}

    def _head(self) -> str:
        return self._git.find_commit("HEAD") or self._git.empty_tree

    def _store(self, record: dict[str, Any]) -> None:
        files.write(self._file, json.dumps(record).encode(), 0o600)

    @cached_property
    def _history(self) -> history.History:
        return history.History(self._git, self._start.head, self._start.reflog)

    @cached_property
    def _record(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, LookupError, TypeError), open(self._file, "rb") as file:
            record: dict[str, Any] = json.load(file)
            if record["version"] == VERSION and self._git.object(record["head"]):
                return record
        return {}

    @cached_property
    def _start(self) -> _Start:
        """With no usable record, the turn is taken to have begun at HEAD."""
        record = self._record
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            entries = {
                p: None if t is None else Entry(t.encode("latin-1"))
                for p, t in record["files"].items()
            }
            unread = dict.fromkeys(record["unread"]) | record.get("stamps", {})
            began = float(record.get("time", 0))
            return _Start(record["head"], entries, unread, record.get("reflog"), began)
        return _Start(self._head(), {}, {})


def forget_all(git: Git) -> None:
    """Deletes the records of every worktree and submodule. They hold the text of unfinished files."""
    import shutil

    visits.forget(git)
    for folder, inside, _ in os.walk(git.common_folder):
        shutil.rmtree(os.path.join(folder, "editgate", "turns"), ignore_errors=True)
        if os.path.isfile(os.path.join(folder, "HEAD")):
            inside[:] = {"worktrees", "modules"} & set(inside)
    for submodule in submodules(git):  # One may keep its git folder in its own work tree.
        with submodule:
            forget_all(submodule)


def submodules(git: Git) -> Iterator[Git]:
    """Those that are checked out."""
    if os.path.isfile(os.path.join(git.root, ".gitmodules")):
        listing = ("config", "-z", "--file=.gitmodules", "--get-regexp", r"^submodule\..*\.path$")
        for record in os.fsdecode(git.attempt(*listing).stdout).split("\0")[:-1]:
            folder = os.path.realpath(os.path.join(git.root, record.partition("\n")[2]))
            is_inside = folder.startswith(os.path.join(git.root, ""))
            if is_inside and os.path.exists(os.path.join(folder, ".git")):
                yield from filter(None, [Git.around(folder)])


def _paths(change: Change) -> set[str]:
    return {path for edit in change.edits for path in (edit.path, edit.before.path)}
