"""SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import json
from typing import Any
from urllib.parse import quote

from editgate import __version__
from editgate.model.report import Finding, Report
from editgate.reports import manuals
from editgate.reports.fingerprints import fingerprinted
from editgate.reports.wording import full_message, printable


def render(report: Report) -> str:
    rules = sorted({finding.rule for finding in report.findings})
    remarks = [{"level": "note", "message": {"text": printable(note)}} for note in report.notes]
    remarks += (
        {
            "level": "warning",
            "message": {"text": printable(f"{f.path} was not checked: {f.reason}")},
        }
        for f in report.unverified
    )
    run = {
        "tool": {
            "driver": {"name": "editgate", "version": __version__, "rules": [*map(_rule, rules)]}
        },
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": remarks}],
        "results": [
            _result(finding, fingerprint) for finding, fingerprint in fingerprinted(report)
        ],
    }
    document = {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [run],
    }
    return json.dumps(document, indent=2) + "\n"


def _rule(name: str) -> dict[str, Any]:
    meaning = {"text": manuals.meaning(name)}
    help = {"text": manuals.manual(name), "markdown": manuals.manual(name)}
    return {"id": name, "shortDescription": meaning, "fullDescription": meaning, "help": help}


def _result(finding: Finding, fingerprint: str) -> dict[str, Any]:
    line, column = finding.line, finding.column
    place = {
        "artifactLocation": {"uri": quote(finding.path, errors="surrogateescape")},
        "region": {
            "startLine": line,
            "startColumn": column,
            "endLine": line,
            "endColumn": column + finding.width,
        },
    }
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        # In a SARIF message, square brackets make a link.
        "message": {"text": full_message(finding).replace("[", "\\[").replace("]", "\\]")},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }
