"""Programs that own git's hooks, and would overwrite or bypass one that editgate wrote."""

from __future__ import annotations

from pathlib import Path

from editgate.install.managers import husky, lefthook, pre_commit, simple_git_hooks
from editgate.install.managers.base import Manager
from editgate.system.git import Git


def configured(git: Git, hooks: Path) -> list[Manager]:
    """The managers that a project is set up for. One that git starts already comes first."""
    root = Path(git.root)
    found = (
        *pre_commit.find(git, hooks),
        lefthook.find(root),
        simple_git_hooks.find(root),
        husky.find(root, hooks),
    )
    return sorted(filter(None, found), key=lambda m: not m.is_started_by(hooks / "pre-commit"))
