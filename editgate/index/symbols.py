"""What one file declares and uses, in terms that every language shares. Plain data.

A position (`at`) is a byte offset into the file's text as UTF-8.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from editgate.index.signatures import Arguments, Signature
from editgate.model.report import Severity
from editgate.records import NamedTuple

Kind = Literal["module", "scope", "class", "object", "extension", "function", "variable", "alias"]
"""A `scope` is a function's body or a block. An `object` has members and no instances, as a
namespace does. An `extension` adds members to a type that is declared elsewhere. An `alias` is an
import or a second name."""

# Steps of a path that are not names.
CALL = "()"
"""An instance of the class that is called, or the declared result of the function."""
INSTANCE = "<instance>"
"""A value that is declared to be of this type, and so may be of a subtype."""
SELF = "<self>"
"""The receiver inside the class's own methods."""
SUPER = "<super>"
CONSTRUCTOR = "<new>"
"""The member that a call of its class runs, unless the language's project says otherwise."""


class Import(NamedTuple):
    """The first step of a path that starts in another module."""

    module: str
    """As the file spells it."""
    style: str = ""
    """Whatever else the language's project needs to find or open it, such as `require`."""
    levels: int = 0
    """How many modules up it lies, as for Rust's `super::super`."""
    inside: tuple[str, ...] = ()
    """The inline modules around the statement, which Rust turns into folders."""


Step = str | Import


class Path(NamedTuple):
    """A way to a thing: `shop.Cart().add` has the steps `shop`, `Cart`, `CALL` and `add`.

    A first step that is a name is looked up from `scope` outward. `SELF`, `SUPER` and `INSTANCE`
    apply to `scope` itself. Where a language keeps kinds of names apart, a step carries a mark after
    its word, such as `size()` for a method or `vec!` for a macro.
    """

    scope: Symbol
    steps: tuple[Step, ...]


class Symbol:
    """Something that is declared. Making one does not enter it among its owner's members."""

    def __init__(
        self, name: str, kind: Kind, at: int, owner: Symbol | None, file: str = ""
    ) -> None:
        self.name = name
        self.kind = kind
        self.at = at
        self.owner = owner
        """Also where a name is looked up next. A module's own scope has none."""
        self.file: str = owner.file if owner else file
        if kind == "scope" or (owner and owner.is_local):
            self.is_local = True

    # Most symbols leave most of these as they are.
    is_local = False
    """It is a function's body or a block, or lies in one."""
    members: dict[str, list[Symbol]] | None = None
    """Several symbols of one name are overloads, merged declarations or alternatives."""
    bases: tuple[Path, ...] = ()
    """What else supplies members: base classes, star imports, embedded types."""
    value: Path | None = None
    """What an alias or variable stands for, if that is known without inference."""
    signature: Signature | None = None
    """None if a call of it cannot be judged."""
    returns: Path | None = None
    takes: tuple[Path | None, ...] = ()
    """The named type of each parameter, where a language needs that."""
    open = False
    """It may have more members than can be seen."""
    exported = True
    """False only if no other file can possibly use it."""
    required = False
    """Whatever builds, implements or matches its owner must mention it."""
    flags: frozenset[str] = frozenset()
    """Facts for the language's own project. A change in them counts as a change of the symbol."""
    package = ""
    """On a file's own scope, the package that the file says it belongs to."""
    constraint = ""
    """On a file's own scope, the condition under which the file is built, as in `//go:build`."""

    @property
    def traits(self) -> tuple[frozenset[str], str, str]:
        """The facts whose meaning only the language knows, for comparing two versions."""
        return self.flags, self.package, self.constraint

    def add(self, name: str, kind: Kind, at: int) -> Symbol:
        member = Symbol(name, kind, at, self)
        if self.members is None:
            self.members = {}
        self.members.setdefault(name, []).append(member)
        return member

    def named(self, name: str) -> list[Symbol]:
        return self.members.get(name, []) if self.members else []

    def descendants(self) -> Iterator[Symbol]:
        for symbols in (self.members or {}).values():
            for symbol in symbols:
                yield symbol
                yield from symbol.descendants()

    def outward(self) -> Iterator[Symbol]:
        """Itself, then its owners."""
        symbol: Symbol | None = self
        while symbol:
            yield symbol
            symbol = symbol.owner

    def links(self) -> list[Path]:
        """The paths by which it stands for something else, or is built on it."""
        return [path for path in (self.value, self.returns, *self.bases) if path]

    @property
    def qualified(self) -> tuple[str, ...]:
        """With `file`, this identifies it. One file may be read twice, so `is` does not."""
        return tuple(symbol.name for symbol in self.outward() if symbol.owner)[::-1]

    def __repr__(self) -> str:
        return f"<{self.kind} {'.'.join(self.qualified)} in {self.file}>"


class Reference(NamedTuple):
    """One use. Only its last step is judged, so `a.b.c` is three references."""

    path: Path
    at: int
    """Where the last step is written."""
    role: str = ""
    """`import`, or whatever else the language's project tells apart."""
    arguments: Arguments | None = None
    """What it is called or built with."""
    severity: Severity = "error"
    optional: bool = False
    """The code expects that it may fail, so it is never reported."""


class Diagnostic(NamedTuple):
    """A fault that a language proves by its own means. Only new ones are reported."""

    rule: str
    at: int
    name: str
    message: str
    help: str
    severity: Severity = "error"
    within: str = ""
    """With `rule` and `name`, this tells whether the file had the same flaw before."""
    cause_at: int | None = None
    """Another place in the file, whose change may be what is responsible."""


class FileIndex:
    """One file, in one of two tiers. Its *declarations* are all that another file can see. With
    *bodies* it also has every use, and all else that `BODY_FIELDS` names.
    """

    BODY_FIELDS: tuple[str, ...] = ("references", "unbound", "diagnostics", "locals")
    """The lower tier lacks these, so that no verdict can rest on a part of them."""

    def __init__(self, file: str) -> None:
        self.top = Symbol("", "module", 0, None, file)
        self.exports = self.top
        """What an importer sees, where that is not simply the file's own scope."""
        self.unread: frozenset[str] = frozenset()
        """The words of statements that did not parse. Any of them may be declared there."""
        self.references: list[Reference] = []
        self.unbound: list[Reference] = []
        """Uses of names that the file does not bind. They join `references`, unless the language's
        own parser has judged the file's names."""
        self.diagnostics: list[Diagnostic] = []
        self.locals: dict[str, list[int]] = {}
        """Where functions and blocks bind each name. It only helps to name a cause."""

    symbols: Sequence[Symbol] = ()
    """Every symbol that the tier mentions. It is filled in when the index is decoded."""

    def needed_imports(self) -> dict[Import, Reference]:
        """The first mention of each module that the code cannot do without."""
        found: dict[Import, Reference] = {}
        for reference in self.references:
            item = reference.path.steps[-1]
            if isinstance(item, Import) and not reference.optional:
                found.setdefault(item, reference)
        return found


def word_of(step: Step) -> str:
    """A step as it is written in the code, or `""` if it is not."""
    if isinstance(step, Import):
        return step.module
    return "" if step.startswith("<") else step.rstrip("(){}!")
