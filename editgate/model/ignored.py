"""What a tree's own `.gitignore` files say. An ignored module is built, or private to a machine."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from posixpath import join

from editgate.model import globs
from editgate.model.tree import Overlay, Tree, folders_above, relative_to


class WithoutNewIgnores(Overlay):
    """The tree after a change, in which only what was ignored before it too counts as ignored."""

    def __init__(self, before: Tree, after: Tree) -> None:
        super().__init__(after, {})
        self.before = before


def is_ignored(tree: Tree, path: str) -> bool:
    if isinstance(tree, WithoutNewIgnores):
        return is_ignored(tree.base, path) and is_ignored(tree.before, path)
    return any(
        _ignores(tree, folder).covers(relative_to(folder, path))
        for folder in folders_above(path)
        if ".gitignore" in tree.entries(folder)
    )


def hidden_names(tree: Tree, folder: str, suffix: str) -> Iterator[str]:
    """For each pattern that could keep a file with this suffix out of a folder, one such name."""
    above = [f for f in folders_above(join(folder, "_")) if ".gitignore" in tree.entries(f)]
    for line in (line for outer in above for line in _lines(tree, outer)):
        last = line.rstrip().rpartition("/")[2]
        name = globs.example(last)
        if last.endswith("*"):
            name = (name.removesuffix(suffix).removesuffix(".") or "x") + suffix
        path = join(folder, name)
        if name.endswith(suffix) and not tree.kind(path) and is_ignored(tree, path):
            yield name


@lru_cache(maxsize=64)
def _lines(tree: Tree, folder: str) -> list[str]:
    return (tree.text(join(folder, ".gitignore")) or "").splitlines()


@lru_cache(maxsize=64)
def _ignores(tree: Tree, folder: str) -> globs.PatternList:
    return globs.PatternList(_lines(tree, folder))
