"""Anchors as they stand in the working tree. Each file is read once."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack, suppress

from editgate.claims.spans import Spans
from editgate.claims.store import Anchor
from editgate.errors import Unverifiable
from editgate.languages.parsing import Syntax
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry
from editgate.sources.disk import DiskTree


class Workspace:
    def __init__(self, disk: DiskTree, paths: Iterable[str]) -> None:
        self._disk = disk
        self._sources: dict[str, Source | None] = {}
        syntax = Syntax(disk)
        self._spans = Spans(syntax)
        sources = []
        for path in set(paths):
            with suppress(Unverifiable):
                sources.append(self._source(path))
        # This lets one run of ruff serve every Python file.
        with ExitStack() as running:
            syntax.start_parsers([FileEdit(None, source) for source in sources if source], running)
            for source in filter(None, sources):
                syntax.hints(source)

    def fingerprint(self, anchor: Anchor) -> str | None:
        """None if the file or symbol is gone. Raises `Unverifiable` if that cannot be known."""
        source = self._source(anchor.path)
        span = self._spans.find(source, anchor.symbol) if source else None
        return span.fingerprint if span else None

    def symbols(self, path: str) -> list[str]:
        source = self._source(path)
        return list(self._spans.symbols(source)) if source else []

    def _source(self, path: str) -> Source | None:
        if path not in self._sources:
            self._sources[path] = self._read(path)
        return self._sources[path]

    def _read(self, path: str) -> Source | None:
        data = self._disk.read(path)
        if data is None and not self._disk.surely_lacks(path):
            raise Unverifiable("it cannot be read as a file")
        return None if data is None else Source(path, Entry(data))
