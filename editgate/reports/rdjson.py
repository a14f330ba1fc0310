"""reviewdog's diagnostic format. Its columns count UTF-8 bytes."""

from __future__ import annotations

from typing import Any

from editgate.model.report import Finding, Report
from editgate.reports.messages import full_message, json_text, with_unverified


def render(report: Report) -> str:
    diagnostics = [_diagnostic(finding) for finding in with_unverified(report).findings]
    return json_text({"source": {"name": "editgate"}, "diagnostics": diagnostics}, indent=2) + "\n"


def _diagnostic(finding: Finding) -> dict[str, Any]:
    def position(column: int) -> dict[str, int]:
        return {
            "line": finding.line,
            "column": len(finding.text[: column - 1].encode(errors="replace")) + 1,
        }

    extent = {"start": position(finding.column), "end": position(finding.column + finding.width)}
    return {
        "message": full_message(finding),
        "severity": finding.severity.upper(),
        "code": {"value": finding.rule},
        "location": {"path": finding.path, "range": extent},
    }
