"""The plain data that describes one file, in terms that every language shares.

Every `at` is a byte offset into the file's text as UTF-8.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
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
    """The module's name as the file writes it."""
    style: str = ""
    """Whatever else the language's project needs to find or open it, such as `require`."""
    levels: int = 0
    """How many modules up it lies, as for Rust's `super::super`."""
    inside: tuple[str, ...] = ()
    """The inline modules around the statement, which Rust turns into folders."""


Step = str | Import


class Path(NamedTuple):
    """An access path. `shop.Cart().add` has the steps `shop`, `Cart`, `CALL` and `add`.

    A first step that is a name is looked up from `scope` outward. `SELF`, `SUPER` and `INSTANCE`
    apply to `scope` itself. Where a language keeps kinds of names apart, a step carries a suffix,
    such as `size()` for a method or `vec!` for a macro.
    """

    scope: Symbol
    steps: tuple[Step, ...]


class Symbol:
    """A declaration or a scope. Use `owner.add` to make one that can be found by its name."""

    def __init__(
        self, name: str, kind: Kind, at: int, owner: Symbol | None, file: str = ""
    ) -> None:
        self.name = name
        self.kind = kind
        self.at = at
        self.owner = owner
        """The enclosing symbol, where a name is looked up next. A file's own scope has none."""
        self.file: str = owner.file if owner else file
        if kind == "scope" or (owner and owner.is_local):
            self.is_local = True

    # Most symbols leave most of these as they are.
    is_local = False
    """Whether it is a function's body or a block, or is declared inside one."""
    members: dict[str, list[Symbol]] | None = None
    """Several symbols of one name are overloads, merged declarations or alternatives."""
    bases: tuple[Path, ...] = ()
    """What else supplies members: base classes, star imports, embedded types."""
    value: Path | None = None
    """What an alias or variable stands for, if that is known without inference."""
    signature: Signature | None = None
    """Its parameters, or None if calls of it cannot be judged."""
    returns: Path | None = None
    takes: tuple[Path | None, ...] = ()
    """The named type of each parameter, where a language needs that."""
    open = False
    """Whether it may have more members than can be seen. If so, none is reported as missing."""
    unread: frozenset[str] = frozenset()
    """The words that may be its members, because they stand in code that did not parse."""
    exported = True
    """False only if no other file can possibly use it."""
    required = False
    """Whether code that builds, implements or matches its owner must mention it."""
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
        """Yields this symbol and then each of its owners, innermost first."""
        symbol: Symbol | None = self
        while symbol:
            yield symbol
            symbol = symbol.owner

    def links(self) -> list[Path]:
        """Returns the paths to its value, its result's type and its bases."""
        return [path for path in (self.value, self.returns, *self.bases) if path]

    @property
    def qualified(self) -> tuple[str, ...]:
        """The names from the file's scope down to this symbol.

        Compare this and `file` to identify a symbol. A file may be indexed twice, so `is` will not
        do.
        """
        return tuple(symbol.name for symbol in self.outward() if symbol.owner)[::-1]

    def __repr__(self) -> str:
        return f"<{self.kind} {'.'.join(self.qualified)} in {self.file}>"


class Reference(NamedTuple):
    """One use of a name. Only the last step is judged, so `a.b.c` makes three references."""

    path: Path
    at: int
    """The offset at which the last step is written."""
    role: str = ""
    """The kind of use: `import`, or another word that the language's project knows."""
    arguments: Arguments | None = None
    """The arguments, if the use is a call or builds a value."""
    severity: Severity = "error"
    optional: bool = False
    """Whether the code expects that the use may fail. If so, it is never reported."""


class Diagnostic(NamedTuple):
    """A problem that a language finds by its own means. Only new ones are reported."""

    rule: str
    at: int
    name: str
    message: str
    help: str
    severity: Severity = "error"
    within: str = ""
    """The enclosing declaration. With `rule` and `name`, it matches a problem to an older one."""
    cause_at: int | None = None
    """A second offset in the file, where a changed line may be the cause."""


class FileIndex:
    """The index of one file, in one of two tiers.

    The *declarations* tier has all that another file can see. The *bodies* tier adds the fields
    that `BODY_FIELDS` names, such as every reference.
    """

    BODY_FIELDS: tuple[str, ...] = ("references", "unbound", "diagnostics", "locals", "confirmed")
    """The declarations tier lacks these fields altogether, so no verdict can rest on half of one.
    """

    def __init__(self, file: str) -> None:
        self.top = Symbol("", "module", 0, None, file)
        self.exports = self.top
        """What an importer sees, where that is not simply the file's own scope."""
        self.references: list[Reference] = []
        self.unbound: list[Reference] = []
        """Uses of names that the file does not bind. They join `references`, unless the language's
        own parser has judged the file's names."""
        self.diagnostics: list[Diagnostic] = []
        self.locals: dict[str, list[int]] = {}
        """The offsets at which functions and blocks bind each name, used to find a removed local.
        """

    symbols: Sequence[Symbol] = ()
    """Every symbol that the tier mentions. It is filled in when the index is decoded."""

    unparsed_line = 0
    """The first line that the grammar could not parse, if there is one."""
    confirmed: Set[int] = frozenset()
    """The positions at which the language's own parser found an undefined name."""

    @property
    def unread(self) -> frozenset[str]:
        """The words of statements that did not parse. Any of them may be declared there."""
        return self.top.unread

    @unread.setter
    def unread(self, words: frozenset[str]) -> None:
        self.top.unread = self.exports.unread = words

    def needed_imports(self) -> dict[Import, Reference]:
        """Returns the first reference to each module whose import is not optional."""
        found: dict[Import, Reference] = {}
        for reference in self.references:
            item = reference.path.steps[-1]
            if isinstance(item, Import) and not reference.optional:
                found.setdefault(item, reference)
        return found


def word_of(step: Step) -> str:
    """Returns a step's name without its suffix, or `""` for a step that the code does not write."""
    if isinstance(step, Import):
        return step.module
    return "" if step.startswith("<") else step.rstrip("(){}!")
