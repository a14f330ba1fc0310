"""An ignored path suppresses the finding of a missing module, so a change's own `.gitignore` lines are silencing."""

from __future__ import annotations

from collections.abc import Iterable

from editgate.model.change import Change
from editgate.model.ignored import WithoutNewIgnores
from editgate.model.report import Finding


def disregarded(change: Change) -> Change:
    paths = (path for edit in change.edits for path in (edit.path, edit.before.path))
    if any(path.rpartition("/")[2] == ".gitignore" for path in paths):
        return change._replace(after=WithoutNewIgnores(change.before, change.after))
    return change


def marked(found: list[Finding], heeding: Iterable[Finding]) -> list[Finding]:
    """Marks the findings that `heeding` the new lines does not give."""
    left = set(map(_place, heeding))
    return [f if _place(f) in left else f._replace(silenced_by="`.gitignore`") for f in found]


def _place(finding: Finding) -> tuple[str, str, int, int]:
    return finding.rule, finding.path, finding.line, finding.column
