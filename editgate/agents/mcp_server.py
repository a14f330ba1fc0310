"""The MCP server. Its writes follow the hook's policy: damage is refused, and the rest is reported."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from editgate import journal, patches
from editgate.agents.message import for_agent
from editgate.claims import listing
from editgate.editing import Request, describe, guarded_write
from editgate.errors import CannotCheck
from editgate.gate import Options
from editgate.model.report import Report
from editgate.patches.applier import apply as apply_in_memory
from editgate.patches.operations import Operation, Replace, ReplaceLines, Write
from editgate.policy import settings
from editgate.reports.claims import markdown
from editgate.reports.json import as_data
from editgate.rules import DAMAGE, RULES
from editgate.sources.disk import DiskTree
from editgate.sources.patched import patched_change, target_of
from editgate.sources.repository import worktree_change
from editgate.system.git import Git
from editgate.version import __version__

if TYPE_CHECKING:
    from editgate.agents.background import BackgroundLinter

_LINT_WAIT_SECONDS = 10


class Tools:
    def __init__(self, git: Git | None, *, reformat: bool, linters: bool | None) -> None:
        self._git = git
        self._root = target_of(git).root
        self._reformat = reformat
        self._linters = linters
        self._background: BackgroundLinter | None = None
        self._lock = threading.Lock()

    def check(self, patch: str | None = None) -> dict[str, Any]:
        """Report what the uncommitted changes newly broke. With `patch`, judge that instead. Writes nothing."""
        with self._serving():
            if patch is not None:
                target = target_of(self._git)
                change = patched_change(
                    apply_in_memory(patches.parse(patch.encode()), target), target
                )
            else:
                change = worktree_change(self._git or Git())
            report = journal.judge_and_record(change, Options(), self._git, "mcp")
            return as_data(report) | self._lint_results()

    def edit(
        self,
        path: str,
        new: str,
        old: str | None = None,
        first_line: int | None = None,
        last_line: int | None = None,
        after_line: int | None = None,
        reformat: bool | None = None,
    ) -> dict[str, Any]:
        """Edit one file. An edit that breaks its syntax or elides code is refused.

        Give `old`, exact text that occurs once (preferred), or `first_line` and `last_line`, or
        `after_line` to insert. An empty `old` writes the whole file, if it is new or git has its
        current text.
        If the reply has an `echo`, the
        formatter changed the file and that is its text now.
        """
        place = os.path.abspath(path)
        operation: Operation
        if [old, first_line, after_line].count(None) != 2:
            raise ToolError("Give exactly one of `old`, `first_line` and `after_line`.")
        if first_line is not None:
            operation = ReplaceLines(
                place, first_line, first_line if last_line is None else last_line, new
            )
        elif after_line is not None:
            operation = ReplaceLines(place, after_line + 1, after_line, new)
        else:
            operation = Replace(place, old, new) if old else Write(place, new)
        asked = {
            "path": path,
            "old": old,
            "first_line": first_line,
            "last_line": last_line,
            "after_line": after_line,
            "new": new,
        }
        with self._serving():
            return self._write(
                [operation], json.dumps({k: v for k, v in asked.items() if v is not None}), reformat
            )

    def apply(self, patch: str, reformat: bool | None = None) -> dict[str, Any]:
        """Apply a unified diff, a `*** Begin Patch` envelope or SEARCH/REPLACE blocks, to all files or none."""
        with self._serving():
            return self._write(patches.parse(patch.encode()), patch, reformat)

    def diagnostics(self, path: str | None = None) -> dict[str, Any]:
        """New linter findings in the files that were last written here, or in one of them."""
        finished = self._background is None or self._background.wait(_LINT_WAIT_SECONDS)
        with self._serving():
            results = self._lint_results(again=True)
            wanted = path and target_of(self._git).inside(os.path.abspath(path))
        findings = [finding for finding in results["lint"] if wanted in (None, "", finding["path"])]
        return {"findings": findings, "notes": results["lint_notes"], "pending": not finished}

    def claims(self, paths: list[str] | None = None) -> str:
        """Recorded notes about the code, each marked if the code has changed since. Writes nothing."""
        with self._serving():
            git = self._git or Git()
            return markdown(listing.states(git, [target_of(git).relative(p) for p in paths or ()]))

    def close(self) -> None:
        if self._background:
            self._background.close()

    @contextmanager
    def _serving(self) -> Iterator[None]:
        """Tools run on threads, and share one reader of git objects."""
        with self._lock:
            try:
                yield
            except (CannotCheck, OSError) as error:
                raise ToolError(str(error)) from None
            finally:
                if self._git:
                    self._git.close()  # A reader that stays open would not see new commits.

    def _write(
        self, operations: Sequence[Operation], asked: str, reformat: bool | None
    ) -> dict[str, Any]:
        formats = self._reformat if reformat is None else reformat
        request = Request(
            "mcp",
            operations,
            asked.encode(),
            reformat=formats,
            linters=False,
            blocking_rules=DAMAGE,
        )
        outcome = guarded_write(request, self._git)
        if outcome.refused:
            report = outcome.report
            raise ToolError(for_agent(describe.sentence(outcome), report.errors, report.unverified))
        if outcome.written and self._start_linting():
            assert self._background
            self._background.submit(f for f in outcome.applied.files if f[0] not in outcome.private)
        return (
            {"summary": describe.sentence(outcome)}
            | describe.data(outcome, with_diff=False)
            | self._lint_results()
        )

    def _start_linting(self) -> bool:
        if self._background is None and self._linters is not False:
            with suppress(settings.Unparsable):
                if settings.load(DiskTree(self._root), RULES).chosen_linters(self._linters):
                    from editgate.agents.background import BackgroundLinter

                    self._background = BackgroundLinter(self._root, self._linters)
        return self._background is not None

    def _lint_results(self, *, again: bool = False) -> dict[str, Any]:
        findings, notes = self._background.collect(again=again) if self._background else ([], [])
        return {"lint": as_data(Report(tuple(findings)))["findings"], "lint_notes": notes}


def serve(git: Git | None, *, reformat: bool, linters: bool | None) -> None:
    if sys.stdin is None:
        raise CannotCheck("usage", "Stdin is closed; start this command from an MCP client.")
    tools = Tools(git, reformat=reformat, linters=linters)
    server: MCPServer[Any] = MCPServer("editgate", version=__version__, log_level="WARNING")
    for reader in (tools.check, tools.diagnostics, tools.claims):
        server.tool(annotations=ToolAnnotations(read_only_hint=True))(reader)
    for writer in (tools.edit, tools.apply):
        server.tool()(writer)
    try:
        server.run()
    finally:
        tools.close()
