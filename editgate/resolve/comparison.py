"""The one comparison: what resolved before, or is new, and does not resolve now."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from posixpath import dirname, join
from typing import TYPE_CHECKING

from editgate import languages
from editgate.analysis.edited import Edited
from editgate.analysis.focus import EVERYTHING, Focus
from editgate.analysis.lookahead import expect_behind
from editgate.analysis.reach import GONE, Changed, Reach
from editgate.analysis.touching import touches
from editgate.errors import Unverifiable
from editgate.index.resolution import Missing
from editgate.index.symbols import Diagnostic, FileIndex, Import, Reference
from editgate.languages.parsing import Syntax
from editgate.model.change import Change, FileEdit
from editgate.model.report import Finding
from editgate.model.source import Source
from editgate.resolve import differences
from editgate.resolve.baseline import Baseline
from editgate.resolve.files import Files
from editgate.resolve.indexes import Modules
from editgate.resolve.resolver import TreeResolver

if TYPE_CHECKING:
    from editgate.resolve.dependencies import Dependencies


class Comparison:
    """Of one family of languages."""

    def __init__(
        self, family: str, change: Change, batch: Sequence[FileEdit], syntax: Syntax
    ) -> None:
        symbols = languages.named(family).symbols
        assert symbols
        self._family = family
        self._syntax = syntax
        self._modules = Modules(family, syntax)
        # The batch's edits are read already. A notebook's own edit comes before that of its code.
        at_hand = {edit.path: edit for edit in reversed(batch)}
        edits = [at_hand.get(edit.path) or edit.unread() for edit in change.edits]
        self._batch = {edit.path: edit for edit in batch}
        old: dict[str, Source | None] = {edit.path: None for edit in edits}
        old |= {edit.before.path: edit.before for edit in edits if not edit.added}
        new: dict[str, Source | None] = {edit.before.path: None for edit in edits}
        new |= {edit.path: edit.after for edit in edits if not edit.deleted}
        untouched: dict[str, Source | None] = {}
        self._before = TreeResolver(
            Files(change.before, self._modules, old, untouched),
            symbols.project,
            {path for path in old if old[path] and not new[path]},
        )
        self._after = TreeResolver(
            Files(change.after, self._modules, new, untouched, self._is_broken),
            symbols.project,
            {path for path in new if new[path] and not old[path]},
            change.untracked,
        )
        self._baseline = Baseline(self._before, self._after, edits)
        self._edited = cache(partial(Edited, before=self._before, after=self._after))
        self._next_uses: list[Reference] = []
        self._foreseen: set[Changed] = set()

    @property
    def baseline(self) -> Baseline:
        """Both sides, for uses that are written outside the code."""
        return self._baseline

    def look_ahead(self, edit: FileEdit) -> None:
        """Sets the children to read what `in_file` will need."""
        for reference in self._next_uses:  # The edit itself may still be with a child.
            self._after.problem(reference)
        if not self._is_broken(edit.path):
            edited = self._edited(edit)
            self._next_uses = [use for use in edited.chosen(edited.new) if not use.optional]
            self._modules.expect([(edit.after, edited.focus)])
            expect_behind(self._after, self._next_uses)
            self._foreseen.update(item for item in edited.names if item.exported)

    def search_ahead(self) -> None:
        """Has git look meanwhile for what `elsewhere` will need."""
        if self._foreseen:
            from editgate.resolve.dependents import expect_search

            expect_search(self._after, self._foreseen)

    def in_file(self, edit: FileEdit) -> tuple[list[Finding], Reach]:
        """What an edit broke in its own file, and what it may have broken in others."""
        reach = Reach(self._family, files=frozenset(self._displaced(edit)))
        if edit.deleted:
            return [], reach._replace(names=self._left_peers(edit))
        if self._is_broken(edit.path):
            return [], reach
        edited = self._edited(edit)
        old, new, wide, was_code = edited.old, edited.new, edited.wide, edited.was_code
        old_code = edit.before if was_code else None
        found = list(self._judge(edited.chosen(wide), wide, edit.after, old_code, old))
        diagnostics = [
            *self._new_flaws(edit, old, wide),
            *self._after.project.new_diagnostics(old, wide, self._before),
        ]
        if diagnostics:
            from editgate.resolve.messages import of_diagnostic

            found += (of_diagnostic(diagnostic, edit) for diagnostic in diagnostics)
        found += _unexplained(self._undeclared(edit, old, new), found)
        whole = {edit.path} if was_code and differences.differs_as_a_whole(old, new) else set()
        left = self._left_peers(edit, regrouped=was_code and old.top.flags != new.top.flags)
        exported = frozenset(item for item in edited.names if item.exported) | left
        judged_in = "" if left else edit.path
        return found, reach._replace(names=exported, files=reach.files | whole, judged_in=judged_in)

    def elsewhere(self, reaches: Sequence[Reach]) -> tuple[list[Finding], dict[str, str]]:
        """What the whole change broke in the files that use what it changed, and which of those
        could not be read, with the reason."""
        from editgate.resolve.dependents import Users

        users = Users(self._before, self._after, self._baseline.old_path)
        users.search(reaches)
        found: list[Finding] = []
        paths = sorted((users.words.keys() | users.imports.keys()) - users.unreadable.keys())
        self._after.files.expect_each((path, users.focus(path)) for path in paths)
        for path in paths:
            try:
                found += self._in_user(
                    path, users.focus(path), users.words.get(path, ()), users.imports.get(path, ())
                )
            except Unverifiable as error:
                users.unreadable[path] = str(error)
        if manifests := {path for reach in reaches for path in reach.manifests}:
            lacking = map(self._in_outer, self._dependencies.of_manifests(manifests))
            found += _unexplained(lacking, found)
        return found, users.unreadable

    @cached_property
    def _dependencies(self) -> Dependencies:
        from editgate.resolve.dependencies import Dependencies

        return Dependencies(self._baseline)

    def _undeclared(self, edit: FileEdit, old: FileIndex, new: FileIndex) -> Iterable[Finding]:
        known = {} if edit.renamed else old.needed_imports()
        lacking = [
            (item, reference, lack)
            for item, reference in new.needed_imports().items()
            if item not in known and (lack := self._after.project.undeclared(item, edit.path))
        ]
        return self._dependencies.of_new_imports(edit.after, lacking) if lacking else ()

    def _in_user(
        self, path: str, focus: Focus, words: Collection[str], imports: Collection[Import]
    ) -> Iterator[Finding]:
        code = self._after.files.code(path)
        old_code = self._before.files.code(self._baseline.old_path(path))
        # A new file was judged whole.
        if code is None or old_code is None or self._is_broken(path):
            return
        module = self._modules.read(code, focus)
        chosen = filter(touches({*words, *imports}), module.references)
        yield from map(self._in_outer, self._judge(chosen, module, code, old_code, None))

    def _in_outer(self, finding: Finding) -> Finding:
        """Moves a finding about embedded code to its place in the file that holds the code."""
        source = self._after.files.source(finding.path)
        inner = source and self._syntax.inner(source)
        if not (source and inner):
            return finding
        line, column = (inner[1].place or (lambda *at: at))(finding.line, finding.column)
        return finding._replace(line=line, column=column, text=source.line(line))

    def _judge(
        self,
        references: Iterable[Reference],
        module: FileIndex,
        code: Source,
        old_code: Source | None,
        old: FileIndex | None,
    ) -> Iterator[Finding]:
        problems = [
            (reference, problem)
            for reference in references
            if not reference.optional
            and (problem := self._after.problem(reference) or self._vanished(reference))
        ]
        verdicts = self._baseline.new_among(problems, module, code, old_code, old)
        for suspect, severity in verdicts:
            from editgate.resolve.messages import of_suspect

            yield of_suspect(suspect, severity, code, self._baseline)

    def _is_broken(self, path: str) -> bool:
        """Whether the change stopped a file of this batch from parsing.

        One that never parsed may only hold something that its grammar does not know.
        """
        edit = self._batch.get(path)
        if edit is None or edit.deleted or self._syntax.parses(edit.after):
            return False
        return edit.added or self._syntax.parses(edit.before)

    def _vanished(self, reference: Reference) -> Missing | None:
        """A module that the change removed looks just like a package that is not installed."""
        scope, (item, *rest) = reference.path
        if rest or not isinstance(item, Import):
            return None
        if isinstance(self._after.find(item, scope.file), str):
            return None
        was = self._before.find(item, self._baseline.old_path(scope.file))
        gone = isinstance(was, str) and self._after.project.vanished(item, scope.file, was)
        return Missing(item.module, file=was) if gone and isinstance(was, str) else None

    def _new_flaws(self, edit: FileEdit, old: FileIndex, new: FileIndex) -> Iterator[Diagnostic]:
        def tally(diagnostics: Iterable[Diagnostic]) -> Counter[tuple[str, str, str]]:
            return Counter(
                (diagnostic.rule, diagnostic.name, diagnostic.within) for diagnostic in diagnostics
            )

        more = tally(new.diagnostics) - tally(old.diagnostics)
        if more and not edit.added and self._modules.code(edit.before):
            # Code that only moved within the file may lie in a body that was not read.
            old, new = (self._modules.read(side, EVERYTHING) for side in (edit.before, edit.after))
            more = tally(new.diagnostics) - tally(old.diagnostics)
        return (
            diagnostic
            for diagnostic in new.diagnostics
            if (diagnostic.rule, diagnostic.name, diagnostic.within) in more
        )

    def _displaced(self, edit: FileEdit) -> Iterator[str]:
        """The modules whose importers may now get something else, or nothing."""
        if edit.deleted or edit.renamed:
            yield edit.before.path
        if (edit.added or edit.renamed) and self._after.project.may_hide(edit.path):
            folder, _, name = edit.path.rpartition("/")
            stem = name.partition(".")[0]
            for other in self._before.tree.entries(folder):
                if other.partition(".")[0] == stem and other.count(".") <= 1:
                    yield from self._modules_at(join(folder, other))

    def _modules_at(self, path: str) -> Iterator[str]:
        """A file, or those in a folder."""
        tree = self._before.tree
        paths = [join(path, name) for name in tree.entries(path)] or [path]
        ours = self._before.project.suffixes
        yield from (p for p in paths if p.endswith(tuple(filter(None, ours))))

    def _left_peers(self, edit: FileEdit, *, regrouped: bool = False) -> frozenset[Changed]:
        """Where files see each other without an import, one that leaves takes its names along."""
        left = regrouped or edit.deleted or dirname(edit.before.path) != dirname(edit.path)
        if not left or not self._after.project.has_peers:
            return frozenset()
        old = self._modules.read(edit.before)
        return frozenset(
            item._replace(how=GONE)
            for item in differences.changed_names(
                old, FileIndex(edit.path), self._before, self._after
            )
            if item.exported
        )


def _unexplained(lacking: Iterable[Finding], found: Sequence[Finding]) -> list[Finding]:
    """A module of the tree that is gone, or no longer imported, looks like an undeclared package."""
    places = {(finding.path, finding.line, finding.column) for finding in found}
    return [f for f in lacking if (f.path, f.line, f.column) not in places]
