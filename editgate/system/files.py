"""Writes that either happen whole or leave the old file as it was."""

from __future__ import annotations

import os
import stat
from contextlib import suppress


def prepare(path: str, data: bytes, mode: int | None = None) -> str:
    """Writes a temporary file beside `path`, with its mode, and returns that file's name."""
    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    temporary = os.path.join(folder, f".editgate-{os.urandom(6).hex()}.tmp")
    if mode is None and os.path.exists(path):
        mode = stat.S_IMODE(os.stat(path).st_mode)
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        with open(os.open(temporary, flags, 0o666 if mode is None else 0o600), "wb") as file:
            file.write(data)
            file.flush()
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
    temporary = prepare(real, data, mode)
    try:
        os.replace(temporary, real)
    finally:
        discard(temporary)


def discard(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)
