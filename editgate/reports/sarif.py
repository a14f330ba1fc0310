"""SARIF 2.1.0, for code scanning."""

from __future__ import annotations

from typing import Any
from urllib.parse import quote

from editgate.model.report import Finding, Report
from editgate.reports import manuals
from editgate.reports.fingerprints import fingerprinted
from editgate.reports.messages import full_message, json_text, printable
from editgate.version import __version__

# GitHub rejects the whole file if a run has more.
_MOST_RESULTS = 25_000
_ESCAPES = str.maketrans({"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(report: Report) -> str:
    results = list(fingerprinted(report))
    if len(results) > _MOST_RESULTS:
        report = report.with_notes(
            f"only {_MOST_RESULTS:,} of {len(results):,} findings are listed, errors first"
        )
        results = sorted(results, key=lambda pair: pair[0].severity != "error")[:_MOST_RESULTS]
    rules = sorted({finding.rule for finding in report.findings})
    remarks = [{"level": "note", "message": _message(printable(note))} for note in report.notes]
    remarks += (
        {
            "level": "warning",
            "message": _message(printable(f"{f.path} was not checked: {f.reason}")),
        }
        for f in report.unverified
    )
    run = {
        "tool": {
            "driver": {"name": "editgate", "version": __version__, "rules": [*map(_rule, rules)]}
        },
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": remarks}],
        "results": [_result(finding, fingerprint) for finding, fingerprint in results],
    }
    document = {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [run],
    }
    return json_text(document, indent=2) + "\n"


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
        "message": _message(full_message(finding)),
        "locations": [{"physicalLocation": place}],
        # GitHub's uploader works out `primaryLocationLineHash`, and warns of any other value.
        "partialFingerprints": {"editgate/v1": fingerprint},
    }


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, square brackets make a link and braces make a placeholder."""
    return {"text": text.translate(_ESCAPES)}
