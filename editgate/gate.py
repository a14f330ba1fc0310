"""The gate that every entry point calls: a `Change` in, a `Report` out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from editgate.batch import Verdicts, judge_batch
from editgate.checks import DAMAGE, RULES
from editgate.model.change import Change
from editgate.model.report import Finding, Report
from editgate.policy.causes import identity, one_per_cause
from editgate.policy.silencing import Policy

_BATCH_FILES = 100


class Options(NamedTuple):
    strict: bool = False
    forbid_new_ignores: bool = False
    parallel: bool = True
    rules: Sequence[str] = tuple(RULES)
    progress: Callable[[int, int], None] | None = None
    """Called with the number of files done, and the total."""


def judge(change: Change, options: Options) -> Report:
    policy = Policy(change, RULES, forbid_new_ignores=options.forbid_new_ignores)
    findings: list[Finding] = []
    files = []
    notes = [*change.notes, *policy.notes]
    for verdicts in _batches(change, policy, options):
        findings += filter(None, map(policy.apply, verdicts.findings))
        files += verdicts.files
        notes += verdicts.notes
    findings = one_per_cause(findings, DAMAGE)
    for from_other_parent in change.other_parents:
        if findings:
            also_new = set(map(identity, judge(from_other_parent(), options).findings))
            findings = [finding for finding in findings if identity(finding) in also_new]
    return Report(tuple(findings), tuple(files), tuple(dict.fromkeys(notes)), options.strict)


def _batches(change: Change, policy: Policy, options: Options) -> Iterator[Verdicts]:
    total = len(change.edits)
    batches = [
        range(start, min(start + _BATCH_FILES, total)) for start in range(0, total, _BATCH_FILES)
    ]
    work = partial(judge_batch, change, policy, options.rules)
    results: Iterator[Verdicts] = map(work, batches)
    if options.parallel and len(batches) > 1:
        from editgate.system.parallel import in_order

        results = in_order(work, batches)
    for batch, verdicts in zip(batches, results, strict=True):
        if options.progress:
            options.progress(batch.stop, total)
        yield verdicts
