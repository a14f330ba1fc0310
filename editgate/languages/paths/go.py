"""The folders that `go.work` and `go.mod` name."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from posixpath import dirname

from editgate.languages.go import modfile
from editgate.languages.paths.mention import Mention, places
from editgate.model.source import Source
from editgate.model.tree import Tree


def read(source: Source, tree: Tree) -> Iterator[Mention]:
    starts = [0, *accumulate(len(line) + 1 for line in source.text.split("\n"))]
    for line, (verb, *_, path) in modfile.parse(source.text).directives.items():
        if verb == "use" or (verb == "replace" and path.startswith(".")):
            at = source.text.rfind(path, starts[line - 1], starts[line])
            folders = places([dirname(source.path)], path)
            # A replacement fails only where its module is needed, which the imports show.
            yield Mention(path, at, f"`{verb}`", folders, "error" if verb == "use" else "warning")
