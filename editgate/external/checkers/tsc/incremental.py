"""Keeps tsc's own record of a project between runs, so that it checks only what changed."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from editgate.external.checkers import store
from editgate.external.checkers.spec import Tool, Workplace
from editgate.external.checkers.tsc.reach import COMPONENTS, JAVASCRIPT, TYPESCRIPT
from editgate.languages.javascript.tsconfig import Config

# tsc works out the declarations of each changed file, so after many it is faster to start afresh.
_MOST_CHANGES = 100


@contextmanager
def record(place: Workplace, tool: Tool, config: Config) -> Iterator[str]:
    """Its path. tsc believes whatever it says, so it is dropped unless a finished run sealed it."""
    file = Path(place.scratch, f"{store.digest([config.path])}.tsbuildinfo")
    seal = file.with_suffix(".seal")
    setting = _setting(place, tool, config)

    sources = place.tree.listing((*TYPESCRIPT, *JAVASCRIPT, *COMPONENTS))
    sizes = {f"{path!a} {Path(place.folder, path).lstat().st_size}".encode() for path in sources}

    def mark() -> bytes:
        return hashlib.sha256(setting.encode() + file.read_bytes()).hexdigest().encode()

    with suppress(FileNotFoundError):
        sealed, *known = (seal.read_bytes() if seal.exists() else b"").split(b"\n")
        if sealed != mark() or len(sizes.symmetric_difference(known)) > _MOST_CHANGES:
            file.unlink()
    yield os.fspath(file)
    with suppress(OSError):
        seal.write_bytes(b"\n".join([mark(), *sizes]))


def _setting(place: Workplace, tool: Tool, config: Config) -> str:
    """What can alter a file's errors without tsc noticing, such as an untyped script's absence."""
    untyped = () if config.option("allowJs") else place.tree.listing(JAVASCRIPT)
    manifests = (place.tree.text(path) or "" for path in place.tree.listing(("package.json",)))
    return store.digest([store.identity(tool), repr(config.layers), *sorted(untyped), *manifests])
