"""What a language module provides."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, Protocol

from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.records import NamedTuple
from editgate.syntax.lexer import Lexicon, Masked

if TYPE_CHECKING:
    from contextlib import ExitStack

    from tree_sitter import Node

    from editgate.index.project import Project, Resolver
    from editgate.index.reading import Reading
    from editgate.index.symbols import FileIndex, Import
    from editgate.languages.testing.reader import TestReader
    from editgate.model.change import FileEdit


class Fault(NamedTuple):
    """A parser's complaint."""

    line: int
    column: int
    message: str
    last_line: int = 0
    """Where the text that could not be parsed ends, if the parser is no more exact than that."""
    parses: bool = False
    """The file parses but breaks a stricter rule, which counts only if the file kept it before."""
    proof: Literal["always", "if-it-passed-before", "never"] = "always"
    stricter_rule: str = ""
    """Names that rule, where the message does not."""


class RepeatedKey(NamedTuple):
    """A key that its mapping already has."""

    name: str
    line: int
    column: int
    first_line: int
    refused_by: str = ""
    """The program that reads this file and refuses it for that."""


class Mend(NamedTuple):
    """A stretch of valid code that a grammar rejects."""

    start: int
    end: int
    stand_in: str | None = None
    """None shows the grammar plain letters instead, while the tree's text stays as written."""


class Bodies(NamedTuple):
    """How a grammar shows functions, and bodies that do no work. Each list is split at spaces."""

    functions: str
    owners: str
    """The nodes, other than functions, that tell apart two functions of one name."""
    blocks: str
    """The nodes that only hold a body's statements."""
    names: str
    """The nodes that refer to something. A statement with none is constant."""
    raises: str
    """The words that start a statement which always fails."""
    constants: str = ""
    """Names that a constant may hold, as in `Vec::new()`."""
    idle: str = ""
    """Statements that do nothing."""
    docstring: str = ""
    marks: str = ""
    """Decorators and attributes, where they precede a function's node."""
    constructors: str = ""
    """Nodes or names of functions whose signature may do all their work."""
    name: Callable[[Node], str] | None = None
    """What stands for the name of a function or an owner that has none."""
    empty: Sequence[str] = (
        " {}",
        "){}",
        "{ }",
        "{\n}",
        "{ /*",
        "{/*",
        "{ //",
        "return;",
        "return\v",
    )
    """An idle body shows one of these, once indentation and lines of comment are dropped.

    A vertical tab follows each line after which the indentation falls.
    """


class Grammar(NamedTuple):
    """A tree-sitter wheel, and what is known about it."""

    module: str
    trust: Literal["blocks", "warns", "confirms"]
    """What its errors may do alone. Every grammar may confirm the delimiter scan."""
    function: str = "language"
    gaps: Sequence[tuple[str, str]] = ()
    """Valid code that it rejects: a pattern over masked code, and a stand-in for what matched.

    Only group 1 is replaced, if there is one. A stand-in is padded with spaces, or cut, to fit.
    """
    mend: Callable[[str, Masked], Iterable[Mend]] | None = None
    """The same, for what a pattern cannot say."""
    disguise: Callable[[bytes], bytes] | None = None
    """Respells, before the first parse, names that it rejects. Nodes still give the real text."""
    explain: Callable[[str], tuple[int, str] | None] | None = None
    """For a text that it rejects, an offset and a message that say more than its own."""
    opaque: Sequence[str] = ()
    """Node types inside which anything with balanced brackets is valid."""
    conditional: bool = False
    """`#if` may split any construct, so a file is also tried with one branch of each."""
    other_dialect: str = ""
    """A pattern for files in a dialect that it cannot judge, such as Flow."""
    wider: str = ""
    """A wider language. A new file that parses as that one may be meant for a transpiler."""
    misplaced: str = ""
    """A query for what it accepts and the language does not.

    Each pattern captures `@at` and sets a `message`.
    """
    inspect: Callable[[Node], Iterator[tuple[Node, str]]] | None = None
    """The same, for what a query cannot say, or would be slow to find."""
    fragmentary: Callable[[Node], Iterator[tuple[Node, str]]] | None = None
    """The same, for code that a file may hold if it is included in another."""
    native: Sequence[str] = ()
    """The language's own parser, reading stdin. Where it is on PATH it settles a suspicion."""
    definitions: Sequence[str] = ()
    """The types of the nodes that define a named thing."""
    bodies: Bodies | None = None
    identity: Callable[[Node], tuple[str, bool] | None] | None = None
    """What two definitions of one name in one block must share to clash, and if that is fatal."""
    owner: Callable[[Node], str] | None = None
    """The type that a definition belongs to, where nesting does not show it."""
    spans: Callable[[Node], Iterator[tuple[str, range]]] | None = None
    """Each dotted name that a claim may rest on, with its lines, where `definitions` cannot say."""


class Parser(Protocol):
    """A program that judges syntax in place of the grammar, and serves many files in one run."""

    usual_hints: object
    """Those of a file with which it finds no fault."""

    def start(self, edits: Sequence[FileEdit], running: ExitStack) -> None:
        """Begins on files that are likely to be asked about. Closing `running` ends that work."""

    def expect(self, edits: Sequence[FileEdit]) -> None:
        """Announces the files that will be asked about."""

    def faults(self, source: Source) -> Sequence[Fault]: ...

    def may_overlook(self, code: str) -> bool:
        """Whether the grammar's `inspect` could find what this parser does not."""

    def hints(self, source: Source) -> object:
        """Plain data for the language's reader, or None if the file is not among those parsed."""


class Excerpt(NamedTuple):
    """Statements that an edit touched, as two small files."""

    before: str
    after: str

    @property
    def is_addition(self) -> bool:
        return not self.before


class Assumed(NamedTuple):
    """What a comparison of excerpts took for granted."""

    fresh: frozenset[str]
    """Newly declared names, which must have meant nothing before."""
    built_in: frozenset[str]
    """Names that the file must leave to the language."""

    @property
    def spares_the_rest(self) -> bool:
        """The whole file will most likely not be asked for."""
        return True


class Excerpts(Protocol):
    """Of one edit."""

    pairs: list[Excerpt] | None
    """None if the file must be read whole."""

    def allows(self, assumed: Assumed, is_in_tree: Callable[[Import], bool]) -> bool:
        """`is_in_tree` tells whether an import of this file led to a module that can be read."""

    def hints_agree(self, before: object, after: object) -> bool: ...


class Shortcut(NamedTuple):
    """How a language proves an edit harmless without reading its whole file."""

    cut: Callable[[FileEdit], Excerpts]
    compare: Callable[[tuple[Node, Reading], tuple[Node, Reading]], Assumed | None]
    """Runs in the parser's child process."""


class Survey(NamedTuple):
    """What a comparison of a file's two trees shows."""

    parts: Sequence[Node]
    """Of the new tree. Outside them, `Grammar.inspect` can find nothing new."""
    is_contained: bool = False
    """The edit broke no name, import or call."""
    only_adds: bool = False
    """It rewrote no code."""


class Symbols(NamedTuple):
    """A language's part in the symbol model. Languages that import each other share one."""

    family: str
    """The name of the first of those languages in the table."""
    read: Callable[[Node, Reading], FileIndex]
    """Runs in the parser's child process."""
    project: Callable[[Resolver], Project]
    shortcut: Shortcut | None = None
    survey: Callable[[tuple[Node, Reading], tuple[Node, Reading]], Survey] | None = None
    """The same, where the new text is parsed whole in any case. It runs in the child process."""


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
    parse: Callable[[Source], Sequence[Fault] | None] | None = None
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
