"""Makes up for the git-ignored files that a Go package needs and no tree holds."""

from __future__ import annotations

import glob
import os
import shutil
from collections.abc import Iterable
from posixpath import join

from editgate.external.checkers.spec import Workplace
from editgate.model.ignored import is_ignored
from editgate.model.tree import Tree, folders_above


def supply(place: Workplace, folder: str, embeds: Iterable[str]) -> list[str]:
    """Gives the paths that it added to the package's private folder."""
    stand_ins = (_stand_in(place, folder, pattern.removeprefix("all:")) for pattern in embeds)
    added = list(filter(None, stand_ins))
    for name in glob.glob("*.go", root_dir=os.path.join(place.site.root, folder)):
        path = join(folder, name)
        source = os.path.join(place.site.root, path)
        if _is_lacking(place, path) and is_ignored(place.tree, path) and os.path.isfile(source):
            shutil.copyfile(source, _prepared(place, path))
            added.append(path)
    return added


def may_be_absent(tree: Tree, folder: str) -> bool:
    """Whether git ignores Go files in a folder, so that some may not have been generated yet."""
    file = join(folder, "any.go")
    texts = (tree.text(join(above, ".gitignore")) or "" for above in folders_above(file))
    lines = (line.strip().lstrip("/") for text in texts for line in text.splitlines())
    names = {line.rpartition("/")[2].replace("*", "x") for line in lines if line.endswith(".go")}
    return any(is_ignored(tree, join(folder, name)) for name in ("any.go", *names))


def _stand_in(place: Workplace, folder: str, pattern: str) -> str | None:
    """What is embedded has no bearing on types, so an empty file will do."""
    found = glob.glob(pattern, root_dir=os.path.join(place.folder, folder))
    path = join(folder, pattern.replace("*", "x").replace("?", "x"))
    inner = join(path, "x")
    if not found:
        wanted = path if is_ignored(place.tree, path) else inner
    elif os.path.isdir(os.path.join(place.folder, path)):
        wanted = inner  # Go does not count the `.gitkeep` that it may hold.
    else:
        return None
    if not (_is_lacking(place, wanted) and is_ignored(place.tree, wanted)):
        return None
    with open(_prepared(place, wanted), "wb"):
        return wanted


def _is_lacking(place: Workplace, path: str) -> bool:
    """Never a path that leads through a link, since a submodule's leads to the working tree."""
    return place.relative(path) == path and not os.path.lexists(os.path.join(place.folder, path))


def _prepared(place: Workplace, path: str) -> str:
    target = os.path.join(place.folder, path)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    return target
