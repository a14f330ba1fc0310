"""Where a check ran and for whom: the branch, the worktree and the agent."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from editgate.system.git import Git, decode_path

# What each agent sets in its shell: a variable that marks it, and one that names its session.
# Where one agent starts another, both marks are set, and the first here wins.
SHELL_VARIABLES = {
    "codex": ("CODEX_THREAD_ID", "CODEX_THREAD_ID"),
    "gemini": ("GEMINI_CLI", ""),
    "opencode": ("OPENCODE", ""),
    "cursor": ("CURSOR_AGENT", ""),
    "claude": ("CLAUDECODE", "CLAUDE_CODE_SESSION_ID"),
}
_BRANCHES = "refs/heads/"
_known: ContextVar[dict[str, str]] = ContextVar("known")


@contextmanager
def known(**fields: str) -> Iterator[None]:
    """For an entry point that knows better than the surroundings, as a hook knows its agent."""
    token = _known.set(fields)
    try:
        yield
    finally:
        _known.reset(token)


def provenance(git: Git) -> dict[str, str]:
    """`branch`, `worktree`, `agent` and `session`, without those that are not known."""
    fields = _agent_of_this_shell() | _known.get({})
    ref = fields.get("branch") or os.environ.get("PRE_COMMIT_REMOTE_BRANCH") or _checked_out(git)
    fields["branch"] = ref.removeprefix(_BRANCHES)
    fields["worktree"] = git.root if git.has_worktree else ""
    return {key: value for key, value in fields.items() if value}


def _agent_of_this_shell() -> dict[str, str]:
    for agent, (mark, session) in SHELL_VARIABLES.items():
        if os.environ.get(mark):
            return {"agent": agent, "session": os.environ.get(session, "")}
    return {}


def _checked_out(git: Git) -> str:
    """Read from git's files, to spare a process. A rebase detaches HEAD, but notes its branch."""
    for name in ("HEAD", "rebase-merge/head-name", "rebase-apply/head-name"):
        with suppress(OSError), open(os.path.join(git.folder, name), "rb") as file:
            ref = decode_path(file.read().strip()).removeprefix("ref: ")
            if ref == f"{_BRANCHES}.invalid":  # With reftable, the file is only a placeholder.
                ref = decode_path(git.attempt("symbolic-ref", "-q", "HEAD").stdout.strip())
            if ref.startswith(_BRANCHES):
                return ref
    return ""
