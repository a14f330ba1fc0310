"""JavaScript, JSX, TypeScript and TSX."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.javascript import lexicon, syntax
from editgate.languages.spec import Language, Symbols, Tests

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.index.project import Project
    from editgate.index.reading import Reading
    from editgate.index.symbols import FileIndex
    from editgate.languages.testing.reader import TestReader
    from editgate.model.source import Source


def _read(root: Node, reading: Reading) -> FileIndex:
    from editgate.languages.javascript.indexer.declarations import read

    return read(root, reading)


def _may_hold_tests(source: Source) -> bool:
    path = source.path.lower()
    return any(word in path for word in ("test", "spec", "e2e", ".cy."))


def _test_reader() -> type[TestReader]:
    from editgate.languages.javascript.tests import JavaScriptTests

    return JavaScriptTests


def _project() -> type[Project]:
    from editgate.languages.javascript.project import JavaScriptProject

    return JavaScriptProject


_SYMBOLS = Symbols("javascript", _read, _project)
_TESTS = Tests(_may_hold_tests, _test_reader)

LANGUAGE = Language(
    "javascript", lexicon.WITH_JSX, syntax.JAVASCRIPT, symbols=_SYMBOLS, tests=_TESTS
)
# Qt keeps its translations, which are XML, in `.ts` files.
TYPESCRIPT = Language(
    "typescript",
    lexicon.PLAIN,
    syntax.TYPESCRIPT,
    symbols=_SYMBOLS,
    tests=_TESTS,
    foreign=r"\s*<(?:\?xml|!DOCTYPE|TS\b)",
)
TSX = Language(
    "tsx",
    lexicon.WITH_JSX,
    syntax.TSX,
    symbols=_SYMBOLS,
    tests=_TESTS,
    foreign=r"\s*<(?:\?xml|tileset\b)",
)
