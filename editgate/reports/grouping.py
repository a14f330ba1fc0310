"""For readers, findings that share a cause are drawn once. Machine formats list each."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from editgate.model.report import Finding
from editgate.reports.messages import count, place

_PLACES = 5


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[Hashable, list[Finding]] = {}
    for index, finding in enumerate(findings):
        groups.setdefault(_shared(finding) or index, []).append(finding)
    return list(groups.values())


def also_in(group: Sequence[Finding]) -> str:
    """Where the rest of a group lies, or `""`."""
    others = group[1:]
    if not others:
        return ""
    places = ", ".join(map(place, others[:_PLACES]))
    return f"in {count(len(others), 'more file')}: {places}{', ...' * (len(others) > _PLACES)}"


def _shared(finding: Finding) -> Hashable:
    cause = finding.cause
    if cause is None or not finding.subject:
        return None
    # Each importer spells a module's name in its own way, but a lost file is one cause.
    whole_file = cause.side == "before" and cause.hunk.endswith("+0,0 @@")
    what = "" if whole_file else finding.subject
    return finding.rule, finding.severity, finding.silenced_by, cause[:3], what
