"""What is kept between runs: laid-out trees and checkers' results. All of it is safe to delete."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from editgate.errors import CannotCheck
from editgate.external.checkers.spec import Result, Tool
from editgate.external.linters.spec import Diagnostic
from editgate.external.linters.trust import Site
from editgate.system.locks import locked
from editgate.system.places import cache_folder
from editgate.system.programs import scratch_folder
from editgate.version import __version__

_HOMES = 4
_RESULTS = 100


def digest(words: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(words).encode(errors="surrogatepass")).hexdigest()[:32]


def identity(tool: Tool) -> str:
    """Changes when the checker, its packages or editgate do."""
    return digest([__version__, *map(_state, (tool.program, *tool.environment))])


def _state(word: str) -> str:
    with suppress(OSError, ValueError):
        if os.path.isabs(word):
            status = os.stat(word)
            return f"{word} {status.st_size} {status.st_mtime_ns} {status.st_ino}"
    return word


@contextmanager
def home(site: Site) -> Iterator[str]:
    """A folder for this run alone. It is the same each time, so that checkers' own caches serve."""
    top = os.path.realpath(os.path.join(cache_folder(), "types-1"))
    folder = os.path.join(top, digest([site.root, str(site.trusted)])[:16])
    with ExitStack() as stack:
        try:
            if os.path.join(top, "").startswith(os.path.join(site.root, "")):
                raise OSError("nothing may be written in the working tree")
            os.makedirs(folder, 0o700, exist_ok=True)
            stack.enter_context(locked(folder, 0))
            os.utime(folder)
            _prune_homes(top)
        except (OSError, CannotCheck):
            folder = os.path.realpath(stack.enter_context(scratch_folder()))
        yield folder


def _prune_homes(top: str) -> None:
    for folder in _newest_first(top)[_HOMES:]:
        with suppress(OSError, CannotCheck), locked(folder, 0):
            shutil.rmtree(folder)


def _newest_first(folder: str) -> list[str]:
    entries = sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime_ns)
    return [entry.path for entry in entries]


class Results:
    def __init__(self, home: str) -> None:
        self._folder = os.path.join(home, "results")

    def get(self, key: str) -> Result | None:
        try:
            with open(os.path.join(self._folder, key), encoding="ascii") as file:
                seal, _, text = file.read().partition("\n")
        except (OSError, ValueError):
            return None
        if seal != digest([key, text]):
            return None
        diagnostics, cut_short = json.loads(text)
        return Result([Diagnostic(*fields) for fields in diagnostics], cut_short)

    def put(self, key: str, result: Result) -> None:
        text = json.dumps([list(result.diagnostics), list(result.cut_short)])
        with suppress(OSError):
            os.makedirs(self._folder, exist_ok=True)
            with open(os.path.join(self._folder, key), "w", encoding="ascii") as file:
                file.write(f"{digest([key, text])}\n{text}")
            for path in _newest_first(self._folder)[_RESULTS:]:
                os.unlink(path)
