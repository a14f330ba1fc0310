"""Findings for a model to read: place, cause and next step. It is never told how to silence one."""

from __future__ import annotations

from collections.abc import Sequence

from editgate.model.report import Finding
from editgate.reports.grouping import also_in, by_cause
from editgate.reports.wording import place, printable

_SHOWN = 8
_EXCERPT = 120


def for_agent(lead: str, findings: Sequence[Finding]) -> str:
    lines = [lead]
    groups = by_cause(findings)
    for group in groups[:_SHOWN]:
        finding = group[0]
        lines.append(f"{place(finding)}: {printable(finding.message[:300])} [{finding.rule}]")
        cause = finding.cause
        if cause and cause.side == "before":
            lines.append(
                printable(
                    f"  removed from {cause.path}:{cause.line}: {cause.text.strip()[:_EXCERPT]}"
                )
            )
        else:
            lines.append(printable(f"  line {finding.line}: {finding.text.strip()[:_EXCERPT]}"))
        if len(group) > 1:
            lines.append(f"  also {also_in(group)}")
        lines.append(f"  next: {printable(finding.help)}")
    if len(groups) > _SHOWN:
        lines.append(f"And {sum(map(len, groups[_SHOWN:]))} more.")
    return "\n".join(lines)
