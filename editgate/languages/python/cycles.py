"""Whether a new import closes a cycle that fails, found by walking through the imports in order."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import join

from editgate.index.project import Resolver
from editgate.index.symbols import Diagnostic
from editgate.languages.python.imports import Finder
from editgate.languages.python.indexer.nodes import Imported
from editgate.languages.python.indexer.scopes import PythonIndex, declarations_of
from editgate.model.tree import folders_above
from editgate.records import NamedTuple


class _Failure(NamedTuple):
    importer: str
    module: str
    name: str
    chain: tuple[str, ...]
    """The modules that were being imported at the time."""


def failing_cycle(
    item: Imported, path: str, old_path: str, now: Graph, then: Graph
) -> Diagnostic | None:
    for target in now.loads(path, item):
        if target == path or not now.reaches(target, path):
            continue
        failure = now.failure_from(path) or now.failure_from(target)
        if not failure or path not in failure.chain:
            continue
        if not then.failure_from(old_path) and not then.failure_from(target):
            # A cycle that works from one of its modules is sound if that one is always imported first.
            cycle = failure.chain[failure.chain.index(failure.module) :]
            always_fails = all(map(now.failure_from, {path, target, *cycle}))
            return Diagnostic(
                "broken-import",
                item.at,
                item.name or item.module,
                f"importing `{item.module}` here closes a cycle: {failure.importer} asks "
                f"{failure.module} for `{failure.name}` before it is defined",
                "import it inside the function that needs it, or move the shared code to a third module",
                "error" if always_fails else "warning",
            )
    return None


class Graph:
    """Imports under a condition are taken to succeed and to load nothing."""

    def __init__(self, resolver: Resolver, finder: Finder) -> None:
        self._resolver = resolver
        self._finder = finder
        self._steps: dict[str, list[tuple[Imported, list[str]]]] = {}
        self._packages: dict[str, list[str]] = {}
        self._failures: dict[str, _Failure | None] = {}
        self._cannot_reach: dict[str, set[str]] = {}

    def loads(self, importer: str, item: Imported) -> Iterator[str]:
        target = self._finder.find(item.module, importer)
        if target.state == "found":
            if target.path.endswith(".py"):
                yield target.path
            entries = self._finder.tree.entries(target.folder) if target.folder is not None else {}
            if item.name in entries or f"{item.name}.py" in entries:
                yield self._finder.child(target, item.name).path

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
            self._resolver.expect(sorted(loaded - seen - dead_ends))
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
                running[module] = item.module_at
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
        module = self._module(path)
        symbols = module.top.named(name)
        if not symbols or module.exports.open:
            return False
        if any(symbol.at < reached or "global" in symbol.flags for symbol in symbols):
            return False
        stars = {base.steps for base in module.top.bases}
        index = self._resolver.index(path) if stars else None
        return not (
            index and any(r.path.steps in stars and r.at < reached for r in index.references)
        )

    def _module(self, path: str) -> PythonIndex:
        return declarations_of(self._resolver, path) or PythonIndex(path)

    def _steps_of(self, path: str) -> list[tuple[Imported, list[str]]]:
        if path not in self._steps:
            items = self._module(path).imports
            self._steps[path] = [(item, list(self.loads(path, item))) for item in items]
        return self._steps[path]

    def _packages_of(self, path: str) -> list[str]:
        if path not in self._packages:
            inits = (join(folder, "__init__.py") for folder in folders_above(path) if folder)
            self._packages[path] = [i for i in inits if i != path and self._finder.tree.kind(i)][
                ::-1
            ]
        return self._packages[path]
