"""The files without which `tsc` refuses a configuration."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.languages.located import from_json, texts
from editgate.languages.paths.mention import Mention, named
from editgate.model.documents import dig, items
from editgate.model.source import Source
from editgate.model.tree import Tree


def read(source: Source, tree: Tree) -> Iterator[Mention]:
    document = from_json(source.text)
    bases = [base for base in texts(dig(document, "extends")) if base.startswith(".")]
    yield from named(source, bases, "`extends`", ("", ".json"))
    yield from named(source, dig(document, "files"), "`files`", ("", ".ts", ".tsx", ".d.ts"))
    for reference in items(dig(document, "references")):
        for path in texts(dig(reference, "path")):
            ending = "" if path.endswith(".json") else "/tsconfig.json"
            yield from named(source, path, "`references`", [ending])
