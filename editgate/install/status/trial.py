"""Proves a gate: runs editgate as a hook does, on a broken change that it must block.

The change is made in a scratch repository, which has this project's settings and none of its code.
No text from a hook is executed, since the tree may have supplied it: only its flags are passed on.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from editgate.errors import CannotCheck, Unverifiable
from editgate.model import globs
from editgate.policy import settings
from editgate.rules import TRAITS
from editgate.sources.texts import text_change
from editgate.system.git import Git, encode_path
from editgate.system.processes import Failure, Output, Processes
from editgate.system.programs import environment_without, scratch_folder

PYTHON_ARGUMENTS = ("-P", "-m", "editgate")
THIS_EDITGATE = (sys.executable, *PYTHON_ARGUMENTS)
_SETTINGS = (*settings.FILES, ".gitattributes")
_CONFLICT = b"<<<<<<< ours\none\n=======\ntwo\n>>>>>>> theirs\n"
# Each breaks another rule, so that turning some rules off does not hide a working gate.
_SAMPLES = {
    "editgate_trial_markup.py": _CONFLICT,
    "editgate_trial_bracket.py": b"print((1)\n",
    "editgate_trial_syntax.json": b'{"a": 1 "b": 2}\n',
    "editgate_trial_name.py": b"print(editgate_trial)\n",
    "editgate_trial_call.py": b"def take(one):\n    return one\n\n\ntake()\n",
}
# These choose another change or another output, or run other programs.
_NOT_PASSED_ON = re.compile("--(base|range|ci|worktree|format|output|types|linters|trust-project)")
_SECONDS = 120
_OUTPUT_BYTES = 1 << 22

Files = dict[str, bytes]


class Trials:
    """Each distinct trial is run once."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._failures: dict[object, str | None] = {}

    def failure(
        self,
        program: Sequence[str],
        arguments: Sequence[str] = ("check",),
        *,
        on_disk: bool = False,
    ) -> str | None:
        """Why a command would not block a broken change, or None if it did.

        The settings are those that a commit would have, or with `on_disk` those of the working tree.
        """
        is_push = arguments[0] == "git-hook"
        flags = [
            word
            for word in arguments
            if re.fullmatch("--[a-z][a-z-]*", word) and not _NOT_PASSED_ON.fullmatch(word)
        ]
        action = arguments[:2] if is_push else ("check", "--no-linters")
        command = (*program, *action, *flags, "--no-types")
        before = self._settings(on_disk)
        key = command, tuple(before.items())
        if key not in self._failures:
            self._failures[key] = self._try(command, before)
        return self._failures[key]

    def _try(self, command: Sequence[str], before: Files) -> str | None:
        broken = self._broken_files(before)
        try:
            done = self._run(command, before, broken)
        except Failure as failure:
            return f"editgate {failure}"
        if done.status == 0:
            return "the settings let a broken change through"
        if done.status == 1 and any(path in done.out for path in broken):
            return None
        # A traceback or a usage message gives its reason last.
        reason = (done.err.strip() or f"exit status {done.status}").splitlines()[-1]
        return f"editgate fails: {reason.removeprefix('editgate: ').rstrip('.')}"

    def _settings(self, on_disk: bool) -> Files:
        if on_disk:
            paths = (Path(self._git.root, name) for name in _SETTINGS)
            return {path.name: path.read_bytes() for path in paths if path.is_file()}
        tree = "" if self._git.has_worktree else "HEAD"
        blobs = {n: self._git.attempt("cat-file", "blob", f"{tree}:{n}") for n in _SETTINGS}
        return {name: blob.stdout for name, blob in blobs.items() if blob.returncode == 0}

    def _broken_files(self, before: Files) -> Files:
        """The samples. If the settings exclude some paths, also one of each kind that they keep."""
        exclude: Sequence[str] = ()
        with suppress(CannotCheck, Unverifiable, settings.Unparsable):
            tree = text_change((name, None, text) for name, text in before.items()).after
            exclude = list(settings.load(tree, TRAITS).exclude)
        if not any(globs.covers(exclude, name) for name in _SAMPLES):
            return _SAMPLES
        listing = (
            ("ls-files",) if self._git.has_worktree else ("ls-tree", "-r", "--name-only", "HEAD")
        )
        kept: dict[str, str] = {}
        for path in sorted(self._git.paths(*listing, "-z"), key=lambda path: path.count("/")):
            suffix = PurePosixPath(path).suffix
            if suffix not in kept and path not in before and not globs.covers(exclude, path):
                kept[suffix] = path
        folders = {PurePosixPath(path).parent for path in ("", *kept.values())}
        samples = {str(f / name): text for f in folders for name, text in _SAMPLES.items()}
        return samples | dict.fromkeys(kept.values(), _CONFLICT)

    def _run(self, command: Sequence[str], before: Files, broken: Files) -> Output:
        with scratch_folder() as folder:
            # What git and pre-commit tell a hook would lead back to the real repository.
            env = environment_without("GIT_", "GITHEAD_", "PRE_COMMIT", "PYTHONPATH")
            # The user's own config may declare hooks, which updating a ref or the index would run.
            env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
            env["GIT_DIR"] = os.path.join(folder, "trial.git")

            def git(*arguments: str, stdin: bytes = b"") -> str:
                done = run((self._git.program, *arguments), stdin)
                if done.status:
                    raise CannotCheck("git", f"In a scratch repository, git {done.failure()}.")
                return done.out

            def run(words: Sequence[str], stdin: bytes) -> Output:
                # A version manager chooses the program by the folder, so this is the hook's.
                return Processes().run(
                    words,
                    cwd=self._git.root,
                    env=env,
                    stdin=stdin,
                    seconds=_SECONDS,
                    limit=_OUTPUT_BYTES,
                )

            git("init", "--bare", "--template=", "--initial-branch=main")
            commits = _commit("main", before) + _commit("broken", broken, b"from refs/heads/main\n")
            git("fast-import", stdin=commits)
            old, new = git("rev-parse", "main", "broken").split()
            if "pre-receive" in command:
                git("update-ref", "-d", "refs/heads/broken")
                return run(command, f"{old} {new} refs/heads/main\n".encode())
            env["GIT_WORK_TREE"] = self._git.root
            git("read-tree", "broken")
            return run(command, f"refs/heads/broken {new} refs/heads/main {old}\n".encode())


def _commit(branch: str, files: Files, parent: bytes = b"") -> bytes:
    """One commit, as `git fast-import` reads it."""
    lines = [b"commit refs/heads/%s\ncommitter <> 0 +0000\ndata 0\n" % branch.encode(), parent]
    for path, data in files.items():
        quoted = b"".join(b"\\%03o" % byte for byte in encode_path(path))
        lines.append(b'M 100644 inline "%s"\ndata %d\n%s\n' % (quoted, len(data), data))
    return b"".join(lines)
