"""What the gate says about a change."""

from __future__ import annotations

from collections.abc import Container
from typing import Literal

from editgate.errors import OUT_OF_TIME
from editgate.records import NamedTuple

Severity = Literal["error", "warning"]
Side = Literal["before", "after"]
NEVER_PARSED = "did not parse before"
NOT_INDEXED = "the grammar cannot read the statement on line"
NO_TYPES = "types were not checked"


class Cause(NamedTuple):
    """The changed line that is responsible for a finding."""

    path: str
    side: Side
    line: int
    hunk: str
    text: str = ""


class Finding(NamedTuple):
    """One fault that a change introduced. Positions start at 1, in the text after the change."""

    rule: str
    severity: Severity
    path: str
    line: int
    column: int
    message: str
    help: str
    cause: Cause | None = None
    width: int = 1
    """How many characters of `text` are at fault."""
    text: str = ""
    """The source line."""
    label: str = ""
    """A few words to put under the source line."""
    subject: str = ""
    """The name at fault, if any. With `path`, it identifies a finding across revisions."""
    silenced_by: str = ""
    """How the change being judged silenced this finding itself, if it did."""
    repeats: tuple[tuple[int, int], ...] = ()
    """The line and column of the same fault on other lines of the file."""
    last_line: int = 0
    """Where the code at fault ends, if a type checker says so."""
    settled_by: str = ""
    """For a type error that only warns since something is absent: the step that would supply it."""


class FileStatus(NamedTuple):
    """Whether a changed file was checked, and if not, why."""

    path: str
    language: str | None
    status: Literal["checked", "skipped", "unverified"]
    reason: str = ""


class Report(NamedTuple):
    """The verdict on a change, with its evidence."""

    findings: tuple[Finding, ...] = ()
    files: tuple[FileStatus, ...] = ()
    notes: tuple[str, ...] = ()
    strict: bool = False
    in_full: bool = False
    """Whether to list every place of a finding, and not only the first few."""

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "error")

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "warning")

    @property
    def unverified(self) -> tuple[FileStatus, ...]:
        return tuple(file for file in self.files if file.status == "unverified")

    def unchecked(self, paths: Container[str]) -> list[FileStatus]:
        """The files that may be newly broken: these, if no parser answered, and any left for time."""
        answered = (NEVER_PARSED, NOT_INDEXED)
        return [
            file
            for file in self.unverified
            if file.reason == OUT_OF_TIME
            or (file.path in paths and not file.reason.startswith(answered))
        ]

    @property
    def untyped(self) -> list[FileStatus]:
        """The projects whose type checker gave no answer."""
        return [file for file in self.unverified if file.reason.startswith(NO_TYPES)]

    @property
    def blocked(self) -> bool:
        return bool(self.errors or (self.strict and (self.findings or self.unverified)))

    @property
    def verdict(self) -> Literal["passed", "blocked"]:
        return "blocked" if self.blocked else "passed"

    def with_notes(self, *notes: str) -> Report:
        return self._replace(notes=(*self.notes, *notes))

    def with_submodule(self, folder: str, own: Report, rules: Container[str]) -> Report:
        """What these rules found in a submodule gives way to the report that was made there."""
        findings = [
            f for f in self.findings if f.rule not in rules or not f.path.startswith(f"{folder}/")
        ]
        for f in own.findings:
            cause = f.cause and f.cause._replace(path=f"{folder}/{f.cause.path}")
            findings.append(f._replace(path=f"{folder}/{f.path}", cause=cause))
        inner = (file._replace(path=f"{folder}/{file.path}") for file in own.files)
        files = {file.path: file for file in (*self.files, *inner)}
        notes = dict.fromkeys((*self.notes, *own.notes))
        return Report(tuple(findings), tuple(files.values()), tuple(notes), self.strict)

    def without_text_of(self, paths: Container[str]) -> Report:
        """A finding in one of these files keeps only its rule and position, as messages quote too."""
        findings = []
        for f in self.findings:
            cause = f.cause._replace(text="") if f.cause and f.cause.path in paths else f.cause
            if f.path in paths:
                message = "git ignores this file, so the text at fault is not shown"
                help = f"read that line, and `editgate explain {f.rule}`"
                f = Finding(
                    f.rule,
                    f.severity,
                    f.path,
                    f.line,
                    f.column,
                    message,
                    help,
                    silenced_by=f.silenced_by,
                )
            findings.append(f._replace(cause=cause))
        return self._replace(findings=tuple(findings))
