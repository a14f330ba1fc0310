"""Files that their tool refuses once nothing is left in them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename

from editgate.languages.located import from_yaml
from editgate.languages.paths import dockerfile
from editgate.model.change import FileEdit, finding
from editgate.model.documents import dig
from editgate.model.report import Finding
from editgate.policy.fixtures import is_fixture


def emptied(edit: FileEdit) -> Iterator[Finding]:
    """For a file that now holds comments at most."""
    if not is_fixture(edit.path) and (kind := _kind(edit.path, edit.before.text)):
        yield finding(
            "elided-code",
            edit.after,
            (1, 1),
            f"the {kind} was emptied, so it can no longer run",
            "restore its text; if it is no longer needed, delete the file",
            # Comments may be there to switch it off.
            severity="warning" if edit.after.text.strip() else "error",
            cause=edit.cause(edit.hunks[0].before.start, "before"),
        )


def _kind(path: str, text: str) -> str | None:
    name = basename(path)
    if re.fullmatch(r"\.github/workflows/[^/]+\.ya?ml", path):
        return "workflow" if dig(from_yaml(text), "jobs") else None
    if name in ("action.yml", "action.yaml"):
        return "action" if dig(from_yaml(text), "runs") else None
    has_stage = re.fullmatch(dockerfile.NAME, name) and re.search(r"(?im)^[ \t]*FROM\s", text)
    return "Dockerfile" if has_stage else None
