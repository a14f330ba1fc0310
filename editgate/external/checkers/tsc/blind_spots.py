"""What comparing a project's errors before and after would miss. Each file is a job of its own."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from posixpath import basename, dirname

from editgate.external.checkers.spec import Checker, Project, Result, Tool, Workplace
from editgate.external.checkers.tsc import compiler, frameworks, reach
from editgate.external.checkers.tsc.compiler import Dialect
from editgate.external.checkers.tsc.reach import COMPONENTS, TYPESCRIPT
from editgate.languages.javascript.packages import Packages
from editgate.languages.javascript.tsconfig import Configs
from editgate.model.change import Change
from editgate.model.tree import Tree
from editgate.system.processes import Failure

_NO_CHECK = "@ts-nocheck"


def checker(dialect: Dialect) -> Checker:
    return Checker(
        dialect.name,
        lambda change, _: _projects(dialect, change),
        partial(compiler.find, dialect),
        partial(_check, dialect),
        partial(compiler.setup, dialect),
    )


def _projects(dialect: Dialect, change: Change) -> Iterator[Project]:
    """The projects, and after them the files."""
    reached = list(reach.projects(change, dialect.name))
    yield from reached
    if not any(change.after.kind(project.path) for project in reached):
        return
    configs = Configs(change.after, Packages(change.after))

    def is_ours(path: str) -> bool:
        homes = (config.path for config in configs.governing(path))
        return reach.owner(configs, next(homes, path)) == dialect.name

    scripts = []
    files: dict[str, str | None] = {}
    for edit in change.edits:
        path, old = edit.path, edit.before.path
        if change.after.kind(path) != "file" or reach.is_installed(path):
            continue
        if basename(path) == "package.json":
            if _upgrades(change.before, old, configs.packages, path):
                yield Project(path, None)
        elif path.endswith((*TYPESCRIPT, *dialect.components)) and configs.governing(path):
            scripts += [] if edit.added else [path]
            is_muted = not edit.added and _is_muted(change.after, path)
            if is_muted and not _is_muted(change.before, old):
                files[path] = old
            elif not _is_included(configs, path):
                files[path] = None
    for path in _components_naming(change.after, scripts):
        if not (path.endswith(dialect.components) and _is_included(configs, path)):
            files.setdefault(path, None)
    yield from (Project(path, old) for path, old in files.items() if is_ours(path))


def _check(dialect: Dialect, place: Workplace, tool: Tool, path: str) -> Result:
    configs = Configs(place.tree, Packages(place.tree))
    if path.endswith((*TYPESCRIPT, *dialect.components)):
        return _check_script(dialect, place, tool, configs, path)
    if path.endswith(COMPONENTS):
        raise Failure("cannot read this component, which may import a changed file")
    if basename(path) != "package.json":
        return compiler.check(dialect, place, tool, path)[0]
    for config in sorted(reach.reached(configs, {path})):
        if reach.owner(configs, config) != dialect.name:
            continue
        for error in compiler.check(dialect, place, tool, config)[0].diagnostics:
            raise Failure(
                "has only one version of the packages, so the upgrade may have caused errors"
                f" that look old (the first is {error.code} at {error.path}:{error.line})"
            )
    return Result([])


def _check_script(
    dialect: Dialect, place: Workplace, tool: Tool, configs: Configs, path: str
) -> Result:
    """The project's own job reports the file's errors, unless a comment hides them."""
    for config in configs.governing(path):
        if reach.is_solution(config) or frameworks.folder_of(config.path):
            continue
        result, files = compiler.check(dialect, place, tool, config.path)
        if result.cut_short:  # The project's own job says so.
            return Result([])
        if path not in files:
            continue
        if not _is_included(configs, path):
            return Result([])
        if _is_muted(place.tree, path):
            with _unmuted(place, files):
                result = compiler.check(dialect, place, tool, config.path, "unmuted")[0]
        return Result([e for e in result.diagnostics if e.path == path])
    raise Failure("does not read this file, which no tsconfig.json includes")


def _is_included(configs: Configs, path: str) -> bool:
    """A generated configuration includes all that its framework serves."""
    return any(c.includes(path) or frameworks.generated(c) for c in configs.governing(path))


def _is_muted(tree: Tree, path: str) -> bool:
    return tree.holds(path, [_NO_CHECK])


@contextmanager
def _unmuted(place: Workplace, files: list[str]) -> Iterator[None]:
    """All files at once, so that one run serves every file that the change muted."""
    texts = {path: place.tree.read(path) or b"" for path in files if _is_muted(place.tree, path)}

    def write(word: str) -> None:
        for path, text in texts.items():
            with open(os.path.join(place.folder, path), "wb") as file:
                file.write(text.replace(_NO_CHECK.encode(), word.encode()))

    try:
        write(" " * len(_NO_CHECK))
        yield
    finally:
        write(_NO_CHECK)


def _upgrades(before: Tree, old_path: str, packages: Packages, path: str) -> bool:
    old, new = Packages(before).at(dirname(old_path)), packages.at(dirname(path))
    if old is None or new is None:
        return False
    was = old.dependencies
    return any(
        was.get(name, wanted) != wanted and not packages.local(name, path)
        for name, wanted in new.dependencies.items()
    )


def _components_naming(tree: Tree, scripts: list[str]) -> list[str]:
    """Those in which a quoted path ends in the name of one of the scripts."""
    endings = (ending for path in scripts for ending in reach.spellings(path))
    words = {ending + quote for ending in endings for quote in "'\""}
    found = tree.search(words, COMPONENTS) if words else []
    return sorted(p for p in found if not reach.is_installed(p) and tree.holds(p, words))
