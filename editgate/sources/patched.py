"""A change given as a patch, applied in memory to the files on disk or to a revision."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial

from editgate import languages
from editgate.errors import CannotCheck
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Tree, relative_to
from editgate.patches.applier import Applied
from editgate.patches.operations import BINARY, LINK
from editgate.patches.paths import Paths
from editgate.sources.disk import DiskTree
from editgate.sources.revision import RevisionTree
from editgate.sources.sparse import checkout
from editgate.sources.texts import text_change
from editgate.system import checkouts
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
    on_disk = isinstance(tree, DiskTree)
    return Paths(tree, root, "" if relative == "." else relative, on_disk, git if on_disk else None)


def patched_change(applied: Applied, target: Paths) -> Change:
    change = text_change(applied.files, target.tree, applied.moves)
    unread = [
        FileEdit(None, Source(path, Entry(b"\0")))
        if why == LINK or (why == BINARY and not languages.name_for_path(path))
        else FileEdit.unreadable(path, why)
        for path, why in applied.unread.items()
    ]
    notes: tuple[str, ...] = (
        "the patch is already applied, so it was judged by undoing it",
    ) * applied.already
    notes += (f"the {applied.cut}; it was judged as it stands",) * bool(applied.cut)
    return change._replace(
        edits=[*change.edits, *unread],
        notes=notes,
        worktree=target.root if target.on_disk else "",
        private=partial(_private, applied, target),
        submodules=partial(_in_submodules, applied, target),
    )


def _private(applied: Applied, target: Paths) -> set[str]:
    ignored = target.ignored(path for path, _, _ in applied.files)
    return ignored | {new for new, old in applied.moves.items() if old in ignored}


def _in_submodules(applied: Applied, target: Paths) -> Iterator[tuple[str, Change]]:
    texts = {path: (before, after) for path, before, after in applied.files}
    for folder, git, paths in checkouts.owners(target.root, None, texts if target.on_disk else ()):
        names = {path: relative_to(folder, path) for path in paths}
        moves = {
            names[new]: names[old]
            for new, old in applied.moves.items()
            if new in names and old in names
        }
        yield folder, text_change(((names[p], *texts[p]) for p in paths), checkout(git), moves)
