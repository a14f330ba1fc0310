"""What the working tree held when an agent's turn began."""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress

from editgate.errors import Unverifiable
from editgate.model.change import Change
from editgate.model.tree import Entry, Overlay, Tree
from editgate.sources.repository import worktree_since
from editgate.sources.revision import RevisionTree
from editgate.sources.texts import text_change
from editgate.system import files
from editgate.system.git import Git

VERSION = 1
_KEPT_SECONDS = 7 * 24 * 3600
_STORED_BYTES = 32 * 1024 * 1024


class Turn:
    def __init__(self, git: Git, session: str) -> None:
        self._git = git
        name = "".join(c for c in session if c.isascii() and c.isalnum())[:80] or "default"
        self._file = os.path.join(git.folder, "editgate", "turns", f"{name}.json")

    def begin(self) -> None:
        """Records HEAD, and the user's unfinished files. Nothing is written to git's own store."""
        head = self._head()
        change = worktree_since(self._git, head)
        texts: dict[str, str | None] = {}
        unread, room = [], _STORED_BYTES
        for path in _paths(change):
            try:
                data = change.after.read(path)
                if data and (len(data) > room or b"\0" in data[:8000]):
                    raise Unverifiable
                room -= len(data or b"")
                texts[path] = None if data is None else data.decode("latin-1")
            except Unverifiable:
                unread.append(path)
        record = {"version": VERSION, "head": head, "files": texts, "unread": unread}
        files.write(self._file, json.dumps(record).encode(), 0o600)
        for entry in os.scandir(os.path.dirname(self._file)):
            with suppress(OSError):
                if time.time() - entry.stat().st_mtime > _KEPT_SECONDS:
                    os.unlink(entry.path)

    def tree_at_start(self) -> Tree:
        head, recorded, _ = self._load()
        return Overlay(RevisionTree(self._git, head), recorded)

    def change(self) -> Change:
        """Everything since the turn began, the agent's own commits included."""
        head, recorded, unread = self._load()
        now = worktree_since(self._git, head)
        if not recorded and not unread:
            return now
        before = Overlay(now.before, recorded)
        texts = []
        for path in sorted({*_paths(now), *recorded} - unread):
            with suppress(Unverifiable):
                texts.append((path, before.read(path), now.after.read(path)))
        return text_change(texts, now.after)

    def _head(self) -> str:
        return self._git.find_commit("HEAD") or self._git.empty_tree

    def _load(self) -> tuple[str, dict[str, Entry | None], set[str]]:
        """With no usable record, the turn is taken to have begun at HEAD."""
        with (
            suppress(OSError, ValueError, LookupError, TypeError, AttributeError),
            open(self._file, "rb") as file,
        ):
            record = json.load(file)
            if record["version"] == VERSION and self._git.object(record["head"]):
                entries = {
                    p: None if t is None else Entry(t.encode("latin-1"))
                    for p, t in record["files"].items()
                }
                return record["head"], entries, set(record["unread"])
        return self._head(), {}, set()


def _paths(change: Change) -> set[str]:
    return {path for edit in change.edits for path in (edit.path, edit.before.path)}
