"""The small scripts that npm and pip write to start a program, and what they would load."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from editgate.system.programs import find_program

_HEAD_BYTES = 16 * 1024
# How npm's, pnpm's and Yarn's scripts for sh and cmd.exe name a file from their own folder.
_RELATIVE_TO_SHIM = rb'"(?:\$basedir|%~dp0|%dp0%)[/\\]([^"\0]+)"'
_RUN_WITHOUT_PTH_FILES = """\
import sys
sys.path[:] = filter(None, sys.path)
import runpy, site
site.addsitedir = lambda folder, *_, **__: sys.path.append(folder)
site.main()
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def targets(program: str) -> list[str]:
    """The real paths that a shim leads to. pnpm, and npm on Windows, write shims and not links."""
    named = (os.fsdecode(name) for name in re.findall(_RELATIVE_TO_SHIM, _head(program)))
    folder = os.path.dirname(program)
    return [os.path.realpath(os.path.join(folder, name.replace("\\", "/"))) for name in named]


def without_pth_files(program: str) -> list[str]:
    """The words to put before a Python script, so that its environment's `.pth` files are not read.

    An editable install puts the working tree on the import path through one. The tree could then
    supply `sitecustomize`, or any module that the script only tries to import.
    """
    python = _interpreter(program)
    return [python, "-S", "-c", _RUN_WITHOUT_PTH_FILES] if python else []


def _interpreter(program: str) -> str | None:
    first, _, rest = _head(program).partition(b"\n")
    if first.startswith(b"#!") and not rest.startswith(b"'''exec'"):
        words = map(os.fsdecode, first[2:].split())
        return next((w for w in words if os.path.basename(w).startswith(("python", "pypy"))), None)
    # Where the interpreter's path does not fit a `#!` line, pip has sh start it. On Windows, it
    # puts the script in a zip archive at the end of a launcher.
    if first.startswith(b"#!") or (program.endswith(".exe") and _is_archive(program)):
        folder = os.path.dirname(os.path.realpath(program))
        return find_program("python", [folder, os.path.dirname(folder)])
    return None


def _is_archive(program: str) -> bool:
    import zipfile

    return zipfile.is_zipfile(program)


def _head(program: str) -> bytes:
    with suppress(OSError), open(program, "rb") as file:
        return file.read(_HEAD_BYTES)
    return b""
