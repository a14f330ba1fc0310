"""Fingerprints remembered by a file's status, as git does. They stay in the git folder."""

from __future__ import annotations

import json
import os
import stat
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from editgate.claims.store import Anchor
from editgate.model.documents import dig
from editgate.system import files
from editgate.system.git import Git

VERSION = 1
Stamp = list[int]


class Stamps:
    def __init__(self, git: Git) -> None:
        self._root = git.root
        self._file = os.path.join(git.folder, "editgate", "stamps.json")
        self._current: dict[str, Stamp | None] = {}
        self._stored: dict[str, Any] = {}
        with suppress(OSError, ValueError), open(self._file, "rb") as file:
            document = json.load(file)
            if dig(document, "version") == VERSION and isinstance(dig(document, "files"), dict):
                self._stored = document["files"]

    def current(self, path: str) -> Stamp | None:
        """Taken once, before the file is read, so that a write in between cannot hide behind it."""
        if path not in self._current:
            self._current[path] = None
            with suppress(OSError, ValueError):
                status = os.lstat(os.path.join(self._root, path))
                # With whole-second times, a second write may not have a time of its own yet.
                times = [status.st_mtime_ns, status.st_ctime_ns]
                too_recent = any(not t % 10**9 and abs(time.time() - t / 1e9) < 3 for t in times)
                if stat.S_ISREG(status.st_mode) and not too_recent:
                    self._current[path] = [status.st_size, *times, status.st_ino]
        return self._current[path]

    def fingerprint(self, anchor: Anchor) -> str | None:
        stamp, entry = self.current(anchor.path), self._stored.get(anchor.path)
        found = (
            dig(entry, "spans", anchor.symbol) if stamp and dig(entry, "stamp") == stamp else None
        )
        return found if isinstance(found, str) else None

    def save(self, fingerprints: Mapping[Anchor, str]) -> None:
        for anchor, fingerprint in fingerprints.items():
            stamp, entry = self.current(anchor.path), self._stored.get(anchor.path)
            spans = dig(entry, "spans") if dig(entry, "stamp") == stamp else None
            spans = spans if isinstance(spans, dict) else {}
            self._stored[anchor.path] = {
                "stamp": stamp,
                "spans": spans | {anchor.symbol: fingerprint},
            }
        with suppress(OSError):
            files.write(
                self._file, json.dumps({"version": VERSION, "files": self._stored}).encode()
            )
