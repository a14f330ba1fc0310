"""Decides whether a failing reference is new in this change, and finds what it meant before."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import islice

from editgate.index.identity import identity, steps_of
from editgate.index.project import Suspect
from editgate.index.resolution import External, Found, Mismatch, Missing, Unknown
from editgate.index.symbols import FileIndex, Import, Path, Reference, Step, Symbol, word_of
from editgate.languages.generated import is_generated
from editgate.languages.indexer import BODIES
from editgate.model.change import Change, FileEdit
from editgate.model.report import Severity
from editgate.model.tree import has_suffix
from editgate.resolve.resolver import TreeResolver

Problem = Missing | Mismatch
_PAST_QUESTIONS = 10


class Baseline:
    def __init__(
        self,
        before: TreeResolver,
        after: TreeResolver,
        edits: Sequence[FileEdit],
        change: Change,
        of_lost_member: Callable[[Symbol, Symbol, str], Severity | None],
    ) -> None:
        """`of_lost_member` is that of `Libraries`, which is loaded only if it is called."""
        self._of_lost_member = of_lost_member
        self._edits, self._change = edits, change
        self.has_other_parents = bool(change.other_parents)
        self._past = change.past
        self._asked: dict[tuple[str, ...], list[tuple[str, FileEdit]]] = {}
        self.before = before
        self.after = after
        self._by_new_path = {edit.path: edit for edit in edits}
        self._by_old_path = {edit.before.path: edit for edit in edits if not edit.added}
        self._precedents: dict[Hashable, bool] = {}

    def between(self, before: TreeResolver, after: TreeResolver) -> Baseline:
        """The same change, as two other resolvers see it."""
        return Baseline(before, after, self._edits, self._change, self._of_lost_member)

    def old_path(self, path: str) -> str:
        edit = self._by_new_path.get(path)
        return edit.before.path if edit else path

    def new_path(self, path: str) -> str:
        edit = self._by_old_path.get(path)
        return edit.path if edit else path

    def edit_of(self, path: str, *, old: bool = False) -> FileEdit | None:
        return (self._by_old_path if old else self._by_new_path).get(path)

    def past_edits(self, word: str, paths: Sequence[str]) -> list[tuple[str, FileEdit]]:
        """Returns what recent commits did to a word. It serves only the help, so few may ask."""
        key = (word, *paths)
        if self._past and paths and key not in self._asked and len(self._asked) < _PAST_QUESTIONS:
            self._asked[key] = list(islice(self._past(word, paths), _PAST_QUESTIONS))
        return self._asked.get(key, [])

    def counterpart(self, symbol: Symbol) -> Found | None:
        """Returns a declaration as it was before the change, if it existed."""
        module = self.before.declarations(self.old_path(symbol.file))
        now = self.after.declarations(symbol.file)
        if module is None or now is None:  # A package is no file, and is the same on both sides.
            return Found((symbol,)) if symbol.owner is None and now is None else None
        for root in (module.exports, module.top):
            symbols = [root]
            for name in symbol.qualified:
                symbols = [member for owner in symbols for member in owner.named(name)]
            if symbols and symbols[0].kind == symbol.kind:
                return Found(tuple(symbols))
        return None

    def problem(self, reference: Reference) -> Problem | None:
        """Returns what is wrong with a use after the change, whether or not that is new."""
        if problem := self.after.problem(reference):
            return problem
        if lost := self._lost_member(reference):
            return lost[0]
        # A module that the change removed looks just like a package that is not installed.
        scope, steps = reference.path
        item = steps[-1]
        if not isinstance(item, Import) or isinstance(self.after.find(item, scope.file), str):
            return None
        was = self.before.find(item, self.old_path(scope.file))
        gone = isinstance(was, str) and self.after.project.vanished(item, scope.file, was)
        return Missing(item.module, file=was) if gone and isinstance(was, str) else None

    def _lost_member(self, reference: Reference) -> tuple[Missing, Severity] | None:
        """Finds a member that the change took from a class whose library base hides the loss."""
        after, (scope, steps) = self.after, reference.path
        name = steps[-1]
        if not (after.project.reads_libraries and steps[1:] and isinstance(name, str)):
            return None
        if not isinstance(after.resolve(reference.path), Unknown):
            return None
        owner = after.follow(after.resolve(Path(scope, steps[:-1])))
        if not isinstance(owner, Found) or owner.symbols[1:] or name not in self._removed_members:
            return None
        cls = owner.symbols[0]
        old = self.counterpart(cls) if cls.kind == "class" else None
        was = old and self.before.member(old._replace(view=owner.view), name)
        if not isinstance(was, Found):
            return None
        severity = self._of_lost_member(cls, was.symbols[0], scope.file)
        return (Missing(name, cls, owner.view), severity) if severity else None

    @cached_property
    def _removed_members(self) -> set[str]:
        def members(index: FileIndex | None) -> set[tuple[str, str]]:
            classes = (s for s in index.symbols if s.kind == "class") if index else ()
            return {(cls.name, name) for cls in classes for name in cls.members or ()}

        return {
            name
            for path, edit in self._by_old_path.items()
            if has_suffix(path, self.after.project.suffixes)
            for _, name in members(self.before.declarations(path))
            - members(self.after.declarations(edit.path))
        }

    def library_uses(self, module: FileIndex, *, new: bool) -> list[Reference]:
        """Returns the uses that leave the tree: those that the change wrote, or else the others."""
        path = module.top.file
        edit = self.edit_of(path)
        old = None if edit and edit.added else self.before.index(self.old_path(path))
        known = {_as_written(use) for use in old.references if not use.optional} if old else set()
        return [
            use
            for use in module.references
            if not use.optional and (_as_written(use) not in known) == new
            if self.after.leaves_tree(use.path)
        ]

    def new_failures(
        self, module: FileIndex, *, is_new: bool
    ) -> Iterator[tuple[Suspect, Severity]]:
        """Resolves every use in a file. The side before is asked only where one fails."""
        path = module.top.file
        uses = (
            reference
            for reference in module.references
            if not reference.optional or self._is_newly_ignored(reference, path)
        )
        problems = [(use, problem) for use in uses if (problem := self.problem(use))]
        if not problems:
            return
        if not self.after.is_edited(path):
            old: FileIndex | None = module
            problems = [pair for pair in problems if not self.before.problem(pair[0])]
        else:
            old = None if is_new else self.before.files.read(self.old_path(path), BODIES)
        removed = cache(lambda: self._locals_removed(path, old))
        for reference, problem in problems:
            if old and (
                self._failed_in(old, reference, problem)
                or self._was_unknown(old, reference, problem)
            ):
                continue
            was = self._meaning(old, reference, problem)
            first, *rest = reference.path.steps
            was_local = not rest and old is not None and first in old.locals and first in removed()
            suspect = Suspect(reference, problem, module, was, was_local, self.before)
            severity = self.after.project.severity_of(suspect)
            if severity == "error" and (lost := self._lost_member(reference)):
                severity = lost[1]
            if severity and (
                was
                or was_local
                or not (self._may_be_regenerated(suspect) or self.has_precedent(suspect))
            ):
                yield suspect, severity

    def _is_newly_ignored(self, reference: Reference, path: str) -> bool:
        """Whether the change wrote a checker's ignore comment above a use. Policy shows those."""
        edit, marks = self.edit_of(path), self.after.project.ignore_comments
        if not (edit and marks and self.after.files.code(path) is edit.after):
            return False
        above = edit.after.place(reference.at)[0] - 1
        return any(mark in edit.after.line(above) for mark in marks) and edit.changed(above)

    def local_line(self, path: str, name: str) -> int:
        """Returns the number of the removed line that bound a name in a function, or 0."""
        return self._locals_removed(path, self.before.index(self.old_path(path))).get(name, 0)

    def _locals_removed(self, path: str, old: FileIndex | None) -> dict[str, int]:
        edit = self.edit_of(path)
        if not (edit and old) or (code := self.before.files.code(old.top.file)) is not edit.before:
            return {}
        lines = ((name, code.place(at)[0]) for name, places in old.locals.items() for at in places)
        return {name: line for name, line in lines if edit.changed(line, "before")}

    def _like(self, module: FileIndex, reference: Reference) -> list[Reference]:
        return _by_last_step(module).get(reference.path.steps[-1], [])

    def _failed_in(self, old: FileIndex, reference: Reference, problem: Problem) -> bool:
        for other in self._like(old, reference):
            suppressed = other.optional or (other.severity, reference.severity) == (
                "warning",
                "error",
            )
            was = None if suppressed else self.before.problem(other)
            if was and _identity(was) == _identity(problem):
                return True
            if isinstance(was, Mismatch) and identity(other) == identity(reference):
                return True
        return False

    def _was_unknown(self, old: FileIndex, reference: Reference, problem: Problem) -> bool:
        """Whether the same use could not be followed before. Then its failure now proves nothing.

        A plain name in an edited file is the exception, since what hid it was in that very file.
        """
        steps = reference.path.steps
        if (
            len(steps) == 1
            and isinstance(problem, Missing)
            and isinstance(steps[0], str)
            and self.edit_of(reference.path.scope.file)
        ):
            return False
        own = identity(reference)
        same = (other for other in self._like(old, reference) if identity(other) == own)
        was = [self.before.resolve(other.path) for other in same]
        was = [*map(self.before.follow, was)] if isinstance(problem, Mismatch) else was
        return bool(was) and all(isinstance(meaning, Unknown) for meaning in was)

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

    def _may_be_regenerated(self, suspect: Suspect) -> bool:
        """A file that a tool writes may gain the missing name at the next build."""
        owner = suspect.problem.owner if isinstance(suspect.problem, Missing) else None
        if owner is None or owner.file == suspect.module.top.file:
            return False
        old = self.before.files.source(self.old_path(owner.file))
        sides = [side for side in (old, self.after.files.source(owner.file)) if side]
        return bool(sides) and all(map(is_generated, sides))

    def has_precedent(self, suspect: Suspect) -> bool:
        """Whether the tree already had a use that fails in the same way.

        If so, the name most likely comes from somewhere that cannot be seen.
        """
        reference, problem = suspect.reference, suspect.problem
        if not self.after.project.heeds_precedent(suspect):
            return False
        key = _identity(problem)
        if key not in self._precedents:
            words = _words(reference)[-1:]
            paths = self.before.mentioning(words)
            if isinstance(problem, Mismatch):  # Only a call that moved here is suppressed.
                paths = [path for path in paths if path in self._by_old_path]
            self.before.expect(paths, bodies=True)
            modules = filter(None, map(self.before.index, paths))
            self._precedents[key] = any(
                (was := self.before.problem(other)) and _identity(was) == key
                for module in modules
                for other in module.references
                if not other.optional and _words(other)[-1:] == words
            )
        return self._precedents[key]


@lru_cache(maxsize=2)
def _by_last_step(module: FileIndex) -> dict[Step, list[Reference]]:
    found: dict[Step, list[Reference]] = {}
    for reference in module.references:
        found.setdefault(reference.path.steps[-1], []).append(reference)
    return found


def _as_written(use: Reference) -> Hashable:
    """A use's steps and arguments, with what its first name is bound to."""
    scope, steps = use.path
    binder: Symbol | None = scope if isinstance(steps[0], str) else None
    while binder and not (binder.members and steps[0] in binder.members):
        binder = binder.owner
    return steps, use.arguments, binder and steps_of(binder.named(str(steps[0]))[0].value)


def _words(reference: Reference) -> list[str]:
    """Returns words that every file with such a use must spell."""
    steps = reference.path.steps
    if isinstance(steps[-1], Import):
        return re.findall(r"\w+", steps[-1].module)[-1:]
    named = [word_of(step) for step in steps if isinstance(step, str)]
    return list(filter(None, named))[-1:] or [word_of(reference.path.scope.name)]


def _identity(problem: Problem) -> Hashable:
    if isinstance(problem, Mismatch):
        return problem.message
    if problem.owner is None:
        return problem.file or problem.name
    return problem.name, problem.owner.qualified or problem.owner.file
