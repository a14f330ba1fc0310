"""Follows each git hook, through any manager, to see whether it reaches editgate."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from editgate.errors import CannotCheck
from editgate.install import git_hooks, scripts
from editgate.install.managers.base import Manager, read
from editgate.install.status.gates import Gate, State
from editgate.system.git import Git
from editgate.system.programs import find_program

PATH_FIX = "add editgate's folder to PATH"


def gates(git: Git) -> Iterator[Gate]:
    folder = git_hooks.hooks_folder(git)
    managers = git_hooks.managers_of(git)
    for name, target in git_hooks.TARGETS.items():
        for hook in target.hooks:
            own = () if target.on_server else managers
            gate = _Hook(git, folder / hook, name, own).gate()
            if gate.state != "off" or target.on_server != git.has_worktree:
                yield gate
    for manager in managers:
        yield _manager(git, manager, folder)


def _manager(git: Git, manager: Manager, folder: Path) -> Gate:
    """A manager is judged by the commit hook, as if it were the only way to editgate."""
    hook = _Hook(git, folder / "pre-commit", "pre-commit", [manager])
    gate = hook.through(manager) or hook.absent(f"{hook.show(manager.config)} lacks editgate")
    return gate._replace(kind="manager", name=manager.name)


class _Hook:
    def __init__(self, git: Git, path: Path, target: str, managers: Sequence[Manager]) -> None:
        self._git, self._path, self._managers = git, path, managers
        self._hooks = git_hooks.TARGETS[target].hooks
        self._install = "editgate install" + f" {target}" * (target != "pre-commit")

    def gate(self) -> Gate:
        routes = [gate for gate in (*map(self.through, self._managers), self._direct()) if gate]
        if routes:
            return min(routes, key=lambda gate: gate.state != "on")
        for path in git_hooks.places(self._git, self._path.name):
            if path != self._path and scripts.BLOCK.search(read(path).encode()):
                why = "was set aside" if path.suffix else "is bypassed by core.hooksPath"
                return self.absent(f"{self.show(path)} {why}")._replace(state="disabled")
        return self.absent("not installed")

    def absent(self, detail: str) -> Gate:
        steps = [self._install]
        if self._path.parent.exists() and not self._path.parent.is_dir():
            steps.insert(0, "git config --unset core.hooksPath")
        steps += [m.activation(self._hooks) for m in self._managers[:1] if not self._starts(m)]
        return self._gate("off", detail, " && ".join(steps))

    def through(self, manager: Manager) -> Gate | None:
        config = self.show(manager.config)
        try:
            script = manager.script(self._path.name)
        except CannotCheck:
            return self._gate("unknown", f"{config} cannot be parsed", f"mend {config}")
        is_copied = manager.copies_script and self._starts(manager)
        running = read(self._path) if is_copied else script
        if not (scripts.editgate_in(script) or scripts.editgate_in(running)):
            return None
        if not (self._starts(manager) and scripts.editgate_in(running)):
            detail = f"{config} has editgate, but git's hook does not lead there"
            return self._gate("disabled", detail, manager.activation(self._hooks))
        if variable := manager.switched_off_by():
            return self._gate("disabled", f"{variable} turns it off", f"unset {variable}")
        return self._running(running, f"through {manager.name} ({config})")

    def show(self, path: Path) -> str:
        root = self._git.root
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()

    def _starts(self, manager: Manager) -> bool:
        return self._path.is_file() and manager.is_started_by(self._path)

    def _direct(self) -> Gate | None:
        script = read(self._path)
        if "hook-impl" in script:  # pre-commit goes on running the hook that it replaced.
            script += read(self._path.with_suffix(".legacy"))
        if any(m.copies_script and self._starts(m) for m in self._managers):
            if not scripts.BLOCK.search(script.encode()):
                return None
        if scripts.editgate_in(script):
            gate = self._running(script, self.show(self._path))
            rivals = [
                m.name for m in self._managers if m.replaces_hooks and m.config != self._path.parent
            ]
            if gate.state == "on" and rivals:
                detail = f"{gate.detail}, until {rivals[0]} next writes its hooks"
                return self.absent(detail)._replace(state="on")
            return gate
        if scripts.BLOCK.search(script.encode()):
            shown = self.show(self._path)
            return self._gate("disabled", f"{shown} never reaches editgate", f"mend {shown}")
        return None

    def _running(self, script: str, detail: str) -> Gate:
        if os.name == "posix" and not os.access(self._path, os.X_OK):
            shown = self.show(self._path)
            fix = f"chmod +x {shlex.quote(shown)}"
            return self._gate("disabled", f"{shown} is not executable", fix)
        program = scripts.editgate_in(script)
        if not find_program("editgate"):
            if program == "editgate":
                return self._gate("disabled", "editgate is not on PATH", PATH_FIX)
            if program == "editgate_run" and not self._has_python(script):
                return self._gate("disabled", "the editgate that it calls is gone", self._install)
        return self._gate("on", detail)

    def _has_python(self, script: str) -> bool:
        tests = [words for words in scripts.commands(script) if words[0] == "[" and words[2:]]
        paths = [next((w[2] for w in tests if w[1] == flag), "") for flag in ("-x", "-d")]
        if git_hooks.REMEMBERED["PYTHON"] in script:
            paths = [
                os.fsdecode(self._git.run("config", "--local", key, also_fine=1)).rstrip("\n")
                for key in git_hooks.REMEMBERED.values()
            ]
        return all(map(os.path.exists, paths))

    def _gate(self, state: State, detail: str, fix: str | None = None) -> Gate:
        return Gate("git-hook", self._path.name, state, detail, fix)
