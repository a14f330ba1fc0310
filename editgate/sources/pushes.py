"""The change that a push makes to one ref, seen from the client, the server or a CI job."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from editgate.errors import CannotCheck
from editgate.model.change import Change
from editgate.model.tree import Tree
from editgate.sources.repository import revision_change, unverified_change
from editgate.system.git import Git


class Push(NamedTuple):
    ref: str
    old: str
    new: str


class Remote(NamedTuple):
    """What the receiving side already has."""

    default_branch: str | None
    """The local ref that tracks it."""
    known: tuple[str, ...]
    """The `rev-list` options that name the refs whose commits it has accepted as code."""


def is_absent(commit: str) -> bool:
    return not commit.strip("0")


def read_pushes(text: str, *, on_server: bool) -> Iterator[Push]:
    for line in filter(str.strip, text.split("\n")):
        words = line.split() if on_server else line.rsplit(" ", 3)
        if len(words) != (3 if on_server else 4):
            raise CannotCheck(
                "usage", f"`{line}` is not a line that git gives this hook; let git run it."
            )
        yield Push(words[2], *words[:2]) if on_server else Push(words[2], words[3], words[1])


def this_server(git: Git) -> Remote:
    git.ignore_replacements()
    head = git.run("symbolic-ref", "-q", "HEAD", also_fine=1).decode(errors="replace").strip()
    default = _first_existing(git, [head, "refs/heads/main", "refs/heads/master"])
    # Other refs, such as notes and those that a host makes for itself, may never have been judged.
    return Remote(default, ("--branches", "--tags"))


def tracked_remote(git: Git, name: str) -> Remote:
    """git gives a URL for `name` when a push names no remote. Every remote then counts."""
    git.ignore_replacements()  # A push sends the real objects.
    is_remote = name in git.run("remote").decode(errors="replace").split("\n")
    prefix = f"refs/remotes/{name if is_remote else 'origin'}"
    default = _first_existing(git, [f"{prefix}/{branch}" for branch in ("HEAD", "main", "master")])
    return Remote(default, (f"--remotes={name}" if is_remote else "--remotes",))


def pushed_change(git: Git, push: Push, remote: Remote) -> Change | None:
    """None if the push brings no code: a deletion, a note, or a new name for a known commit."""
    new = None if is_absent(push.new) else git.find_commit(push.new)
    if new is None or push.ref.startswith("refs/notes/"):
        return None
    old = None if is_absent(push.old) else git.find_commit(push.old)
    default = git.find_commit(remote.default_branch) if remote.default_branch else None
    fork = git.merge_base(default, new) if default else None
    known = remote.known
    if old and push.ref.startswith("refs/tags/"):
        # A tag that moves along a branch does not bring the commits that it passes.
        known, old = (*known, old), None
    if old and (old == default or git.merge_base(old, new) == old):
        return compared(
            git, old, new, excusing=partial(str, fork) if fork and old != default else None
        )
    listed = (
        git.run("rev-list", "--boundary", "--topo-order", new, "--not", *known).decode().split()
    )
    if not listed and not old:
        return None
    boundary = next((commit[1:] for commit in listed if commit.startswith("-")), None)
    if start := boundary or fork or old:
        return compared(git, start, new, excusing=partial(str, fork) if fork else None)
    if git.run("rev-list", "-n1", *remote.known):  # A branch with its own root, such as `gh-pages`.
        return revision_change(git, None, new)
    return first_push(git, new)


def first_push(git: Git, commit: str) -> Change:
    return unverified_change(git, commit, "a first push has nothing to be compared with")


def nothing_checked(reason: str) -> Change:
    return Change(Tree(), Tree(), [], notes=(f"{reason}, so nothing was checked",))


def compared(
    git: Git, before: str, after: str, excusing: Callable[[], str | None] | None = None
) -> Change:
    """`excusing` finds the default branch's newest commit in `after`. Its faults are not the pusher's."""
    change = revision_change(git, before, after)._replace(
        notes=(f"compared {before[:12]}..{after[:12]}",)
    )
    others = [partial(_from_default_branch, git, excusing, before, after)] if excusing else []
    return change._replace(other_parents=others)


def _from_default_branch(
    git: Git, find: Callable[[], str | None], before: str, after: str
) -> Change:
    return revision_change(git, find() or before, after)


def _first_existing(git: Git, refs: Sequence[str]) -> str | None:
    return next((ref for ref in refs if ref and git.find_commit(ref)), None)
