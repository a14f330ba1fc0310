"""For readers, findings that share a cause are drawn once. Machine formats list each."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from editgate.model.report import Finding
from editgate.reports.messages import count, place

# It says whose flag this is, since `git commit --all` is another thing.
SEE_ALL = "editgate's `--all` lists them"
_PLACES = 5


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[Hashable, list[Finding]] = {}
    for index, finding in enumerate(findings):
        groups.setdefault(_shared(finding) or index, []).append(finding)
    return list(groups.values())


def also_in(group: Sequence[Finding], *, in_full: bool = False) -> list[str]:
    """Where the rest of a group lies: the first few files on one line, or each place on its own."""
    _, *others = (
        place(finding._replace(line=line, column=column))
        for finding in group
        for line, column in ((finding.line, finding.column), *finding.repeats)
    )
    more = f"in {count(len(others), 'more place')}"
    if in_full:
        return [f"{more}:", *others] if others else []
    hint = f" ({SEE_ALL})" * (len(others) > _PLACES)
    files = [*map(place, group[1:])]
    if not files:
        return [more + hint] if hint else []
    named = ", ".join(files[:_PLACES]) + ", ..." * (len(files) > _PLACES)
    return [f"in {count(len(files), 'more file')}: {named}{hint}"]


def _shared(finding: Finding) -> Hashable:
    cause = finding.cause
    if cause is None or not finding.subject:
        return None
    # Each importer spells a module's name in its own way, but a lost file is one cause.
    whole_file = cause.side == "before" and cause.hunk.endswith("+0,0 @@")
    what = "" if whole_file else finding.subject
    return finding.rule, finding.severity, finding.silenced_by, cause[:3], what
