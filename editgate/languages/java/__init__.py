"""Java. Types are found by the folders of their packages, and calls are judged by count, not by
type.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.java.syntax import GRAMMAR, LEXICON
from editgate.languages.spec import Language, Symbols, Tests

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.index.project import Project
    from editgate.index.reading import Reading
    from editgate.index.symbols import FileIndex
    from editgate.languages.testing.reader import TestReader
    from editgate.model.source import Source


def _read(root: Node, reading: Reading) -> FileIndex:
    from editgate.languages.java.indexer.declarations import read

    return read(root, reading)


def _may_hold_tests(source: Source) -> bool:
    return "junit" in source.text or "@Test" in source.text


def _test_reader() -> type[TestReader]:
    from editgate.languages.java.tests import JavaTests

    return JavaTests


def _project() -> type[Project]:
    from editgate.languages.java.project import JavaProject

    return JavaProject


LANGUAGE = Language(
    "java",
    LEXICON,
    GRAMMAR,
    symbols=Symbols("java", _read, _project),
    tests=Tests(_may_hold_tests, _test_reader),
)
