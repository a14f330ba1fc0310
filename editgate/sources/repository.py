"""Changes that git knows about: staged, on disk, or between two revisions."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import partial

from editgate.errors import CannotCheck
from editgate.model.change import Change, FileEdit
from editgate.model.tree import Entry, Overlay
from editgate.sources import promised
from editgate.sources.disk import DiskTree
from editgate.sources.revision import RevisionTree, side_of
from editgate.system.git import Git, RawChange

_RENAMES = ("-M", "-l3000")


def staged_change(git: Git, base: str | None = None) -> Change:
    """The index, which during `git commit` is exactly what will be committed."""
    start = _start(git, base)
    # A file marked with `git add -N` is in the index as an empty blob, but is not committed.
    records = git.changes("diff-index", "--cached", "--ita-invisible-in-index", *_RENAMES, start)
    change = _laid_over(git, start, [_edit(git, record) for record in records])
    heads = [] if base else _merge_heads(git)
    return change._replace(
        other_parents=[partial(staged_change, git, head) for head in heads],
        untracked=DiskTree(git.root).has,
        past=partial(_past, git, [start, *heads]),
        unstaged=partial(_unstaged, git, base),
    )


def _unstaged(git: Git, base: str | None) -> tuple[list[str], Change] | None:
    paths = [record.new_path for record in git.changes("diff-files")]
    return (paths, worktree_change(git, base)._replace(past=None)) if paths else None


def _past(
    git: Git, tips: Sequence[str], word: str, paths: Sequence[str]
) -> Iterator[tuple[str, FileEdit]]:
    from editgate.sources.past import edits_of

    return edits_of(git, tips, word, paths)


def worktree_change(git: Git, base: str | None = None) -> Change:
    others = [] if base else [partial(worktree_change, git, head) for head in _merge_heads(git)]
    change = worktree_since(git, _start(git, base), submodules=True)
    notes = tuple(
        f"{edit.path} is a submodule, so its files were not checked; run editgate inside it"
        for edit in change.edits
        if edit.after.entry.kind == "submodule"
    )
    return change._replace(other_parents=others, notes=notes)


def worktree_since(git: Git, start: str, *, submodules: bool = False) -> Change:
    """The files on disk, with those that git neither tracks nor ignores."""
    from editgate.sources.renames import pair_renames
    from editgate.sources.worktree import edits_on_disk

    return _laid_over(git, start, pair_renames(edits_on_disk(git, start, submodules=submodules)))


def revision_change(git: Git, before: str | None, after: str) -> Change:
    """Two commit ids. With no `before`, every file is new."""
    start = before or git.empty_tree
    records = list(git.changes("diff-tree", "-r", *_RENAMES, start, after))
    promised.obtain(git, (start, after), (i for r in records for i in (r.old_id, r.new_id)))
    edits = [_edit(git, record) for record in records]
    return Change(
        RevisionTree(git, start),
        RevisionTree(git, after),
        edits,
        past=partial(_past, git, [after]),
        worktree=git.root if git.has_worktree else "",
    )


def unverified_change(git: Git, commit: str, reason: str) -> Change:
    """A commit whose files are all listed, and none read."""
    change = revision_change(git, None, commit)
    return Change(
        change.before, change.before, [FileEdit.unreadable(e.path, reason) for e in change.edits]
    )


def range_change(git: Git, text: str) -> Change:
    """`A..B`, or `A...B` to start from the merge base. A missing side means HEAD."""
    left, dots, right = text.partition("..." if "..." in text else "..")
    if not dots:
        message = f"`{text}` is not a range; write A..B, or `{text}~1..{text}` for one commit."
        raise CannotCheck("usage", message)
    before, after = git.commit(left or "HEAD"), git.commit(right or "HEAD")
    if start := before if dots == ".." else git.merge_base(before, after):
        return revision_change(git, start, after)
    if git.is_shallow():
        raise git.too_shallow(f"The merge base of `{text}`")
    message = f"The two sides of `{text}` share no history; use two dots to compare them."
    raise CannotCheck("revision", message)


def _start(git: Git, base: str | None) -> str:
    if not git.has_worktree:
        message = "There is no working tree here; give --range A..B, or a patch with --base REV."
        raise CannotCheck("usage", message)
    return git.commit(base) if base else git.find_commit("HEAD") or git.empty_tree


def _merge_heads(git: Git) -> list[str]:
    try:
        with open(os.path.join(git.folder, "MERGE_HEAD"), encoding="ascii") as file:
            return file.read().split()
    except OSError:
        # During `pre-merge-commit` MERGE_HEAD does not exist yet, and git sets these instead.
        heads = [name[8:].lower() for name in os.environ if name.startswith("GITHEAD_")]
        return [head for head in heads if git.find_commit(head)]


def _laid_over(git: Git, start: str, edits: Sequence[FileEdit]) -> Change:
    before = RevisionTree(git, start)
    files: dict[str, Entry | None] = {edit.before.path: None for edit in edits}
    files |= {edit.path: edit.after.entry for edit in edits if not edit.deleted}
    past = partial(_past, git, [start])
    return Change(before, Overlay(before, files), edits, past=past, worktree=git.root)


def _edit(git: Git, record: RawChange) -> FileEdit:
    if record.status == "U":
        return FileEdit.unreadable(record.new_path, "has an unresolved merge conflict")
    return FileEdit(side_of(git, record, "before"), side_of(git, record, "after"))
