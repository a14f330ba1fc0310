"""The gate that every entry point calls: a `Change` in, a `Report` out."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, nullcontext
from functools import partial
from typing import TYPE_CHECKING

from editgate.analysis.reach import Reach
from editgate.batch import Verdicts, judge_batch, judge_whole
from editgate.model.change import Change
from editgate.model.report import FileStatus, Finding, Report
from editgate.policy import new_ignores
from editgate.policy.causes import not_already_found, one_per_cause, with_type_errors
from editgate.policy.settings import CHECKERS
from editgate.policy.silencing import Policy
from editgate.records import NamedTuple
from editgate.rules import RULES, TRAITS
from editgate.rules.facts import Facts
from editgate.syntax import pool

if TYPE_CHECKING:
    from editgate.external.checkers.runner import TypeCheck
    from editgate.external.linters.runner import Run
    from editgate.sources.origin import Origin

# Up to this many files are one batch, in this process.
_FEW_FILES = 100
_BATCH_FILES = 250


class Linting(NamedTuple):
    origin: Origin
    flag: bool | None = None
    """None leaves it to the settings, and then to the user's remembered choice."""


class Typing(NamedTuple):
    origin: Origin
    flag: bool | None = None
    """None leaves it to the settings."""
    say: Callable[[str], None] | None = None
    """Called with what is being waited for, perhaps from another thread."""
    deadline: float | None = None
    """When every checker must have ended, by `time.monotonic`."""


class Options(NamedTuple):
    strict: bool = False
    forbid_new_ignores: bool = False
    parallel: bool = True
    rules: Sequence[str] = tuple(RULES)
    linting: Linting | None = None
    typing: Typing | None = None
    progress: Callable[[int, int], None] | None = None
    """Called with the number of files done, and the total."""
    facts: Facts | None = None
    """What a head start has already worked out about the change."""


def policy_for(change: Change, options: Options) -> Policy:
    return Policy(change, TRAITS, forbid_new_ignores=options.forbid_new_ignores)


def judge(change: Change, options: Options, policy: Policy | None = None) -> Report:
    policy = policy or policy_for(change, options)
    found: list[Finding] = []
    files: dict[str, FileStatus] = {}
    notes = [*change.notes, *policy.notes, *policy.exclusion_notes()]
    judged = new_ignores.disregarded(change)
    with ExitStack() as running:
        typing = _start_checkers(change, policy, options, running)
        linting = _start_linters(change, policy, options)
        running.enter_context(linting or nullcontext())
        for verdicts in _batches(judged, policy, options):
            found += verdicts.findings
            files |= {file.path: file for file in verdicts.files}
            notes += verdicts.notes
        if judged is not change:
            heeding = _batches(change, policy, options._replace(progress=None))
            found = new_ignores.marked(found, (f for v in heeding for f in v.findings), TRAITS)
        if linting:
            skipped = {file.path for file in files.values() if file.status == "skipped"}
            linted = (finding for finding in linting.findings() if finding.path not in skipped)
            found += list(not_already_found(linted, found, TRAITS))
            notes += [*sorted(linting.failures.values()), *linting.notes]
        if typing:
            found = with_type_errors(found, typing.findings(), TRAITS)
            files |= {file.path: file for file in typing.unverified}
            notes += ["no type checker covers this change"] * typing.is_idle
    findings = one_per_cause(filter(None, map(policy.apply, found)), TRAITS)
    for from_other_parent in change.other_parents:
        if findings:
            from editgate.policy.merges import Merge

            other = from_other_parent()
            merge = Merge(change, other, judge(other, options), _parsed_only, TRAITS)
            findings, unverified = merge.own(findings)
            files |= {file.path: file for file in unverified}
    report = Report(
        tuple(findings), tuple(files.values()), tuple(dict.fromkeys(notes)), options.strict
    )
    for folder, inner in change.submodules():
        own = judge(inner, Options(options.strict, options.forbid_new_ignores, rules=options.rules))
        report = report.with_submodule(folder, own, RULES)
    return report.without_text_of(change.private()) if report.findings else report


def _parsed_only(change: Change) -> Report:
    return judge(change, Options(rules=[name for name in RULES if TRAITS[name].parser]))


def _start_checkers(
    change: Change, policy: Policy, options: Options, running: ExitStack
) -> TypeCheck | None:
    settings, asked = policy.after.settings, options.typing
    names = policy.checkers(asked.flag) if asked and change.edits else ()
    if not names or not asked:
        return None
    from editgate.external.checkers.runner import TypeCheck
    from editgate.external.linters.trust import Site

    site, seconds = Site(asked.origin, change), settings.checker_seconds
    say = asked.say or (lambda _: None)
    check = running.enter_context(TypeCheck(change, site, seconds, say, asked.deadline))
    check.start(names, listed=names is not CHECKERS)
    return check


def _start_linters(change: Change, policy: Policy, options: Options) -> Run | None:
    settings = policy.after.settings
    names = settings.chosen_linters(options.linting.flag) if options.linting else ()
    if not names or not options.linting:
        return None
    from editgate.external.linters.runner import Run
    from editgate.external.linters.trust import Site

    run = Run(Site(options.linting.origin, change), names, settings.linter_seconds)
    files = [
        edit
        for edit in change.edits
        if edit.after.entry.kind == edit.before.entry.kind == "file"
        and not policy.always_excluded(edit)
    ]
    # In a single batch the rules can share what is read here. Workers must get unread edits.
    shared = len(change.edits) <= _FEW_FILES
    run.prepare([e if shared else e.unread() for e in files], change.after)
    if shared:
        # Once there are threads, the parser's child can no longer be forked, and starts slowly.
        pool.start()
    run.start()
    return run


def _batches(change: Change, policy: Policy, options: Options) -> Iterator[Verdicts]:
    total = len(change.edits)
    size = _FEW_FILES
    if options.parallel and total > _FEW_FILES:
        # Each batch starts ruff once, so batches are as large as keeps every core busy.
        size = min(_BATCH_FILES, max(_FEW_FILES // 2, -(-total // (2 * pool.cores()))))
    batches = [range(start, min(start + size, total)) for start in range(0, total, size)]
    facts = options.facts if options.facts and options.facts.change is change else Facts(change)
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
    # An earlier batch's symbols refer to each other, and the command collects garbage seldom.
    gc.collect()
    pool.start()  # A fork makes this process copy each page that it then writes to.
    return judge_batch(Facts(change), policy, rules, batch)
