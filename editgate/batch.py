"""Runs the rules over some of a change's files. One file's trouble never stops the others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack

from editgate import languages
from editgate.analysis.reach import Reach
from editgate.errors import CannotCheck, Unverifiable
from editgate.languages.spec import Inner
from editgate.model.change import FileEdit
from editgate.model.report import NEVER_PARSED, FileStatus, Finding
from editgate.policy.silencing import Policy
from editgate.records import NamedTuple
from editgate.rules import RULES
from editgate.rules.facts import Facts
from editgate.rules.manifests import unreadable_manifests

_NOT_TEXT = {"link": "symbolic link", "submodule": "submodule", "folder": "folder"}
_Check = tuple[str, Callable[[FileEdit, Facts], Iterable[Finding]]]


class Verdicts(NamedTuple):
    findings: list[Finding]
    files: list[FileStatus]
    notes: list[str]
    reach: Sequence[Reach] = ()


class _File(NamedTuple):
    edit: FileEdit
    inner_edit: FileEdit | None = None
    inner: Inner | None = None


def judge_batch(facts: Facts, policy: Policy, rules: Sequence[str], indexes: range) -> Verdicts:
    change = facts.change
    verdicts = Verdicts([], [], facts.notes, facts.reach)
    files = []
    edits = [
        (change.edits[index], _reason_to_skip(change.edits[index], policy)) for index in indexes
    ]
    for edit, reason in edits:
        if not reason and languages.name_for_path(edit.path):
            edit.expect()
    for edit, reason in edits:
        name = languages.name_for_path(edit.path)
        try:
            if reason:
                verdicts.files.append(FileStatus(edit.path, name, "skipped", reason))
            else:
                files.append(_prepare(facts, policy, edit))
        except Unverifiable as error:
            verdicts.files.append(_not_checked(edit.path, name, str(error)))
    facts.edits = [edit for file in files for edit in (file.edit, file.inner_edit) if edit]
    facts.expect(facts.edits)
    with ExitStack() as running:
        if not all(RULES[name].traits.damage for name in rules):
            from editgate.analysis import head_start

            head_start.give(facts, facts.edits, running)
            if len(indexes) == len(change.edits):  # Batches that run side by side fill the cores.
                head_start.follow_up(facts)
        checks = [(name, check) for name in rules if (check := RULES[name].in_file)]
        for file in files:
            problems = _run_rules(facts, file, checks, verdicts)
            verdicts.files.append(_status(facts, file, problems))
    verdicts.files.sort()
    return verdicts


def judge_whole(facts: Facts, policy: Policy, rules: Sequence[str]) -> Verdicts:
    """Runs once, after every batch."""
    verdicts = Verdicts([], [], facts.notes)
    for name in rules:
        if check := RULES[name].in_change:
            try:
                verdicts.findings.extend([*check(facts)])
            except Exception as error:
                problem = _excuse(error, f"{name} failed", verdicts)
                verdicts.files[:] = [FileStatus(".", None, "unverified", problem)]
    if not all(RULES[name].traits.damage for name in rules):
        facts.unreadable |= unreadable_manifests(facts)
    for path, reason in sorted(facts.unreadable.items()):
        if not policy.after.excludes(path):
            verdicts.files.append(
                FileStatus(path, languages.name_for_path(path), "unverified", reason)
            )
    return verdicts


def _reason_to_skip(edit: FileEdit, policy: Policy) -> str:
    kind = (edit.before if edit.deleted else edit.after).entry.kind
    return _NOT_TEXT.get(kind) or ("excluded" if policy.always_excluded(edit) else "")


def _prepare(facts: Facts, policy: Policy, original: FileEdit) -> _File:
    """Reads the file. What was not judged under its old name or kind is judged as new."""
    old_name, new_name = (
        languages.name_for_path(s.path) for s in (original.before, original.after)
    )
    was_other = original.before.entry.kind != "file" or (
        new_name and not old_name and "." in original.before.path
    )
    edit = original.unread(as_new=bool(was_other) or policy.was_excluded(original))
    language = facts.language(edit.after)
    if not language or not (edit.before.data or edit.after.data) or not language.inner:
        return _File(edit)
    old, new = facts.inner(edit.before), facts.inner(edit.after)
    if new is None or edit.deleted:
        return _File(edit)
    return _File(edit, FileEdit(old[0] if old and not edit.added else None, new[0]), new[1])


def _run_rules(
    facts: Facts, file: _File, checks: Sequence[_Check], verdicts: Verdicts
) -> list[str]:
    """Returns the reason for each rule that could not be applied."""
    problems = []
    for edit in filter(None, (file.edit, file.inner_edit)):
        found: list[Finding] = []
        for name, check in checks:
            try:
                found += [*check(edit, facts)]
            except Exception as error:
                problems.append(_excuse(error, f"{name} failed on {edit.path}", verdicts))
        verdicts.findings.extend(f if edit is file.edit else _in_outer(file, f) for f in found)
    return problems


def _excuse(error: Exception, failure: str, verdicts: Verdicts) -> str:
    """Why a check that raised this could not be applied."""
    if isinstance(error, Unverifiable):
        return str(error)
    if isinstance(error, CannotCheck):
        raise error
    verdicts.notes.append(f"{failure} with {error!r}; this is a bug in editgate")
    return "editgate failed on it"


def _in_outer(file: _File, finding: Finding) -> Finding:
    """Moves a finding about embedded code to its place in the file that holds the code."""
    assert file.inner
    if finding.path != file.edit.path:
        return finding
    line, column = (file.inner.place or (lambda *at: at))(finding.line, finding.column)
    cause = finding.cause
    if cause and cause.path == file.edit.before.path:
        source = file.edit.before if cause.side == "before" else file.edit.after
        changed = (n for hunk in file.edit.hunks for n in getattr(hunk, cause.side))
        words = cause.text.strip().partition('"')[0]
        holder = (
            cause.line
            if not file.inner.place
            else next((n for n in changed if words in source.line(n)), 0)
        )
        cause = file.edit.cause(holder, cause.side)
    return finding._replace(line=line, column=column, text=file.edit.after.line(line), cause=cause)


def _not_checked(path: str, language: str | None, reason: str) -> FileStatus:
    """A file with no parser would have been skipped anyway."""
    return FileStatus(path, language, "unverified" if language else "skipped", reason)


def _status(facts: Facts, file: _File, problems: Sequence[str]) -> FileStatus:
    edit = file.edit
    language = facts.language(edit.after)
    name = language.name if language else None
    if problems:
        return _not_checked(edit.path, name, problems[0])
    if edit.deleted or edit.after.binary or not language:
        reason = "deleted" if edit.deleted else "binary" if edit.after.binary else "no parser"
        return FileStatus(edit.path, name, "skipped", reason)
    try:
        states = [facts.breakage(part).state for part in (edit, file.inner_edit) if part]
    except Unverifiable as error:
        return _not_checked(edit.path, name, str(error))
    if "never-parsed" in states:
        return FileStatus(edit.path, name, "unverified", NEVER_PARSED)
    if "template" in states:
        return FileStatus(edit.path, name, "skipped", "template")
    return FileStatus(edit.path, name, "checked")
