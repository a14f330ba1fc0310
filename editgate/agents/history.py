"""Tells the commits that a turn made from those that it only checked out, pulled or merged."""

from __future__ import annotations

import re
from itertools import pairwise

from editgate.system.git import Git, decode_path

# The reflog's messages are git's only record of how HEAD came to a commit.
_MAKES_A_COMMIT = re.compile(
    r"""(?x)
    (?: commit [^:]* | cherry-pick | revert | am ) : (?! \ fast-forward $ )
    | [^:]* \( (?: pick | reword | edit | squash | fixup | continue | merge ) \) :
    | (?: merge | pull ) .* : \ Merge\ made\ by
    """
)

ReflogPosition = tuple[str, int]
"""A place in the reflog: its newest entry then, and how many entries read the same."""


def position(git: Git) -> ReflogPosition:
    entries = _reflog(git)
    return (entries[-1], entries.count(entries[-1])) if entries else ("", 0)


class History:
    def __init__(self, git: Git, start: str, since: ReflogPosition | None) -> None:
        self._git = git
        self._start = start
        self._made: dict[str, list[str]] = {}
        """Each of the turn's commits, with the commits that its content came from."""
        if entries := [] if since is None else _after(_reflog(git), since):
            self._follow(entries)
        elif (head := git.find_commit("HEAD")) and head != start:
            for commit in git.run("rev-list", head, f"^{start}").decode().split():
                self._made[commit] = self._parents(commit)

    def tips(self, head: str) -> list[str]:
        """The turn's own commits that HEAD or a branch now ends in."""
        if not self._made:
            return []
        branches = self._git.run("for-each-ref", "--format=%(objectname)", "refs/heads").decode()
        return [tip for tip in dict.fromkeys([head, *branches.split()]) if tip in self._made]

    def bases(self, *commits: str) -> list[str]:
        """The commits of others on which these were built. The turn's start is first, if it is one."""
        seen = list(commits)
        for commit in seen:
            seen += [source for source in self._made.get(commit, ()) if source not in seen]
        found = [commit for commit in seen if commit not in self._made]
        return sorted(found, key=lambda commit: commit != self._start) or [self._start]

    def _follow(self, entries: list[str]) -> None:
        previous = self._start
        rebased: list[str] = []
        for entry in entries:
            commit, _, message = entry.split(" ", 2)
            action = message.partition(":")[0]
            if action.endswith("(start)"):
                rebased = [previous]
            elif action.endswith(("(finish)", "(abort)")):
                rebased = []
                if action.endswith("(finish)") and commit in self._made:
                    self._made[commit] += self._before(message.rpartition(" ")[2], commit)
            elif _MAKES_A_COMMIT.match(message) and commit != previous:
                sources = [previous] if action == "commit (amend)" else self._parents(commit)
                self._made.setdefault(commit, sources + rebased)
            previous = commit

    def _before(self, branch: str, commit: str) -> list[str]:
        """`git rebase UPSTREAM BRANCH` never puts HEAD on the branch's old tip."""
        tips = [entry.partition(" ")[0] for entry in _reflog(self._git, branch)]
        return [old for old, new in pairwise(tips) if new == commit][:1]

    def _parents(self, commit: str) -> list[str]:
        return self._git.parents(commit) or [self._git.empty_tree]


def _reflog(git: Git, ref: str = "HEAD") -> list[str]:
    """Oldest first. It is empty before the first commit, and where the reflog is switched off."""
    shape = ("--format=%H %gd %gs", "--date=unix", "--no-show-signature", "-z")
    return decode_path(git.attempt("log", "-g", *shape, ref, "--").stdout).split("\0")[-2::-1]


def _after(entries: list[str], since: ReflogPosition) -> list[str]:
    newest, count = since
    places = [at for at, entry in enumerate(entries) if entry == newest][:count]
    return entries[places[-1] + 1 :] if places else entries
