"""An import of the repository's own code that does not resolve."""

from __future__ import annotations

from typing import NamedTuple

from editgate.model.report import Severity
from editgate.model.source import Source


class BrokenLink(NamedTuple):
    source: Source
    offset: int
    module: str
    """As the import spells it."""
    target: str
    """The file that it means, or would mean."""
    name: str = ""
    """Empty if the whole module is missing."""
    was_at: tuple[str, int] | None = None
    """The file and line that provided it before the change."""
    worked_before: bool = False
    cycle: str = ""
    """How the import fails, if it closes a cycle."""
    severity: Severity = "error"
