"""Writes that either happen whole or leave the old file as it was."""

from __future__ import annotations

import os
import re
import stat
import time
from contextlib import suppress

_TEMPORARY = r"\.editgate-(?:(?P<writer>[0-9]{1,9})-)?[0-9a-f]{12}\.tmp"
_ABANDONED_SECONDS = 3600


def prepare(path: str, data: bytes, mode: int | None = None, like: str | None = None) -> str:
    """Writes a temporary file beside `path`, and returns its name.

    It has the owner and, by default, the mode of the file `like`, or else of `path`.
    """
    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    temporary = os.path.join(folder, f".editgate-{os.getpid()}-{os.urandom(6).hex()}.tmp")
    old = os.stat(like or path) if os.path.exists(like or path) else None
    if mode is None and old:
        mode = stat.S_IMODE(old.st_mode)
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        with open(os.open(temporary, flags, 0o666 if mode is None else 0o600), "wb") as file:
            file.write(data)
            file.flush()
            if old:
                _keep_owner(file.fileno(), old)
            os.fsync(file.fileno())
        if mode is not None:
            os.chmod(temporary, mode)
    except BaseException as error:
        discard(temporary)
        if isinstance(error, OSError):
            error.filename = path
        raise
    return temporary


def write(path: str | os.PathLike[str], data: bytes, mode: int | None = None) -> None:
    """A link is followed, so that a settings file kept elsewhere stays a link."""
    real = os.path.realpath(path)
    sweep(os.path.dirname(real))
    temporary = prepare(real, data, mode)
    try:
        os.replace(temporary, real)
    finally:
        discard(temporary)


def discard(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)


def sweep(folder: str) -> None:
    """Removes the temporary files that killed writers left in a folder."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(".editgate-") and (found := re.fullmatch(_TEMPORARY, name)):
                path = os.path.join(folder, name)
                is_old = time.time() - os.lstat(path).st_mtime > _ABANDONED_SECONDS
                if is_old or not (found["writer"] and _may_be_running(int(found["writer"]))):
                    discard(path)


def _may_be_running(pid: int) -> bool:
    if os.name == "posix":  # On Windows, signal 0 is Ctrl-C.
        try:
            os.kill(pid, 0)
        except OSError as error:
            return not isinstance(error, ProcessLookupError)
    return True


def _keep_owner(descriptor: int, old: os.stat_result) -> None:
    """Only root may give a file away, but a member of its group may keep that."""
    if hasattr(os, "fchown"):
        for user, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.fchown(descriptor, user, group)
