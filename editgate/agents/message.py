"""Findings for a model to read: place, cause and next step. It is never told how to silence one."""

from __future__ import annotations

from collections.abc import Sequence

from editgate.model.report import FileStatus, Finding
from editgate.reports.grouping import also_in, by_cause
from editgate.reports.messages import place, printable

_SHOWN = 8
_EXCERPT = 120


def for_agent(lead: str, findings: Sequence[Finding], unverified: Sequence[FileStatus] = ()) -> str:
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
        lines += [f"  also {places}" for places in also_in(group)]
        if finding.silenced_by:
            lines.append(
                printable(
                    f"  this same change silences it, by {finding.silenced_by}, which does not mend it"
                )
            )
        lines.append(f"  next: {printable(finding.help)}")
    if len(groups) > _SHOWN:
        lines.append(f"And {sum(map(len, groups[_SHOWN:]))} more.")
    lines += [printable(f"unverified: {file.path}: {file.reason}") for file in unverified[:_SHOWN]]
    if len(unverified) > _SHOWN:
        lines.append(f"And {len(unverified) - _SHOWN} more unverified.")
    return "\n".join(lines)
