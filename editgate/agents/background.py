"""Lints what the MCP server wrote, after the reply has gone."""

from __future__ import annotations

import hashlib
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress

from editgate.errors import Unverifiable
from editgate.external.linters.runner import Run
from editgate.external.linters.trust import Site
from editgate.gate import Options, judge, policy_for
from editgate.model.report import Finding
from editgate.policy.causes import not_already_found
from editgate.rules import TRAITS
from editgate.sources.disk import DiskTree
from editgate.sources.origin import Origin
from editgate.sources.texts import text_change
from editgate.system.git import Git

CACHED_FILES = 16
_QUIET_SECONDS = 0.15


class BackgroundLinter:
    """One worker. It waits for a pause in the edits, so that a burst on one path is linted once."""

    def __init__(self, root: str, flag: bool | None) -> None:
        self._root = root
        self._flag = flag
        self._changed = threading.Condition()
        self._waiting: set[str] = set()
        self._baselines: dict[str, bytes | None] = {}
        """For each path, the text whose findings the agent already knows."""
        self._results: OrderedDict[tuple[str, bytes], list[Finding]] = OrderedDict()
        self._failures: dict[str, str] = {}
        self._notes: list[str] = []
        self._due = 0.0
        self._run: Run | None = None
        self._busy = self._closed = False
        self._worker = threading.Thread(target=self._work)
        self._worker.start()

    def submit(self, files: Iterable[tuple[str, bytes | None, bytes | None]]) -> None:
        with self._changed:
            for path, before, _ in files:
                self._baselines.setdefault(path, before)
                self._waiting.add(path)
            self._due = time.monotonic() + _QUIET_SECONDS
            self._changed.notify_all()

    def wait(self, seconds: float) -> bool:
        """False if work is still under way."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._waiting and not self._busy, seconds)

    def collect(self, *, again: bool = False) -> tuple[list[Finding], list[str]]:
        """Findings about text that is still on disk, and notes. Each comes once, unless asked again."""
        findings = []
        with self._changed:
            for (path, digest), found in list(self._results.items()):
                is_new = path in self._baselines and path not in self._waiting
                if (again or is_new) and self._digest(path) == digest:
                    self._results.move_to_end((path, digest))
                    findings += found
                    if is_new:
                        del self._baselines[path]
            notes, self._notes = list(self._failures.values()) if again else self._notes, []
        return findings, notes

    def close(self) -> None:
        with self._changed:
            self._closed = True
            if self._run:
                self._run.stop()
            self._changed.notify_all()
        self._worker.join()

    def _digest(self, path: str) -> bytes | None:
        with suppress(Unverifiable):
            return _digest(DiskTree(self._root).read(path))
        return None

    def _work(self) -> None:
        while baselines := self._next_batch():
            try:
                self._lint(baselines)
            except Exception as error:
                self._notes.append(f"the linters could not be run: {error}")

    def _next_batch(self) -> dict[str, bytes | None]:
        with self._changed:
            self._busy = False
            self._changed.notify_all()
            while not self._closed and (not self._waiting or time.monotonic() < self._due):
                self._changed.wait(self._due - time.monotonic() if self._waiting else None)
            self._busy = not self._closed
            paths, self._waiting = self._waiting, set()
            return {} if self._closed else {path: self._baselines.get(path) for path in paths}

    def _lint(self, baselines: dict[str, bytes | None]) -> None:
        disk = DiskTree(self._root)
        texts = [(path, before, disk.read(path)) for path, before in baselines.items()]
        change = text_change(texts, disk)
        options = Options()
        policy = policy_for(change, options)
        settings = policy.after.settings
        names = [name for name in settings.chosen_linters(self._flag) if name not in self._failures]
        # The server's own `Git` belongs to the thread that serves a tool.
        site = Site(Origin(self._root, Git.around(self._root)), change)
        with Run(site, names, settings.linter_seconds) as run:
            run.prepare(
                [edit for edit in change.edits if not policy.always_excluded(edit)], change.after
            )
            with self._changed:
                if self._closed:
                    return
                self._run = run
                run.start()
            linted = run.findings()
        known = judge(change, options, policy).findings if linted else ()
        findings = list(filter(None, map(policy.apply, not_already_found(linted, known, TRAITS))))
        with self._changed:
            self._failures |= run.failures
            self._notes += [*run.failures.values(), *run.notes]
            for path, _, after in texts:
                for stale in [key for key in self._results if key[0] == path]:
                    del self._results[stale]
                self._results[path, _digest(after)] = [f for f in findings if f.path == path]
            while len(self._results) > CACHED_FILES:
                (path, _), _ = self._results.popitem(last=False)
                if path not in self._waiting:
                    self._baselines.pop(path, None)


def _digest(data: bytes | None) -> bytes:
    return hashlib.sha256(data or b"").digest()
