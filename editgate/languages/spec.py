"""What a language module provides. Each one exports a `Language`, and only `name` is required."""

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

    from editgate.index.project import Project
    from editgate.index.reading import Hints, Reading
    from editgate.index.symbols import FileIndex
    from editgate.languages.testing.reader import TestReader
    from editgate.model.change import FileEdit


class RepeatedKey(NamedTuple):
    """A key that appears a second time in one mapping of a data file."""

    name: str
    line: int
    column: int
    first_line: int
    refused_by: str = ""
    """The name of a program that refuses the file because of this, if there is one."""


class Parser(Protocol):
    """A program that judges syntax in place of the grammar, and serves many files in one run."""

    def start(self, edits: Sequence[FileEdit], running: ExitStack) -> None:
        """Begins on the files that will be asked about. Closing `running` ends that work."""

    def syntax_errors(self, source: Source) -> Sequence[SyntaxDiagnostic]: ...

    def hints(self, source: Source) -> Hints | None:
        """Returns its findings about names, or None if it did not run on the file or failed to
        parse it.
        """


class Symbols(NamedTuple):
    """How a language's files are indexed and resolved. Languages that import each other share one."""

    family: str
    """The name of the first of those languages in the table, such as `javascript` for TypeScript.
    """
    read: Callable[[Node, Reading], FileIndex]
    """Builds a file's index. It runs in a parser process."""
    project: Callable[[], type[Project]]
    """Imports the class of its `Project`."""


class Tests(NamedTuple):
    """How a language's tests are found."""

    may_be_in: Callable[[Source], bool]
    """Rules out most files by their name or their words, so that they need not be read for tests.
    """
    reader: Callable[[], type[TestReader]]
    """Imports the reader's class. It is called in a parser process."""


class Inner(NamedTuple):
    """Code that is embedded in a file of another kind, such as the script of a Vue component."""

    language: str
    text: str
    place: Callable[[int, int], tuple[int, int]] | None = None
    """Maps a line and column of `text` to those of the outer file, where they differ."""
    is_snippet: bool = False
    """It is one of several, such as a workflow's step. Only its syntax is judged."""
    guesses: tuple[str, ...] = ()
    """The template tags in a snippet whose output may be more than the value that stands for it."""
    guesses_pair: bool = True
    """Whether its brackets pair up alike, whichever branches its template takes."""
    alternatives: tuple[Inner, ...] = ()
    """Other ways to fill in its tags. It is sound if any of them parses."""


class Language(NamedTuple):
    name: str
    lexicon: Lexicon | None = None
    grammar: Grammar | None = None
    parse: Callable[[Source], Sequence[SyntaxDiagnostic] | None] | None = None
    """A parser other than a grammar. It returns None if it cannot run on this machine."""
    parser: Callable[[Tree], Parser] | None = None
    """Makes a parser that serves many files at once, given the tree after the change."""
    symbols: Symbols | None = None
    inner: Callable[[Source], Sequence[Inner]] | None = None
    tests: Tests | None = None
    is_data: bool = False
    is_markup: bool = False
    """Any words may stand between its tags, and its parser knows a template when it sees one."""
    repeated_keys: Callable[[Source], Sequence[RepeatedKey]] | None = None
    """Finds repeated keys, for a data format whose parser silently lets the later key win."""
    foreign: str = ""
    """A pattern for the start of files that only share the language's suffix."""
