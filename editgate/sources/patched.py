"""A change given as a patch, applied in memory to the files on disk or to a revision."""

from __future__ import annotations

import os

from editgate import languages
from editgate.errors import CannotCheck
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Tree
from editgate.patches.applier import Applied
from editgate.patches.operations import BINARY, LINK
from editgate.patches.paths import Paths
from editgate.sources.disk import DiskTree
from editgate.sources.revision import RevisionTree
from editgate.sources.sparse import checkout
from editgate.sources.texts import text_change
from editgate.system.git import Git


def target_of(git: Git | None, base: str | None = None, folder: str = ".") -> Paths:
    """Where a patch lands. Outside a repository, the root is the current folder."""
    here = os.path.realpath(folder)
    root = git.root if git else here
    tree: Tree
    if git and (base or not git.has_worktree):
        tree = RevisionTree(git, git.commit(base or "HEAD"))
    elif base:
        raise CannotCheck(
            "no-repository", "--base needs a git repository; run editgate inside one."
        )
    else:
        tree = checkout(git) if git else DiskTree(root)
    relative = os.path.relpath(here, root).replace(os.sep, "/")
    return Paths(tree, root, "" if relative == "." else relative, isinstance(tree, DiskTree))


def patched_change(applied: Applied, tree: Tree) -> Change:
    change = text_change(applied.files, tree, applied.moves)
    unread = [
        FileEdit(None, Source(path, Entry(b"\0")))
        if why == LINK or (why == BINARY and not languages.name_for_path(path))
        else FileEdit.unreadable(path, why)
        for path, why in applied.unread.items()
    ]
    notes = ("the patch is already applied, so it was judged by undoing it",) * applied.already
    return change._replace(edits=[*change.edits, *unread], notes=notes)
