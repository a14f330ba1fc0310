"""What a language module provides."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.records import NamedTuple
from editgate.syntax.grammar import Grammar, SyntaxDiagnostic
from editgate.syntax.lexer import Lexicon

if TYPE_CHECKING:
    from contextlib import ExitStack

    from tree_sitter import Node

    from editgate.index.project import Project, Resolver
    from editgate.index.reading import Hints, Reading
    from editgate.index.symbols import FileIndex
    from editgate.languages.testing.reader import TestReader
    from editgate.model.change import FileEdit


class RepeatedKey(NamedTuple):
    """A key that its mapping already has."""

    name: str
    line: int
    column: int
    first_line: int
    refused_by: str = ""
    """The program that reads this file and refuses it for that."""


class Parser(Protocol):
    """A program that judges syntax in place of the grammar, and serves many files in one run."""

    def start(self, edits: Sequence[FileEdit], running: ExitStack) -> None:
        """Begins on the files that will be asked about. Closing `running` ends that work."""

    def syntax_errors(self, source: Source) -> Sequence[SyntaxDiagnostic]: ...

    def hints(self, source: Source) -> Hints | None:
        """What it found of names, or None if it was not run on the file or could not parse it."""


class Symbols(NamedTuple):
    """A language's part in the index. Languages that import each other share one."""

    family: str
    """The name of the first of those languages in the table."""
    read: Callable[[Node, Reading], FileIndex]
    """Runs in the parser's child process."""
    project: Callable[[Resolver], Project]


class Tests(NamedTuple):
    """How a language's tests are found."""

    may_be_in: Callable[[Source], bool]
    """A quick look at a file's name or words, which spares most files the reader."""
    reader: Callable[[], type[TestReader]]
    """Loaded in the parser's child process."""


class Inner(NamedTuple):
    """Code inside another file."""

    language: str
    text: str
    place: Callable[[int, int], tuple[int, int]] | None = None
    """From a line and column of `text` to the outer file's, where they differ."""


class Language(NamedTuple):
    name: str
    lexicon: Lexicon | None = None
    grammar: Grammar | None = None
    parse: Callable[[Source], Sequence[SyntaxDiagnostic] | None] | None = None
    """A parser other than a grammar. It returns None if it cannot run on this machine."""
    parser: Callable[[Tree], Parser] | None = None
    """Given the tree after the change."""
    symbols: Symbols | None = None
    inner: Callable[[Source], Inner | None] | None = None
    tests: Tests | None = None
    is_data: bool = False
    repeated_keys: Callable[[Source], Sequence[RepeatedKey]] | None = None
    """For data whose parser lets the later key win."""
    foreign: str = ""
    """A pattern for the start of files that only share the language's suffix."""
