"""Tells a merge's own lines from those that another parent brought."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from editgate.model.change import Change, FileEdit
from editgate.model.report import FileStatus, Finding, Report
from editgate.model.source import Source
from editgate.model.traits import NONE, AllTraits
from editgate.model.tree import Overlay
from editgate.policy.causes import identity
from editgate.records import NamedTuple


class Merge(NamedTuple):
    change: Change
    other: Change
    """The same result, seen from another parent."""
    other_report: Report
    parse: Callable[[Change], Report]
    traits: AllTraits

    def own(self, findings: Iterable[Finding]) -> tuple[list[Finding], list[FileStatus]]:
        """The findings that the other parent did not bring, and the files that its faults obscure."""
        also_new = {identity(finding, self.traits) for finding in self.other_report.findings}
        statuses = {file.path: file for file in self.other_report.unverified}
        edits, from_other = ({e.path: e for e in side.edits} for side in (self.change, self.other))
        kept, unverified = [], []
        for finding in findings:
            path = finding.path
            if identity(finding, self.traits) in also_new:
                kept.append(finding)
            elif (
                self.traits.get(finding.rule, NONE).parser and path in edits and path in from_other
            ):
                if self._is_own_fault(finding, edits[path], from_other[path]):
                    kept.append(finding)
                elif path in statuses:
                    unverified.append(statuses[path])
        return kept, unverified

    def _is_own_fault(self, finding: Finding, edit: FileEdit, from_other: FileEdit) -> bool:
        """Nothing is new to a parent that did not parse, so the merge's own hunks are tried alone."""
        if _was_brought(finding.line, edit, from_other):
            return False
        own = _own_part(edit, from_other)
        after = Overlay(self.change.after, {own.path: own.after.entry})
        report = self.parse(Change(self.change.before, after, [own]))
        return any(other.text == finding.text for other in report.findings)


def foreseen(
    branch: str, merged: Report, known: Iterable[Finding], traits: AllTraits
) -> list[Finding]:
    """Returns what a later merge would break, as warnings."""
    said = {identity(finding, traits) for finding in known}
    return [
        f._replace(severity="warning", message=f"once merged with {branch}, {f.message}")
        for f in merged.findings
        if identity(f, traits) not in said
    ]


def _was_brought(line: int, edit: FileEdit, from_other: FileEdit) -> bool:
    """Both edits end in the same text. `edit` starts from the first parent."""
    return edit.changed(line) and not from_other.changed(line)


def _own_part(edit: FileEdit, from_other: FileEdit) -> FileEdit:
    """The edit with only those hunks that differ from the other parent too."""
    lines = list(edit.before.lines)
    for hunk in reversed(edit.hunks):
        if any(_meet(hunk.after, other.after) for other in from_other.hunks):
            written = [edit.after.line(number) for number in hunk.after]
            lines[hunk.before.start - 1 : hunk.before.stop - 1] = written
    text = "".join(f"{line}\n" for line in lines)
    return FileEdit(None if edit.added else edit.before, Source.of(edit.path, text))


def _meet(one: range, other: range) -> bool:
    """A deletion has no lines, so it meets what it borders on."""
    overlap = min(one.stop, other.stop) - max(one.start, other.start)
    return overlap > 0 if one and other else overlap >= 0
