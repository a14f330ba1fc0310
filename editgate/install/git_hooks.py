"""Plain git hooks. A hook that is already there keeps running."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from editgate.errors import CannotCheck
from editgate.install import template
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
_BLOCK = re.compile(rb"(?ms)^# >>> editgate.*?^# <<< editgate\r?\n")
_OURS = b"#!/bin/sh\n# Written by `editgate install`.\n"
_CHAIN = b'if [ -x "$0.before-editgate" ]; then exec "$0.before-editgate" "$@"; fi\n'
_FRAMEWORK_FILES = (".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml")


def install(git: Git, name: str, flags: Sequence[str]) -> Iterator[str]:
    target = TARGETS[name]
    if not git.has_worktree and not target.on_server:
        message = f"A bare repository runs no {name} hook; run `editgate install pre-receive` here."
        raise CannotCheck("usage", message)
    configs = [file for file in _FRAMEWORK_FILES if Path(git.root, file).exists()]
    if configs and not target.on_server:
        yield from _framework_lines(name, configs[0], flags)
        return
    folder, block = _folder(git), _block(target, flags)
    with interrupts.held():
        kept = {folder / hook: _add(folder / hook, block) for hook in target.hooks}
    for path, had_hook in kept.items():
        yield f"Installed {path}" + ", keeping the hook that was there" * had_hook


def uninstall(git: Git, name: str) -> Iterator[str]:
    for hook in TARGETS[name].hooks:
        path = _folder(git) / hook
        rest, found = _BLOCK.subn(b"", path.read_bytes()) if path.is_file() else (b"", 0)
        if not found:
            continue
        if rest not in (_OURS, _OURS + _CHAIN):
            files.write(path, rest)
        elif _aside(path).exists() or _aside(path).is_symlink():
            _aside(path).replace(path)
        else:
            path.unlink()
        yield f"Removed editgate from {path}"


def _folder(git: Git) -> Path:
    folder = Path(git.root, porcelain.run(git, "rev-parse", "--git-path", "hooks"))
    if folder.exists() and not folder.is_dir():
        message = (
            f"core.hooksPath is {folder}, which turns hooks off; unset it, or point it at a folder."
        )
        raise CannotCheck("usage", message)
    # husky rewrites its own folder, and runs the scripts one level up.
    return folder.parent if folder.parts[-2:] == (".husky", "_") else folder


def _block(target: Target, flags: Sequence[str]) -> bytes:
    call = " ".join(["editgate_run", target.command, *flags]) + " || exit $?"
    if target.reads_stdin:  # The rest of the hook must be able to read the same lines.
        call = f"editgate_input=$(cat)\nprintf '%s\\n' \"$editgate_input\" | {call}\n"
        call += 'if [ -n "$editgate_input" ]; then exec <<EDITGATE\n$editgate_input\nEDITGATE\nfi'
    values = {
        "PYTHON": shlex.quote(Path(sys.executable).as_posix()),
        "PACKAGE": shlex.quote(Path(__file__).parents[1].as_posix()),
        "IF_ABSENT": str(int(target.on_server)),
        "CALL": call,
    }
    text = re.sub(r"@([A-Z_]+)@", lambda found: values[found[1]], template("git-hook.sh"))
    return text.encode(errors="surrogateescape")


def _add(path: Path, block: bytes) -> bool:
    """Returns whether another hook was there."""
    old = path.read_bytes() if path.is_file() else None
    if old is None and not path.is_symlink():
        files.write(path, _OURS + block, 0o755)
        return False
    if old and _BLOCK.search(old):
        files.write(path, _BLOCK.sub(lambda _: block, old, 1))
        return _BLOCK.sub(b"", old) != _OURS
    first, _, rest = (old or b"").partition(b"\n")
    runs = sys.platform == "win32" or (old is not None and path.stat().st_mode & 0o100)
    # A shell script is extended in place, since it may depend on its own name and folder.
    if path.parent.name == ".husky" and not first.startswith(b"#!"):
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


def _framework_lines(name: str, config: str, flags: Sequence[str]) -> Iterator[str]:
    stages = TARGETS[name].hooks
    yield f"This repository uses pre-commit, so no hook was written. Add this under `repos:` in {config}:\n"
    yield "  - repo: local\n    hooks:"
    yield f"      - id: editgate{'-push' * (name == 'pre-push')}\n        name: editgate"
    yield f"        entry: {' '.join(['editgate', 'check', *flags])}\n        language: system"
    yield "        pass_filenames: false\n        always_run: true\n        verbose: true"
    yield f"        stages: [{', '.join(stages)}]\n"
    yield f"Then run: pre-commit install {' '.join(f'-t {stage}' for stage in stages)}"
