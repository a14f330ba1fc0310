"""A record of verdicts in the git folder. Failing to write it never changes one."""

from __future__ import annotations

import json
import os
import time
from collections import Counter
from contextlib import suppress

from editgate import gate
from editgate.errors import CannotCheck
from editgate.journal import frames
from editgate.model.change import Change
from editgate.model.report import Report
from editgate.policy.silencing import Policy
from editgate.reports.json import as_data
from editgate.system.git import Git
from editgate.system.locks import locked
from editgate.system.provenance import provenance

ROTATE_BYTES = 16 * 1024 * 1024
_LISTED = 100
_WAIT_SECONDS = 2
_AGENT_ENTRIES = ("hook", "mcp")


def path_of(git: Git) -> str:
    """Linked worktrees share one journal, which outlives them."""
    return os.path.join(git.common_folder, "editgate", "journal")


def older(path: str) -> str:
    return f"{path}.1"


def judge_and_record(
    change: Change, options: gate.Options, git: Git | None, entry: str, input: bytes = b""
) -> Report:
    policy = gate.policy_for(change, options)
    report = gate.judge(change, options, policy)
    record(report, policy, git, entry, input if report.blocked else b"")
    return report


def record(
    report: Report, policy: Policy, git: Git | None, entry: str, refused_input: bytes
) -> None:
    """An agent's change that turns the journal off is itself still recorded."""
    if git and (
        policy.after.settings.journal
        or (entry in _AGENT_ENTRIES and policy.before.settings.journal)
    ):
        with suppress(OSError, CannotCheck):
            kept = refused_input if refused_input and policy.may_keep_input() else b""
            append(path_of(git), entry, report, kept, **provenance(git))


def _git_hook() -> str | None:
    """The hook that started this `check`, by what git and pre-commit put in the environment."""
    if os.environ.get("PRE_COMMIT_LOCAL_BRANCH"):
        return "pre-push"
    if not os.environ.get("GIT_INDEX_FILE"):
        return None
    is_merge = os.environ.get("GIT_REFLOG_ACTION", "").startswith(("merge", "pull"))
    return "pre-merge-commit" if is_merge else "pre-commit"


def append(path: str, entry: str, report: Report, refused_input: bytes, **about: str) -> None:
    # Files that were not verified come first, in case the list is cut.
    files = sorted(report.files, key=lambda file: file.status != "unverified")[:_LISTED]
    findings = [
        f._replace(message=f.message[:1000]) for f in (*report.errors, *report.warnings)[:_LISTED]
    ]
    shortened = as_data(Report(tuple(findings), tuple(files), report.notes[:_LISTED]))
    fields = shortened | {
        "verdict": report.verdict,
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "entry": entry,
        "errors": Counter(finding.rule for finding in report.errors),
        "file_count": len(report.files),
        "unverified_count": len(report.unverified),
        "input_bytes": len(refused_input),
        **about,
    }
    if entry == "check" and (hook := _git_hook()):
        fields["git_hook"] = hook
    data = frames.frame(
        frames.BLOCKED if report.blocked else frames.PASSED, json.dumps(fields).encode()
    )
    data += frames.frame(frames.INPUT, refused_input) if refused_input else b""
    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND
    flags |= sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
    with locked(folder, _WAIT_SECONDS):
        with suppress(OSError):
            if os.stat(path).st_size > ROTATE_BYTES:
                os.replace(path, older(path))
        with open(os.open(path, flags, 0o600), "wb") as file:
            file.write(data)
