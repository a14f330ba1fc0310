"""Whether a new import closes a cycle that fails, found by walking through the imports in order."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import join
from typing import NamedTuple

from editgate.analysis.facts import Facts
from editgate.analysis.links import BrokenLink
from editgate.analysis.python.modules import Modules, modules
from editgate.analysis.python.outline import Import, Outline
from editgate.model.change import FileEdit
from editgate.model.report import Side
from editgate.model.tree import folders_above


class _Failure(NamedTuple):
    importer: str
    module: str
    name: str
    chain: tuple[str, ...]
    """The modules that were being imported at the time."""


def failing_cycle(
    facts: Facts, edit: FileEdit, outline: Outline, item: Import
) -> BrokenLink | None:
    if not edit.path.endswith(".py") or not _always_runs(item):
        return None
    now, then = facts.once(_graph, "after"), facts.once(_graph, "before")
    for target in now.loads(edit.path, item):
        if target == edit.path or not now.reaches(target, edit.path):
            continue
        failure = now.failure_from(edit.path) or now.failure_from(target)
        if not failure or edit.path not in failure.chain:
            continue
        if not then.failure_from(edit.before.path) and not then.failure_from(target):
            how = f"{failure.importer} asks {failure.module} for `{failure.name}` before it is defined"
            link = BrokenLink(
                outline.source, item.offset, item.module, target, item.name, cycle=how
            )
            # A cycle that works from one of its modules is sound if that one is always imported first.
            cycle = failure.chain[failure.chain.index(failure.module) :]
            always_fails = all(map(now.failure_from, {edit.path, target, *cycle}))
            return link if always_fails else link._replace(severity="warning")
    return None


def _always_runs(item: Import) -> bool:
    """Imports under a condition are taken to succeed and to load nothing."""
    return item.statement.parent is None and item.statement.code.startswith(("from", "import"))


def _graph(facts: Facts, side: Side) -> _Graph:
    return _Graph(modules(facts, side))


class _Graph:
    def __init__(self, known: Modules) -> None:
        self._known = known
        self._steps: dict[str, list[tuple[Import, list[str]]]] = {}
        self._packages: dict[str, list[str]] = {}
        self._failures: dict[str, _Failure | None] = {}
        self._cannot_reach: dict[str, set[str]] = {}

    def loads(self, importer: str, item: Import) -> Iterator[str]:
        target = self._known.find(item.module, importer)
        if target.state == "found":
            if target.path.endswith(".py"):
                yield target.path
            entries = self._known.tree.entries(target.folder) if target.folder is not None else {}
            if item.name in entries or f"{item.name}.py" in entries:
                yield self._known.child(target, item.name).path

    def reaches(self, start: str, goal: str) -> bool:
        started, dead_ends = (
            set(self._packages_of(goal)),
            self._cannot_reach.setdefault(goal, set()),
        )
        waiting, seen = [start], {start}
        while waiting:
            path = waiting.pop()
            loaded = {target for _, targets in self._steps_of(path) for target in targets}
            loaded |= set(self._packages_of(path)) - started
            if goal in loaded:
                return True
            waiting += loaded - seen - dead_ends
            seen |= loaded
        dead_ends |= seen
        return False

    def failure_from(self, entry: str) -> _Failure | None:
        """What goes wrong when a fresh interpreter imports this module first."""
        if entry not in self._failures:
            try:
                self._failures[entry] = self._load(entry, {}, set())
            except RecursionError:
                self._failures[entry] = None
        return self._failures[entry]

    def _load(self, path: str, running: dict[str, int], done: set[str]) -> _Failure | None:
        """`running` holds the offset that each unfinished module has reached."""
        for module in (*self._packages_of(path), path):
            if module in running or module in done:
                continue
            for item, targets in self._steps_of(module):
                running[module] = item.statement.offset
                for target in targets:
                    if target not in done and (failure := self._load(target, running, done)):
                        return failure
                source = targets[0] if len(targets) == 1 else module
                if (
                    source != module
                    and source in running
                    and self._is_unbound(source, item.name, running[source])
                ):
                    return _Failure(module, source, item.name, tuple(running))
            running.pop(module, None)
            done.add(module)
        return None

    def _is_unbound(self, path: str, name: str, reached: int) -> bool:
        outline = self._known.outline(path)
        if outline.names.get(name, -1) < reached or outline.is_dynamic:
            return False
        return not any(item.name == "*" and item.offset < reached for item in outline.top_imports)

    def _steps_of(self, path: str) -> list[tuple[Import, list[str]]]:
        if path not in self._steps:
            items = filter(_always_runs, self._known.outline(path).top_imports)
            self._steps[path] = [(item, list(self.loads(path, item))) for item in items]
        return self._steps[path]

    def _packages_of(self, path: str) -> list[str]:
        if path not in self._packages:
            inits = (join(folder, "__init__.py") for folder in folders_above(path) if folder)
            self._packages[path] = [i for i in inits if i != path and self._known.tree.kind(i)][
                ::-1
            ]
        return self._packages[path]
