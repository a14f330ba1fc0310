"""Which gates are live in a repository. It changes nothing, and runs no hook but editgate's."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from editgate import journal
from editgate.install import config
from editgate.install.git_hooks import flags_of
from editgate.install.status import agents, git_hooks, types, workflows
from editgate.install.status.gates import Gate
from editgate.install.status.trial import Trials
from editgate.journal.reader import Reader
from editgate.records import NamedTuple
from editgate.system.git import Git


class Status(NamedTuple):
    problems: list[str]
    gates: list[Gate]
    not_covered: list[str]
    trust_project: bool
    types: list[Gate]
    """One for each project and its checker."""


def status_of(git: Git) -> Status:
    trials = Trials(git)
    gates = list(git_hooks.gates(git, trials))
    if git.has_worktree:
        gates += [*workflows.gates(git, trials), *agents.gates(Path(git.root), trials)]
    times = _last_runs(git)
    keys = {"agent": "hook", "manager": "pre-commit"}
    gates = [
        gate
        if gate.state == "off"
        else gate._replace(last_run=times.get(keys.get(gate.kind, gate.name)))
        for gate in gates
    ]
    live = {g.name if g.kind == "git-hook" else g.kind for g in gates if g.state == "on"}
    main = "pre-commit" if git.has_worktree else "pre-receive"
    problems = [f"The gate is off: no {main} hook would check a change."] * (main not in live)
    disabled = [g.name for g in gates if g.state == "disabled" and g.kind in ("git-hook", "agent")]
    if disabled:
        problems.append(f"Installed, but disabled: {', '.join(disabled)}.")
    gaps = list(_gaps(live)) if git.has_worktree else []
    push_flags = (flags_of(git, "pre-push") or []) if "pre-push" in live else None
    typed = list(types.gates(git, push_flags)) if git.has_worktree else []
    return Status(problems, gates, gaps, config.is_trusted(git), typed)


def _last_runs(git: Git) -> dict[str, str]:
    with Reader(journal.path_of(git)) as reader:
        return {str(r.get("git_hook") or r["entry"]): r["time"] for r in reader.verdicts()}


def _gaps(live: set[str]) -> Iterator[str]:
    if "pre-commit" not in live:
        yield "commits"
    if "pre-merge-commit" not in live:
        yield "a merge without conflicts"
    if "pre-push" not in live:
        yield "a rebase, cherry-pick, revert or `git am`, which run no commit hook: there is no push hook"
    if "workflow" not in live:
        yield "`--no-verify`, edits on the web and clones without hooks: no CI job runs editgate"
    if "agent" not in live:
        yield "an agent's edits, until they are committed"
