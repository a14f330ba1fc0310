"""One cause gives one finding."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from editgate.model.report import Finding
from editgate.model.traits import NONE, AllTraits


def one_per_cause(findings: Iterable[Finding], traits: AllTraits) -> list[Finding]:
    by_path: dict[str, list[Finding]] = {}
    for finding in findings:
        by_path.setdefault(finding.path, []).append(finding)
    # A linter that rejects a file settles what a grammar could only suspect.
    for group in by_path.values():
        if any("/" in finding.rule and finding.severity == "error" for finding in group):
            group[:] = [
                f for f in group if not traits.get(f.rule, NONE).parser or f.severity == "error"
            ]
    kept = [f for group in by_path.values() for f in _first_uses(_most_specific(group, traits))]
    # What was elided is missing by definition; naming each missing thing adds nothing.
    elisions = {
        _hunk(f) for f in kept if traits.get(f.rule, NONE).removal and f.severity == "error"
    } - {None}
    kept = [f for f in kept if traits.get(f.rule, NONE).damage or _hunk(f) not in elisions]
    return sorted(
        kept, key=lambda finding: (finding.path, finding.line, finding.column, finding.rule)
    )


def not_already_found(
    linted: Iterable[Finding], built_in: Sequence[Finding], traits: AllTraits
) -> Iterator[Finding]:
    """Linters' findings, without those that repeat a built-in one or follow from it."""
    by_path: dict[str, list[Finding]] = {}
    for finding in built_in:
        by_path.setdefault(finding.path, []).append(finding)
    for finding in linted:
        about_names = re.search(
            r"(?i)undefined|undeclared|redefin|redeclar|duplicate|before assign", finding.message
        )
        for known in by_path.get(finding.path, ()):
            same_name = known.subject and re.search(
                rf"\b{re.escape(known.subject)}\b", finding.message
            )
            if (traits.get(known.rule, NONE).damage and known.severity == "error") or (
                about_names and (same_name or known.line == finding.line)
            ):
                break
        else:
            yield finding


def with_type_errors(
    built_in: Sequence[Finding], typed: Iterable[Finding], traits: AllTraits
) -> list[Finding]:
    """What both found stands once: as the rule says it, unless the checker is surer."""
    by_path: dict[str, list[Finding]] = {}
    for finding in built_in:
        by_path.setdefault(finding.path, []).append(finding)
    added, settled = [], set[Finding]()
    for finding in typed:
        same = [
            known for known in by_path.get(finding.path, ()) if _explains(known, finding, traits)
        ]
        if not same or (finding.severity == "error" and all(f.severity != "error" for f in same)):
            added.append(finding)
            settled.update(known for known in same if known.line == finding.line)
    return [*(finding for finding in built_in if finding not in settled), *added]


def from_one_checker(findings: Iterable[Finding], typed: Iterable[Finding]) -> list[Finding]:
    """Where checkers fault the same place, only the one with most to say there is heard.

    Some point at a whole expression and others at its last part, so either end of it may match.
    """
    rules = {finding.rule for finding in typed}
    kept: list[Finding] = []
    said: dict[tuple[str, int], dict[str, list[Finding]]] = {}
    for finding in findings:
        if finding.rule in rules:
            checkers = said.setdefault((finding.path, finding.line), {})
            checkers.setdefault(finding.rule.partition("/")[0], []).append(finding)
        else:
            kept.append(finding)
    groups = [pair for checkers in said.values() for pair in checkers.items()]
    groups.sort(key=lambda pair: (-sum(f.severity == "error" for f in pair[1]), -len(pair[1])))
    heard: dict[tuple[str, int], str] = {}
    for checker, group in groups:
        ends = {(f.path, line) for f in group for line in (f.line, f.last_line or f.line)}
        if all(heard.get(end, checker) == checker for end in ends):
            heard |= dict.fromkeys(ends, checker)
            kept += group
    return kept


def _explains(known: Finding, typed: Finding, traits: AllTraits) -> bool:
    own = traits.get(known.rule, NONE)
    if own.damage:
        return known.severity == "error" and (own.whole_file or known.line == typed.line)
    if own.ends_turn or "/" in known.rule:
        return False
    named = known.subject and re.search(rf"(?<!\w){re.escape(known.subject)}(?!\w)", typed.message)
    return known.line == typed.line or bool(named)


def identity(finding: Finding, traits: AllTraits) -> tuple[str, str, str]:
    """What makes two findings the same fault when a change is seen from different parents."""
    own = traits.get(finding.rule, NONE)
    kind = "name" if own.unbound else finding.rule
    detail = finding.text.strip() if "/" in kind else finding.subject
    path = "" if own.between_files else finding.path
    return path, "syntax" if own.parser else kind, detail


def _hunk(finding: Finding) -> tuple[str, str] | None:
    return (finding.cause.path, finding.cause.hunk) if finding.cause else None


def _most_specific(findings: list[Finding], traits: AllTraits) -> list[Finding]:
    damaged = [finding for finding in findings if traits.get(finding.rule, NONE).damage]
    if not any(traits[finding.rule].whole_file for finding in damaged):
        return findings
    best = min(damaged, key=lambda f: (f.severity != "error", traits[f.rule].damage, f.line))
    return (
        [best] if best.severity == "error" else [best, *(f for f in findings if f not in damaged)]
    )


def _first_uses(findings: list[Finding]) -> Iterator[Finding]:
    groups: dict[object, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(
            (finding.rule, finding.subject or (finding.line, finding.column)), []
        ).append(finding)
    for group in groups.values():
        first = min(group, key=lambda f: (f.severity != "error", f.line, f.column))
        columns = dict(sorted(((f.line, f.column) for f in group), reverse=True))
        del columns[first.line]
        first, more = first._replace(repeats=tuple(sorted(columns.items()))), len(columns)
        label = f"{first.label} and on {more} more line{'s' * (more > 1)}"
        yield first._replace(label=label) if more and first.label else first
