"""Runs linters side by side, in the background. Nothing that they do can change a built-in verdict."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from editgate import languages
from editgate.errors import Unverifiable
from editgate.external import linters
from editgate.external.linters import stage
from editgate.external.linters.novelty import new_diagnostics
from editgate.external.linters.spec import Diagnostic, Linter
from editgate.external.linters.trust import NEEDS_TRUST, Site
from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding
from editgate.model.tree import Tree
from editgate.records import NamedTuple
from editgate.system.processes import Failure, Processes, strip_escapes
from editgate.system.programs import scratch_folder

OUTPUT_BYTES_PER_FILE = 256 * 1024
_COMMAND_LENGTH = 7000  # cmd.exe, which runs npm's programs, takes 8,191 characters.


class _Job(NamedTuple):
    linter: Linter
    program: str
    edits: dict[str, FileEdit]
    surroundings: dict[str, str]


class Run:
    """One run of the chosen linters over some edits. Leaving the `with` block ends all of it."""

    def __init__(self, site: Site, names: Collection[str], seconds: float) -> None:
        self._site = site
        self._names = names
        self._seconds = seconds
        self._processes = Processes()
        self._threads: list[threading.Thread] = []
        self._done: list[threading.Event] = []
        self._jobs: list[_Job] = []
        self._findings: list[Finding] = []
        self.failures: dict[str, str] = {}
        """A note for each linter that could not be used."""
        self.notes: list[str] = []

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        for thread in self._threads:
            thread.join()

    def prepare(self, edits: Sequence[FileEdit], tree: Tree) -> None:
        """Reads all that is needed, since a tree may be used by one thread only."""
        groups: dict[str, dict[str, FileEdit]] = {}
        for edit in edits:
            if linters.for_language(languages.name_for_path(edit.path)):
                edit.expect()
        for edit in edits:
            with suppress(Unverifiable):
                language = languages.language_of(edit.before if edit.deleted else edit.after)
                linter = linters.for_language(language and language.name)
                if (
                    linter
                    and linter.name in self._names
                    and not (edit.before.binary or edit.after.binary)
                ):
                    groups.setdefault(linter.name, {})[edit.path] = edit
        for name, group in groups.items():
            linter = linters.named(name)
            if all(edit.deleted for edit in group.values()):
                continue
            try:
                program = linter.find(self._site)
            except Failure as refusal:
                self.failures[name] = f"{name} was not used: it {refusal}"
                continue
            if program is None:
                self.failures[name] = (
                    f"{name} is not installed and was not used; see `editgate linters status`"
                )
                continue
            surroundings = stage.surroundings(linter, tree, group, self._site)
            self._jobs.append(_Job(linter, program, group, surroundings.files))
            if surroundings.lacks_plugins:
                self.notes.append(f"{name}'s plugins were left out: they run {NEEDS_TRUST}")

    def start(self) -> None:
        # After each system call a thread waits its turn behind the rules, by default for 5 ms.
        sys.setswitchinterval(0.0001)
        for job in self._jobs:
            self._done.append(threading.Event())
            self._threads.append(threading.Thread(target=self._work, args=(job, self._done[-1])))
            self._threads[-1].start()

    def stop(self) -> None:
        self._processes.stop()

    def findings(self) -> list[Finding]:
        # A `join` that is interrupted marks its thread as ended, and `__exit__` would not wait.
        for done in self._done:
            done.wait()
        return self._findings

    def _work(self, job: _Job, done: threading.Event) -> None:
        name = job.linter.name
        try:
            diagnostics = self._confirmed(job, self._new_diagnostics(job))
            self._findings += [as_finding(name, r, job.edits[r.path]) for r in diagnostics]
        except Failure as failure:
            self.failures[name] = f"{name} {failure} and was not used"
        except Exception as error:
            self.failures[name] = f"{name} could not be run ({error}) and was not used"
        finally:
            done.set()

    def _new_diagnostics(self, job: _Job) -> list[Diagnostic]:
        after = self._lint(job, {p: e.after.text for p, e in job.edits.items() if not e.deleted})
        old = {path: edit.before.text for path, edit in job.edits.items() if not edit.added}
        flagged = {diagnostic.path for diagnostic in after}
        before = self._lint(job, {path: text for path, text in old.items() if path in flagged})
        new = new_diagnostics(before, after, job.edits)
        # What still looks new may have moved here from a file that is now clean.
        lines = {
            job.edits[diagnostic.path].after.line(diagnostic.line).strip() for diagnostic in new
        }
        origins = (
            {
                p: text
                for p, text in old.items()
                if p not in flagged
                and not lines.isdisjoint(map(str.strip, job.edits[p].removed_text.split("\n")))
            }
            if new
            else {}
        )
        return (
            new_diagnostics(before + self._lint(job, origins), after, job.edits) if origins else new
        )

    def _confirmed(self, job: _Job, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
        """Turns into warnings the errors that may be the linter's own fault."""
        linter = job.linter
        broken = {diagnostic.path for diagnostic in diagnostics if diagnostic.fatal}
        if broken and linter.newest_syntax:
            if any(r.fatal for r in self._lint(job, {min(broken): linter.newest_syntax})):
                broken = set()
        if hide := linter.without_directives:
            texts = {path: job.edits[path].after.text for path in broken}
            hidden = {path: hide(text) for path, text in texts.items() if hide(text) != text}
            broken -= hidden.keys() - {r.path for r in self._lint(job, hidden) if r.fatal}
        return [r._replace(fatal=r.fatal and r.path in broken) for r in diagnostics]

    def _lint(self, job: _Job, texts: dict[str, str]) -> list[Diagnostic]:
        if not texts:
            return []
        linter, diagnostics = job.linter, []
        with scratch_folder(sum(map(len, texts.values()))) as scratch:
            folder = os.path.realpath(scratch)
            stage.lay_out(
                linter, folder, {} if linter.on_stdin else job.surroundings | texts, self._site
            )
            for options, paths in _batches(linter, texts):
                files = [] if linter.on_stdin else [os.path.join(os.curdir, path) for path in paths]
                output = self._processes.run(
                    self._site.command([job.program, *linter.arguments, *options, *files]),
                    cwd=folder,
                    env=self._site.environment,
                    stdin=texts[paths[0]].encode(errors="replace") if linter.on_stdin else b"",
                    seconds=self._seconds,
                    limit=OUTPUT_BYTES_PER_FILE * len(paths),
                )
                try:
                    found = list(linter.read(output))
                except (ValueError, LookupError, TypeError, AttributeError, SyntaxError):
                    raise output.failure() from None
                places = {
                    name: _relative(name, folder) or paths[0] for name in {r.path for r in found}
                }
                diagnostics += [
                    r._replace(path=places[r.path]) for r in found if places[r.path] in texts
                ]
        return diagnostics


def _relative(path: str, folder: str) -> str:
    """A linter may name the folder through a link, as SwiftLint drops `/private` on macOS."""
    real = os.path.realpath(os.path.join(folder, path))
    return path and os.path.relpath(real, folder).replace(os.sep, "/")


def _batches(linter: Linter, texts: dict[str, str]) -> Iterator[tuple[Sequence[str], list[str]]]:
    groups: dict[Sequence[str], list[str]] = {}
    for path, text in texts.items():
        groups.setdefault(linter.options_for(path, text) if linter.options_for else (), []).append(
            path
        )
    for options, paths in groups.items():
        size = 1 if linter.on_stdin else max(1, _COMMAND_LENGTH // (5 + max(map(len, paths))))
        yield from ((options, paths[start : start + size]) for start in range(0, len(paths), size))


def as_finding(linter: str, diagnostic: Diagnostic, edit: FileEdit) -> Finding:
    return finding(
        f"{linter}/{diagnostic.code}",
        edit.after,
        (diagnostic.line, diagnostic.column),
        strip_escapes(diagnostic.message).partition("\n")[0],
        diagnostic.help or f"{linter}'s documentation explains {diagnostic.code}",
        severity="error" if diagnostic.fatal else "warning",
        cause=None if edit.added or edit.before is edit.after else edit.cause(diagnostic.line),
    )._replace(last_line=diagnostic.last_line, settled_by=diagnostic.settled_by)
