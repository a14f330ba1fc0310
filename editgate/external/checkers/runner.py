"""Runs type checkers on the whole tree after a change, and on the one before only if need be."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager

from editgate.errors import Unverifiable, first_few
from editgate.external import checkers
from editgate.external.checkers import store
from editgate.external.checkers.layout import lay_out
from editgate.external.checkers.novelty import new_errors
from editgate.external.checkers.spec import Checker, Project, Result, Tool, Workplace
from editgate.external.linters.runner import as_finding
from editgate.external.linters.spec import Diagnostic
from editgate.external.linters.trust import Site
from editgate.model.change import Change, FileEdit
from editgate.model.report import NO_TYPES, FileStatus, Finding
from editgate.model.source import Source
from editgate.model.tree import Entry, Overlay, Stored, Tree, folders_above
from editgate.policy.settings import Checkers
from editgate.records import NamedTuple
from editgate.sources.disk import DiskTree
from editgate.system.processes import Failure, Processes

_NAMED = 3


class _Job(NamedTuple):
    checker: Checker
    project: Project
    tool: Tool


class _Side:
    def __init__(self, tree: Tree, site: Site) -> None:
        stored = tree.stored().items()
        self.files: Mapping[str, Stored] = {p: f for p, f in stored if not site.withholds(p, tree)}
        self._digest = store.digest(f"{p} {file.id}" for p, file in sorted(self.files.items()))

    def key(self, job: _Job, path: str) -> str:
        return store.digest([self._digest, job.checker.name, path, store.identity(job.tool)])


class TypeCheck:
    """Leaving the `with` block ends every checker that still runs."""

    def __init__(
        self,
        change: Change,
        site: Site,
        chosen: Checkers,
        seconds: float,
        say: Callable[[str], None],
        deadline: float | None = None,
    ) -> None:
        self._change = change
        self._site = site
        self._chosen = chosen
        self._seconds = seconds
        self._say = say
        self._stack = ExitStack()
        self._processes = Processes(deadline)
        self._jobs: list[_Job] = []
        self._results: list[tuple[_Job, Result]] = []
        self._done = threading.Event()
        self._home = ""
        self._failures: dict[str, list[str]] = {}

    def __enter__(self) -> TypeCheck:
        return self

    def __exit__(self, *_: object) -> None:
        self._processes.stop()
        self._stack.close()

    @property
    def unverified(self) -> list[FileStatus]:
        """Each project whose types were asked for and not checked, by its configuration file."""
        failures = self._failures if self._chosen.asked else {}
        return [
            FileStatus(path, None, "unverified", "; ".join(f"{NO_TYPES}: {r}" for r in reasons))
            for path, reasons in failures.items()
        ]

    @property
    def notes(self) -> list[str]:
        """A checker that nobody asked for may not stop even a strict job, so it gets one line."""
        if self._chosen.asked:
            return [] if self._jobs or self._failures else ["no type checker covers this change"]
        places: dict[str, list[str]] = {}
        for path, reasons in self._failures.items():
            for reason in reasons:
                places.setdefault(reason, []).append(path)
        parts = [f"in {first_few(paths, _NAMED)}, {reason}" for reason, paths in places.items()]
        return [f"{NO_TYPES}: {'; '.join(parts)}"] if parts else []

    def start(self) -> None:
        """The checkers work in the background, on files alone: a tree serves one thread only."""
        for checker in checkers.for_tree(self._chosen.names, self._change.after):
            with self._noting_failure(checker, Project("", None)):
                for project in checker.projects(self._change, self._chosen.listed):
                    if self._chosen.asked or self._change.after.kind(project.path) == "file":
                        with self._noting_failure(checker, project):
                            tool = checker.find(self._site, project.path)
                            self._jobs.append(_Job(checker, project, tool))
        if not self._jobs:
            return
        self._say(self._doing(self._jobs[0]))
        self._home = self._stack.enter_context(store.home(self._site))
        try:
            texts = (pair for job in self._jobs for pair in job.project.unsilenced)
            laid = {path: Entry(text.encode(errors="replace")) for path, text in texts}
            tree = Overlay(self._change.after, laid) if laid else self._change.after
            after = _Side(tree, self._site)
            lay_out(os.path.join(self._home, "tree"), after.files, self._site.root)
        except (OSError, Unverifiable) as error:
            for job in self._jobs:
                self._fail(job.checker, job.project, f"could not be given the files ({error})")
            self._jobs = []
            return
        sys.setswitchinterval(0.0001)  # Or the thread waits 5 ms after each system call.
        thread = threading.Thread(target=self._check_after, args=(after,))
        thread.start()
        self._stack.callback(thread.join)

    def findings(self) -> list[Finding]:
        if not self._jobs:
            return []
        self._done.wait()
        flagged = [(job, result) for job, result in self._results if result.diagnostics]
        before = _Side(self._change.before, self._site) if flagged else None
        found: dict[tuple[str, str, int, int], Finding] = {}
        for job, result in flagged:
            assert before
            with self._noting_failure(job.checker, job.project, " before the change"):
                old = self._check_before(job, before)
                new = list(self._new(job.checker.name, old, result))
                for finding in new:
                    found.setdefault((finding.rule, *finding[2:5]), finding)
                if result.cut_short and all(finding.severity != "error" for finding in new):
                    self._fail(job.checker, job.project, _stop(result))
                if job.project.upgraded and len(new) < len(result.diagnostics):
                    names = ", ".join(job.project.upgraded)
                    reason = f"has errors that may be old, or come from the change to {names}"
                    self._fail(job.checker, job.project, reason)
        self._name_skipped()
        return list(found.values())

    def _name_skipped(self) -> None:
        unread = {edit.path for edit in self._change.edits}
        unread.difference_update(*(result.checked for _, result in self._results))
        for job, result in self._results:
            if paths := sorted(unread.intersection(result.skipped)):
                self._fail(job.checker, job.project, f"leaves out {', '.join(paths)}")
                unread.difference_update(paths)

    def _check_after(self, after: _Side) -> None:
        try:
            for job in self._jobs:
                with self._noting_failure(job.checker, job.project):
                    self._results.append((job, self._check(job, job.project.path, after)))
        finally:
            self._done.set()

    def _check_before(self, job: _Job, before: _Side) -> Result:
        path = job.project.old_path
        if path is None:
            return Result([])
        if known := store.Results(self._home).get(before.key(job, path)):
            return known
        lay_out(os.path.join(self._home, "tree"), before.files, self._site.root)
        return self._check(job, path, before, ", before the change")

    def _check(self, job: _Job, path: str, side: _Side, when: str = "") -> Result:
        """The result is kept for either side, since this change's after is the next one's before."""
        self._say(self._doing(job) + when)
        folder, scratch = (os.path.join(self._home, name) for name in ("tree", job.checker.name))
        os.makedirs(scratch, exist_ok=True)
        place = Workplace(
            folder, DiskTree(folder), scratch, self._site, self._processes, self._seconds
        )
        result = job.checker.check(place, job.tool, path)
        result = result._replace(
            diagnostics=[r for r in result.diagnostics if r.path in side.files]
        )
        store.Results(self._home).put(side.key(job, path), result)
        return result

    def _new(self, name: str, before: Result, after: Result) -> Iterator[Finding]:
        edits = {edit.path: edit for edit in self._change.edits}
        opened: dict[str, FileEdit] = {}
        for diagnostic in new_errors(before.diagnostics, after.diagnostics, self._change):
            if diagnostic.path not in opened:
                edit = edits.get(diagnostic.path)
                opened[diagnostic.path] = (
                    edit.unread() if edit else self._untouched(diagnostic.path)
                )
            edit = opened[diagnostic.path]
            yield as_finding(name, _downgraded(diagnostic, edit, before), edit)

    def _untouched(self, path: str) -> FileEdit:
        source = Source(path, Entry(self._change.after.read(path) or b""))
        return FileEdit(source, source)

    @staticmethod
    def _doing(job: _Job) -> str:
        return f"Checking types with {job.checker.name} ({job.project.path or '.'})"

    @contextmanager
    def _noting_failure(self, checker: Checker, project: Project, when: str = "") -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            self._fail(checker, project, f"{failure}{when}")
        except Exception as error:
            self._fail(checker, project, f"gave no usable answer{when} ({error!r})")

    def _fail(self, checker: Checker, project: Project, reason: str) -> None:
        self._failures.setdefault(project.path or ".", []).append(f"{checker.name} {reason}")


def _stop(result: Result) -> str:
    """An old error that ends a checker's work hides whatever the change broke beyond it."""
    first = result.diagnostics[0]
    reason = first.message.partition("\n")[0]
    return f"stopped early, at {first.path}:{first.line} ({first.code}: {reason})"


def _downgraded(diagnostic: Diagnostic, edit: FileEdit, before: Result) -> Diagnostic:
    """Where the checker used to stop early, an error on an untouched line may be an old one."""
    was_hidden = any(p in before.cut_short for p in (edit.before.path, *folders_above(edit.path)))
    return (
        diagnostic._replace(fatal=False)
        if was_hidden and not edit.changed(diagnostic.line)
        else diagnostic
    )
