"""A merge that has not been made, as a change. Its objects go to a folder that is then thrown away."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from editgate.errors import CannotCheck
from editgate.model.change import Change, FileEdit, PastEdits
from editgate.model.tree import Overlay
from editgate.sources.past import edits_of
from editgate.sources.repository import revision_change
from editgate.system.git import Git, decode_path, failure
from editgate.system.programs import scratch_folder

IN_CONFLICT = "the merge leaves it in conflict"
_USAGE = 129


@contextmanager
def merge_change(git: Git, ours: str, theirs: str) -> Iterator[Change]:
    """What merging two revisions would give, seen from each of them."""
    sides = git.commit(ours), git.commit(theirs)
    with scratch_folder() as folder, git.writing_to(folder) as scratch:
        options = ("--write-tree", "--name-only", "--no-messages", "-z")
        done = scratch.attempt("merge-tree", *options, *sides)
        if done.returncode == _USAGE:
            raise CannotCheck("git", "--merge needs git 2.38 or later; upgrade git.")
        if done.returncode not in (0, 1) or not done.stdout:
            if git.merge_base(*sides):
                raise failure("merge-tree", done)
            if git.is_shallow():
                raise git.too_shallow(f"The merge base with `{theirs}`")
            message = f"`{ours}` and `{theirs}` share no history, so git would not merge them."
            raise CannotCheck("revision", message)
        tree, *conflicts = filter(None, decode_path(done.stdout).split("\0"))
        seen_from = partial(_result, scratch, tree, conflicts, partial(edits_of, git, sides))
        change = seen_from(sides[0])
        notes = () if change.edits else (f"merging `{theirs}` would change nothing",)
        yield change._replace(other_parents=[partial(seen_from, sides[1])], notes=notes)


def _result(git: Git, tree: str, conflicts: Sequence[str], past: PastEdits, parent: str) -> Change:
    change = revision_change(git, parent, tree)
    unread = {path: FileEdit.unreadable(path, IN_CONFLICT) for path in conflicts}
    edits = [edit for edit in change.edits if edit.path not in unread]
    # A file that is in conflict has still left the place that it was moved from.
    edits += [FileEdit(e.before, None) for e in change.edits if e.path in unread and e.renamed]
    laid = {path: edit.after.entry for path, edit in unread.items()}
    after = Overlay(change.after, laid) if laid else change.after
    return Change(change.before, after, [*edits, *unread.values()], past=past)
