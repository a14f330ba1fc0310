"""`git grep`, for the files that hold one of some words."""

from __future__ import annotations

from collections.abc import Collection

from editgate.model.text import WIDE_MARKS
from editgate.system.git import Git, decode_path, encode_path

_PLAIN = ("-l", "-z", "-a", "-F", "--no-color", "--no-recurse-submodules", "--full-name")
_NO_DOT = ":(exclude,glob)**/*.*"


class Grep:
    """`where` is a revision, or an option of `git grep`."""

    def __init__(
        self, git: Git, where: str, words: Collection[str], suffixes: tuple[str, ...]
    ) -> None:
        self._git = git
        # git cannot see a word in UTF-16, so every such file is taken to hold one.
        self._listed = b"\n".join([*map(encode_path, words), *WIDE_MARKS, b""])
        # An exclusion applies to every pattern beside it, so names without a dot are searched apart.
        groups = [[f"*{suffix}" for suffix in suffixes if suffix], [_NO_DOT] * ("" in suffixes)]
        self._commands = [("grep", *_PLAIN, "-f", "-", where, "--", *g) for g in groups if g]
        for command in () if git.unavailable else self._commands:
            git.begin(*command, stdin=self._listed)

    def paths(self) -> list[str] | None:
        """None if git cannot read every file."""
        if self._git.unavailable:
            return None
        runs = [self._git.attempt(*command, stdin=self._listed) for command in self._commands]
        # git passes over a file that it cannot read, and its status does not show that.
        if any(done.returncode not in (0, 1) or b"error: " in done.stderr for done in runs):
            return None
        return [path for done in runs for path in decode_path(done.stdout).split("\0")[:-1]]
