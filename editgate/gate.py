"""The gate that every entry point calls: a `Change` in, a `Report` out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING

from editgate.analysis.facts import Facts
from editgate.analysis.reach import Reach
from editgate.batch import Verdicts, judge_batch, judge_whole
from editgate.checks import RULES, TRAITS
from editgate.model.change import Change, FileEdit
from editgate.model.ignored import WithoutNewIgnores
from editgate.model.report import FileStatus, Finding, Report
from editgate.model.tree import Overlay
from editgate.policy.causes import identity, not_already_found, one_per_cause
from editgate.policy.silencing import Policy
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from editgate.linters.runner import Run

# Up to this many files are one batch, in this process.
_FEW_FILES = 100
_BATCH_FILES = 250
_PARSER_RULES = tuple(name for name, traits in TRAITS.items() if traits.parser)


class Linting(NamedTuple):
    root: str
    trusted: bool
    """The change is the user's own, so the project's copy of a linter may run."""
    flag: bool | None = None
    """None leaves it to the settings, and then to the user's remembered choice."""


class Options(NamedTuple):
    strict: bool = False
    forbid_new_ignores: bool = False
    parallel: bool = True
    rules: Sequence[str] = tuple(RULES)
    linting: Linting | None = None
    progress: Callable[[int, int], None] | None = None
    """Called with the number of files done, and the total."""


def policy_for(change: Change, options: Options) -> Policy:
    return Policy(change, TRAITS, forbid_new_ignores=options.forbid_new_ignores)


def judge(change: Change, options: Options, policy: Policy | None = None) -> Report:
    policy = policy or policy_for(change, options)
    found: list[Finding] = []
    files: dict[str, FileStatus] = {}
    notes = [*change.notes, *policy.notes]
    judged = _without_new_ignores(change)
    with _start_linters(change, policy, options) or nullcontext() as linting:
        for verdicts in _batches(judged, policy, options):
            found += verdicts.findings
            files |= {file.path: file for file in verdicts.files}
            notes += verdicts.notes
        if judged is not change:
            found = _mark_ignored(found, change, policy, options)
        if linting:
            skipped = {file.path for file in files.values() if file.status == "skipped"}
            linted = (finding for finding in linting.findings() if finding.path not in skipped)
            found += list(not_already_found(linted, found, TRAITS))
            notes += sorted(linting.failures.values())
    applied = (_apply(policy, finding, options) for finding in found)
    findings = one_per_cause(filter(None, applied), TRAITS)
    for from_other_parent in change.other_parents:
        if findings:
            findings, unverified = _new_to(from_other_parent(), findings, change, options)
            files |= {file.path: file for file in unverified}
    return Report(
        tuple(findings), tuple(files.values()), tuple(dict.fromkeys(notes)), options.strict
    )


def _without_new_ignores(change: Change) -> Change:
    paths = (path for edit in change.edits for path in (edit.path, edit.before.path))
    if any(path.rpartition("/")[2] == ".gitignore" for path in paths):
        return change._replace(after=WithoutNewIgnores(change.before, change.after))
    return change


def _mark_ignored(
    found: list[Finding], change: Change, policy: Policy, options: Options
) -> list[Finding]:
    """Marks the findings that go away once the change's own `.gitignore` lines count."""
    if all(TRAITS[finding.rule].damage for finding in found):
        return found
    batches = _batches(change, policy, options._replace(progress=None))
    left = {_place(finding) for verdicts in batches for finding in verdicts.findings}
    return [f if _place(f) in left else f._replace(silenced_by="`.gitignore`") for f in found]


def _place(finding: Finding) -> tuple[str, str, int, int]:
    return finding.rule, finding.path, finding.line, finding.column


def _apply(policy: Policy, finding: Finding, options: Options) -> Finding | None:
    applied = policy.apply(finding)
    if applied and finding.silenced_by and not options.forbid_new_ignores:
        return applied._replace(severity="warning")
    return applied


def _new_to(
    other: Change, findings: list[Finding], change: Change, options: Options
) -> tuple[list[Finding], list[FileStatus]]:
    """The findings that another parent did not bring, and the files that its faults obscure."""
    report = judge(other, options)
    also_new = {identity(finding, TRAITS) for finding in report.findings}
    statuses = {file.path: file for file in report.unverified}
    edits, from_other = ({edit.path: edit for edit in side.edits} for side in (change, other))
    kept, unverified = [], []
    for finding in findings:
        path = finding.path
        if identity(finding, TRAITS) in also_new:
            kept.append(finding)
        elif finding.rule in _PARSER_RULES and path in edits and path in from_other:
            if _is_own_fault(finding, edits[path], from_other[path], change):
                kept.append(finding)
            elif path in statuses:
                unverified.append(statuses[path])
    return kept, unverified


def _is_own_fault(finding: Finding, edit: FileEdit, from_other: FileEdit, change: Change) -> bool:
    """Nothing is new to a parent that did not parse, so the merge's own hunks are tried alone."""
    from editgate.policy.merges import own_part, was_brought

    if was_brought(finding.line, edit, from_other):
        return False
    own = own_part(edit, from_other)
    alone = Change(change.before, Overlay(change.after, {own.path: own.after.entry}), [own])
    return any(f.text == finding.text for f in judge(alone, Options(rules=_PARSER_RULES)).findings)


def _start_linters(change: Change, policy: Policy, options: Options) -> Run | None:
    settings = policy.after.settings
    names = settings.chosen_linters(options.linting.flag) if options.linting else ()
    if not names or not options.linting:
        return None
    from editgate.linters.locate import Site
    from editgate.linters.runner import Run

    run = Run(Site(options.linting.root, options.linting.trusted), names, settings.linter_timeout)
    files = (
        edit for edit in change.edits if edit.after.entry.kind == edit.before.entry.kind == "file"
    )
    # In a single batch the rules can share what is read here. Workers must get unread edits.
    shared = len(change.edits) <= _FEW_FILES
    run.prepare(
        [e if shared else e.unread() for e in files if not policy.always_excluded(e)], change.after
    )
    run.start()
    return run


def _batches(change: Change, policy: Policy, options: Options) -> Iterator[Verdicts]:
    total = len(change.edits)
    size = _FEW_FILES
    if options.parallel and total > _FEW_FILES:
        from editgate.system.parallel import cores

        # Each batch starts ruff once, so batches are as large as keeps every core busy.
        size = min(_BATCH_FILES, max(_FEW_FILES // 2, -(-total // (2 * cores()))))
    batches = [range(start, min(start + size, total)) for start in range(0, total, size)]
    facts = Facts(change)
    work = partial(_judge_apart, change, policy, options.rules)
    results: Iterator[Verdicts] = map(work, batches)
    if len(batches) == 1:  # What it reads then serves the look at the whole change too.
        results = (judge_batch(facts, policy, options.rules, batch) for batch in batches)
    elif options.parallel and batches:
        from editgate.system.parallel import in_order

        results = in_order(work, batches)
    reach: list[Reach] = []
    for batch, verdicts in zip(batches, results, strict=True):
        if options.progress:
            options.progress(batch.stop, total)
        reach += verdicts.reach
        yield verdicts
    facts.reach = reach
    yield judge_whole(facts, policy, options.rules)


def _judge_apart(change: Change, policy: Policy, rules: Sequence[str], batch: range) -> Verdicts:
    return judge_batch(Facts(change), policy, rules, batch)
