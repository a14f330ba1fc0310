"""What the reader of each tool's migrations reports."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from editgate.model.report import Severity
from editgate.records import NamedTuple


class Place(NamedTuple):
    path: str
    line: int = 1


class Conflict(NamedTuple):
    key: str
    """It names the fault within its folder, and stays the same while the fault lasts."""
    places: Sequence[Place]
    """The migrations that take part."""
    message: str
    help: str
    severity: Severity = "error"


HEADS = "heads"
"""The key of a history that ends in several migrations."""


class Unreadable(Exception):
    """A migration does not parse or computes its parents, so its folder's history is unknown."""


def listed(names: Iterable[str]) -> str:
    *most, last = (f"`{name}`" for name in names)
    return f"{', '.join(most)} and {last}" if most else last
