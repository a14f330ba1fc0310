"""What comparing a project's errors before and after would miss. Each file is a job of its own."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from posixpath import basename, dirname, splitext

from editgate.external.checkers.spec import Project, Result, Tool, Workplace
from editgate.external.checkers.tsc import compiler, reach
from editgate.external.checkers.tsc.reach import COMPONENTS, TYPESCRIPT
from editgate.languages.javascript.packages import Packages
from editgate.languages.javascript.tsconfig import Configs
from editgate.model.change import Change
from editgate.model.tree import Tree
from editgate.system.processes import Failure

_NO_CHECK = "@ts-nocheck"


def projects(change: Change, listed: bool) -> Iterator[Project]:
    """The projects, and after them the files."""
    reached = list(reach.projects(change, listed))
    yield from reached
    if not any(change.after.kind(project.path) for project in reached):
        return
    configs = Configs(change.after, Packages(change.after))
    scripts = []
    for edit in change.edits:
        path, old = edit.path, edit.before.path
        if change.after.kind(path) != "file" or reach.is_installed(path):
            continue
        if basename(path) == "package.json":
            if _upgrades(change.before, old, configs.packages, path):
                yield Project(path, None)
        elif path.endswith(TYPESCRIPT) and (governing := configs.governing(path)):
            scripts += [] if edit.added else [path]
            is_muted = not edit.added and _is_muted(change.after, path)
            if is_muted and not _is_muted(change.before, old):
                yield Project(path, old)
            elif not any(config.includes(path) for config in governing):
                yield Project(path, None)
    yield from (Project(path, None) for path in _components_naming(change.after, scripts))


def check(place: Workplace, tool: Tool, path: str) -> Result:
    if path.endswith(COMPONENTS):
        raise Failure("cannot read this component, which may import a changed file")
    configs = Configs(place.tree, Packages(place.tree))
    if path.endswith(TYPESCRIPT):
        return _check_script(place, tool, configs, path)
    if basename(path) != "package.json":
        return compiler.check(place, tool, path)[0]
    for config in sorted(reach.reached(configs, {path})):
        for error in compiler.check(place, tool, config)[0].diagnostics:
            raise Failure(
                "has only one version of the packages, so the upgrade may have caused errors"
                f" that look old (the first is {error.code} at {error.path}:{error.line})"
            )
    return Result([])


def _check_script(place: Workplace, tool: Tool, configs: Configs, path: str) -> Result:
    """The project's own job reports the file's errors, unless a comment hides them."""
    for config in configs.governing(path):
        if reach.is_solution(config):
            continue
        result, files = compiler.check(place, tool, config.path)
        if result.cut_short:  # The project's own job says so.
            return Result([])
        if path not in files:
            continue
        if not any(other.includes(path) for other in configs.governing(path)):
            return Result([])
        if _is_muted(place.tree, path):
            with _unmuted(place, files):
                result = compiler.check(place, tool, config.path, "unmuted")[0]
        return Result([e for e in result.diagnostics if e.path == path])
    raise Failure("does not read this file, which no tsconfig.json includes")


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
    stems = (splitext(path)[0].removesuffix("/index") for path in scripts)
    words = {
        f"/{basename(stem)}{ending}{quote}"
        for stem in stems
        for ending in ("", ".js", ".ts", "/index", "/index.js", "/index.ts")
        for quote in "'\""
    }
    found = tree.search(words, COMPONENTS) if words else []
    return sorted(p for p in found if not reach.is_installed(p) and tree.holds(p, words))
