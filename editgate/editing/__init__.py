"""The last step of `edit`, `apply` and the MCP server: write only what passes."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import nullcontext

from editgate import gate, journal
from editgate.editing.transaction import write_all
from editgate.errors import CannotCheck
from editgate.gate import Linting, Options
from editgate.model.report import FileStatus, Report
from editgate.patches.applier import Applied, apply
from editgate.patches.operations import Operation, malformed, misfit
from editgate.records import NamedTuple
from editgate.rules import DAMAGE
from editgate.sources.origin import Origin
from editgate.sources.patched import patched_change, target_of
from editgate.system import checkouts
from editgate.system.git import Git
from editgate.system.locks import locked

_WAIT_SECONDS = 120


class Request(NamedTuple):
    entry: str
    operations: Sequence[Operation]
    input: bytes
    """Exactly what was asked for, which the journal keeps if it is refused."""
    dry_run: bool = False
    force: bool = False
    reformat: bool = False
    linters: bool | None = None
    blocking_rules: Sequence[str] | None = None
    """The rules whose errors stop the write. By default, all do."""


class Outcome(NamedTuple):
    report: Report
    applied: Applied
    refused: bool
    written: bool = False
    echo: str = ""
    """What the formatter made of the files that it changed."""
    private: Collection[str] = ()
    """The files whose text may not be shown."""

    @property
    def paths(self) -> list[str]:
        return [
            path
            for path, before, after in self.applied.files
            if before != after or path in self.applied.executable
        ]


def guarded_write(request: Request, git: Git | None) -> Outcome:
    target = target_of(git)
    if git and not git.has_worktree:
        raise CannotCheck(
            "usage", "There is no working tree here to write to; use `check --base REV`."
        )
    with nullcontext() if request.dry_run else locked(target.root, _WAIT_SECONDS):
        applied = apply(request.operations, target)
        olds = {path: old for path, old, new in applied.files if old and old != new}
        # One file alone is replaced in one step, and needs no backup.
        at_risk = olds if len(applied.files) > 1 or applied.discarded else {}
        unrestorable = checkouts.unrestorable(target.root, git, at_risk)
        _refuse_doubts(applied, unrestorable)
        origin = Origin(target.root, git, "local" if request.entry == "edit" else "other")
        options = Options(linting=Linting(origin, request.linters))
        change = patched_change(applied, target)
        policy = gate.policy_for(change, options)
        report = gate.judge(change, options, policy)
        rules = request.blocking_rules
        refused = not request.force and any(rules is None or f.rule in rules for f in report.errors)
        new_texts = {path for path, before, after in applied.files if after and after != before}
        unchecked = [] if refused or request.force else report.unchecked(new_texts)
        kept = request.input if report.blocked or unchecked else b""
        journal.record(report, policy, git, request.entry, kept)
        if unchecked:
            raise _not_checked(unchecked, request)
        private = change.private()
        if refused or request.dry_run or applied.already:
            return Outcome(report, applied, refused, private=private)
        echo = ""
        if request.reformat and not any(finding.rule in DAMAGE for finding in report.errors):
            from editgate.editing.reformat import reformat

            applied, echo, notes = reformat(applied, change, origin)
            report = report.with_notes(*notes)
        backups = write_all(target.root, applied, unrestorable)
    notes = [f"a write that did not finish kept text that git lacks at {at}" for at in backups]
    return Outcome(report.with_notes(*notes), applied, refused, True, echo, private)


def _refuse_doubts(applied: Applied, unrestorable: Sequence[str]) -> None:
    """`check` may judge these, since it writes nothing."""
    for path, reason in applied.unread.items():
        raise misfit(f"{path} cannot be written by editgate ({reason}); use `git apply`")
    if applied.cut:
        raise malformed(f"The {applied.cut}; send it whole, in a closed code fence")
    for path in unrestorable:
        if path in applied.discarded:
            raise misfit(
                f"{path} holds text that git cannot restore, and this would destroy it; "
                "quote the text to replace, or stage or remove the file first"
            )


def _not_checked(files: Sequence[FileStatus], request: Request) -> CannotCheck:
    way_out = "tell the user" if request.entry == "mcp" else "give --force to write it unchecked"
    return CannotCheck(
        "unverified",
        f"{files[0].path} could not be checked ({files[0].reason}), so no file was changed; "
        f"try again, or {way_out}.",
        "\n".join(f"unverified: {file.path}: {file.reason}" for file in files[1:]),
    )
