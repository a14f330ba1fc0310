"""Applies operations to a tree, in memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from editgate import limits
from editgate.errors import CannotCheck, Unverifiable
from editgate.patches.blobs import is_blob
from editgate.patches.document import Document
from editgate.patches.operations import (
    BINARY,
    Operation,
    Replace,
    ReplaceLines,
    SearchReplace,
    Update,
    Write,
    misfit,
)
from editgate.patches.paths import Paths
from editgate.patches.replacing import replaced, with_lines_replaced
from editgate.patches.updating import Doubtful, updated
from editgate.records import NamedTuple


class Applied(NamedTuple):
    files: list[tuple[str, bytes | None, bytes | None]]
    """Each path with its content before and after."""
    moves: dict[str, str]
    """From each new path to the old one."""
    executable: dict[str, bool]
    unread: dict[str, str]
    """Files whose new content is not known, each with the reason."""
    already: bool = False
    """The tree holds the result, and `before` was found by undoing the patch."""


def apply(operations: Sequence[Operation], paths: Paths) -> Applied:
    """An exact fit in either direction is better evidence than a loose fit in the expected one."""
    undo = _undone(operations)
    try:
        return _Workspace(paths, loose=False).run(operations)
    except Doubtful:
        raise
    except CannotCheck:
        pass
    with suppress(CannotCheck):
        if undo:
            applied = _Workspace(paths, loose=False).run(undo)
            files = [(path, after, before) for path, before, after in applied.files]
            found = {path: data for path, data, _ in applied.files}
            if any(_is_untouched(found.get(update.new or ""), update) for update in undo):
                raise misfit("A file is still as the patch found it")
            moves = {old: new for new, old in applied.moves.items()}
            return applied._replace(files=files, moves=moves, executable={}, already=True)
    return _Workspace(paths, loose=True).run(operations)


def _is_untouched(data: bytes | None, undo: Update) -> bool:
    return is_blob(data, undo.new_blob) and not is_blob(data, undo.old_blob)


def _undone(operations: Sequence[Operation]) -> list[Update]:
    """Only a numbered diff says enough to be undone, and only with something to recognise."""
    updates = [operation for operation in operations if isinstance(operation, Update)]
    chunks = [chunk for update in updates for chunk in update.chunks]
    if len(updates) < len(operations) or any(chunk.start is None for chunk in chunks):
        return []
    if any(
        update.copy
        or len(update.binary) == 1
        or (update.new and not all(c.side("-") for c in update.chunks))
        for update in updates
    ):
        return []
    return [update.reversed() for update in updates[::-1]]


class _Workspace:
    def __init__(self, paths: Paths, *, loose: bool) -> None:
        self._paths = paths
        self._loose = loose
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}
        self._commit = 0
        self._earlier_commits: dict[str, bytes | None] = {}
        self._visits: Counter[str] = Counter()
        self._result = Applied([], {}, {}, {})

    def run(self, operations: Sequence[Operation]) -> Applied:
        for operation in operations:
            if isinstance(operation, Update):
                self._update(operation)
            elif isinstance(operation, SearchReplace):
                self._search_replace(operation)
            else:
                self._edit(operation)
        return self._result._replace(
            files=[(p, self._before[p], data) for p, data in self._after.items()]
        )

    def _read(self, path: str) -> bytes | None:
        self._visits[path] += 1
        if self._visits[path] > limits.EDITS_OF_ONE_FILE:
            raise misfit(
                f"{path} is edited over {limits.EDITS_OF_ONE_FILE} separate times; join the edits"
            )
        if path not in self._after:
            if (kind := self._paths.tree.kind(path)) not in ("file", None):
                raise misfit(
                    f"{path} is a {'symbolic link' if kind == 'link' else kind}, not a file; name the file itself"
                )
            self._before[path] = self._after[path] = self._paths.tree.read(path)
        return self._after[path]

    def _exists(self, path: str) -> bool:
        return (
            self._after[path] is not None
            if path in self._after
            else self._paths.tree.kind(path) is not None
        )

    def _choose(self, name: str, prefixed: bool = False) -> str:
        spellings = self._paths.spellings(name, prefixed=prefixed)
        in_a_folder = (
            path
            for path in spellings
            if "/" in path and self._paths.tree.kind(path.partition("/")[0])
        )
        return next(filter(self._exists, spellings), None) or next(in_a_folder, spellings[0])

    def _update(self, update: Update) -> None:
        if update.commit != self._commit:
            self._commit, self._earlier_commits = update.commit, dict(self._after)
        old, new = self._ends(update)
        path = new or old
        if not path:
            raise misfit("An edit names no file; add its path")
        if update.opaque:
            self._result.unread[path] = update.opaque
            return
        try:
            data = self._read(old) if old else None
            target = self._read(new) if new and new != old else None
        except Unverifiable as error:
            self._result.unread[path] = BINARY if update.binary else str(error)
            return
        if old and update.copy and not is_blob(data, update.old_blob):
            # Git copies the file as it was before this diff, wherever the diff lists the two.
            source = self._earlier_commits.get(old, self._before[old])
            data = data if source is None else source
        if (
            old
            and data is None
            and (not new or any(chunk.side("+") for chunk in update.chunks) or not update.chunks)
        ):
            raise misfit(
                f"{old} does not exist; check the path, or give the right revision with --base"
            )
        if target:
            raise misfit(f"{new} already exists; remove it first, or edit it instead")
        try:
            result = updated(old or path, data or b"", update, loose=self._loose)
        except Unverifiable as error:
            self._result.unread[path] = str(error)
            return
        if result is None:
            self._result.unread[path] = BINARY
            return
        if not new and update.chunks and Document.of(result).text.strip():
            raise misfit(f"{old} holds more than the patch deletes; make the patch again")
        if old and new != old and not update.copy:
            self._after[old] = None
        if new:
            self._after[new] = result
            if old and old != new:
                moves = self._result.moves
                moves[new] = moves.get(old, old) if update.copy else moves.pop(old, old)
            if update.executable is not None:
                self._result.executable[new] = update.executable

    def _search_replace(self, block: SearchReplace) -> None:
        failures = []
        for chunks in block.readings:
            try:
                return self._update(Update(block.path, block.path, chunks))
            except CannotCheck as failure:
                failures.append(failure)
        raise failures[0]

    def _ends(self, update: Update) -> tuple[str | None, str | None]:
        if update.old and update.old == update.new and not update.opaque:
            path = self._paths.through_links(self._choose(update.old, update.prefixed))
            return path, path
        if not (update.prefixed and update.old and update.new):
            return update.old and self._choose(
                update.old, update.prefixed
            ), update.new and self._choose(update.new, update.prefixed)
        # A plain diff compares a file with a copy of it, and only one of the two is the project's.
        choices = []
        for name in (update.new, update.old):
            with suppress(CannotCheck):
                choices.append(self._choose(name, prefixed=True))
        existing = sorted(filter(self._exists, choices), key=len)
        path = existing[0] if existing else self._choose(update.new, prefixed=True)
        return path, path

    def _edit(self, operation: Write | Replace | ReplaceLines) -> None:
        path = self._paths.through_links(self._choose(operation.path))
        try:
            data = self._read(path)
            document = Document.of(data or b"")
        except Unverifiable as error:
            raise misfit(f"{path} cannot be edited: {error}") from None
        # Over a file with text, an empty anchor is likelier a slip than a wish to lose it all.
        if isinstance(operation, Replace) and not operation.old and not data:
            operation = Write(path, operation.new)
        if isinstance(operation, Write):
            text = (
                document.with_own_endings(operation.text)
                if document.ending == "\r\n"
                else operation.text
            )
        elif data is None:
            raise misfit(f"{path} does not exist; check the path")
        elif isinstance(operation, Replace):
            text = replaced(path, document, operation)
        else:
            text = with_lines_replaced(path, document, operation)
        self._after[path] = document.saved(text, path)
