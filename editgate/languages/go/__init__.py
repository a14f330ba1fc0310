"""Go. The files of a package see each other's names, and those for every platform count at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.go.syntax import GRAMMAR, LEXICON
from editgate.languages.spec import Language, Symbols, Tests

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.index.project import Project
    from editgate.index.reading import Reading
    from editgate.index.symbols import FileIndex
    from editgate.languages.testing.reader import TestReader
    from editgate.model.source import Source


def _read(root: Node, reading: Reading) -> FileIndex:
    from editgate.languages.go.indexer.declarations import read

    return read(root, reading)


def _may_hold_tests(source: Source) -> bool:
    return source.path.endswith("_test.go")


def _test_reader() -> type[TestReader]:
    from editgate.languages.go.tests import GoTests

    return GoTests


def _project() -> type[Project]:
    from editgate.languages.go.project import GoProject

    return GoProject


LANGUAGE = Language(
    "go",
    LEXICON,
    GRAMMAR,
    symbols=Symbols("go", _read, _project),
    tests=Tests(_may_hold_tests, _test_reader),
)
