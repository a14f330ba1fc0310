"""Judges the uses that leave the tree, with a second resolver that reads the libraries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from editgate.index.libraries import Library, WithLibraries, is_outside
from editgate.index.project import Suspect
from editgate.index.resolution import External, Found, Mismatch, Missing, Unknown
from editgate.index.symbols import SUPER, FileIndex, Import, Path, Reference, Symbol
from editgate.model.report import Severity
from editgate.resolve.baseline import Baseline, Problem
from editgate.resolve.resolver import TreeResolver

Failure = tuple[Suspect, Severity, Library]


class LibraryResolver(TreeResolver):
    """One side of a change, on which an import that was `External` leads to a library's file."""

    def __init__(self, side: TreeResolver) -> None:
        files = side.files.over(WithLibraries(side.tree))
        super().__init__(files, type(side.project), side.written, side.note, side.worktree)

    def _place(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        if is_outside(importer) or isinstance(place := super()._place(item, importer), External):
            return self.project.find_library(item, importer)
        return place


class Libraries:
    def __init__(self, plain: Baseline) -> None:
        self._plain = plain
        self.before, self.after = LibraryResolver(plain.before), LibraryResolver(plain.after)
        self._baseline = plain.between(self.before, self.after)

    def of_new_uses(self, module: FileIndex, uses: Iterable[Reference]) -> Iterator[Failure]:
        for suspect, copies in self._failing(module, uses):
            if not self._baseline.has_precedent(suspect):
                yield from self._rated(suspect, copies)

    def of_upgrade(self, module: FileIndex, uses: Iterable[Reference]) -> Iterator[Failure]:
        """An old use is this change's fault if the copy that refuses it was ruled out before."""
        importer = self._plain.old_path(module.top.file)
        for suspect, copies in self._failing(module, uses):
            olds = (self.before.project.library(path, importer) for path in copies)
            if any(old and old.fit == "other" for old in olds):
                yield from self._rated(suspect, copies)

    def _failing(
        self, module: FileIndex, uses: Iterable[Reference]
    ) -> Iterator[tuple[Suspect, dict[str, Library]]]:
        """Yields each failure, with the copies on the way to it. The one at fault comes first."""
        for use in uses:
            with suppress(RecursionError):  # A library that cannot be followed proves nothing.
                problem = self.after.problem(use)
                if problem and is_outside(path := _file_of(problem)):
                    paths = [path, *self._files_passed(use.path)]
                    if copies := self._copies(paths, module.top.file):
                        yield Suspect(use, problem, module, None, False, self.before), copies

    def _files_passed(self, path: Path) -> Iterator[str]:
        for count in range(1, len(path.steps) + 1):
            found = self.after.resolve(Path(path.scope, path.steps[:count]))
            for each in (found, self.after.follow(found)):
                for symbol in each.symbols if isinstance(each, Found) else ():
                    yield symbol.file
                    first = symbol.value.steps[0] if symbol.value else None
                    place = isinstance(first, Import) and self.after.find(first, symbol.file)
                    if isinstance(place, str):
                        yield place

    def _copies(self, paths: Iterable[str], importer: str) -> dict[str, Library]:
        """Nothing, if one of the files is of an unknown copy, or of one that the tree rules out."""
        copies = {}
        for path in filter(is_outside, paths):
            copy = self.after.project.library(path, importer)
            if copy is None or copy.fit == "other":
                return {}
            copies[path] = copy
        return copies

    def _rated(self, suspect: Suspect, copies: dict[str, Library]) -> Iterator[Failure]:
        if severity := self.after.project.library_severity(suspect):
            is_proved = all(copy.fit == "asked" for copy in copies.values())
            yield suspect, severity if is_proved else "warning", next(iter(copies.values()))

    def of_lost_member(self, cls: Symbol, was: Symbol, importer: str) -> Severity | None:
        """How sure it is that no library stands in for a member which a class had, and lost."""
        bases, is_whole = self._ancestry(cls)
        own = [base for base in bases if not is_outside(base.file)]
        if any(base.open or base.unread for base in own) or any(b.named(was.name) for b in bases):
            return None
        if self.after.project.may_supply(cls, was.name, bases):
            return None
        copies = self._copies((base.file for base in bases), importer).values()
        if is_whole and copies and all(copy.fit == "asked" for copy in copies):
            return "error"
        return "warning" if self._was_renamed(was) and not self._was_override(was) else None

    def _ancestry(self, cls: Symbol) -> tuple[Sequence[Symbol], bool]:
        """Returns a class with its ancestors, and whether all of them could be read."""
        after, found, is_whole = self.after, [cls], True
        for symbol in found:
            for path in symbol.bases:
                base = after.follow(after.resolve(path))
                if isinstance(base, Found) and all(s.kind == "class" for s in base.symbols):
                    found += (other for other in base.symbols if other not in found)
                else:
                    is_whole &= isinstance(base, External) and after.project.lacks(base, "?")
        return found, is_whole

    def _was_renamed(self, was: Symbol) -> bool:
        from editgate.resolve.messages import successor

        edit = self._plain.edit_of(was.file, old=True)
        new = edit and self._plain.after.declarations(edit.path)
        return bool(edit and new and successor(was, edit, new))

    def _was_override(self, was: Symbol) -> bool:
        old = self._plain.before.index(was.file)
        return old is None or any(use.path.steps == (SUPER, was.name) for use in old.references)


def _file_of(problem: Problem) -> str:
    if isinstance(problem, Mismatch):
        return problem.declared.file
    return problem.owner.file if problem.owner else problem.file
