"""Applies operations to a tree, in memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from editgate import limits
from editgate.errors import CannotCheck, Unverifiable
from editgate.patches.document import Document, split_lines
from editgate.patches.operations import (
    Operation,
    Replace,
    ReplaceLines,
    SearchReplace,
    Update,
    Write,
)
from editgate.patches.paths import Paths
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
    with suppress(CannotCheck):
        return _Workspace(paths, loose=False).run(operations)
    with suppress(CannotCheck):
        if undo:
            applied = _Workspace(paths, loose=False).run(undo)
            files = [(path, after, before) for path, before, after in applied.files]
            moves = {old: new for new, old in applied.moves.items()}
            return applied._replace(files=files, moves=moves, executable={}, already=True)
    return _Workspace(paths, loose=True).run(operations)


def _undone(operations: Sequence[Operation]) -> list[Operation]:
    """Only a numbered diff says enough to be undone, and only with something to recognise."""
    updates = [operation for operation in operations if isinstance(operation, Update)]
    chunks = [chunk for update in updates for chunk in update.chunks]
    if len(updates) < len(operations) or any(chunk.start is None for chunk in chunks):
        return []
    if any(
        update.copy or (update.new and not all(c.side("-") for c in update.chunks))
        for update in updates
    ):
        return []
    return [
        u._replace(old=u.new, new=u.old, chunks=[c.reversed() for c in u.chunks])
        for u in updates[::-1]
    ]


class _Workspace:
    def __init__(self, paths: Paths, *, loose: bool) -> None:
        self._paths = paths
        self._loose = loose
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}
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
            raise _misfit(
                f"{path} is edited over {limits.EDITS_OF_ONE_FILE} separate times; join the edits"
            )
        if path not in self._after:
            if (kind := self._paths.tree.kind(path)) not in ("file", None):
                raise _misfit(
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
        old, new = self._ends(update)
        path = new or old
        if not path:
            raise _misfit("An edit names no file; add its path")
        if update.opaque:
            self._result.unread[path] = "binary"
            return
        try:
            data = self._read(old) if old else None
            target = self._read(new) if new and new != old else None
        except Unverifiable as error:
            self._result.unread[path] = str(error)
            return
        if (
            old
            and data is None
            and (not new or any(chunk.side("+") for chunk in update.chunks) or not update.chunks)
        ):
            raise _misfit(
                f"{old} does not exist; check the path, or give the right revision with --base"
            )
        if target:
            raise _misfit(f"{new} already exists; remove it first, or edit it instead")
        result = self._patched(old or path, data or b"", update)
        if not new and update.chunks and Document.of(result).text.strip():
            raise _misfit(f"{old} holds more than the patch deletes; make the patch again")
        if old and new != old and not update.copy:
            self._after[old] = None
        if new:
            self._after[new] = result
            if old and old != new:
                self._result.moves[new] = self._result.moves.pop(old, old)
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

    def _patched(self, path: str, data: bytes, update: Update) -> bytes:
        from editgate.patches.chunks import Misfit, apply_chunks

        document = Document.of(data)
        chunks = [
            c._replace(lines=[(tag, document.adopt(text)) for tag, text in c.lines])
            for c in update.chunks
        ]
        try:
            text = apply_chunks(document.lines, chunks, document.ending, loose=self._loose)
        except Misfit as misfit:
            number = misfit.args[0]
            problem = (
                f"Hunk {number + 1} does not match {path}; write it again from the current text"
            )
            raise self._not_found(
                problem, document, chunks[number].side("+"), chunks[number].start or 0
            ) from None
        return document._replace(text=text).encode(path)

    def _edit(self, operation: Write | Replace | ReplaceLines) -> None:
        path = self._paths.through_links(self._choose(operation.path))
        try:
            data = self._read(path)
        except Unverifiable as error:
            raise _misfit(f"{path} cannot be edited: {error}") from None
        document = Document.of(data or b"")
        if isinstance(operation, Write):
            text = (
                document.with_own_endings(operation.text)
                if document.ending == "\r\n"
                else operation.text
            )
        elif data is None:
            raise _misfit(f"{path} does not exist; check the path")
        elif isinstance(operation, Replace):
            text = self._replaced(path, document, operation)
        else:
            text = _with_lines_replaced(path, document, operation)
        self._after[path] = document._replace(text=text).encode(path)

    def _replaced(self, path: str, document: Document, replace: Replace) -> str:
        if not replace.old:
            raise _misfit(f"The text to replace in {path} is empty; quote some of the file")
        old, new = (document.with_own_endings(text) for text in (replace.old, replace.new))
        if old not in document.text and replace.old in document.text:  # Mixed line endings.
            old, new = replace.old, replace.new
        lines = list(_lines_holding(document.text, old))
        if not lines:
            problem = f"The text to replace is not in {path}; copy it exactly from the current text"
            raise self._not_found(problem, document, split_lines(old))
        if len(lines) > 1 and not replace.every:
            from editgate.patches.nearest import numbered

            whole = document.lines
            shown = "\n".join(
                numbered(whole[line - 1 : line], line) for line in dict.fromkeys(lines[:50])
            )
            raise _misfit(
                f"The text to replace occurs {len(lines)} times in {path}; add lines around it until it is unique",
                shown,
            )
        return document.text.replace(old, new)

    def _not_found(
        self, problem: str, document: Document, wanted: Sequence[str], near: int = 0
    ) -> CannotCheck:
        if not self._loose:
            return _misfit(problem)
        from editgate.patches.nearest import nearest_text

        return _misfit(problem, nearest_text(document.lines, wanted, near))


def _lines_holding(text: str, part: str) -> Iterator[int]:
    line, previous, at = 1, 0, text.find(part)
    while at >= 0:
        line += text.count("\n", previous, at)
        yield line
        previous, at = at, text.find(part, at + 1)


def _with_lines_replaced(path: str, document: Document, edit: ReplaceLines) -> str:
    lines = document.lines
    if not 0 <= edit.first - 1 <= edit.last <= len(lines):
        raise _misfit(f"{path} has {len(lines)} lines; give line numbers within it")
    head, text, tail = (
        "".join(lines[: edit.first - 1]),
        document.with_own_endings(edit.text),
        "".join(lines[edit.last :]),
    )
    if text and head and not head.endswith("\n"):
        head += document.ending
    if text and not text.endswith("\n") and (tail or document.text.endswith("\n") or not lines):
        text += document.ending
    return head + text + tail


def _misfit(problem: str, detail: str = "") -> CannotCheck:
    return CannotCheck("apply", f"{problem}.", detail)
