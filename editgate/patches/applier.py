"""Applies operations to a tree, in memory."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from editgate import limits
from editgate.errors import CannotCheck, Unverifiable
from editgate.model.tree import folders_above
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
    malformed,
    misfit,
)
from editgate.patches.paths import Paths
from editgate.patches.replacing import replaced, with_lines_replaced
from editgate.patches.updating import updated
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
    cut: str = ""
    """Which diff may be cut off and why, in words that follow "the"."""
    discarded: Sequence[str] = ()
    """Files that are deleted or overwritten by an edit that does not quote their text."""


def apply(operations: Sequence[Operation], paths: Paths) -> Applied:
    _refuse_repeats(operations)
    try:
        return _Workspace(paths).run(operations)
    except CannotCheck:
        undo = _undone(operations)
        with suppress(CannotCheck):
            applied = _Workspace(paths).run(undo)
            found = {path: data for path, data, _ in applied.files}
            if undo and not any(_is_untouched(found.get(u.new or ""), u) for u in undo):
                files = [(path, after, before) for path, before, after in applied.files]
                moves = {old: new for new, old in applied.moves.items()}
                return Applied(files, moves, {}, applied.unread, already=True)
        raise


def _refuse_repeats(operations: Sequence[Operation]) -> None:
    """A second copy of an edit would find a look-alike, or the lines that the first one kept."""
    seen: set[object] = set()
    for operation in operations:
        keys: set[object] = set()
        if isinstance(operation, Update):
            path = operation.new or operation.old
            keys = {
                (path, operation.commit, c.start, c.heading, *c.anchors, *c.lines)
                for c in operation.chunks
            }
        elif isinstance(operation, SearchReplace):
            path, chunk = operation.path, operation.readings[0][0]
            if "".join(chunk.side("+")) in "".join(chunk.side("-")):
                keys = {(path, *chunk.lines)}
        elif isinstance(operation, Replace) and operation.old in operation.new:
            path, keys = operation.path, {operation}
        if keys & seen:
            raise malformed(f"The input holds the same edit of {path} twice; send it once")
        seen |= keys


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
        or _may_lack_its_end(update)
        or (update.new and not all("".join(c.side("-")).strip() for c in update.chunks))
        for update in updates
    ):
        return []
    return [update.reversed() for update in updates[::-1]]


def _may_lack_its_end(update: Update) -> bool:
    """The first part of a hunk may look like a change that was made already."""
    if update.ending == "closed" or update.new_blob or not update.chunks:
        return False
    last = update.chunks[-1]
    tag, text = last.lines[-1]
    is_partial = update.ending == "mid-line" and not (tag == " " and text.strip())
    return update.ending == "in a fence" or max(last.missing) > 0 or is_partial


class _Workspace:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}
        self._commit = 0
        self._earlier_commits: dict[str, bytes | None] = {}
        self._visits: Counter[str] = Counter()
        self._discarded: list[str] = []
        self._result = Applied([], {}, {}, {}, discarded=self._discarded)

    def run(self, operations: Sequence[Operation]) -> Applied:
        for operation in operations:
            if isinstance(operation, Update):
                self._update(operation)
            elif isinstance(operation, SearchReplace):
                self._search_replace(operation)
            else:
                self._edit(operation)
        for path, data in self._after.items():
            if data is not None and self._before[path] is None:
                self._require_room(path)
        return self._result._replace(
            files=[(p, self._before[p], data) for p, data in self._after.items()]
        )

    def _require_room(self, path: str) -> None:
        """A file may take a folder's place, or a folder a file's, if the patch removes that."""
        for folder in folders_above(path):
            if folder and self._exists(folder):
                message = f"{path} lies under {folder}, which is a file; name the real path."
                raise CannotCheck("path", message)
        tree = self._paths.tree
        inside = [path] * (tree.kind(path) == "folder")
        while inside:
            folder = inside.pop()
            entries = {f"{folder}/{name}": kind for name, kind in tree.entries(folder).items()}
            inside += (name for name, kind in entries.items() if kind == "folder")
            if not entries or any(map(self._exists, entries)):
                raise _not_a_file(path, "folder")

    @contextmanager
    def _quoting(self, path: str) -> Iterator[None]:
        """An edit that misses shows the file's lines, or only their numbers if git ignores it."""
        try:
            yield
        except CannotCheck as miss:
            names = {path, self._result.moves.get(path, path)}
            if miss.detail and self._paths.ignored(names):
                numbers = ", ".join(row.split()[0] for row in miss.detail.split("\n"))
                detail = f"See lines {numbers}. They are not shown, since git ignores the file."
                raise CannotCheck(miss.kind, miss.message, detail) from None
            raise

    def _read(self, path: str) -> bytes | None:
        self._visits[path] += 1
        if self._visits[path] > limits.EDITS_OF_ONE_FILE:
            raise misfit(
                f"{path} is edited over {limits.EDITS_OF_ONE_FILE} separate times; join the edits"
            )
        if path not in self._after:
            kind = self._paths.tree.kind(path)
            if kind in ("link", "submodule"):
                raise _not_a_file(path, kind)
            self._before[path] = self._after[path] = self._paths.tree.read(path)
        return self._after[path]

    def _exists(self, path: str) -> bool:
        """Whether anything but a folder stands there now."""
        if path in self._after:
            return self._after[path] is not None
        return self._paths.tree.kind(path) not in (None, "folder")

    def _choose(self, name: str, update: Update | None = None, *, is_new: bool = False) -> str:
        spellings = self._paths.spellings(
            name,
            prefixed=bool(update and update.prefixed),
            from_root=bool(update and update.from_root),
        )
        existing = (path for path, _ in spellings if not is_new and self._exists(path))
        in_a_folder = (path for path, has_folder in spellings if has_folder)
        return next(existing, None) or next(in_a_folder, spellings[0][0])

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
            if self._paths.tree.kind(old) == "folder":
                raise _not_a_file(old, "folder")
            raise misfit(
                f"{old} does not exist; check the path, or give the right revision with --base"
            )
        if target:
            raise misfit(f"{new} already exists; remove it first, or edit it instead")
        try:
            with self._quoting(old or path):
                result, sign = updated(old or path, data or b"", update)
        except Unverifiable as error:
            self._result.unread[path] = str(error)
            return
        if result is None:
            self._result.unread[path] = BINARY
            return
        if sign:
            self._result = self._result._replace(cut=f"diff of {path} may be cut off: {sign}")
        if not new and update.chunks and result.removeprefix(BOM_UTF8).strip():
            raise misfit(f"{old} holds more than the patch deletes; make the patch again")
        if not new and not update.chunks and len(update.binary) < 2:
            self._discarded.append(self._result.moves.get(path, path))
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
            path = self._paths.through_links(self._choose(update.old, update))
            return path, path
        if not (update.prefixed and update.old and update.new):
            old = update.old and self._choose(update.old, update)
            return old, update.new and self._choose(update.new, update, is_new=True)
        # A plain diff compares a file with a copy of it, and only one of the two is the project's.
        choices = []
        for name in (update.new, update.old):
            with suppress(CannotCheck):
                choices.append(self._choose(name, update))
        existing = sorted(filter(self._exists, choices), key=len)
        path = existing[0] if existing else self._choose(update.new, update)
        return path, path

    def _edit(self, operation: Write | Replace | ReplaceLines) -> None:
        name = self._choose(operation.path, is_new=isinstance(operation, Write))
        path = self._paths.through_links(name)
        try:
            data = self._read(path)
            document = Document.of(data or b"", path)
        except Unverifiable as error:
            raise misfit(f"{path} cannot be edited: {error}") from None
        # Over a file with text, an empty anchor is likelier a slip than a wish to lose it all.
        if isinstance(operation, Replace) and not operation.old and not data:
            operation = Write(path, operation.new)
        if isinstance(operation, Write):
            is_crlf = document.ending == "\r\n"
            text = document.with_own_endings(operation.text) if is_crlf else operation.text
            if document.text not in text:
                self._discarded.append(self._result.moves.get(path, path))
        elif self._paths.tree.kind(path) == "folder":
            raise _not_a_file(path, "folder")
        elif data is None:
            raise misfit(f"{path} does not exist; check the path")
        elif isinstance(operation, Replace):
            with self._quoting(path):
                text = replaced(path, document, operation)
        else:
            text = with_lines_replaced(path, document, operation)
        self._after[path] = document.saved(text, path)


def _not_a_file(path: str, kind: str) -> CannotCheck:
    what = "symbolic link" if kind == "link" else kind
    return misfit(f"{path} is a {what}, not a file; name the file itself")
