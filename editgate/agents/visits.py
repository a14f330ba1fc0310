"""The worktrees that a session's turn has been in.

The list lies in the user's cache folder, since a turn may end in another repository than the one
that it began in, or in none.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from editgate.system import files
from editgate.system.git import Git
from editgate.system.locks import locked
from editgate.system.places import cache_folder

VERSION = 1
KEPT_SECONDS = 7 * 24 * 3600
_LOCK_SECONDS = 10
_FILE = "visits.json"


class Visits:
    def __init__(self, session: str) -> None:
        """`session` is a name that is safe for a file."""
        self._folder = os.path.join(_home(), session)
        self.prompt: str | None = None
        """The id of the turn's prompt: empty if it has none, and None if no prompt was seen."""
        self.began = 0.0
        self.repositories: dict[str, str] = {}
        """For the root of each worktree where the turn's start is settled, its common git folder."""
        self.edited: list[str] = []
        """Those of the roots where the turn's hooks saw an edit."""
        with suppress(OSError, ValueError, LookupError, TypeError), open(self._file, "rb") as file:
            record = json.load(file)
            if record["version"] == VERSION:
                self.prompt, self.repositories = record["prompt"], dict(record["repositories"])
                self.began = float(record["began"])
                self.edited = [root for root in record["edited"] if root in self.repositories]

    def add(self, git: Git, *, edited: bool) -> None:
        self.repositories[git.root] = git.common_folder
        if edited and git.root not in self.edited:
            self.edited.append(git.root)

    @property
    def _file(self) -> str:
        return os.path.join(self._folder, _FILE)

    def _encoded(self) -> bytes:
        record = {"prompt": self.prompt, "repositories": self.repositories, "edited": self.edited}
        return json.dumps({"version": VERSION, "began": self.began} | record).encode()


@contextmanager
def updating(session: str) -> Iterator[Visits]:
    """A session's hooks may run side by side, so they take turns."""
    folder = os.path.join(_home(), session)
    os.makedirs(folder, 0o700, exist_ok=True)
    with locked(folder, _LOCK_SECONDS):
        visits = Visits(session)
        old = visits._encoded()
        yield visits
        if (new := visits._encoded()) != old:
            files.write(visits._file, new, 0o600)


def forget_old() -> None:
    with suppress(OSError):
        for entry in os.scandir(_home()):
            if time.time() - entry.stat().st_mtime > KEPT_SECONDS:
                _remove(entry.path)


def forget(git: Git) -> None:
    """Deletes each list that names a worktree of the repository."""
    with suppress(OSError):
        for entry in os.scandir(_home()):
            if git.common_folder in Visits(entry.name).repositories.values():
                _remove(entry.path)


def _remove(folder: str) -> None:
    import shutil

    shutil.rmtree(folder, ignore_errors=True)


def _home() -> str:
    return os.path.join(cache_folder(), "turns")
