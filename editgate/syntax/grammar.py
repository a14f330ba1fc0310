"""What is known about a tree-sitter grammar: how far to trust it, and how to work around it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from editgate.model.tree import Tree
from editgate.records import NamedTuple
from editgate.syntax.lexer import Masked

if TYPE_CHECKING:
    from tree_sitter import Node

Proof = Literal["always", "if-it-passed-before", "if-tokens-were-lost", "never"]


class SyntaxDiagnostic(NamedTuple):
    """A syntax error that a parser reported."""

    line: int
    column: int
    message: str
    last_line: int = 0
    """Where the text that could not be parsed ends, if the parser is no more exact than that."""
    parses: bool = False
    """The file parses but breaks a stricter rule, which counts only if the file kept it before."""
    proof: Proof = "always"
    stricter_rule: str = ""
    """The name of that stricter rule, where the message does not identify it."""
    is_allowed: Callable[[Tree, str], bool] | None = None
    """Whether the project around a path uses a compiler that may accept it."""


class Workaround(NamedTuple):
    """A range of valid code that a grammar rejects, and the text to parse in its place."""

    start: int
    end: int
    stand_in: str | None = None
    """With None, the grammar parses plain letters, while the nodes' text stays as written."""
    joins_lines: bool = False
    """The grammar parses spaces, even for line breaks, while the nodes' text stays as written.

    JavaScript's grammar still ends a statement there.
    """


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
    decorators: str = ""
    """Decorators and attributes, where they precede a function's node."""
    constructors: str = ""
    """Nodes or names of functions whose signature may do all their work."""
    name: Callable[[Node], str] | None = None
    """What stands for the name of a function or an owner that has none."""


class Grammar(NamedTuple):
    """Names the package of a tree-sitter grammar, and lists what that grammar gets wrong."""

    module: str
    trust: Literal["blocks", "warns", "confirms"]
    """Whether an error that only this grammar finds blocks, warns, or is not reported.

    Any grammar may confirm what the delimiter scan found.
    """
    function: str = "language"
    workarounds: Sequence[tuple[str, str | None]] = ()
    """Valid code that it rejects: a pattern over masked code, and a stand-in for what matched.

    Only group 1 is replaced, if there is one. A stand-in is padded with spaces, or cut, to fit.
    """
    find_workarounds: Callable[[str, Masked], Iterable[Workaround]] | None = None
    """Finds further workarounds, where a pattern is not enough."""
    soft_keywords: str = ""
    """The words that the language reserves only in some places, so that each may also be a name."""
    optional_semicolon: str = ""
    """A pattern for a line, up to a token before which only the grammar wants a `;`."""
    respell: Callable[[bytes], bytes] | None = None
    """Respells, before the first parse, names that it rejects. Nodes still give the real text."""
    explain: Callable[[str], tuple[int, str] | None] | None = None
    """For a rejected text, returns an offset and a message that say more than the grammar does."""
    opaque: Sequence[str] = ()
    """Node types inside which anything with balanced brackets is valid."""
    conditional: bool = False
    """`#if` may split any construct, so a file is also tried with one branch of each."""
    other_dialect: str = ""
    """A pattern for files in a dialect that it cannot judge, such as Flow."""
    wider: str = ""
    """The name of a superset language. A new file that parses as that may be meant for a
    transpiler.
    """
    misplaced: str = ""
    """A query for code that the grammar accepts and the language does not.

    Each pattern captures `@at` and sets a `message`.
    """
    inspect: Callable[[Node], Iterator[tuple[Node, str]]] | None = None
    """Finds further invalid code, where a query cannot express it or would be slow."""
    fragmentary: Callable[[Node], Iterator[tuple[Node, str]]] | None = None
    """Finds code that is invalid in a whole file, but may be valid in one that another includes."""
    native: Sequence[str] = ()
    """The language's own parser, reading stdin. Where it is on PATH it can clear a suspicion.

    A last word such as `*.java` stands for a file, for a parser that cannot read stdin.
    """
    native_proof: str = ""
    """A pattern for those complaints of that parser which confirm a suspicion."""
    definitions: Sequence[str] = ()
    """The types of the nodes that define a named thing."""
    bodies: Bodies | None = None
    identity: Callable[[Node], tuple[str, bool] | None] | None = None
    """What two definitions of one name in one block must share to clash, and if that is fatal."""
    owner: Callable[[Node], str] | None = None
    """The type that a definition belongs to, where nesting does not show it."""
    spans: Callable[[Node], Iterator[tuple[str, range]]] | None = None
    """Each dotted name that a claim may rest on, with its lines, where `definitions` cannot say."""
