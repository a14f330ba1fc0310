"""Git hooks, plain or through a manager. A hook that is already there keeps running."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from editgate.errors import CannotCheck
from editgate.install import config, managers, template
from editgate.install.managers.base import Manager, NotAdded, read
from editgate.install.managers.husky import Husky
from editgate.install.scripts import BLOCK, call_in
from editgate.records import NamedTuple
from editgate.system import files, interrupts, porcelain
from editgate.system.git import Git, decode_path


class Target(NamedTuple):
    hooks: tuple[str, ...]
    command: str
    reads_stdin: bool = False
    on_server: bool = False


class Declared(NamedTuple):
    """A hook in git's config, under `hook.NAME.command`."""

    name: str
    command: str
    disabled_by: str | None
    """The key that turns it off."""


TARGETS = {
    # A merge without conflicts runs only the second of these.
    "pre-commit": Target(("pre-commit", "pre-merge-commit"), "check"),
    "pre-push": Target(("pre-push",), 'git-hook pre-push "$1"', reads_stdin=True),
    "pre-receive": Target(
        ("pre-receive",), "git-hook pre-receive", reads_stdin=True, on_server=True
    ),
}
DEFAULT_TARGETS = ("pre-commit", "pre-push")
_OURS = b"#!/bin/sh\n# Written by `editgate install`.\n"
_CHAIN = b'if [ -x "$0.before-editgate" ]; then exec "$0.before-editgate" "$@"; fi\n'


def install(git: Git, wanted: Mapping[str, Sequence[str]], *, user: bool = False) -> Iterator[str]:
    """`wanted` gives each target its flags.

    Raises `NotAdded` if a manager's configuration is left for the user to change.
    """
    advice: list[str] = []
    said: set[str] = set()
    hooks: dict[str, list[str]] = {}
    dormant: dict[str, Manager] = {}
    for name, flags in wanted.items():
        target = TARGETS[name]
        manager = _route(git, name, user)
        try:
            for line in _install(git, target, flags, manager):
                yield from [line] * (line not in said)
                said.add(line)
        except NotAdded as lines:
            advice.append(str(lines))
        if manager:
            hooks.setdefault(manager.name, []).extend(target.hooks)
            paths = (hooks_folder(git) / hook for hook in target.hooks)
            if manager.copies_script or not all(starts(git, manager, path) for path in paths):
                dormant[manager.name] = manager
    if advice:
        raise NotAdded("\n".join(advice))
    yield from (f"Then run: {m.activation(hooks[name])}" for name, m in dormant.items())


def _route(git: Git, name: str, user: bool) -> Manager | None:
    """The manager to go through, if any. Raises `CannotCheck` if no hook may be written."""
    target = TARGETS[name]
    if not git.has_worktree and not target.on_server:
        message = f"A bare repository runs no {name} hook; run `editgate install pre-receive` here."
        raise CannotCheck("usage", message)
    folder = hooks_folder(git)
    if folder.exists() and not folder.is_dir():
        message = (
            f"core.hooksPath is {folder}, which turns hooks off; unset it, or point it at a folder."
        )
        raise CannotCheck("usage", message)
    manager = None if target.on_server or user else _manager_for(git, target)
    if user:
        _require_shared(git)
    elif manager is None and is_shared(git):
        raise CannotCheck(
            "usage",
            f"Other repositories may run the hooks in {folder}, so none was written and the gate is off; "
            "add --user to turn it on in all of them, or give this one its own with "
            "`git config core.hooksPath .git/hooks`.",
        )
    return manager


def _install(
    git: Git, target: Target, flags: Sequence[str], manager: Manager | None
) -> Iterator[str]:
    paths = [hooks_folder(git) / hook for hook in target.hooks]
    if manager is None:
        yield from _write_hooks(git, paths, target, flags)
        return
    # A hook from before the manager came may still run, as pre-commit's `.legacy` does.
    earlier = [
        path for path in _installed(git, target) if path.suffix == ".legacy" or path in paths
    ]
    yield from _write_hooks(git, [p for p in earlier if p.parent != manager.config], target, flags)
    if isinstance(manager, Husky):
        scripts = [manager.config / hook for hook in target.hooks]
        yield from _write_hooks(git, scripts, target, flags, is_husky=True)
    else:
        yield from manager.add(target.hooks, target.command, flags)


def uninstall(git: Git, name: str, *, user: bool = False) -> Iterator[str]:
    target = TARGETS[name]
    if user:
        _require_shared(git)
    for path in _installed(git, target, shared=user):
        rest = BLOCK.sub(b"", path.read_bytes())
        if rest not in (_OURS, _OURS + _CHAIN):
            files.write(path, rest)
        elif _aside(path).exists() or _aside(path).is_symlink():
            _aside(path).replace(path)
        else:
            path.unlink()
        yield f"Removed editgate from {path}"
    for manager in () if target.on_server or user else managers_of(git):
        yield from manager.remove(target.hooks)
    for path in _installed(git, target, shared=True):
        yield f"{path} runs editgate, for other repositories too; add --user to remove it."


def is_installed(git: Git, name: str) -> bool:
    """Whether this repository's own hooks, its git config or a manager's files hold editgate."""
    return bool(_installed(git, TARGETS[name])) or flags_of(git, name) is not None


def flags_of(git: Git, name: str) -> list[str] | None:
    """The flags that an installed hook passes to editgate."""
    target = TARGETS[name]
    found = [hook.command for event in target.hooks for hook in declared_hooks(git, event)]
    for manager in managers_of(git):
        with suppress(CannotCheck):
            found += map(manager.script, target.hooks)
    found += map(read, _installed(git, target))
    call = next(filter(None, map(call_in, found)), None)
    return call and [word for word in call.arguments if word.startswith("--")]


def hooks_folder(git: Git) -> Path:
    """Where git looks."""
    named = porcelain.run(git, "rev-parse", "--git-path", "hooks")
    return Path(os.path.normpath(Path(git.root, named)))


def is_shared(git: Git) -> bool:
    """Whether other repositories may run the hooks in the folder where git looks."""
    setting = git.paths("config", "-z", "--show-scope", "--path", "core.hooksPath", also_fine=1)
    if setting and setting[0] in ("global", "system") and os.path.isabs(setting[1]):
        return True
    listed = porcelain.run(git, "worktree", "list", "--porcelain").split("\n")
    own = [line.removeprefix("worktree ") for line in listed if line.startswith("worktree ")]
    folder = hooks_folder(git).resolve()
    return not any(
        folder.is_relative_to(Path(top).resolve()) for top in (git.root, git.common_folder, *own)
    )


def declared_hooks(git: Git, event: str) -> list[Declared]:
    """The hooks that git's config declares. A git that cannot list them runs none either."""
    listed = decode_path(git.attempt("hook", "list", "-z", event).stdout).split("\0")[:-1]
    hooks = []
    for line in listed:
        off, _, name = line.rpartition("\t")
        if command := git.paths("config", "-z", f"hook.{name}.command", also_fine=1):
            switch = f"hook.{event if off == 'event-disabled' else name}.enabled"
            hooks.append(Declared(name, command[0], switch if off else None))
    return hooks


def managers_of(git: Git) -> list[Manager]:
    return managers.configured(git, hooks_folder(git)) if git.has_worktree else []


def starts(git: Git, manager: Manager, hook: Path) -> bool:
    """Whether git hands over to a manager, from this file or from a hook in its config."""
    return (hook.is_file() and manager.is_started_by(hook)) or any(
        manager.is_named_in(declared.command) and not declared.disabled_by
        for declared in declared_hooks(git, hook.name)
    )


def places(git: Git, hook: str) -> list[Path]:
    """Where an installed hook may be by now. lefthook and pre-commit rename what they replace."""
    folders = [hooks_folder(git), Path(git.common_folder, "hooks")]
    folders += [manager.config for manager in managers_of(git) if isinstance(manager, Husky)]
    ends = ("", ".old", ".legacy")
    return [folder / f"{hook}{end}" for folder in dict.fromkeys(folders) for end in ends]


def may_be_tracked(git: Git, path: Path) -> bool:
    real = Path(os.path.realpath(path))
    inside = git.has_worktree and real.is_relative_to(git.root)
    return inside and not real.is_relative_to(git.common_folder)


def _installed(git: Git, target: Target, *, shared: bool = False) -> list[Path]:
    """The files that hold editgate's block: this repository's own, or else the shared ones."""
    shared_folder = hooks_folder(git).resolve() if is_shared(git) else None
    return [
        path
        for hook in target.hooks
        for path in places(git, hook)
        if (path.parent.resolve() == shared_folder) == shared
        and path.is_file()
        and BLOCK.search(path.read_bytes())
    ]


def _require_shared(git: Git) -> None:
    if not is_shared(git):
        message = "--user needs a core.hooksPath that repositories share; set one, or leave it out."
        raise CannotCheck("usage", message)


def _manager_for(git: Git, target: Target) -> Manager | None:
    """The first manager. Of a workspace's several configurations, one that has editgate wins."""
    found = managers_of(git)
    for manager in found:
        with suppress(CannotCheck):
            if manager.name == found[0].name and call_in(manager.script(target.hooks[0])):
                return manager
    return next(iter(found), None)


def _write_hooks(
    git: Git, paths: list[Path], target: Target, flags: Sequence[str], *, is_husky: bool = False
) -> Iterator[str]:
    here = {
        "PYTHON": Path(sys.executable).as_posix(),
        "PACKAGE": Path(__file__).parents[1].as_posix(),
    }
    values = {name: shlex.quote(path) for name, path in here.items()}
    if any(may_be_tracked(git, path) for path in paths):
        for name, key in config.PATHS.items():
            config.put(git, key, here[name])
            values[name] = f'"$(git config --local {key})"'
    block = _block(target, flags, values)
    with interrupts.held():
        kept = {path: _add(path, block, is_husky) for path in paths}
    for path, had_hook in kept.items():
        yield f"Installed {path}" + ", keeping the hook that was there" * had_hook


def _block(target: Target, flags: Sequence[str], paths: dict[str, str]) -> bytes:
    call = " ".join(["editgate_run", target.command, *flags]) + " || exit $?"
    if target.reads_stdin:  # The rest of the hook must be able to read the same lines.
        call = f"editgate_input=$(cat)\nprintf '%s\\n' \"$editgate_input\" | {call}\n"
        call += 'if [ -n "$editgate_input" ]; then exec <<EDITGATE\n$editgate_input\nEDITGATE\nfi'
    values = paths | {"IF_ABSENT": str(int(target.on_server)), "CALL": call}
    text = re.sub(r"@([A-Z_]+)@", lambda found: values[found[1]], template("git-hook.sh"))
    return text.encode(errors="surrogateescape")


def _add(path: Path, block: bytes, is_husky: bool) -> bool:
    """Returns whether another hook was there."""
    old = path.read_bytes() if path.is_file() else None
    if old is None and not path.is_symlink():
        files.write(path, _OURS + block, 0o755)
        return False
    if old and BLOCK.search(old):
        files.write(path, BLOCK.sub(lambda _: block, old, 1))
        return BLOCK.sub(b"", old) != _OURS
    first, _, rest = (old or b"").partition(b"\n")
    runs = is_husky or sys.platform == "win32" or (old is not None and path.stat().st_mode & 0o100)
    # A shell script is extended in place, since it may depend on its own name and folder.
    if is_husky and not first.startswith(b"#!"):
        files.write(path, block + (old or b""))
    elif (
        runs and not path.is_symlink() and re.fullmatch(rb"#!.*[/ ](?:ba|da|z|k)?sh(?: .*)?", first)
    ):
        files.write(path, first + b"\n" + block + rest)
    elif _aside(path).exists():
        raise CannotCheck("usage", f"{_aside(path)} is in the way; move it, then install again.")
    else:
        _wrap(path, _OURS + block + _CHAIN)
    return True


def _wrap(path: Path, script: bytes) -> None:
    wrapper = files.prepare(str(path), script, 0o755)
    try:
        path.rename(_aside(path))
        try:
            Path(wrapper).replace(path)
        except BaseException:
            _aside(path).rename(path)
            raise
    finally:
        files.discard(wrapper)


def _aside(path: Path) -> Path:
    return path.with_name(f"{path.name}.before-editgate")
