"""Compares the two sides of a change, and reports each use that newly fails to resolve."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from posixpath import basename, dirname, join, normpath
from typing import TYPE_CHECKING, TypeVar

from editgate import languages
from editgate.errors import OutOfTime, Unverifiable
from editgate.index.resolution import Unknown
from editgate.index.symbols import Diagnostic, FileIndex, Import
from editgate.languages.indexer import BODIES, DECLARATIONS
from editgate.languages.parsers import Parsers
from editgate.model.change import FileEdit
from editgate.model.report import NOT_INDEXED, Finding
from editgate.model.source import Source
from editgate.model.tree import folders_above
from editgate.resolve.baseline import Baseline
from editgate.resolve.dependents import Dependents
from editgate.resolve.differences import Changed, Differences
from editgate.resolve.files import Files
from editgate.resolve.resolver import TreeResolver

if TYPE_CHECKING:
    from editgate.resolve.dependencies import Dependencies
    from editgate.resolve.libraries import Libraries

T = TypeVar("T")
_FILES_AT_ONCE = 200
_THROUGH_A_LINK = "is a symbolic link, so what is imported through it was not checked"


class Comparison:
    """The comparison for one family of languages, such as JavaScript with TypeScript."""

    def __init__(
        self,
        family: str,
        syntax: Parsers,
        judged: Sequence[FileEdit],
        broken: Container[str],
        generated: Container[str],
    ) -> None:
        """`judged` holds this family's edits, and `broken` the files that they stopped from parsing.

        Of the `generated` files, only the declarations are compared.
        """
        symbols = languages.named(family).symbols
        assert symbols
        self._row = languages.TABLE[family]
        self._change = change = syntax.change
        self._syntax = syntax
        self._judged = judged
        self._generated = generated
        indexer = syntax.indexer(family)
        paths = [path for edit in change.edits for path in (edit.path, edit.before.path)]
        # A file that is judged as new has no side before, though the change may give it one.
        edits = list(({edit.path: edit for edit in (*change.edits, *judged)}).values())
        old: dict[str, Source | None] = dict.fromkeys(paths)
        old |= {edit.before.path: edit.before for edit in edits if not edit.added}
        new: dict[str, Source | None] = dict.fromkeys(paths)
        new |= {edit.path: edit.after for edit in edits if not edit.deleted}
        untouched: dict[str, Source | None] = {}
        self._before = TreeResolver(
            Files(change.before, indexer, old, untouched),
            symbols.project(),
            {path for path in old if old[path] and not new[path]},
            syntax.notes.append,
            change.worktree,
        )
        self._after = TreeResolver(
            Files(change.after, indexer, new, untouched, broken),
            symbols.project(),
            {path for path in new if new[path] and not old[path]},
            syntax.notes.append,
            change.worktree,
            change.untracked,
        )
        self.baseline = Baseline(
            self._before,
            self._after,
            edits,
            change,
            lambda *lost: self._libraries.of_lost_member(*lost),
        )
        self._differences = Differences(self.baseline)
        self._dependents = Dependents(self.baseline, self._differences, syntax.pace)
        self._names: list[Changed] = []
        self._modules: set[str] = set()
        self.unreadable: dict[str, str] = {}
        """The files that a verdict needed and that could not be read, each with the reason."""

    @property
    def changed_words(self) -> set[str]:
        """The names and modules whose meaning may have changed. Ask after `findings`."""
        return self._dependents.words

    def findings(
        self,
        *,
        exhaustive: bool,
        guard: Callable[[str], AbstractContextManager[None]],
    ) -> Iterator[Finding]:
        """Runs the comparison. `guard` keeps an error in one file from stopping the others."""
        found: list[Finding] = []
        for edit in self._in_turn(self._judged, lambda edit: edit.path):
            with guard(edit.path):
                self._syntax.pace.check()
                found += self._placed(self._in_edited(edit))
            self._name_unreadable_sources(edit.path)
        yield from found
        if self._row.imports_anything:
            self._modules.update(
                e.before.path for e in self._change.edits if e.deleted or e.renamed
            )
        manifests = sorted(filter(self._row.has_manifest, self._after.files.edited))
        project = self._after.project
        rerouted = (user for path in manifests for user in project.reconfigured(path, self._before))
        with guard("."):
            self._dependents.search(self._names, self._modules, rerouted)
        self.unreadable |= self._dependents.unreadable
        self._name_links_to_changes()
        dependents = self._after.paths if exhaustive else sorted(self._dependents.paths)
        untouched = [path for path in dependents if not self._after.is_edited(path)]
        for path in self._in_turn(untouched, str):
            with guard(path):
                if index := self._after.index(path):
                    more = self._placed(self._failures(index, is_new=False))
                    found += more
                    yield from more
        if manifests:
            self._syntax.pace.check()
            yield from _unexplained(self._placed(self._dependencies.of_manifests(manifests)), found)
        if manifests and project.reads_libraries and self._change.worktree:
            libraries = self._libraries
            users = libraries.after.project.upgraded(libraries.before.project, manifests)
            for path in self._in_turn(sorted(users), str):
                with guard(path):
                    if path not in self._generated and (index := self._after.index(path)):
                        yield from self._placed(self._in_libraries(index, manifests[0]))

    def _in_turn(self, items: Sequence[T], path_of: Callable[[T], str]) -> Iterator[T]:
        """Yields the items in batches, having each batch's files and their imports indexed ahead.

        What was resolved is forgotten between batches, which keeps memory flat.
        """
        after = self._after
        for start in range(0, len(items), _FILES_AT_ONCE):
            some = items[start : start + _FILES_AT_ONCE]
            with suppress(OutOfTime):  # Each file's own turn says so.
                paths = [path for path in map(path_of, some) if path not in self._generated]
                after.expect(paths, bodies=True)
                for done, path in enumerate(paths, start):
                    self._syntax.pace.report(done, len(items), "Resolving")
                    imports = self._imports(path)
                    after.expect(filter(None, (self._module_at(item, path) for item in imports)))
            yield from some
            for side in (self._before, after) if len(items) > _FILES_AT_ONCE else ():
                side.forget_paths()

    def _imports(self, path: str) -> list[Import]:
        index = self._after.index(path)
        ends = (use.path.steps[0] for use in index.references) if index else ()
        return list(dict.fromkeys(step for step in ends if isinstance(step, Import)))

    def _module_at(self, item: Import, importer: str) -> str:
        with suppress(Exception):  # The file's own turn meets it again, and reports it.
            if isinstance(place := self._after.find(item, importer), str):
                return place
        return ""

    def _in_edited(self, edit: FileEdit) -> list[Finding]:
        self._note_moves(edit)
        old = None if edit.added else self._before.files.read(edit.before.path, DECLARATIONS)
        new = None if edit.deleted else self._after.files.read(edit.path, DECLARATIONS)
        self._note_differences(edit, old, new)
        is_judged = new and edit.path not in self._generated
        index = self._after.files.read(edit.path, BODIES) if is_judged else None
        if index is None:
            return []
        self._name_unreadable_imports(index)
        if index.unparsed_line and self._syntax.parses(self._syntax.code(edit.after)):
            self.unreadable[edit.path] = f"{NOT_INDEXED} {index.unparsed_line}"
        found = list(self._failures(index, is_new=old is None))
        if self._after.project.reads_libraries:
            found += self._in_libraries(index)
        diagnostics = [
            *self._new_diagnostics(index, old),
            *self._after.project.new_diagnostics(old or FileIndex(edit.path), index, self._before),
        ]
        if diagnostics:
            from editgate.resolve.messages import of_diagnostic

            code = self._syntax.code(edit.after)
            found += (of_diagnostic(diagnostic, code, edit) for diagnostic in diagnostics)
        return found + _unexplained(self._undeclared(edit, index, old), found)

    def _note_moves(self, edit: FileEdit) -> None:
        """Notes the modules whose importers may now get something else, or nothing."""
        if edit.deleted or edit.renamed:
            self._modules.add(edit.before.path)
        if edit.added or edit.renamed:
            displaced = self._after.project.displaced_by(edit.path)
            self._modules.update(
                p for p in displaced if p == edit.path or p not in self._after.written
            )

    def _note_differences(
        self, edit: FileEdit, old: FileIndex | None, new: FileIndex | None
    ) -> None:
        differences, project = self._differences, self._after.project
        if old and new:
            self._names += differences.in_file(old, new)
            if differences.differs_as_a_whole(old, new):
                self._modules.add(edit.path)
        if project.has_peers:  # A file that leaves its package takes its names along.
            stays = old and new and old.top.traits == new.top.traits
            if not stays or dirname(edit.before.path) != dirname(edit.path):
                if old and (new or edit.deleted):
                    self._names += differences.in_file(old, FileIndex(old.top.file))
                self._names += differences.in_new_file(new) if new else ()

    def _failures(self, index: FileIndex, *, is_new: bool) -> Iterator[Finding]:
        for suspect, severity in self.baseline.new_failures(index, is_new=is_new):
            from editgate.resolve.messages import of_suspect

            code = self._after.files.code(index.top.file)
            assert code
            yield of_suspect(suspect, severity, code, self.baseline)

    @cached_property
    def _libraries(self) -> Libraries:
        from editgate.resolve.libraries import Libraries

        return Libraries(self.baseline)

    def _in_libraries(self, index: FileIndex, manifest: str = "") -> Iterator[Finding]:
        """Judges a file's new uses of libraries, or its old ones after an edit of the manifest."""
        if uses := self.baseline.library_uses(index, new=not manifest):
            libraries = self._libraries
            for failure in (libraries.of_upgrade if manifest else libraries.of_new_uses)(
                index, uses
            ):
                from editgate.resolve.messages import of_library

                code = self._after.files.code(index.top.file)
                assert code
                yield of_library(*failure, code, self.baseline, libraries.after, manifest)

    def _new_diagnostics(self, index: FileIndex, old: FileIndex | None) -> list[Diagnostic]:
        def key(diagnostic: Diagnostic) -> tuple[str, str, str]:
            return diagnostic.rule, diagnostic.name, diagnostic.within

        more = Counter(map(key, index.diagnostics))
        if more and old and (was := self._before.files.read(old.top.file, BODIES)):
            more -= Counter(map(key, was.diagnostics))
        stands = self._after.project.stands
        return [item for item in index.diagnostics if key(item) in more and stands(item, index)]

    @cached_property
    def _dependencies(self) -> Dependencies:
        from editgate.resolve.dependencies import Dependencies

        return Dependencies(self.baseline)

    def _undeclared(self, edit: FileEdit, index: FileIndex, old: FileIndex | None) -> list[Finding]:
        imports = index.needed_imports()
        was = self._before.index(edit.path) if old and imports and not edit.renamed else None
        known = was.needed_imports() if was else {}
        lacking = [
            (item, reference, lack)
            for item, reference in imports.items()
            if item not in known and (lack := self._after.undeclared(item, edit.path))
        ]
        code = self._syntax.code(edit.after)
        return list(self._dependencies.of_new_imports(code, lacking)) if lacking else []

    def _name_unreadable_imports(self, index: FileIndex) -> None:
        path = index.top.file
        for item in self._imports(path):
            place = self._after.find(item, path)
            if isinstance(place, str) and not self._after.is_edited(place):
                module = self._after.declarations(place)
                if module and module.unparsed_line and self._takes_unread(index, item):
                    self._after.files.failures[place] = f"{NOT_INDEXED} {module.unparsed_line}"
            elif isinstance(place, Unknown):
                parts = set(item.module.replace("/", ".").split("."))
                for link in self._links:
                    if basename(link).partition(".")[0] in parts - {""}:
                        self.unreadable[link] = _THROUGH_A_LINK

    def _name_unreadable_sources(self, user: str) -> None:
        """Names the untouched files that a use led to, directly or not, and that cannot be read."""
        failures = self._after.files.failures
        for path, reason in failures.items():
            if not self._after.is_edited(path):
                why = f"{reason}, so what {user} takes from it was not checked"
                self.unreadable.setdefault(path, why)
        failures.clear()

    def _takes_unread(self, index: FileIndex, item: Import) -> bool:
        """Whether a file imports a name that a module is not seen to have, nor seen to lack."""
        taken = (use.path for use in index.references if use.path.steps[:-1] == (item,))
        return any(isinstance(self._after.resolve(path), Unknown) for path in taken)

    def _name_links_to_changes(self) -> None:
        """Lists as unreadable each symbolic link that leads to a changed file. Links are not
        followed.
        """
        changed = self._modules | {item.owner.file for item in self._names if item.exported}
        places = {place for path in changed for place in (path, *folders_above(path))}
        for link, target in self._links.items() if changed else ():
            suffix = os.path.splitext(link)[1]
            if target in places - {""} and (not suffix or suffix in self._after.project.suffixes):
                self.unreadable[link] = _THROUGH_A_LINK

    @cached_property
    def _links(self) -> dict[str, str]:
        """Each symbolic link, with the path in the tree that it leads to."""
        found = {}
        for link, entry in self._after.tree.links().items():
            with suppress(Unverifiable):
                found[link] = normpath(join(dirname(link), os.fsdecode(entry.read())))
        return found

    def _placed(self, findings: Iterable[Finding]) -> list[Finding]:
        """Moves findings about embedded code to their places in the file that holds the code."""
        placed = []
        for finding in findings:
            source = self._after.files.source(finding.path)
            if source and (inner := self._syntax.inner(source)):
                line, column = (inner[1].place or (lambda *at: at))(finding.line, finding.column)
                edit = self.baseline.edit_of(finding.path)
                cause = finding.cause or (edit.cause(line) if edit else None)
                finding = finding._replace(
                    line=line, column=column, text=source.line(line), cause=cause
                )
            placed.append(finding)
        return placed


def _unexplained(lacking: Iterable[Finding], found: Sequence[Finding]) -> list[Finding]:
    """Drops each undeclared package whose import already has a finding.

    A module of the tree that is gone, or no longer imported, looks like an undeclared package.
    """
    places = {(finding.path, finding.line, finding.column) for finding in found}
    return [f for f in lacking if (f.path, f.line, f.column) not in places]
