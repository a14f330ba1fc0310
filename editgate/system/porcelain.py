"""git through GitPython, for commands whose start-up time does not matter."""

from __future__ import annotations

import git as gitpython

from editgate.errors import CannotCheck
from editgate.system.git import Git


def run(repository: Git, *arguments: str) -> str:
    status, output, complaint = attempt(repository, *arguments)
    if status:
        reason = complaint.partition("\n")[0].removeprefix("fatal: ").rstrip(".")
        raise CannotCheck("git", f"`git {arguments[0]}` failed: {reason}.")
    return output


def attempt(repository: Git, *arguments: str) -> tuple[int, str, str]:
    status, output, complaint = gitpython.Git(repository.root).execute(
        [repository.program, *arguments],
        with_extended_output=True,
        with_exceptions=False,
        env=repository.environment | {"GIT_TERMINAL_PROMPT": "0"},
    )
    return status, output, complaint
