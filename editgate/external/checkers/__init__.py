"""One module per type checker, and one runner. A commit's usual check imports none of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from importlib import import_module

from editgate.external.checkers.spec import Checker
from editgate.model.tree import Tree

# Loading a checker delays the others, so one is left out where no path holds one of its signs.
_SIGNS = {
    "cargo": ("Cargo.toml",),
    "go": ("go.mod",),
    "tsc": ("tsconfig", "jsconfig", ".ts", ".mts", ".cts"),
    "vue-tsc": (".vue",),
    "svelte-check": (".svelte",),
}


def named(name: str) -> Checker:
    checker: Checker = import_module(f"{__name__}.{name.replace('-', '_')}").CHECKER
    return checker


def for_tree(names: Iterable[str], tree: Tree) -> Iterator[Checker]:
    paths = "\n".join(tree.paths())
    return (named(n) for n in names if any(sign in paths for sign in _SIGNS.get(n, ("",))))
