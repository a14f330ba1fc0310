"""Writes several files, or none of them."""

from __future__ import annotations

import os
import stat
from collections.abc import Sequence
from contextlib import suppress

from editgate.editing import leftovers
from editgate.errors import CannotCheck
from editgate.model.tree import folders_above
from editgate.patches.applier import Applied
from editgate.sources.disk import DiskTree
from editgate.system import files, interrupts

_Changes = Sequence[tuple[str, bytes | None, bytes | None]]


def write_all(root: str, applied: Applied) -> None:
    """Everything that can fail for lack of space or rights happens before any file is replaced."""
    disk = DiskTree(root)
    changes = [
        (p, old, new)
        for p, old, new in applied.files
        if old != new or (new is not None and p in applied.executable)
    ]
    folders = {os.path.dirname(disk.locate(path)) for path, _, _ in changes}
    with interrupts.held() as signals, leftovers.tracked(root, folders):
        _write(disk, applied, changes, signals)


def _write(disk: DiskTree, applied: Applied, changes: _Changes, signals: Sequence[int]) -> None:
    folders = {
        folder for path, _, _ in changes for folder in folders_above(path) if not disk.has(folder)
    }
    fresh: dict[str, str | None] = {}
    backups: dict[str, str | None] = {}
    done: list[str] = []
    try:
        for path, old, new in changes:
            _stop_on(signals)
            place, origin = disk.locate(path), disk.locate(applied.moves.get(path, path))
            if old is not None and not disk.has(path):
                message = f"{path} is not on disk; in a sparse checkout, add its folder first."
                raise CannotCheck("write", message)
            if old is not None and not os.access(place, os.W_OK):
                raise CannotCheck("write", f"{path} is read-only; make it writable first.")
            fresh[place] = (
                None
                if new is None
                else files.prepare(place, new, _mode(disk, applied, path), origin)
            )
            backups[place] = (
                files.prepare(place, old) if old is not None and len(changes) > 1 else None
            )
        for path, old, _ in changes:
            if disk.read(path) != old:
                raise CannotCheck("write", f"{path} changed while it was being checked; try again.")
        for place, temporary in fresh.items():
            _stop_on(signals)
            _put(place, temporary)
            done.append(place)
    except BaseException as error:
        stuck = _undo(done, backups)
        if not isinstance(error, OSError):
            raise
        result = (
            f"and {', '.join(stuck)} could not be put back" if stuck else "so no file was changed"
        )
        name = error.filename2 or error.filename
        raise CannotCheck(
            "write", f"{name} cannot be written ({error.strerror}), {result}."
        ) from None
    finally:
        for leftover in filter(None, (*fresh.values(), *backups.values())):
            files.discard(leftover)
        for folder in sorted(folders, reverse=True):  # Only those that stayed empty go.
            with suppress(OSError):
                os.rmdir(disk.locate(folder))


def _stop_on(signals: Sequence[int]) -> None:
    if signals:
        raise KeyboardInterrupt


def _undo(done: Sequence[str], backups: dict[str, str | None]) -> list[str]:
    """Returns the files that stay changed."""
    stuck = []
    for place in done:
        try:
            _put(place, backups[place])
        except OSError:
            stuck.append(place)
    return stuck


def _put(place: str, temporary: str | None) -> None:
    if temporary is None:
        os.unlink(place)
    else:
        os.replace(temporary, place)


def _mode(disk: DiskTree, applied: Applied, path: str) -> int | None:
    origin = applied.moves.get(path, path)
    mode = stat.S_IMODE(os.stat(disk.locate(origin)).st_mode) if disk.has(origin) else None
    if path not in applied.executable or (mode is None and not applied.executable[path]):
        return mode
    mode = 0o644 if mode is None else mode
    return mode | (mode & 0o444) >> 2 if applied.executable[path] else mode & ~0o111
