"""What `editgate check` does, without click, so that a bare `check` need not import it."""

from __future__ import annotations

import os
import sys
from contextlib import nullcontext
from typing import NamedTuple

from editgate import limits
from editgate.cli import terminal
from editgate.cli.failures import BLOCKED, PASSED
from editgate.errors import CannotCheck
from editgate.gate import Options, judge
from editgate.model.change import Change
from editgate.sources import repository
from editgate.system.git import Git


class Request(NamedTuple):
    patch: str | None = None
    worktree: bool = False
    base: str | None = None
    range: str | None = None
    strict: bool = False
    format: str = "text"


def run_check(request: Request) -> int:
    git = Git() if request.patch is None else Git.around()
    with git or nullcontext(), terminal.progress_bar("Checking") as progress:
        report = judge(_change(request, git), Options(request.strict, progress=progress))
    terminal.show(report, request.format)
    return BLOCKED if report.blocked else PASSED


def read_patch(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(limits.PATCH_BYTES + 1)
    try:
        with open(name, "rb") as file:
            return file.read(limits.PATCH_BYTES + 1)
    except OSError as error:
        message = f"The patch {name} cannot be read: {error.strerror}; give a patch file, or `-` for stdin."
        raise CannotCheck("usage", message) from None


def _change(request: Request, git: Git | None) -> Change:
    if request.patch is not None:
        from editgate import patches
        from editgate.patches.applier import apply
        from editgate.sources.patched import patched_change, target_of

        target = target_of(git, request.base)
        return patched_change(apply(patches.parse(read_patch(request.patch)), target), target.tree)
    assert git
    if request.range:
        return repository.range_change(git, request.range)
    if request.worktree:
        return repository.worktree_change(git, request.base)
    change = repository.staged_change(git, request.base)
    if change.edits:
        return change
    hint = (
        "`editgate check --range main...HEAD` checks a branch"
        if os.environ.get("PRE_COMMIT")
        else "`editgate check --worktree` checks the files on disk"
    )
    return change._replace(notes=(f"nothing is staged, so nothing was checked; {hint}",))
