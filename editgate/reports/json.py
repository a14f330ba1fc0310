"""The report for programs. Its keys are a promise: they may be added to, and never change."""

from __future__ import annotations

from typing import Any

from editgate.model.report import FileStatus, Finding, Report
from editgate.reports.messages import json_text

VERSION = 1


def render(report: Report) -> str:
    return json_text(as_data(report)) + "\n"


def as_data(report: Report) -> dict[str, Any]:
    return {
        "version": VERSION,
        "verdict": report.verdict,
        "findings": [_finding(finding, in_full=report.in_full) for finding in report.findings],
        "files": [_file(file) for file in report.files],
        "notes": list(report.notes),
    }


def _finding(finding: Finding, *, in_full: bool) -> dict[str, Any]:
    keys = ("rule", "severity", "path", "line", "column", "message", "help")
    data = {key: getattr(finding, key) for key in keys}
    cause = finding.cause
    data["cause"] = cause and {key: getattr(cause, key) for key in ("path", "side", "line", "hunk")}
    if in_full:
        data["repeats"] = [{"line": line, "column": column} for line, column in finding.repeats]
    return data | ({"silenced_by": finding.silenced_by} if finding.silenced_by else {})


def _file(file: FileStatus) -> dict[str, Any]:
    return {key: value for key, value in file._asdict().items() if key != "reason" or value}
