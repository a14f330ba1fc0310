"""What checks may ask about a change. Each answer is worked out once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from editgate import languages
from editgate.analysis.reach import Reach
from editgate.errors import Unverifiable
from editgate.index.symbols import Import
from editgate.languages.parsing import Syntax
from editgate.model.change import Change, FileEdit
from editgate.model.report import Finding
from editgate.rules.parse_state import Breakage, breakage

if TYPE_CHECKING:
    from editgate.resolve.comparison import Comparison


class Facts(Syntax):
    """Lives as long as one batch of edits, which keeps memory flat in a large change."""

    def __init__(self, change: Change) -> None:
        super().__init__(change.after)
        self.change = change
        self.edits: Sequence[FileEdit] = ()
        """The batch."""
        self.reach: list[Reach] = []
        """What the edits that were compared so far may have broken in other files."""
        self.unreadable: dict[str, str] = {}
        """Untouched files that the change may have broken and that cannot be read, and why."""
        self._written: dict[FileEdit, set[str]] = {}
        self._breakages: dict[FileEdit, Breakage] = {}
        self._breaks: dict[FileEdit, list[Finding]] = {}
        self._elsewhere: list[Finding] | None = None
        self._comparisons: dict[str, Comparison] = {}

    def breakage(self, edit: FileEdit) -> Breakage:
        if edit not in self._breakages:
            self._breakages[edit] = breakage(self, edit)
        return self._breakages[edit]

    def breaks(self, edit: FileEdit) -> Sequence[Finding]:
        """The names, imports and calls that an edit broke in its own file."""
        if edit not in self._breaks:
            self._breaks[edit] = []  # If this fails, it fails once and not for each rule.
            self._breaks[edit] = self._compare(edit)
        return self._breaks[edit]

    @property
    def breaks_elsewhere(self) -> Sequence[Finding]:
        """And those that the whole change broke in other files. Ask only after every edit."""
        if self._elsewhere is None:
            self._elsewhere = []
            self._elsewhere = self._compare_elsewhere()
        return self._elsewhere

    def _compare_elsewhere(self) -> list[Finding]:
        reaches = [*self.reach, *(r for edit in self.change.edits for r in _outside_code(edit))]
        found: list[Finding] = []
        for family in sorted({reach.family for reach in reaches}):
            own = [reach for reach in reaches if reach.family == family]
            broken, unreadable = self.comparison(family).elsewhere(own)
            found += broken
            self.unreadable |= unreadable
        return found

    def comparison(self, family: str) -> Comparison:
        if family not in self._comparisons:
            from editgate.resolve.comparison import Comparison

            self._comparisons[family] = Comparison(family, self.change, self.edits, self)
        return self._comparisons[family]

    def written_lines(self, edit: FileEdit) -> set[str]:
        """Stripped."""
        if edit not in self._written:
            self._written[edit] = _written_lines(edit)
        return self._written[edit]

    @cached_property
    def all_written_lines(self) -> set[str]:
        lines: set[str] = set()
        for edit in self.change.edits:
            if edit.after.entry.kind == "file":
                with suppress(Unverifiable):
                    lines |= _written_lines(edit.unread())
        return lines

    def family_to_compare(self, edit: FileEdit) -> str:
        """Empty if the edit can have broken no name, import or call."""
        language = self.language(edit.before if edit.deleted else edit.after)
        if language is None or language.symbols is None or edit.after.binary:
            return ""
        from editgate.analysis.containment import is_contained

        family = language.symbols.family

        def is_in_tree(item: Import) -> bool:
            return isinstance(self.comparison(family).baseline.before.find(item, edit.path), str)

        if not is_contained(self, edit, is_in_tree):
            return family
        for side in (edit.before, edit.after):
            self.announced.pop(side, None)
        return ""

    def _compare(self, edit: FileEdit) -> list[Finding]:
        if not (family := self.family_to_compare(edit)):
            return []
        found, reach = self.comparison(family).in_file(edit)
        if reach.names or reach.files:
            self.reach.append(reach)
        return found


def _written_lines(edit: FileEdit) -> set[str]:
    return {line.strip() for line in edit.added_text.split("\n")}


def _outside_code(edit: FileEdit) -> Iterator[Reach]:
    """A manifest, or a stylesheet that is gone, can break an import as well."""
    if not (edit.deleted or edit.renamed or edit.path.endswith(languages.MANIFEST_ENDINGS)):
        return
    for family, row in languages.TABLE.items():
        manifests = frozenset(p for p in (edit.path, edit.before.path) if row.has_manifest(p))
        gone = row.imports_anything and (edit.deleted or edit.renamed)
        if manifests or gone:
            yield Reach(family, files=frozenset([edit.before.path] * gone), manifests=manifests)
