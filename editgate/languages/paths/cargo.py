"""The files that a `Cargo.toml` builds, ships and depends on."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.languages.located import from_toml
from editgate.languages.paths.mention import Mention, named
from editgate.model.documents import dig, items, values
from editgate.model.source import Source
from editgate.model.tree import Tree

_CRATE = ("/Cargo.toml",)
_DEPENDENCIES = ("dependencies", "dev-dependencies", "build-dependencies")


def read(source: Source, tree: Tree) -> Iterator[Mention]:
    document = from_toml(source.text)
    for kind in ("lib", "bin", "test", "example", "bench"):
        paths = [dig(target, "path") for target in items(dig(document, kind))]
        yield from named(source, paths, f"`{kind}.path`")
    for package in (dig(document, "package"), dig(document, "workspace", "package")):
        for key in ("build", "readme", "license-file"):
            yield from named(source, dig(package, key), f"`{key}`")
    for key in ("members", "default-members"):
        yield from named(source, dig(document, "workspace", key), f"`{key}`", _CRATE)
    owners = (document, *values(dig(document, "target")))
    tables = [dig(owner, key) for owner in owners for key in _DEPENDENCIES]
    for table in (*tables, *values(dig(document, "patch"))):
        yield from _crates(source, table)
    # Cargo looks at these only if a member inherits them.
    for mention in _crates(source, dig(document, "workspace", "dependencies")):
        yield mention._replace(severity="warning")


def _crates(source: Source, table: object) -> Iterator[Mention]:
    return named(source, [dig(entry, "path") for entry in values(table)], "a dependency", _CRATE)
