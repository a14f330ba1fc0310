"""Whether a failing reference is this change's fault, and what it meant before."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence

from editgate.analysis.focus import Focus
from editgate.index.identity import identity
from editgate.index.project import Suspect
from editgate.index.resolution import External, Found, Mismatch, Missing, Unknown
from editgate.index.symbols import FileIndex, Import, Path, Reference, Step, Symbol, word_of
from editgate.model.change import FileEdit
from editgate.model.report import Severity
from editgate.model.source import Source
from editgate.model.text_diff import placed_hunks
from editgate.resolve.resolver import TreeResolver

Problem = Missing | Mismatch


class Baseline:
    def __init__(
        self, before: TreeResolver, after: TreeResolver, edits: Sequence[FileEdit]
    ) -> None:
        self.before = before
        self.after = after
        self._by_new_path = {edit.path: edit for edit in edits}
        self._by_old_path = {edit.before.path: edit for edit in edits if not edit.added}
        self._precedents: dict[Hashable, bool] = {}
        self._by_last_step: dict[FileIndex, dict[Step, list[Reference]]] = {}

    def old_path(self, path: str) -> str:
        edit = self._by_new_path.get(path)
        return edit.before.path if edit else path

    def edit_of(self, path: str, *, old: bool = False) -> FileEdit | None:
        return (self._by_old_path if old else self._by_new_path).get(path)

    def counterpart(self, symbol: Symbol) -> Found | None:
        """A declaration as it was before the change."""
        module = self.before.module(self.old_path(symbol.file))
        now = self.after.module(symbol.file)
        if module is None or now is None:  # A package is no file, and is the same on both sides.
            return Found((symbol,)) if symbol.owner is None and now is None else None
        for root in (module.exports, module.top):
            symbols = [root]
            for name in symbol.qualified:
                symbols = [member for owner in symbols for member in owner.named(name)]
            if symbols and symbols[0].kind == symbol.kind:
                return Found(tuple(symbols))
        return None

    def new_among(
        self,
        problems: Sequence[tuple[Reference, Problem]],
        module: FileIndex,
        code: Source,
        old_code: Source | None,
        old: FileIndex | None,
    ) -> Iterator[tuple[Suspect, Severity]]:
        """`old` is a reading of `old_code` that is at hand, which may spare another."""
        if old:
            problems = [pair for pair in problems if not self._failed_in(old, *pair)]
        if not problems:
            return
        if old_code is code:
            old = module
        elif old_code:
            uses = [reference for reference, _ in problems]
            words = frozenset(word for reference in uses for word in _words(reference))
            focus = Focus(words=words, spots=frozenset(_places_before(uses, old_code, code)))
            old = self.before.files.modules.read(old_code, focus)
        else:
            old = None
        removed = self._locals_removed(code.path, old_code, old)
        for reference, problem in problems:
            if old and (
                self._failed_in(old, reference, problem) or self._was_unknown(old, reference)
            ):
                continue
            was = self._meaning(old, reference, problem)
            was_local = len(reference.path.steps) == 1 and reference.path.steps[0] in removed
            suspect = Suspect(reference, problem, module, was, was_local, self.before)
            severity = self.after.project.weigh(suspect)
            if severity and (was or was_local or not self._has_precedent(suspect)):
                yield suspect, severity

    def local_line(self, path: str, name: str) -> int:
        """The removed line that bound a name in a function."""
        old_code = self.before.files.code(self.old_path(path))
        old = self.before.module(self.old_path(path), [name])
        return self._locals_removed(path, old_code, old).get(name, 0)

    def _locals_removed(
        self, path: str, code: Source | None, old: FileIndex | None
    ) -> dict[str, int]:
        edit = self.edit_of(path)
        if not (edit and code and old) or edit.before.lines is not code.lines:
            return {}
        lines = ((name, code.place(at)[0]) for name, places in old.locals.items() for at in places)
        return {name: line for name, line in lines if edit.changed(line, "before")}

    def _like(self, module: FileIndex, reference: Reference) -> list[Reference]:
        if module not in self._by_last_step:
            index = self._by_last_step[module] = {}
            for other in module.references:
                index.setdefault(other.path.steps[-1], []).append(other)
        return self._by_last_step[module].get(reference.path.steps[-1], [])

    def _failed_in(self, old: FileIndex, reference: Reference, problem: Problem) -> bool:
        for other in self._like(old, reference):
            excused = other.optional or (other.severity, reference.severity) == ("warning", "error")
            was = None if excused else self.before.problem(other)
            if was and _fault(was) == _fault(problem):
                return True
            if isinstance(was, Mismatch) and identity(other) == identity(reference):
                return True
        return False

    def _was_unknown(self, old: FileIndex, reference: Reference) -> bool:
        """A use that nobody touched, and that never could be followed, proves nothing by failing.

        A plain name is the exception: what hid it was in its own file.
        """
        steps = reference.path.steps
        if (
            len(steps) == 1
            and isinstance(steps[0], str)
            and self.edit_of(reference.path.scope.file)
        ):
            return False
        same = [
            other for other in self._like(old, reference) if identity(other) == identity(reference)
        ]
        return bool(same) and all(isinstance(self.before.resolve(r.path), Unknown) for r in same)

    def _meaning(
        self, old: FileIndex | None, reference: Reference, problem: Problem
    ) -> Found | External | None:
        steps = reference.path.steps
        same = [r for r in self._like(old, reference) if r.path.steps == steps] if old else []
        if isinstance(problem, Mismatch):
            same = [other for other in same if other.arguments == reference.arguments]
        meanings = [self.before.resolve(other.path) for other in same]
        if isinstance(problem, Missing):
            if problem.owner and (owner := self.counterpart(problem.owner)):
                meanings.append(self.before.member(owner._replace(view=problem.view), problem.name))
            elif old and len(steps) == 1:
                meanings.append(self.before.resolve(Path(old.top, steps)))
        if isinstance(problem, Missing) and problem.owner:
            # Another class's member of that name says nothing about this one, if it still has it.
            meanings.sort(key=lambda meaning: not self._was_changed(meaning))
        return next((m for m in meanings if isinstance(m, Found | External)), None)

    def _was_changed(self, meaning: object) -> bool:
        return isinstance(meaning, Found) and meaning.symbols[0].file in self._by_old_path

    def _has_precedent(self, suspect: Suspect) -> bool:
        """If the tree already counts on it, it is supplied in a way that cannot be seen here."""
        reference, problem = suspect.reference, suspect.problem
        if not self.after.project.heeds_precedent(suspect):
            return False
        key = _fault(problem)
        if key not in self._precedents:
            words = _words(reference)[-1:]
            paths = self.before.mentioning(words)
            if isinstance(problem, Mismatch):  # Only a call that moved here is excused.
                paths = [path for path in paths if path in self._by_old_path]
            modules = filter(None, (self.before.module(path, words) for path in paths))
            self._precedents[key] = any(
                (was := self.before.problem(other)) and _fault(was) == key
                for module in modules
                for other in module.references
                if not other.optional and _words(other)[-1:] == words
            )
        return self._precedents[key]


def _places_before(
    uses: Iterable[Reference], old: Source, new: Source
) -> Iterator[tuple[int, int]]:
    """The lines on which they stood, or that they replaced. A use such as `cls()` spells no word."""
    hunks = [placed.hunk for placed in placed_hunks(old.text, new.text)]
    for line in {new.place(use.at)[0] for use in uses}:
        index = bisect_right(hunks, line, key=lambda hunk: hunk.after.start)
        was, now = hunks[index - 1] if index else (range(1, 1), range(1, 1))
        same = line + was.stop - now.stop
        lines = was if line in now else range(same, same + 1)
        yield old.byte_offset(lines.start), old.byte_offset(lines.stop)


def _words(reference: Reference) -> list[str]:
    """Words that stand wherever such a use is written."""
    steps = reference.path.steps
    if isinstance(steps[-1], Import):
        return re.findall(r"\w+", steps[-1].module)[-1:]
    named = [word_of(step) for step in steps if isinstance(step, str)]
    return list(filter(None, named))[-1:] or [word_of(reference.path.scope.name)]


def _fault(problem: Problem) -> Hashable:
    if isinstance(problem, Mismatch):
        return problem.message
    if problem.owner is None:
        return problem.file or problem.name
    return problem.name, problem.owner.qualified or problem.owner.file
