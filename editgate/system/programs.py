"""Finding programs, and giving them a private folder to work in."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress


def find_program(name: str, folders: Iterable[str] | None = None) -> str | None:
    """A program's absolute path, searching PATH by default.

    Unlike `shutil.which`, this skips relative entries and (on Windows) the current folder, where
    the change being judged could have put a program.
    """
    suffixes = (".exe", ".cmd", ".bat") if sys.platform == "win32" else ("",)
    for folder in os.get_exec_path() if folders is None else folders:
        for suffix in suffixes if os.path.isabs(folder) else ():
            path = os.path.join(folder, name + suffix)
            if os.path.isfile(path) and os.access(path, os.X_OK):
                return path
    return None


def find_ruff() -> str | None:
    """The ruff that was installed with editgate, else one on PATH."""
    if beside := find_program("ruff", [os.path.dirname(sys.executable)]):
        return beside
    with suppress(ImportError, FileNotFoundError):
        from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped,unused-ignore]

        return os.fsdecode(find_ruff_bin())
    return find_program("ruff")


def environment_without(*prefixes: str) -> dict[str, str]:
    return {key: value for key, value in os.environ.items() if not key.startswith(prefixes)}


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A private temporary folder. `tempfile` is the fallback: importing it adds 10% to a check."""
    parent = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    folder = os.path.abspath(os.path.join(parent, f"editgate-{os.urandom(8).hex()}"))
    try:
        os.mkdir(folder, 0o700)
    except OSError:
        import tempfile

        folder = tempfile.mkdtemp(prefix="editgate-")
    try:
        yield folder
    finally:
        _remove(folder)


def _remove(folder: str) -> None:
    with suppress(OSError):
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                _remove(entry.path)
            else:
                os.unlink(entry.path)
        os.rmdir(folder)
