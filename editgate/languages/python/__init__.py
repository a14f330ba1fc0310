"""Python. ruff judges its syntax and plain names, and tree-sitter reads its symbols."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.python.syntax import RuffParser
from editgate.languages.spec import Language, Symbols, Tests
from editgate.syntax.grammar import Bodies, Grammar, Workaround
from editgate.syntax.lexer import STRING, Lexicon, Masked, Rule
from editgate.syntax.lexical import HASH_COMMENT, quoted

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.index.project import Project
    from editgate.index.reading import Reading
    from editgate.index.symbols import FileIndex
    from editgate.languages.testing.reader import TestReader
    from editgate.model.source import Source


def _read(root: Node, reading: Reading) -> FileIndex:
    from editgate.languages.python.indexer.declarations import read

    return read(root, reading)


def _may_hold_tests(source: Source) -> bool:
    folder, _, name = source.path.rpartition("/")
    is_named = name.startswith("test") or name.endswith(("_test.py", "_tests.py"))
    return (is_named or "test" in folder or "TestCase" in source.text) and "def test" in source.text


def _test_reader() -> type[TestReader]:
    from editgate.languages.python.tests import PythonTests

    return PythonTests


def _project() -> type[Project]:
    from editgate.languages.python.project import PythonProject

    return PythonProject


def _spans(root: Node) -> Iterator[tuple[str, range]]:
    from editgate.languages.python.spans import spans

    return spans(root)


def _inspect(root: Node) -> Iterator[tuple[Node, str]]:
    from editgate.languages.python.generators import returned_values

    return returned_values(root)


def _workarounds(text: str, masked: Masked) -> Iterator[Workaround]:
    from editgate.languages.python.workarounds import find

    return find(text, masked)


def _formatted(quote: str) -> Rule:
    """Since 3.12 the fields of an f-string may hold its own kind of quote."""
    field = r"""\{(?!\{)(?:[^{}"']|"[^"\n]*"|'[^'\n]*'|\{[^{}\n]*\}){0,400}\}"""
    return rf"{quote}(?<=[fFtT]{quote})(?:[^{quote}\\{{\n]|\\.|\{{\{{|{field})*{quote}", STRING


_BODIES = Bodies(
    functions="function_definition",
    owners="class_definition",
    blocks="block expression_statement",
    names="identifier",
    raises="raise",
    constants="dict list set tuple frozenset NotImplemented",
    idle="pass_statement ellipsis",
    docstring="string",
    decorators="decorator",
)
_LEXICON = Lexicon(
    HASH_COMMENT,
    *quoted('"""', lines=True),
    *quoted("'''", lines=True),
    _formatted('"'),
    _formatted("'"),
    *quoted('"'),
    *quoted("'"),
)
LANGUAGE = Language(
    "python",
    _LEXICON,
    Grammar(
        "tree_sitter_python",
        "blocks",
        find_workarounds=_workarounds,
        inspect=_inspect,
        spans=_spans,
        bodies=_BODIES,
    ),
    parser=RuffParser,
    symbols=Symbols("python", _read, _project),
    tests=Tests(_may_hold_tests, _test_reader),
)
