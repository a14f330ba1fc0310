"""Sentences that several formats share, and the escaping that keeps users' text inert."""

from __future__ import annotations

import json
import re
from collections import Counter

from editgate.model.report import Finding, Report

# GitHub, Azure and TeamCity obey `##[error]`, `##vso[` and `##teamcity[` anywhere in a job's output.
_COMMAND = r"#(?=#\w*\[)"


def printable(text: str) -> str:
    """Spells out control characters and direction marks, which could rewrite what is shown.

    The start of a CI runner's command is broken up too.
    """
    if "##" in text:
        text = re.sub(_COMMAND, r"#\\", text)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def printable_lines(text: str) -> str:
    """GitHub's runner also obeys a line that starts with `::`."""
    lines = ("\t".join(map(printable, line.split("\t"))) for line in text.split("\n"))
    return re.sub(r"(?m)^([ \t]*:):", r"\1\\:", "\n".join(lines))


def json_text(data: object, indent: int | None = None) -> str:
    """JSON for stdout, with the start of a CI runner's command escaped."""
    return re.sub(_COMMAND, r"\\u0023", json.dumps(data, indent=indent))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def place(finding: Finding) -> str:
    return printable(f"{finding.path}:{finding.line}:{finding.column}")


def silenced(finding: Finding) -> str:
    if finding.silenced_by and finding.severity == "error":
        return f"silencing it by {finding.silenced_by} does not count in the change that breaks it"
    return f"this same change silences it, by {finding.silenced_by}" if finding.silenced_by else ""


def full_message(finding: Finding) -> str:
    """For formats that have one field: the fault, its cause and the next step."""
    cause = finding.cause
    parts = [finding.message]
    if cause and (cause.side, cause.path, cause.line) != ("after", finding.path, finding.line):
        verb = "removed" if cause.side == "before" else "wrote"
        parts.append(f"The change {verb} {cause.path}:{cause.line}")
    parts += [part[0].upper() + part[1:] for part in (silenced(finding), finding.help) if part]
    return printable(". ".join(part.rstrip(".") for part in parts) + ".")


def with_unverified(report: Report) -> Report:
    """For formats that can list only findings, where silence would read as a pass."""
    more = (
        Finding("unverified", "warning", f.path, 1, 1, f"Not checked: {f.reason}", "")
        for f in report.unverified
    )
    return report._replace(findings=(*report.findings, *more))


def summary(report: Report) -> str:
    found = [
        count(len(group), noun)
        for group, noun in ((report.errors, "error"), (report.warnings, "warning"))
        if group
    ]
    if report.blocked:
        head = f"Blocked{'' if report.errors else ' by --strict'}{': ' * bool(found)}{', '.join(found)}."
    elif report.unverified or not any(file.status == "checked" for file in report.files):
        head = f"Nothing blocked{', with ' * bool(found)}{''.join(found)}."
    else:
        head = f"Passed{' with ' * bool(found)}{''.join(found)}."
    if not report.files and not report.findings:
        return "Nothing to check: no file changed."
    states = Counter(file.status for file in report.files)
    parts = [f"{count(states['checked'], 'file')} checked"]
    if states["unverified"]:
        parts.append(f"{states['unverified']:,} unverified")
    if states["skipped"]:
        reasons = sorted({file.reason for file in report.files if file.status == "skipped"})
        parts.append(f"{states['skipped']:,} skipped ({', '.join(reasons)})")
    return f"{head} {', '.join(parts)}.{_unsettled(report)}"


def _unsettled(report: Report) -> str:
    steps = [finding.settled_by for finding in report.warnings if finding.settled_by]
    if not steps:
        return ""
    todo = printable(", and ".join(dict.fromkeys(steps)))
    return f" {count(len(steps), 'new type error')} only warned: {todo}, then check again."
