"""Writes several files, or none of them."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial

from editgate.editing import leftovers
from editgate.errors import CannotCheck, Unverifiable
from editgate.model.tree import folders_above
from editgate.patches.applier import Applied
from editgate.sources.disk import DiskTree
from editgate.system import files, interrupts

_THREADS = 16


def write_all(root: str, applied: Applied, unrestorable: Collection[str] = ()) -> list[str]:
    """Everything that can fail for lack of space or rights happens before any file is replaced.

    The old text of an `unrestorable` file outlives a kill or a failed undo, in a backup. Returns
    such backups that earlier writes left.
    """
    write = _Write(DiskTree(root), applied, unrestorable)
    with interrupts.held() as signals, leftovers.tracked(root, set(write.homes.values())) as kept:
        write.run(signals)
    return kept


class _Write:
    def __init__(self, disk: DiskTree, applied: Applied, unrestorable: Collection[str]) -> None:
        self._disk = disk
        self._applied = applied
        self._unrestorable = unrestorable
        self._changes = {
            path: (old, new)
            for path, old, new in applied.files
            if old != new or (new is not None and path in applied.executable)
        }
        self._fresh: dict[str, str] = {}
        self._backups: dict[str, str] = {}
        self.homes = {path: self._lasting_folder(path) for path in self._changes}
        """Where each path's temporary files lie."""

    def _lasting_folder(self, path: str) -> str:
        """The nearest folder above a path that exists both before and after the write."""
        home = ""
        for folder in reversed([*folders_above(path)]):
            if folder in self._changes or self._disk.kind(folder) != "folder":
                break
            home = folder
        return self._disk.locate(home)

    def run(self, signals: Sequence[int]) -> None:
        disk = self._disk
        above = {folder for path in self._changes for folder in folders_above(path)}
        new_folders = [folder for folder in above if disk.kind(folder) != "folder"]
        done: list[str] = []
        try:
            _side_by_side(partial(self._prepare, signals=signals), self._changes)
            for path, (old, _) in self._changes.items():
                if disk.read(path) != old:
                    message = f"{path} changed while it was being checked; try again."
                    raise CannotCheck("write", message)
            for path in sorted(self._changes, key=lambda path: self._turn(path, above)):
                _stop_on(signals)
                _put(disk.locate(path), self._fresh.get(path))
                done.append(path)
        except BaseException as error:
            stuck = self._undo(done)
            if not stuck and not isinstance(error, OSError | Unverifiable):
                raise
            raise self._failure(error, stuck) from None
        finally:
            _side_by_side(files.discard, [*self._fresh.values(), *self._backups.values()])
            for folder in sorted(new_folders, reverse=True):  # Only those that stayed empty go.
                with suppress(OSError):
                    os.rmdir(disk.locate(folder))

    def _prepare(self, path: str, signals: Sequence[int]) -> None:
        _stop_on(signals)
        old, new = self._changes[path]
        place, home = self._disk.locate(path), self.homes[path]
        if old is not None and not self._disk.has(path):
            message = f"{path} is not on disk; in a sparse checkout, add its folder first."
            raise CannotCheck("write", message)
        if old is not None and not os.access(place, os.W_OK):
            raise CannotCheck("write", f"{path} is read-only; make it writable first.")
        if new is not None:
            origin = self._disk.locate(self._applied.moves.get(path, path))
            mode = _mode(origin, self._applied.executable.get(path))
            self._fresh[path] = files.prepare(place, new, mode, origin, under=home)
        if old is not None and len(self._changes) > 1:
            kept = path in self._unrestorable
            self._backups[path] = files.back_up(place, old, under=home, kept=kept)

    def _turn(self, path: str, above: Collection[str]) -> int:
        """New files come before deletions, so that a moved file is always in one of its places.

        Only a deletion that makes room for a file or folder cannot wait.
        """
        old, new = self._changes[path]
        if new is not None:
            return 1 if old is None else 2
        is_in_the_way = path in above or any(f in self._changes for f in folders_above(path))
        return 0 if is_in_the_way else 3

    def _undo(self, done: list[str]) -> list[str]:
        """Returns the files that stay changed. To go on past one could delete a moved file."""
        with suppress(OSError):
            while done:
                _put(self._disk.locate(done[-1]), self._backups.get(done[-1]))
                done.pop()
        return done

    def _failure(self, error: BaseException, stuck: Sequence[str]) -> CannotCheck:
        problem = "The write was stopped"
        if isinstance(error, OSError):
            problem = f"{error.filename2 or error.filename} cannot be written ({error.strerror})"
        elif isinstance(error, Unverifiable):
            problem = f"A file could not be compared with what was checked ({error})"
        if not stuck:
            return CannotCheck("write", f"{problem}, so no file was changed.")
        copies = {path: self._backups.pop(path) for path in stuck if path in self._backups}
        return CannotCheck(
            "write",
            f"{problem}, and {', '.join(stuck)} could not be put back.",
            "\n".join(f"The old {path} is at {copy}" for path, copy in copies.items()),
        )


def _side_by_side(work: Callable[[str], None], paths: Collection[str]) -> None:
    """Waits for the disk in several threads at once. None of them outlives the call."""
    if len(paths) < _THREADS:
        for path in paths:
            work(path)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as pool:
        list(pool.map(work, paths))


def _stop_on(signals: Sequence[int]) -> None:
    if signals:
        raise KeyboardInterrupt


def _put(place: str, temporary: str | None) -> None:
    if temporary is None:
        os.unlink(place)
        return
    for emptied, _, _ in os.walk(place, topdown=False):
        os.rmdir(emptied)
    os.makedirs(os.path.dirname(place), exist_ok=True)
    os.replace(temporary, place)


def _mode(origin: str, executable: bool | None) -> int | None:
    """None leaves it as it is, or for a new file, as the umask has it."""
    if executable is None or not os.path.isfile(origin):
        return 0o777 if executable else None
    mode = stat.S_IMODE(os.stat(origin).st_mode)
    return mode | (mode & 0o444) >> 2 if executable else mode & ~0o111
