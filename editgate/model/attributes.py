"""What a tree's own `.gitattributes` files say about a path."""

from __future__ import annotations

from functools import lru_cache
from posixpath import join

from editgate.model import globs
from editgate.model.tree import Tree, folders_above, relative_to


def attributes(tree: Tree, path: str) -> dict[str, str]:
    """One that is simply set has the value `true`, and one that is unset `false`."""
    found: dict[str, str] = {}
    for folder in reversed(list(folders_above(path))):
        for pattern, *settings in _rows(tree, folder):
            if globs.matches(pattern, relative_to(folder, path)):
                for setting in settings:
                    name, _, value = setting.partition("=")
                    found[name.lstrip("-!")] = "false" if name[:1] in "-!" else value or "true"
    return found


@lru_cache(maxsize=64)
def _rows(tree: Tree, folder: str) -> list[list[str]]:
    file = join(folder, ".gitattributes")
    text = tree.text(file) if tree.kind(file) else None
    return [row for row in map(str.split, (text or "").splitlines()) if row and row[0][0] != "#"]
