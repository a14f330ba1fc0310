"""One writer at a time, across processes."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from editgate.errors import CannotCheck
from editgate.system.places import cache_folder

_ABANDONED_SECONDS = 120


@contextmanager
def locked(folder: str, seconds: float) -> Iterator[None]:
    """Locks a folder without writing into it."""
    try:
        import fcntl
    except ImportError:
        with _marker(folder, seconds):
            yield
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        _retry(
            lambda: fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB),
            BlockingIOError,
            folder,
            seconds,
        )
        yield
    finally:
        # A parser forked meanwhile shares the descriptor, so closing it would not be enough.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


@contextmanager
def _marker(folder: str, seconds: float) -> Iterator[None]:
    import hashlib

    os.makedirs(cache_folder(), exist_ok=True)
    marker = os.path.join(
        cache_folder(), hashlib.sha256(os.fsencode(folder)).hexdigest()[:16] + ".lock"
    )

    def claim() -> None:
        with suppress(OSError):
            if time.time() - os.stat(marker).st_mtime > _ABANDONED_SECONDS:
                os.rmdir(marker)
        os.mkdir(marker)

    _retry(claim, FileExistsError, folder, seconds)
    try:
        yield
    finally:
        with suppress(OSError):
            os.rmdir(marker)


def _retry(claim: Callable[[], None], busy: type[OSError], folder: str, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return claim()
        except busy:
            if time.monotonic() > deadline:
                raise CannotCheck(
                    "busy", f"Another editgate is writing in {folder}; try again."
                ) from None
            time.sleep(0.005)
