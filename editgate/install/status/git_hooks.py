"""Follows each git hook, through any manager, to its call of editgate, and tries that call."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from editgate.errors import CannotCheck
from editgate.install import config, git_hooks, scripts
from editgate.install.managers.base import Manager, read
from editgate.install.status.gates import PATH_FIX, TRIAL_FIX, Gate, State
from editgate.install.status.trial import PYTHON_ARGUMENTS, THIS_EDITGATE, Trials
from editgate.system.git import Git
from editgate.system.programs import find_program


def gates(git: Git, trials: Trials) -> Iterator[Gate]:
    folder = git_hooks.hooks_folder(git)
    managers = git_hooks.managers_of(git)
    for name, target in git_hooks.TARGETS.items():
        for event in target.hooks:
            own = () if target.on_server else managers
            gate = _Hook(git, trials, folder / event, name, own).gate()
            if gate.state != "off" or target.on_server != git.has_worktree:
                yield gate
    # A manager is judged by the commit hook, as if it were the only way to editgate.
    for name in dict.fromkeys(manager.name for manager in managers):
        own = [manager for manager in managers if manager.name == name]
        hook = _Hook(git, trials, folder / "pre-commit", "pre-commit", own)
        lacking = hook.absent(f"{hook.show(own[0].config)} lacks editgate")
        yield (_best(*map(hook.through, own)) or lacking)._replace(kind="manager", name=name)


def _best(*routes: Gate | None) -> Gate | None:
    return min(filter(None, routes), key=lambda gate: gate.state != "on", default=None)


class _Hook:
    def __init__(
        self, git: Git, trials: Trials, path: Path, target: str, managers: Sequence[Manager]
    ) -> None:
        self._git, self._trials, self._path, self._managers = git, trials, path, managers
        self._hooks = git_hooks.TARGETS[target].hooks
        self._install = "editgate install" + f" {target}" * (target != "pre-commit")
        if not managers and path.parent.is_dir() and git_hooks.is_shared(git):
            self._install += " --user"

    def gate(self) -> Gate:
        if gate := _best(*map(self.through, self._managers), self._direct(), *self._declared()):
            return gate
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
        shown = self.show(manager.config)
        try:
            script = manager.script(self._path.name)
        except CannotCheck:
            return self._gate("unknown", f"{shown} cannot be parsed", f"mend {shown}")
        is_started = self._starts(manager)
        running = read(self._path) if manager.copies_script and is_started else script
        if not (scripts.call_in(script) or scripts.call_in(running)):
            return None
        if not (is_started and scripts.call_in(running)):
            detail = f"{shown} has editgate, but git's hook does not lead there"
            # Many clones activate a manager for commits alone, and their gate is still on.
            is_unused = self._path.name == "pre-push" and not self._path.exists()
            state: State = "off" if is_unused else "disabled"
            return self._gate(state, detail, manager.activation(self._hooks))
        if variable := manager.switched_off_by(self._path.name):
            return self._gate("disabled", f"{variable} turns it off", f"unset {variable}")
        if manager.is_started_by(self._path) and (gate := self._not_executable()):
            return gate
        return self._tried(running, f"through {manager.name} ({shown})", is_from_tree=True)

    def show(self, path: Path) -> str:
        root = self._git.root
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()

    def _starts(self, manager: Manager) -> bool:
        return git_hooks.starts(self._git, manager, self._path)

    def _declared(self) -> Iterator[Gate]:
        for hook in git_hooks.declared_hooks(self._git, self._path.name):
            if not scripts.call_in(hook.command):
                continue
            if hook.disabled_by:
                fix = f"git config {shlex.quote(hook.disabled_by)} true"
                yield self._gate("disabled", f"{hook.disabled_by} turns it off", fix)
            else:
                yield self._tried(
                    hook.command, f"hook.{hook.name} in git's config", is_from_tree=False
                )

    def _direct(self) -> Gate | None:
        script = read(self._path)
        if "hook-impl" in script:  # pre-commit goes on running the hook that it replaced.
            script += read(self._path.with_suffix(".legacy"))
        if any(m.copies_script and self._starts(m) for m in self._managers):
            if not scripts.BLOCK.search(script.encode()):
                return None
        shown = self.show(self._path)
        if scripts.call_in(script):
            is_from_tree = git_hooks.may_be_tracked(self._git, self._path)
            gate = self._not_executable() or self._tried(script, shown, is_from_tree=is_from_tree)
            rivals = [
                m.name for m in self._managers if m.replaces_hooks and m.config != self._path.parent
            ]
            if gate.state == "on" and rivals:
                detail = f"{gate.detail}, until {rivals[0]} next writes its hooks"
                return self.absent(detail)._replace(state="on")
            return gate
        if scripts.BLOCK.search(script.encode()):
            return self._gate("disabled", f"{shown} never reaches editgate", f"mend {shown}")
        return None

    def _not_executable(self) -> Gate | None:
        if os.name != "posix" or os.access(self._path, os.X_OK):
            return None
        shown = self.show(self._path)
        return self._gate(
            "disabled", f"{shown} is not executable", f"chmod +x {shlex.quote(shown)}"
        )

    def _tried(self, script: str, detail: str, *, is_from_tree: bool) -> Gate:
        call = scripts.call_in(script)
        assert call
        program: Sequence[str]
        if call.program not in ("editgate", "editgate_run"):
            # A runner such as uvx could download or run anything, so this editgate stands in.
            program = THIS_EDITGATE
        elif call.program == "editgate_run" and (python := self._python(script, is_from_tree)):
            program = (python, *PYTHON_ARGUMENTS)
        elif on_path := find_program("editgate"):
            program = (on_path,)
        elif call.program == "editgate":
            return self._gate("disabled", "editgate is not on PATH", PATH_FIX)
        else:
            return self._gate("disabled", "the editgate that it calls is gone", self._install)
        if failure := self._trials.failure(program, call.arguments):
            return self._gate("disabled", failure, TRIAL_FIX)
        return self._gate("on", detail)

    def _python(self, script: str, is_from_tree: bool) -> str | None:
        """The Python that a marked block prefers, if it still has editgate. The tree cannot name one."""
        if is_from_tree or config.PATHS["PYTHON"] in script:
            paths = [config.get(self._git, key) for key in config.PATHS.values()]
        else:
            block = scripts.BLOCK.search(script.encode())
            commands = scripts.commands(block[0].decode() if block else "")
            paths = [words[2] for words in commands if words[0] == "[" and words[2:]][:2]
        return paths[0] if paths and all(map(os.path.exists, paths)) else None

    def _gate(self, state: State, detail: str, fix: str | None = None) -> Gate:
        return Gate("git-hook", self._path.name, state, detail, fix)
