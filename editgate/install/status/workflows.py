"""CI jobs that run editgate, as far as their files tell."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from editgate.errors import CannotCheck
from editgate.install import documents, scripts
from editgate.install.managers.base import read
from editgate.install.status.gates import TRIAL_FIX, Gate
from editgate.install.status.trial import THIS_EDITGATE, Trials
from editgate.model.documents import strings
from editgate.system.git import Git

_EVENTS = {"push", "pull_request", "pull_request_target", "merge_group", "workflow_call"}


def gates(git: Git, trials: Trials) -> list[Gate]:
    root = Path(git.root)
    paths = [*sorted(root.glob(".github/workflows/*.y*ml")), root / ".gitlab-ci.yml"]
    found = [
        gate for path in paths if "editgate" in read(path) if (gate := _gate(git, path, trials))
    ]
    fix = "copy a job from editgate's examples/ci"
    return found or [Gate("workflow", "CI", "off", "no workflow names editgate", fix)]


def _gate(git: Git, path: Path, trials: Trials) -> Gate | None:
    name = path.relative_to(git.root).as_posix()
    try:
        config = documents.load(path)
    except CannotCheck:
        return Gate("workflow", name, "unknown", "it cannot be parsed", f"mend {name}")
    obstacles = list(_gitlab(config) if name == ".gitlab-ci.yml" else _github(config))
    if not obstacles:
        return None
    if all(obstacles):
        return Gate("workflow", name, "disabled", obstacles[0], f"mend {name}")
    if git.attempt("cat-file", "-e", f"HEAD:{name}").returncode:
        return Gate("workflow", name, "off", "it is not committed", f"git add {name} && git commit")
    if failure := trials.failure(THIS_EDITGATE):
        return Gate("workflow", name, "disabled", failure, TRIAL_FIX)
    return Gate("workflow", name, "on", "only the CI service knows when it last ran")


def _github(config: dict[Any, Any]) -> Iterator[str]:
    """For each step that runs editgate, what stops it from blocking, or nothing."""
    on = config.get("on", config.get(True))  # YAML 1.1 reads a bare `on` as true.
    events = set(on) if isinstance(on, dict) else set(strings(on) or [str(on)])
    for job in documents.tables(config.get("jobs")):
        for step in documents.tables(job.get("steps")):
            action = str(step.get("uses")).partition("@")[0]
            if not (action.endswith("/editgate") or scripts.call_in(str(step.get("run")))):
                continue
            if not events & _EVENTS:
                yield "no push or pull request starts it"
            elif any(part.get("if") in (False, "false", "${{ false }}") for part in (job, step)):
                yield "`if: false` skips it"
            elif any(part.get("continue-on-error") is True for part in (job, step)):
                yield "`continue-on-error` hides its verdict"
            else:
                yield ""


def _gitlab(config: dict[Any, Any]) -> Iterator[str]:
    for job in documents.tables(config):
        if scripts.call_in("\n".join(strings(job.get("script")) or [str(job.get("script"))])):
            if job.get("when") in ("manual", "never"):
                yield f"it has `when: {job['when']}`"
            else:
                yield "`allow_failure` hides its verdict" * (job.get("allow_failure") is True)
