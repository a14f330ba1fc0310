"""Git hooks, plain or through a manager. A hook that is already there keeps running."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from editgate.errors import CannotCheck
from editgate.install import managers, template
from editgate.install.managers.base import Manager
from editgate.install.managers.husky import Husky
from editgate.install.scripts import BLOCK
from editgate.records import NamedTuple
from editgate.system import files, interrupts, porcelain
from editgate.system.git import Git


class Target(NamedTuple):
    hooks: tuple[str, ...]
    command: str
    reads_stdin: bool = False
    on_server: bool = False


TARGETS = {
    # A merge without conflicts runs only the second of these.
    "pre-commit": Target(("pre-commit", "pre-merge-commit"), "check"),
    "pre-push": Target(("pre-push",), 'git-hook pre-push "$1"', reads_stdin=True),
    "pre-receive": Target(
        ("pre-receive",), "git-hook pre-receive", reads_stdin=True, on_server=True
    ),
}
_OURS = b"#!/bin/sh\n# Written by `editgate install`.\n"
_CHAIN = b'if [ -x "$0.before-editgate" ]; then exec "$0.before-editgate" "$@"; fi\n'
# A hook that may be committed finds this machine's paths under these keys of the clone's config.
REMEMBERED = {"PYTHON": "editgate.python", "PACKAGE": "editgate.package"}


def install(git: Git, name: str, flags: Sequence[str]) -> Iterator[str]:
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
    manager = None if target.on_server else next(iter(managers_of(git)), None)
    if manager is None:
        yield from _write_hooks(git, folder, target, flags, is_husky=False)
        return
    if isinstance(manager, Husky):
        yield from _write_hooks(git, manager.config, target, flags, is_husky=True)
    else:
        yield from manager.add(target.hooks, target.command, flags)
    paths = [folder / hook for hook in target.hooks]
    if manager.copies_script or not all(map(manager.is_started_by, paths)):
        yield f"Then run: {manager.activation(target.hooks)}"


def uninstall(git: Git, name: str) -> Iterator[str]:
    hooks = TARGETS[name].hooks
    for path in (path for hook in hooks for path in places(git, hook)):
        rest, found = BLOCK.subn(b"", path.read_bytes()) if path.is_file() else (b"", 0)
        if not found:
            continue
        if rest not in (_OURS, _OURS + _CHAIN):
            files.write(path, rest)
        elif _aside(path).exists() or _aside(path).is_symlink():
            _aside(path).replace(path)
        else:
            path.unlink()
        yield f"Removed editgate from {path}"
    for manager in () if TARGETS[name].on_server else managers_of(git):
        yield from manager.remove(hooks)


def hooks_folder(git: Git) -> Path:
    """Where git looks."""
    named = porcelain.run(git, "rev-parse", "--git-path", "hooks")
    return Path(os.path.normpath(Path(git.root, named)))


def managers_of(git: Git) -> list[Manager]:
    return managers.configured(Path(git.root), hooks_folder(git)) if git.has_worktree else []


def places(git: Git, hook: str) -> list[Path]:
    """Where an installed hook may be by now. lefthook and pre-commit rename what they replace."""
    folders = [hooks_folder(git), Path(git.common_folder, "hooks")]
    folders += [manager.config for manager in managers_of(git) if isinstance(manager, Husky)]
    ends = ("", ".old", ".legacy")
    return [folder / f"{hook}{end}" for folder in dict.fromkeys(folders) for end in ends]


def _write_hooks(
    git: Git, folder: Path, target: Target, flags: Sequence[str], *, is_husky: bool
) -> Iterator[str]:
    paths = [folder / hook for hook in target.hooks]
    here = {
        "PYTHON": Path(sys.executable).as_posix(),
        "PACKAGE": Path(__file__).parents[1].as_posix(),
    }
    values = {name: shlex.quote(path) for name, path in here.items()}
    if any(_may_be_tracked(git, path) for path in paths):
        for name, key in REMEMBERED.items():
            porcelain.run(git, "config", "--local", key, here[name])
            values[name] = f'"$(git config --local {key})"'
    block = _block(target, flags, values)
    with interrupts.held():
        kept = {path: _add(path, block, is_husky) for path in paths}
    for path, had_hook in kept.items():
        yield f"Installed {path}" + ", keeping the hook that was there" * had_hook


def _may_be_tracked(git: Git, path: Path) -> bool:
    real = Path(os.path.realpath(path))
    inside = git.has_worktree and real.is_relative_to(git.root)
    return inside and not real.is_relative_to(git.common_folder)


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
