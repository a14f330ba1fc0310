"""What the gate would have said about past commits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from editgate.errors import CannotCheck
from editgate.gate import Options, judge
from editgate.model.report import FileStatus, Report
from editgate.records import NamedTuple
from editgate.sources.repository import revision_change
from editgate.system import porcelain
from editgate.system.git import Git
from editgate.system.parallel import in_order


class Replayed(NamedTuple):
    commit: str
    subject: str
    report: Report


def first_parent_commits(git: Git, revisions: str, limit: int | None) -> list[str]:
    """Newest first."""
    start, dots, end = revisions.partition("..." if "..." in revisions else "..")
    tip = git.commit((end if dots else start) or "HEAD")
    excluded = [f"^{git.commit(start or 'HEAD')}"] if dots else []
    count = [] if limit is None else [f"--max-count={limit}"]
    return porcelain.run(git, "rev-list", "--first-parent", *count, tip, *excluded, "--").split()


def replay(git: Git, commits: Sequence[str], options: Options) -> Iterator[Replayed]:
    return in_order(partial(_replay_one, git, options), commits)


def _replay_one(git: Git, options: Options, commit: str) -> Replayed:
    message = git.blob(commit).partition(b"\n\n")[2]
    subject = message.partition(b"\n")[0].decode(errors="replace")
    parent = next(iter(git.parents(commit)), None)
    try:
        if parent and not git.find_commit(parent):
            raise git.too_shallow("Its parent")
        # Today's packages say nothing about an old commit.
        report = judge(revision_change(git, parent, commit)._replace(worktree=""), options)
    except CannotCheck as error:
        # One commit with bad settings should not end the survey of the others.
        report = Report(
            files=(FileStatus(".", None, "unverified", error.message),), strict=options.strict
        )
    return Replayed(commit, subject, report)
