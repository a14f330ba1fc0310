"""Whether a package may get files that the tree does not hold."""

from __future__ import annotations

from collections.abc import Sequence
from posixpath import dirname, join

from editgate.index.project import Resolver
from editgate.languages.go.facts import GoIndex, is_never_built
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


def lacks_output(resolver: Resolver, files: Sequence[str]) -> bool:
    """A package that runs a generator, and holds none of its output, gets that when built."""
    indexes = map(resolver.declarations, resolver.mentioning(["go:generate", "generated"], files))
    modules = [module for module in indexes if isinstance(module, GoIndex)]
    return any(m.runs_generator for m in modules) and not any(m.is_generated for m in modules)
