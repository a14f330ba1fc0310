"""What every edit format is parsed into."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from editgate.errors import CannotCheck
from editgate.records import NamedTuple

MAX_CALLS = 256
BINARY = "the patch does not give its content as text"
LINK = "it is a link or a submodule"

Ending = Literal["closed", "open", "mid-line", "in a fence"]


class Chunk(NamedTuple):
    lines: Sequence[tuple[str, str]]
    """A tag (space, `-` or `+`) and a line with its ending, which the last line of a file may lack."""
    start: int | None = None
    """How many lines precede it in the old file, if the format says."""
    new_start: int | None = None
    placed_as: Literal["diff", "codex", "aider"] = "diff"
    heading: str = ""
    """The function that a hunk's header names."""
    anchors: Sequence[str] = ()
    """Lines that precede it, in order."""
    at_top: bool = False
    at_end: bool = False
    gap: int = 0
    """How many empty lines end it. They are context, or else only set it off from what follows."""
    set_aside: Sequence[str] = ()
    """The items of a list that follows it. They would be removals, if the file held such lines."""
    missing: tuple[int, int] = (0, 0)
    """How many more old and new lines its header counts than it holds."""

    def side(self, without: str) -> list[str]:
        return [text for tag, text in self.lines if tag != without]

    def reversed(self) -> Chunk:
        swap = {" ": " ", "-": "+", "+": "-"}
        lines = [(swap[tag], text) for tag, text in self.lines]
        # Only the lines on both sides of a gap, or the file's edge, show that something is gone.
        only_removes = all(tag != "+" for tag, _ in self.lines)
        return self._replace(
            lines=lines,
            start=self.new_start,
            new_start=self.start,
            at_top=only_removes and lines[0][0] != " ",
            at_end=only_removes and lines[-1][0] != " ",
            missing=(0, 0),
        )


class BinaryHunk(NamedTuple):
    is_delta: bool
    size: int
    lines: Sequence[str]


class Update(NamedTuple):
    """A change by chunks. With no `old` path it creates a file, and with no `new` path deletes it."""

    old: str | None
    new: str | None
    chunks: Sequence[Chunk] = ()
    prefixed: bool = False
    """The paths may start with a folder that is not part of them, as in a plain `diff -r`."""
    copy: bool = False
    executable: bool | None = None
    opaque: str = ""
    """`BINARY` or `LINK`, if the patch does not spell out a file's new content."""
    binary: Sequence[BinaryHunk] = ()
    old_blob: str = ""
    """The start of git's id for the old content, if the diff gives one."""
    new_blob: str = ""
    commit: int = 0
    """Which diff of a series it belongs to."""
    ending: Ending = "closed"
    """Closed by what follows its last hunk, or else how the input stops there."""
    from_root: bool = False
    """Its paths start at the root, as git's do, and not in the current folder."""

    def reversed(self) -> Update:
        return self._replace(
            old=self.new,
            new=self.old,
            chunks=[chunk.reversed() for chunk in self.chunks],
            binary=self.binary[::-1],
            old_blob=self.new_blob,
            new_blob=self.old_blob,
            ending="closed",
        )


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


def gap_in(lines: Sequence[str]) -> int:
    return next((n for n, line in enumerate(reversed(lines)) if line), len(lines))


def malformed(problem: str) -> CannotCheck:
    return CannotCheck("patch", f"{problem}.")


def misfit(problem: str, detail: str = "") -> CannotCheck:
    return CannotCheck("apply", f"{problem}.", detail)
