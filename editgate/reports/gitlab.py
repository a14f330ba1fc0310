"""GitLab's Code Quality report."""

from __future__ import annotations

from editgate.model.report import Report
from editgate.reports.fingerprints import fingerprinted
from editgate.reports.messages import full_message, json_text, with_unverified

_SEVERITIES = {"error": "critical", "warning": "minor"}


def render(report: Report) -> str:
    issues = [
        {
            "description": full_message(finding),
            "check_name": finding.rule,
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.severity],
            "location": {"path": finding.path, "lines": {"begin": finding.line}},
        }
        for finding, fingerprint in fingerprinted(with_unverified(report))
    ]
    return json_text(issues, indent=2) + "\n"
