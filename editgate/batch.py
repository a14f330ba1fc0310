"""Runs the rules over a change's files, and then over the whole of it. One file's trouble never stops the others."""

from __future__ import annotations

from collections.abc import Sequence

from editgate import languages
from editgate.languages.spec import Inner
from editgate.model.change import FileEdit
from editgate.model.report import NEVER_PARSED, FileStatus, Finding
from editgate.policy.silencing import Policy
from editgate.records import NamedTuple
from editgate.rules import RULES
from editgate.rules.facts import Facts
from editgate.rules.manifests import unreadable_manifests
from editgate.rules.spec import Rule

_NOT_TEXT = {"link": "symbolic link", "submodule": "submodule", "folder": "folder"}
# Each batch starts ruff once, and its texts are in memory together.
_BATCH_FILES = 200


class Verdicts(NamedTuple):
    findings: list[Finding]
    files: list[FileStatus]


def run_rules(facts: Facts, policy: Policy, names: Sequence[str]) -> Verdicts:
    pace = facts.syntax.pace
    rules, edits = [RULES[name] for name in names], facts.change.edits
    with_symbols = not all(rule.traits.damage for rule in rules)
    findings: list[Finding] = []
    files: dict[str, FileStatus] = {}
    for start in range(0, len(edits), _BATCH_FILES):
        batch = []
        for edit in edits[start : start + _BATCH_FILES]:
            if reason := _reason_to_skip(edit, policy):
                name = languages.name_for_path(edit.path)
                files[edit.path] = FileStatus(edit.path, name, "skipped", reason)
            else:
                batch.append(edit.unread(as_new=True) if _is_as_new(edit, policy) else edit)
        facts.syntax.begin(batch, with_symbols=with_symbols)
        if with_symbols:
            facts.prepare(batch)
        for done, edit in enumerate(batch, start):
            pace.report(done, len(edits), "Checking")
            files[edit.path] = FileStatus(edit.path, languages.name_for_path(edit.path), "checked")
            with facts.guard(edit.path, "parsing"):
                pace.check()
                files[edit.path] = _status(facts, edit)
            with facts.guard(edit.path, "reading"):
                pace.check()
                findings += _in_file(facts, edit, rules)
                if with_symbols:
                    facts.enrol(edit)
            if len(edits) > _BATCH_FILES:
                facts.release(edit)
    for rule in rules:
        with facts.guard(".", rule.name):
            findings += [*rule.in_change(facts)] if rule.in_change else ()
    if with_symbols:
        facts.unreadable |= unreadable_manifests(facts)
    for path, reason in facts.unreadable.items():
        if known := files.get(path):
            # A file with no parser would have been skipped anyway.
            files[path] = FileStatus(
                path, known.language, "unverified" if known.language else "skipped", reason
            )
        elif not policy.after.excludes(path):
            files[path] = FileStatus(path, languages.name_for_path(path), "unverified", reason)
    pace.report(len(edits), len(edits), "Checking")
    return Verdicts(findings, [files[path] for path in sorted(files)])


def _reason_to_skip(edit: FileEdit, policy: Policy) -> str:
    kind = (edit.before if edit.deleted else edit.after).entry.kind
    return _NOT_TEXT.get(kind) or ("excluded" if policy.always_excluded(edit) else "")


def _is_as_new(edit: FileEdit, policy: Policy) -> bool:
    """What was not judged under its old name or kind is judged as new."""
    old_name, new_name = (languages.name_for_path(s.path) for s in (edit.before, edit.after))
    was_other = new_name and not old_name and "." in edit.before.path
    return bool(edit.before.entry.kind != "file" or was_other or policy.was_excluded(edit))


def _in_file(facts: Facts, edit: FileEdit, rules: Sequence[Rule]) -> list[Finding]:
    findings: list[Finding] = []
    for part, inner in [(edit, None), *facts.embedded(edit)]:
        for rule in rules:
            if rule.in_file and (rule.traits.parser or not (inner and inner.is_snippet)):
                with facts.guard(edit.path, rule.name):
                    found = [*rule.in_file(part, facts)]
                    findings += (_in_outer(edit, inner, f) for f in found) if inner else found
    return findings


def _in_outer(edit: FileEdit, inner: Inner, finding: Finding) -> Finding:
    """Moves a finding about embedded code to its place in the file that holds the code."""
    place, cause = inner.place, finding.cause
    line, column = (place or (lambda *at: at))(finding.line, finding.column)
    if cause and inner.is_snippet:
        cause = edit.cause_near(line)
    elif cause:
        source = edit.before if cause.side == "before" else edit.after
        changed = (n for hunk in edit.hunks for n in getattr(hunk, cause.side))
        words = cause.text.strip().partition('"')[0]
        holder = next((n for n in changed if words in source.line(n)), 0) if place else cause.line
        cause = edit.cause(holder, cause.side)
    return finding._replace(line=line, column=column, text=edit.after.line(line), cause=cause)


def _status(facts: Facts, edit: FileEdit) -> FileStatus:
    language = facts.syntax.language(edit.after)
    name = language.name if language else None
    if edit.deleted or edit.after.binary or not language:
        reason = "deleted" if edit.deleted else "binary" if edit.after.binary else "no parser"
        return FileStatus(edit.path, name, "skipped", reason)
    states = [facts.breakage(part).state for part, _ in [(edit, None), *facts.embedded(edit)]]
    if "never-parsed" in states:
        return FileStatus(edit.path, name, "unverified", NEVER_PARSED)
    if "filtered" in states:
        return FileStatus(edit.path, name, "unverified", "a clean filter may have encoded it")
    if "template" in states:
        return FileStatus(edit.path, name, "skipped", "template")
    return FileStatus(edit.path, name, "checked")
