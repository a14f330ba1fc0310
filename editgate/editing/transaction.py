"""Writes several files, or none of them."""

from __future__ import annotations

import os
import stat
from contextlib import suppress

from editgate.errors import CannotCheck
from editgate.model.tree import folders_above
from editgate.patches.applier import Applied
from editgate.sources.disk import DiskTree
from editgate.system import files


def write_all(root: str, applied: Applied) -> None:
    """Everything that can fail for lack of space or rights happens before any file is replaced."""
    disk = DiskTree(root)
    changes = [
        (p, old, new)
        for p, old, new in applied.files
        if old != new or (new is not None and p in applied.executable)
    ]
    folders = {
        folder for path, _, _ in changes for folder in folders_above(path) if not disk.has(folder)
    }
    fresh: dict[str, str | None] = {}
    backups: dict[str, str | None] = {}
    done: list[str] = []
    try:
        for path, old, new in changes:
            place = disk.locate(path)
            if old is not None and not disk.has(path):
                message = f"{path} is not on disk; in a sparse checkout, add its folder first."
                raise CannotCheck("write", message)
            if old is not None and not os.access(place, os.W_OK):
                raise CannotCheck("write", f"{path} is read-only; make it writable first.")
            fresh[place] = (
                None if new is None else files.prepare(place, new, _mode(disk, applied, path))
            )
            backups[place] = (
                files.prepare(place, old) if old is not None and len(changes) > 1 else None
            )
        for path, old, _ in changes:
            if disk.read(path) != old:
                raise CannotCheck("write", f"{path} changed while it was being checked; try again.")
        for place, temporary in fresh.items():
            done += [place] * (len(changes) > 1)
            _put(place, temporary)
        done.clear()
    except OSError as error:
        raise CannotCheck(
            "write",
            f"{error.filename2 or error.filename} cannot be written ({error.strerror}), so no file was changed.",
        ) from None
    finally:
        for place in done:
            with suppress(OSError):
                _put(place, backups[place])
        for leftover in filter(None, (*fresh.values(), *backups.values())):
            files.discard(leftover)
        for folder in sorted(folders, reverse=True):  # Only those that stayed empty go.
            with suppress(OSError):
                os.rmdir(disk.locate(folder))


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
