"""The change that a push makes to one ref, seen from the client, the server or a CI job."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from editgate.errors import CannotCheck
from editgate.model.change import Change
from editgate.model.tree import Tree
from editgate.sources.merges import merge_change
from editgate.sources.repository import revision_change, unverified_change
from editgate.system.git import Git, decode_path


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
    default_ref: str = ""
    """The default branch as a push names it."""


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
    return Remote(default, ("--branches", "--tags"), default or "")


def tracked_remote(git: Git, name: str) -> Remote:
    """git gives a URL for `name` when a push names no remote. Every remote then counts."""
    git.ignore_replacements()  # A push sends the real objects.
    is_remote = name in git.run("remote").decode(errors="replace").split("\n")
    prefix = f"refs/remotes/{name if is_remote else 'origin'}"
    default = _first_existing(git, [f"{prefix}/{branch}" for branch in ("HEAD", "main", "master")])
    known = (f"--remotes={name}" if is_remote else "--remotes",)
    if default is None:
        return Remote(None, known)
    target = git.run("symbolic-ref", "-q", default, also_fine=1)
    default = decode_path(target).strip() or default
    return Remote(default, known, "refs/heads" + default.removeprefix(prefix))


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
    if old and (default is None or push.ref == remote.default_ref):
        if default or git.merge_base(old, new) == old:
            return compared(git, old, new)
    elif old and git.merge_base(old, new) == old:
        return compared(git, old, new, known=lambda: known)
    listed = (
        git.run("rev-list", "--boundary", "--topo-order", new, "--not", *known).decode().split()
    )
    if not listed and not old:
        return None
    boundary = next((commit[1:] for commit in listed if commit.startswith("-")), None)
    if start := boundary or fork or old:
        return compared(git, start, new, known=lambda: known)
    if git.run("rev-list", "-n1", *remote.known):  # A branch with its own root, such as `gh-pages`.
        return revision_change(git, None, new)
    return first_push(git, new)


def first_push(git: Git, commit: str) -> Change:
    return unverified_change(git, commit, "a first push has nothing to be compared with")


def nothing_checked(reason: str) -> Change:
    return Change(Tree(), Tree(), [], notes=(f"{reason}, so nothing was checked",))


def outgoing_change(git: Git, push: Push, remote: Remote) -> Change | None:
    """As `pushed_change`, in the clone that pushes. A topic branch is also tried as a merge."""
    change, default = pushed_change(git, push, remote), remote.default_branch
    is_topic = push.ref.startswith("refs/heads/") and push.ref != remote.default_ref
    if not (change and default and is_topic):
        return change
    ours, theirs = git.commit(push.new), git.commit(default)
    if git.merge_base(ours, theirs) in (None, ours, theirs):
        return change
    name = default.removeprefix("refs/remotes/")
    return change._replace(next_merge=(name, partial(merge_change, git, ours, theirs)))


def compared(
    git: Git, before: str, after: str, known: Callable[[], Sequence[str]] | None = None
) -> Change:
    """`known` gives `rev-list`'s names for the remote's other branches, whose faults are not the pusher's."""
    return revision_change(git, before, after)._replace(
        notes=(f"compared {before[:12]}..{after[:12]}",),
        other_parents=_TakenIn(git, before, after, known) if known else (),
    )


class _TakenIn:
    """The push as seen from each newest commit in it that the remote already had.

    They are looked for only once there is a finding, since a CI job must fetch to know them.
    """

    def __init__(
        self, git: Git, before: str, after: str, known: Callable[[], Sequence[str]]
    ) -> None:
        self._git, self._before, self._after, self._known = git, before, after, known

    def __iter__(self) -> Iterator[Callable[[], Change]]:
        git, after = self._git, self._after
        listed = git.run("rev-list", "--boundary", after, "--not", *self._known()).decode().split()
        had = [commit[1:] for commit in listed if commit.startswith("-")] if listed else [after]
        had += filter(git.find_commit, [self._before])
        newest = git.run("merge-base", "--independent", *had).decode().split() if had else []
        return (partial(revision_change, git, c, after) for c in newest if c != self._before)


def _first_existing(git: Git, refs: Sequence[str]) -> str | None:
    return next((ref for ref in refs if ref and git.find_commit(ref)), None)
