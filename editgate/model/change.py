"""Two trees and the files that differ between them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, partial

from editgate.errors import Unverifiable
from editgate.model import diff
from editgate.model.diff import Hunk
from editgate.model.report import Cause, Finding, Severity, Side
from editgate.model.source import Source
from editgate.model.text_diff import Placed, placed_hunks
from editgate.model.tree import Entry, Tree
from editgate.records import NamedTuple


class FileEdit:
    """One file before and after. A new file has an empty `before`, a deleted one an empty `after`."""

    def __init__(self, before: Source | None, after: Source | None) -> None:
        named = after or before
        assert named
        self.path = named.path
        self.added = before is None
        self.deleted = after is None
        self.before = before or Source(self.path, Entry(b""))
        self.after = after or Source(self.path, Entry(b""))

    @classmethod
    def unreadable(cls, path: str, reason: str) -> FileEdit:
        return cls(None, Source(path, Entry(partial(_refuse, reason))))

    def unread(self, *, as_new: bool = False) -> FileEdit:
        """A copy that holds no text yet, so that the original stays small, if it still is."""
        if self.after.is_read and not as_new:
            return self
        before = None if self.added or as_new else Source(self.before.path, self.before.entry)
        return FileEdit(before, None if self.deleted else Source(self.path, self.after.entry))

    def expect(self) -> None:
        """Announces that both sides will soon be read."""
        for side in (self.after, self.before):
            if side.entry.expect and not side.is_read:
                side.entry.expect()

    def release(self) -> None:
        """Forgets the hunks, and their text."""
        for name in ("hunks", "placed_hunks", "added_text", "removed_text", "_headers"):
            vars(self).pop(name, None)

    @property
    def surroundings(self) -> list[range]:
        """The new lines of each hunk, and one more at each end."""
        return [range(hunk.after.start - 1, hunk.after.stop + 1) for hunk in self.hunks]

    @property
    def renamed(self) -> bool:
        return self.before.path != self.path

    @cached_property
    def hunks(self) -> list[Hunk]:
        return [placed.hunk for placed in self.placed_hunks]

    @cached_property
    def placed_hunks(self) -> list[Placed]:
        return placed_hunks(self.before.text, self.after.text)

    @cached_property
    def added_text(self) -> str:
        """The lines that the change wrote. Checks use it to leave early."""
        if self.added:
            return self.after.text
        return "".join(self.after.text[p.after] for p in self.placed_hunks).removesuffix("\n")

    @cached_property
    def removed_text(self) -> str:
        return "".join(self.before.text[p.before] for p in self.placed_hunks).removesuffix("\n")

    @cached_property
    def _headers(self) -> dict[Hunk, str]:
        return diff.headers(self.hunks, len(self.after.lines))

    def hunk_near(self, line: int, side: Side = "after") -> Hunk | None:
        """The hunk that holds a line, else the nearest one."""
        index = bisect_right(self.hunks, line, key=lambda hunk: _side(hunk, side).start)

        def distance(hunk: Hunk) -> int:
            lines = _side(hunk, side)
            return 0 if line in lines else 1 + max(lines.start - line, line - lines.stop)

        return min(self.hunks[max(index - 1, 0) : index + 1], key=distance, default=None)

    def changed(self, line: int, side: Side = "after") -> bool:
        hunk = self.hunk_near(line, side)
        return hunk is not None and line in _side(hunk, side)

    def cause(self, line: int, side: Side = "after") -> Cause | None:
        """That line as a cause, if the change wrote or removed it."""
        hunk = self.hunk_near(line, side)
        if hunk is None or line not in _side(hunk, side):
            return None
        source = self.after if side == "after" else self.before
        return Cause(source.path, side, line, self._headers[hunk], source.line(line))

    def cause_near(self, line: int) -> Cause | None:
        """The changed line that is nearest to a line of the new text."""
        hunk = self.hunk_near(line)
        if hunk is None:
            return None
        if not hunk.after:
            return self.cause(hunk.before.start, "before")
        return self.cause(min(max(line, hunk.after.start), hunk.after[-1]))


def _refuse(reason: str) -> bytes:
    raise Unverifiable(reason)


def _side(hunk: Hunk, side: Side) -> range:
    return hunk.after if side == "after" else hunk.before


PastEdits = Callable[[str, Sequence[str]], Iterable[tuple[str, FileEdit]]]
"""Given a word and git's patterns for some paths, the recent edits that concern it, by commit."""


class Change(NamedTuple):
    """What the gate judges."""

    before: Tree
    after: Tree
    edits: Sequence[FileEdit]
    other_parents: Iterable[Callable[[], Change]] = ()
    """The same result seen from each other parent of a merge. A fault must be new to all."""
    untracked: Callable[[str], bool] | None = None
    """Whether a path that `after` lacks exists on disk, where that is known."""
    notes: tuple[str, ...] = ()
    private: Callable[[], Collection[str]] = frozenset
    """The edited files whose text is never shown or kept, since git ignores them."""
    submodules: Callable[[], Iterable[tuple[str, Change]]] = tuple
    """The folder of each repository within that the change reaches, and the change as seen there."""
    past: PastEdits | None = None
    unstaged: Callable[[], tuple[list[str], Change] | None] | None = None
    """For a staged change: the files that differ on disk, if any, and the change with those too."""
    next_merge: tuple[str, Callable[[], AbstractContextManager[Change]]] | None = None
    """For a push: the branch that it is bound for, and what a merge with that would give."""
    worktree: str = ""
    """The folder on disk beside which the project's packages may be installed, if there is one."""


def finding(
    rule: str,
    source: Source,
    at: tuple[int, int],
    message: str,
    help: str,
    *,
    severity: Severity = "error",
    cause: Cause | None = None,
    width: int = 1,
    label: str = "",
    subject: str = "",
) -> Finding:
    """A finding at a line and column, which are moved into the text if they lie past its end."""
    line = max(1, min(at[0], len(source.lines)))
    text = source.line(line)
    column = max(1, min(at[1], len(text) + 1)) if line == at[0] else len(text) + 1
    place = (source.path, line, column)
    return Finding(rule, severity, *place, message, help, cause, width, text, label, subject)
