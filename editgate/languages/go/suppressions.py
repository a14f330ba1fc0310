"""Whether a package may get files that the tree does not hold."""

from __future__ import annotations

from collections.abc import Sequence
from posixpath import dirname, join

from editgate.languages.go.facts import is_never_built
from editgate.model.ignored import hidden_names, is_ignored
from editgate.model.tree import Tree

# Stock ignore lists have patterns such as `coverage.*` and `*.log*`, which are not meant for code.
_REPORTS = ("coverage.go", ".log.go")


def may_be_ignored(tree: Tree, folder: str, user: str) -> bool:
    """Whether git could be ignoring a file of the folder that the file `user` would see."""
    sees_tests = user.endswith("_test.go") and dirname(user) == folder
    return is_ignored(tree, join(folder, "any.go")) or any(
        sees_tests or not name.endswith("_test.go")
        for name in hidden_names(tree, folder, ".go")
        if not (is_never_built(name) or name.endswith(_REPORTS))
    )


def lacks_output(texts: Sequence[str]) -> bool:
    """A package that runs a generator, and holds none of its output, gets that when built."""
    generates = any("//go:generate " in text for text in texts)
    return generates and not any("// Code generated " in text for text in texts)
