"""Markdown, for a job summary or a comment. Users' text appears only inside code spans or escaped."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from editgate.model.report import Finding, Report
from editgate.reports import text
from editgate.reports.grouping import by_cause
from editgate.reports.messages import place, printable, silenced, summary

_MAX_BYTES = 900_000  # GitHub drops a job summary of more than 1 MiB.


def render(report: Report) -> str:
    parts, size = [], 0
    for part in _parts(report):
        size += len(part.encode())
        if size > _MAX_BYTES:
            parts.append("The rest is too long to show here. The text report has all of it.")
            break
        parts.append(part)
    return "\n\n".join(parts) + "\n"


def escape(words: str) -> str:
    return re.sub(r"[\\`*\[\]<&|~$]|^[#>+-]|\b_|_\b", r"\\\g<0>", printable(words))


def code(words: str) -> str:
    ticks = _ticks(words, 1)
    padding = " " * (len(ticks) > 1)
    return f"{ticks}{padding}{printable(words)}{padding}{ticks}"


def _ticks(words: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", words))])


def _parts(report: Report) -> Iterator[str]:
    yield f"### editgate\n\n{summary(report)}"
    yield from (_finding(group, in_full=report.in_full) for group in by_cause(report.findings))
    yield from (
        f"- **unverified** {code(file.path)}: {escape(file.reason)}" for file in report.unverified
    )
    yield from (f"- {escape(note)}" for note in report.notes)


def _finding(group: Sequence[Finding], *, in_full: bool) -> str:
    finding = group[0]
    drawing = text.plain(text.finding_lines(group, in_full=in_full))
    fence = _ticks(drawing, 3)
    remark = f": {escape(silenced(finding))}" if finding.silenced_by else ""
    return f"**{finding.severity}** {code(finding.rule)} at {code(place(finding))}{remark}\n\n{fence}text\n{drawing}{fence}"
