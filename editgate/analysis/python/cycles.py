"""Whether a new import closes a cycle that fails, found by walking through the import in order."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import join
from typing import NamedTuple

from editgate.analysis.links import BrokenLink
from editgate.analysis.python.modules import Modules
from editgate.analysis.python.outline import Import, Outline
from editgate.model.change import FileEdit
from editgate.model.tree import folders_above


class _Failure(NamedTuple):
    importer: str
    module: str
    name: str


def failing_cycle(
    now: Modules, then: Modules, edit: FileEdit, outline: Outline, item: Import
) -> BrokenLink | None:
    if not edit.path.endswith(".py") or not _always_runs(item):
        return None
    for target in _loads(now, edit.path, item):
        if target == edit.path or not _reaches(now, target, edit.path):
            continue
        failures = [_Run(now).start(entry) for entry in (edit.path, target)]
        failure = failures[0] or failures[1]
        if failure and not any(_Run(then).start(entry) for entry in (edit.before.path, target)):
            how = f"{failure.importer} asks {failure.module} for `{failure.name}` before it is defined"
            link = BrokenLink(
                outline.source, item.offset, item.module, target, item.name, cycle=how
            )
            # A cycle that fails from one end only works if the other is always imported first.
            return link if all(failures) else link._replace(severity="warning")
    return None


def _always_runs(item: Import) -> bool:
    return item.statement.parent is None and item.statement.code.startswith(("from", "import"))


def _loads(known: Modules, importer: str, item: Import) -> Iterator[str]:
    target = known.find(item.module, importer)
    if target.state == "found":
        if target.path.endswith(".py"):
            yield target.path
        entries = known.tree.entries(target.folder) if target.folder is not None else {}
        if item.name in entries or f"{item.name}.py" in entries:
            yield known.child(target, item.name).path


def _packages(known: Modules, path: str) -> list[str]:
    inits = (join(folder, "__init__.py") for folder in folders_above(path) if folder)
    return [init for init in inits if init != path and known.tree.kind(init)][::-1]


def _reaches(known: Modules, start: str, goal: str) -> bool:
    started = set(_packages(known, goal))
    waiting, seen = [start], {start}
    while waiting:
        path = waiting.pop()
        items = filter(_always_runs, known.outline(path).top_imports)
        loaded = {target for item in items for target in _loads(known, path, item)}
        loaded |= set(_packages(known, path)) - started
        if goal in loaded:
            return True
        waiting += loaded - seen
        seen |= loaded
    return False


class _Run:
    """One interpreter's imports. Those under a condition are taken to succeed and load nothing."""

    def __init__(self, known: Modules) -> None:
        self._known = known
        self._reached: dict[str, int | None] = {}
        """For each module, how far it has run. None once it has finished."""

    def start(self, path: str) -> _Failure | None:
        try:
            return self._load(path)
        except RecursionError:
            return None

    def _load(self, path: str) -> _Failure | None:
        for module in (*_packages(self._known, path), path):
            if module not in self._reached and (failure := self._execute(module)):
                return failure
        return None

    def _execute(self, path: str) -> _Failure | None:
        self._reached[path] = 0
        for item in filter(_always_runs, self._known.outline(path).top_imports):
            self._reached[path] = item.statement.offset
            targets = list(_loads(self._known, path, item))
            for target in targets:
                if failure := self._load(target):
                    return failure
            if (
                len(targets) == 1
                and targets[0] != path
                and self._not_yet_bound(targets[0], item.name)
            ):
                return _Failure(path, targets[0], item.name)
        self._reached[path] = None
        return None

    def _not_yet_bound(self, path: str, name: str) -> bool:
        reached, outline = self._reached[path], self._known.outline(path)
        if reached is None or outline.is_dynamic or outline.names.get(name, -1) < reached:
            return False
        return not any(item.name == "*" and item.offset < reached for item in outline.top_imports)
