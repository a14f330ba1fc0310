"""What every edit format is parsed into."""

from __future__ import annotations

from collections.abc import Sequence

from editgate.errors import CannotCheck
from editgate.records import NamedTuple

MAX_CALLS = 256


class Chunk(NamedTuple):
    lines: Sequence[tuple[str, str]]
    """A tag (space, `-` or `+`) and a line with its ending, which the last line of a file may lack."""
    start: int | None = None
    """How many lines precede it in the old file, if the format says."""
    new_start: int | None = None
    anchors: Sequence[str] = ()
    """Lines that precede it, in order."""
    at_end: bool = False
    reindents: bool = False

    def side(self, without: str) -> list[str]:
        return [text for tag, text in self.lines if tag != without]

    def reversed(self) -> Chunk:
        swap = {" ": " ", "-": "+", "+": "-"}
        lines = [(swap[tag], text) for tag, text in self.lines]
        return self._replace(lines=lines, start=self.new_start, new_start=self.start)


class Update(NamedTuple):
    """A change by chunks. With no `old` path it creates a file, and with no `new` path deletes it."""

    old: str | None
    new: str | None
    chunks: Sequence[Chunk] = ()
    prefixed: bool = False
    """The paths may start with a folder that is not part of them, as in a plain `diff -r`."""
    copy: bool = False
    executable: bool | None = None
    opaque: bool = False
    """A binary file, link or submodule, whose new content the patch does not spell out."""


class Write(NamedTuple):
    path: str
    text: str


class Replace(NamedTuple):
    """Exact text, which must occur once unless `every` is set."""

    path: str
    old: str
    new: str
    every: bool = False


class ReplaceLines(NamedTuple):
    """Lines `first` to `last`. With `last` just before `first`, an insertion."""

    path: str
    first: int
    last: int
    text: str


class SearchReplace(NamedTuple):
    """Text that holds a divider can be split in several ways. The first that fits the file is meant."""

    path: str
    readings: Sequence[Sequence[Chunk]]


Operation = Update | SearchReplace | Write | Replace | ReplaceLines


def malformed(problem: str) -> CannotCheck:
    return CannotCheck("patch", f"{problem}.")
