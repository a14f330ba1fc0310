"""One writer at a time, across processes.

The system holds each lock, so it lasts exactly as long as its holder and is never judged by age.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from editgate.errors import CannotCheck
from editgate.system.places import cache_folder


@contextmanager
def locked(folder: str, seconds: float) -> Iterator[None]:
    """Locks a folder without writing into it."""
    try:
        import fcntl
    except ImportError:
        with _locked_by_sqlite(folder, seconds):
            yield
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        _retry(lambda: fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB), folder, seconds)
        if not os.path.samestat(os.fstat(descriptor), os.stat(folder)):
            raise _busy(folder)  # The last holder removed it, and another run has made it anew.
        yield
    finally:
        # A parser forked meanwhile shares the descriptor, so closing it would not be enough.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


@contextmanager
def _locked_by_sqlite(folder: str, seconds: float) -> Iterator[None]:
    """SQLite knows each system's file locks. The database stays empty."""
    import hashlib
    import sqlite3

    os.makedirs(cache_folder(), exist_ok=True)
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(folder)))).hexdigest()
    path = os.path.join(cache_folder(), f"{name[:16]}.lock.db")
    if os.path.isfile(path) and os.path.getsize(path):
        os.truncate(path, 0)  # It was damaged.

    def claim() -> None:
        try:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            kind = BlockingIOError if "is locked" in str(error) else OSError
            raise kind(f"{path}: {error}") from None

    try:
        database = sqlite3.connect(path, timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise OSError(f"{path}: {error}") from None
    with closing(database):
        _retry(claim, folder, seconds)
        yield


def _retry(claim: Callable[[], None], folder: str, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return claim()
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise _busy(folder) from None
            time.sleep(0.005)


def _busy(folder: str) -> CannotCheck:
    return CannotCheck("busy", f"Another editgate is writing in {folder}; try again.")
