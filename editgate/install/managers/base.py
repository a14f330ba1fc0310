"""What editgate needs to know about a hook manager."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from editgate.install import scripts


class NotAdded(Exception):
    """The configuration cannot be changed safely. The message says what the user must add."""


class Manager:
    name: str
    marks: tuple[str, ...] = ()
    """Text that shows that a git hook hands over to this manager."""
    switch: tuple[str, tuple[str, ...]] = ("", ())
    """The environment variable that turns it off, and the values that do."""
    replaces_hooks = True
    """Whether a hook that it did not write stops running once it is activated."""
    copies_script = False
    """Whether git's hook holds a copy of the configured shell, which may be out of date."""

    def __init__(self, config: Path) -> None:
        self.config = config

    def activation(self, hooks: Sequence[str]) -> str:
        """The command that makes it write git's hooks."""
        raise NotImplementedError

    def script(self, hook: str) -> str:
        """The shell that its configuration runs for a hook."""
        raise NotImplementedError

    def add(self, hooks: Sequence[str], command: str, flags: Sequence[str]) -> Iterator[str]:
        """Adds editgate to the configuration, or raises `NotAdded`."""
        raise NotImplementedError

    def remove(self, hooks: Sequence[str]) -> Iterator[str]:
        if any(scripts.call_in(self.script(hook)) for hook in hooks):
            yield f"{self.config} runs editgate; take those lines out by hand."

    def is_started_by(self, hook: Path) -> bool:
        return self.is_named_in(read(hook))

    def is_named_in(self, script: str) -> bool:
        return any(mark in script for mark in self.marks)

    def switched_off_by(self, hook: str) -> str | None:
        variable, values = self.switch
        return variable if os.environ.get(variable) in values else None


def first_file(root: Path, names: Sequence[str]) -> Path | None:
    return next((root / name for name in names if (root / name).is_file()), None)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
