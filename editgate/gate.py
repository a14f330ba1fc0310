"""The gate that every entry point calls: a `Change` in, a `Report` out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext, suppress
from typing import TYPE_CHECKING

from editgate import limits
from editgate.batch import Verdicts, run_rules
from editgate.errors import CannotCheck
from editgate.languages.parsers import Parsers
from editgate.model.change import Change
from editgate.model.report import FileStatus, Finding, Report
from editgate.policy import new_ignores
from editgate.policy.causes import (
    from_one_checker,
    not_already_found,
    one_per_cause,
    with_type_errors,
)
from editgate.policy.silencing import Policy
from editgate.records import NamedTuple
from editgate.rules import RULES, TRAITS
from editgate.rules.facts import Facts
from editgate.syntax import pool
from editgate.system.pace import Pace

if TYPE_CHECKING:
    from editgate.external.checkers.runner import TypeCheck
    from editgate.external.linters.runner import Run
    from editgate.sources.origin import Origin


class Linting(NamedTuple):
    origin: Origin
    flag: bool | None = None
    """None leaves it to the settings, and then to the user's remembered choice."""


class Typing(NamedTuple):
    origin: Origin
    flag: bool | None = None
    """None leaves it to the settings."""
    by_default: bool = False
    """Whether types are checked here if neither says so."""
    say: Callable[[str], None] | None = None
    """Called with what is being waited for, perhaps from another thread."""


class Options(NamedTuple):
    strict: bool = False
    forbid_new_ignores: bool = False
    rules: Sequence[str] = tuple(RULES)
    linting: Linting | None = None
    typing: Typing | None = None
    pace: Pace = Pace()
    parsers: Parsers | None = None
    """They may have been given a head start on the change."""
    exhaustive: bool = False
    use_cache: bool = True


def policy_for(change: Change, options: Options) -> Policy:
    return Policy(change, TRAITS, forbid_new_ignores=options.forbid_new_ignores)


def judge(change: Change, options: Options, policy: Policy | None = None) -> Report:
    policy = policy or policy_for(change, options)
    notes = [*change.notes, *policy.notes, *policy.exclusion_notes()]
    judged = new_ignores.disregarded(change)
    with ExitStack() as running:
        typing = _start_checkers(change, policy, options, running)
        linting = _start_linters(change, policy, options)
        running.enter_context(linting or nullcontext())
        verdicts, remarks = _verdicts(judged, policy, options, running)
        found, files = verdicts.findings, {file.path: file for file in verdicts.files}
        notes += remarks
        if judged is not change and not all(TRAITS[finding.rule].damage for finding in found):
            heeding, _ = _verdicts(change, policy, options, running)
            found = new_ignores.marked(found, heeding.findings)
        if linting:
            skipped = {file.path for file in files.values() if file.status == "skipped"}
            linted = (finding for finding in linting.findings() if finding.path not in skipped)
            found += list(not_already_found(linted, found, TRAITS))
            notes += [*sorted(linting.failures.values()), *linting.notes]
        typed = typing.findings() if typing else []
        if typing:
            found = with_type_errors(found, typed, TRAITS)
            files |= {file.path: file for file in typing.unverified}
            notes += typing.notes
    findings = one_per_cause(
        from_one_checker(filter(None, map(policy.apply, found)), typed), TRAITS
    )
    notes += policy.misspelt
    findings, unverified = _new_to_each_parent(change, options, findings)
    files |= {file.path: file for file in unverified}
    built_in = options._replace(linting=None, typing=None, parsers=None)
    findings = _with_staging_help(change, built_in, findings)
    findings, remarks = _with_next_merge(change, built_in, findings)
    notes += remarks
    report = Report(
        tuple(findings), tuple(files.values()), tuple(dict.fromkeys(notes)), options.strict
    )
    for folder, inner in change.submodules():
        own = judge(inner, built_in)
        report = report.with_submodule(folder, own, RULES)
    return report.without_text_of(change.private()) if report.findings else report


def _new_to_each_parent(
    change: Change, options: Options, findings: list[Finding]
) -> tuple[list[Finding], list[FileStatus]]:
    """A merge does not answer for what any of its parents had."""
    unverified: list[FileStatus] = []
    for from_other_parent in change.other_parents if findings else ():
        if findings:
            from editgate.policy.merges import Merge

            other = from_other_parent()._replace(past=None, unstaged=None)
            merge = Merge(change, other, judge(other, options), _parsed_only, TRAITS)
            findings, more = merge.own(findings)
            unverified += more
    return findings, unverified


def _with_staging_help(change: Change, options: Options, findings: list[Finding]) -> list[Finding]:
    if change.unstaged and any(f.severity == "error" for f in findings):
        with suppress(CannotCheck):  # What lies on disk cannot change the verdict.
            if on_disk := change.unstaged():
                from editgate.policy.unstaged import with_staging_help

                paths, whole = on_disk
                return with_staging_help(findings, paths, judge(whole, options), TRAITS)
    return findings


def _with_next_merge(
    change: Change, options: Options, findings: list[Finding]
) -> tuple[list[Finding], list[str]]:
    """Adds what would break once a pushed branch is merged, or else a note."""
    if not change.next_merge:
        return findings, []
    from editgate.policy.merges import foreseen

    branch, merged = change.next_merge
    try:
        with merged() as result:
            return findings + foreseen(branch, judge(result, options), findings, TRAITS), []
    except CannotCheck as error:
        return findings, [f"a merge with {branch} was not tried: {error.message}"]


def _parsed_only(change: Change) -> Report:
    return judge(change, Options(rules=[name for name in RULES if TRAITS[name].parser]))


def _start_checkers(
    change: Change, policy: Policy, options: Options, running: ExitStack
) -> TypeCheck | None:
    typing = options.typing
    if not typing or not change.edits:
        return None
    chosen = policy.checkers(typing.flag, typing.by_default)
    if not chosen.names:
        return None
    from editgate.external.checkers.runner import TypeCheck
    from editgate.external.linters.trust import Site

    usual = limits.CHECKER_SECONDS if chosen.asked else limits.UNASKED_CHECKER_SECONDS
    seconds = policy.after.settings.linter_timeout or usual
    site, say = Site(typing.origin, change), typing.say or (lambda _: None)
    check = TypeCheck(change, site, chosen, seconds, say, options.pace.deadline)
    running.enter_context(check).start()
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
    run.prepare([edit.unread() for edit in files], change.after)
    pool.start()  # Once there are threads, a child can no longer be forked, and starts slowly.
    run.start()
    return run


def _verdicts(
    change: Change, policy: Policy, options: Options, running: ExitStack
) -> tuple[Verdicts, list[str]]:
    syntax = options.parsers if options.parsers and options.parsers.change is change else None
    syntax = syntax or running.enter_context(Parsers(change, use_cache=options.use_cache))
    syntax.pace = options.pace
    facts = Facts(syntax, exhaustive=options.exhaustive)
    return run_rules(facts, policy, options.rules), facts.notes
