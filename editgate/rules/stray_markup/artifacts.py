"""A place in a file that holds something other than its code."""

from __future__ import annotations

from editgate.records import NamedTuple


class Artifact(NamedTuple):
    offset: int
    width: int
    message: str
    help: str = "remove it, and keep the code around it"
    sure: bool = True
