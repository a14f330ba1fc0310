"""What a tree's own `.gitattributes` files say about a path."""

from __future__ import annotations

from posixpath import join

from editgate.model import globs
from editgate.model.tree import Tree, folders_above, relative_to


def attributes(tree: Tree, path: str) -> dict[str, str]:
    """One that is simply set has the value `true`, and one that is unset `false`."""
    found: dict[str, str] = {}
    for folder in reversed(list(folders_above(path))):
        file = join(folder, ".gitattributes")
        text = tree.text(file) if tree.kind(file) else None
        for pattern, *settings in filter(None, map(str.split, (text or "").splitlines())):
            if not pattern.startswith("#") and globs.matches(pattern, relative_to(folder, path)):
                for setting in settings:
                    name, _, value = setting.partition("=")
                    found[name.lstrip("-!")] = "false" if name[:1] in "-!" else value or "true"
    return found
