"""Rust. No macro is expanded, so a name that one may generate is never reported as missing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.rust.syntax import GRAMMAR, LEXICON
from editgate.languages.spec import Language, Symbols, Tests

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.index.project import Project
    from editgate.index.reading import Reading
    from editgate.index.symbols import FileIndex
    from editgate.languages.testing.reader import TestReader
    from editgate.model.source import Source


def _read(root: Node, reading: Reading) -> FileIndex:
    from editgate.languages.rust.indexer.declarations import read

    return read(root, reading)


def _may_hold_tests(source: Source) -> bool:
    return any(mark in source.text for mark in ("test]", "::test(", "#[test_case"))


def _test_reader() -> type[TestReader]:
    from editgate.languages.rust.tests import RustTests

    return RustTests


def _project() -> type[Project]:
    from editgate.languages.rust.project import RustProject

    return RustProject


LANGUAGE = Language(
    "rust",
    LEXICON,
    GRAMMAR,
    symbols=Symbols("rust", _read, _project),
    tests=Tests(_may_hold_tests, _test_reader),
)
