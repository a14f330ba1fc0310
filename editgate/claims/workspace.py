"""Anchors as they stand in the working tree. Each file is read once."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from editgate.analysis.facts import Facts
from editgate.claims import spans
from editgate.claims.store import Anchor
from editgate.errors import Unverifiable
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry
from editgate.sources.disk import DiskTree


class Workspace:
    def __init__(self, disk: DiskTree, paths: Iterable[str]) -> None:
        self._disk = disk
        self._facts = Facts(Change(disk, disk, ()))
        sources = []
        for path in set(paths):
            with suppress(Unverifiable):
                sources.append(self._source(path))
        # This lets one run of ruff serve every Python file.
        self._facts.edits = [FileEdit(None, source) for source in sources if source]

    def fingerprint(self, anchor: Anchor) -> str | None:
        """None if the file or symbol is gone. Raises `Unverifiable` if that cannot be known."""
        source = self._source(anchor.path)
        span = spans.find(self._facts, source, anchor.symbol) if source else None
        return span.fingerprint if span else None

    def symbols(self, path: str) -> list[str]:
        source = self._source(path)
        return list(spans.symbols(self._facts, source)) if source else []

    def _source(self, path: str) -> Source | None:
        return self._facts.once(self._read, path)

    def _read(self, facts: Facts, path: str) -> Source | None:
        data = self._disk.read(path)
        if data is None and not self._disk.surely_lacks(path):
            raise Unverifiable("it cannot be read as a file")
        return None if data is None else Source(path, Entry(data))
