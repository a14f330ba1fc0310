"""What a tree's own `.gitignore` files say. An ignored module is built, or private to a machine."""

from __future__ import annotations

from posixpath import join

from editgate.model import globs
from editgate.model.tree import Tree, folders_above, relative_to


def is_ignored(tree: Tree, path: str) -> bool:
    for folder in folders_above(path):
        if ".gitignore" not in tree.entries(folder):
            continue
        patterns = (tree.text(join(folder, ".gitignore")) or "").splitlines()
        if patterns and globs.covers(patterns, relative_to(folder, path)):
            return True
    return False
