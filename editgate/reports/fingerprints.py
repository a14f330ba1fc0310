"""Identities for findings that stay the same when lines move."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterator

from editgate.model.report import Finding, Report


def fingerprinted(report: Report) -> Iterator[tuple[Finding, str]]:
    seen: Counter[tuple[str, ...]] = Counter()
    for finding in report.findings:
        key = (finding.rule, finding.path, finding.subject or " ".join(finding.text.split()))
        seen[key] += 1
        data = "\0".join((*key, str(seen[key]))).encode(errors="backslashreplace")
        yield finding, hashlib.sha256(data).hexdigest()[:32]
