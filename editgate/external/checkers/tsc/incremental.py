"""Keeps tsc's own record of a project between runs, so that it checks only what changed."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from editgate.external.checkers import store
from editgate.external.checkers.spec import Tool, Workplace
from editgate.external.checkers.tsc.reach import JAVASCRIPT
from editgate.languages.javascript.tsconfig import Config


@contextmanager
def record(place: Workplace, tool: Tool, config: Config) -> Iterator[str]:
    """Its path. tsc believes whatever it says, so it is dropped unless a finished run sealed it."""
    file = Path(place.scratch, f"{store.digest([config.path])}.tsbuildinfo")
    seal = file.with_suffix(".seal")
    setting = _setting(place, tool, config)

    def mark() -> bytes:
        return hashlib.sha256(setting.encode() + file.read_bytes()).digest()

    with suppress(FileNotFoundError):
        if not seal.exists() or seal.read_bytes() != mark():
            file.unlink()
    yield os.fspath(file)
    with suppress(OSError):
        seal.write_bytes(mark())


def _setting(place: Workplace, tool: Tool, config: Config) -> str:
    """What can alter a file's errors without tsc noticing, such as an untyped script's absence."""
    untyped = () if config.option("allowJs") else place.tree.listing(JAVASCRIPT)
    manifests = (place.tree.text(path) or "" for path in place.tree.listing(("package.json",)))
    return store.digest([store.identity(tool), repr(config.layers), *sorted(untyped), *manifests])
