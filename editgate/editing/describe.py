"""What a guarded write did, in words and as data."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import unified_diff
from typing import Any

from editgate.editing import Outcome
from editgate.errors import Unverifiable
from editgate.patches.document import Document
from editgate.reports.json import as_data


def sentence(outcome: Outcome) -> str:
    if outcome.refused:
        return "Refused: no file was changed."
    if not outcome.written or not outcome.paths:
        return "No file was changed."
    unverified = {file.path for file in outcome.report.unverified}
    paths = ", ".join(path + " (unverified)" * (path in unverified) for path in outcome.paths)
    return f"Wrote {paths}{', despite the errors' * bool(outcome.report.errors)}."


def data(outcome: Outcome, *, with_diff: bool) -> dict[str, Any]:
    written = {"written": outcome.paths if outcome.written else [], "echo": outcome.echo}
    return as_data(outcome.report) | written | ({"diff": diff(outcome)} if with_diff else {})


def diff(outcome: Outcome) -> str:
    return "".join(_diff_lines(outcome))


def _diff_lines(outcome: Outcome) -> Iterator[str]:
    for path, before, after in outcome.applied.files:
        if path in outcome.private:
            yield f"Ignored files a/{path} and b/{path} differ\n" * (before != after)
            continue
        try:
            old, new = (Document.of(side or b"", path).lines for side in (before, after))
        except Unverifiable:
            yield f"Binary files a/{path} and b/{path} differ\n"
            continue
        names = (
            "/dev/null" if side is None else f"{prefix}/{path}"
            for prefix, side in (("a", before), ("b", after))
        )
        for line in unified_diff(old, new, next(names), next(names)):
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
