"""Indexes a whole tree into the cache, ahead of the checks that will need it."""

from __future__ import annotations

from contextlib import suppress
from posixpath import basename

from editgate import languages
from editgate.errors import Unverifiable
from editgate.index.cache import Cache
from editgate.languages.indexer import BODIES, Indexer
from editgate.languages.parsing import Syntax
from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.system.pace import Pace

_FILES_AT_ONCE = 200


def fill(tree: Tree, cache: Cache, pace: Pace) -> int:
    """Returns the number of files that are indexed."""
    by_family = _by_family(tree)
    total, done, indexed = sum(map(len, by_family.values())), 0, 0
    for family, sources in by_family.items():
        for start in range(0, len(sources), _FILES_AT_ONCE):
            some = sources[start : start + _FILES_AT_ONCE]
            indexer = Indexer(family, Syntax(tree), cache)  # A new one keeps memory flat.
            indexer.expect(some, BODIES)
            indexer.words(some)
            for source in some:
                pace.report(done := done + 1, total, "Indexing")
                with suppress(Unverifiable):
                    indexed += bool(indexer.encoded(source, BODIES))
            if cache.failure:
                return indexed
    return indexed


def _by_family(tree: Tree) -> dict[str, list[Source]]:
    """A file with no suffix may be a script in any language that has an interpreter."""
    scripts = [name for name, row in languages.TABLE.items() if row.manifests and row.interpreters]
    suffixes = (key for row in languages.TABLE.values() for key in row.files.split())
    found: dict[str, list[Source]] = {}
    for path, entry in tree.files(("", *suffixes)).items():
        families = [languages.family_for_path(path)] if "." in basename(path) else scripts
        for family in filter(None, families):
            found.setdefault(family, []).append(Source(path, entry))
    return found
