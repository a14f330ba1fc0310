"""Fetches just the commits that a CI job's shallow checkout lacks."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from editgate.errors import CannotCheck
from editgate.system import porcelain
from editgate.system.git import Git

_DEPTHS = (50, 1000, 2**31 - 1)
_BRANCHES = "+refs/heads/*:refs/remotes/origin/*"
WAY_OUT = "check out the full history (`fetch-depth: 0`, or `GIT_DEPTH: 0`), or pass --base REV"


def obtain(git: Git, revision: str) -> str | None:
    """A commit id or a name, from here or from `origin`."""
    return git.find_commit(revision) or _fetch(git, revision.removeprefix("origin/"), 1)


def obtain_branch(git: Git, name: str) -> str | None:
    return git.find_commit(f"refs/remotes/origin/{name}") or _fetch(git, f"refs/heads/{name}", 1)


def require(git: Git, revision: str) -> str:
    if found := obtain(git, revision):
        return found
    raise CannotCheck(
        "ci", f"`{revision}` is not in this checkout and could not be fetched; {WAY_OUT}."
    )


def merge_base(git: Git, one: str, other: str) -> str | None:
    for depth in _DEPTHS:
        found = git.merge_base(one, other)
        if not git.is_shallow() or (found and _is_complete(git, found, one, other)):
            return found
        if not (_fetch(git, one, depth) and _fetch(git, other, depth)):
            raise CannotCheck("ci", f"The history of {other[:12]} could not be fetched; {WAY_OUT}.")
    return git.merge_base(one, other)


def obtain_branches_around(git: Git, commit: str) -> None:
    """Fetches `origin`'s branches, until one holds the commit or the history is whole."""
    for depth in (1, *_DEPTHS):
        if not git.run("rev-list", "-n1", commit, "--not", "--remotes=origin"):
            return
        fetched = _run_fetch(git, depth, _BRANCHES, commit)
        if not git.is_shallow():
            return
        if not fetched:
            raise CannotCheck("ci", f"The branches of `origin` could not be fetched; {WAY_OUT}.")


def obtain_history_down_to(git: Git, tip: str, others: Callable[[], Sequence[str]]) -> None:
    """Fetches `origin`'s branches, deep enough to show where `tip` leaves the `others`."""
    for depth in _DEPTHS:
        if not _run_fetch(git, depth, _BRANCHES, tip) or not git.is_shallow():
            return
        roots = git.run("rev-list", "--max-parents=0", tip, "--not", *others()).decode().split()
        if not any(map(git.parents, roots)):
            return


def obtain_default_branch(git: Git, name: str | None) -> str | None:
    """The usual names are tried only where neither the CI service nor `origin` says which it is."""
    if name:
        return obtain_branch(git, name) or git.find_commit(f"refs/heads/{name}")
    guesses = (
        f"refs/{place}/{branch}"
        for place in ("remotes/origin", "heads")
        for branch in ("main", "master")
    )
    return (
        git.find_commit("refs/remotes/origin/HEAD")
        or _fetch(git, "HEAD", 1)
        or next(filter(None, map(git.find_commit, guesses)), None)
    )


def _is_complete(git: Git, base: str, one: str, other: str) -> bool:
    """Where history is cut off above a merge base, a newer one may lie behind the cut."""
    roots = git.run("rev-list", "--max-parents=0", one, other, f"^{base}").decode().split()
    return base in (one, other) or not any(git.parents(root) for root in roots)


def _fetch(git: Git, what: str, depth: int) -> str | None:
    if not re.fullmatch(r"\w[^\s:^~*?\[\\]*", what):  # Never an option, and never a refspec.
        return None
    return git.find_commit("FETCH_HEAD") if _run_fetch(git, depth, what) else None


def _run_fetch(git: Git, depth: int, *wanted: str) -> bool:
    limit = [f"--depth={depth}"] if git.is_shallow() else []
    options = ("--quiet", "--no-tags", "--no-recurse-submodules", *limit)
    status, _, _ = porcelain.attempt(git, "fetch", *options, "origin", *wanted)
    git.close()  # The object reader has not seen the new pack.
    return not status
