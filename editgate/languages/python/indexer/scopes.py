"""Python's scopes while a file is read, and what is kept of the file afterwards."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import Literal
from zlib import crc32

from editgate.index.project import Resolver
from editgate.index.symbols import (
    CALL,
    SELF,
    SUPER,
    FileIndex,
    Import,
    Kind,
    Path,
    Reference,
    Symbol,
)
from editgate.languages.python.indexer.nodes import Chain, Imported
from editgate.languages.python.predefined import BUILTINS
from editgate.model.report import Severity
from editgate.records import NamedTuple

ANY_NAME = "*"
FILL_A_NAMESPACE = tuple(
    f"parse{how}_args" for how in ("", "_known", "_intermixed", "_known_intermixed")
)
"""The methods of argparse that set attributes on the object that they are given."""

# Flags of symbols.
MAKES_GLOBALS = "makes globals"
"""Flags a module or a class whose body makes plain names as it runs."""
MAKES_MODULES = "makes modules"
PACKAGE = "package"
UNLISTED = "unlisted"
"""Flags a name that `__all__` leaves out."""
CUSTOM = "custom"
"""Flags a class whose calls, and those of its subclasses, may go anywhere."""
GENERATED = "generated"
"""The constructor takes the fields, which are in each class's `signature`."""
ABSTRACT = "abstract"
SETS_ANY = "sets any"
"""Its methods set attributes whose names are computed."""
DESCRIPTOR = "descriptor"
"""Flags an attribute whose declared type holds for an instance, and not for its class."""

# Roles of references.
THROUGH_CLS = "cls"
"""The role of a use that starts at a class method's first parameter."""
QUOTED = "quoted"
"""The role of a use inside a string in an annotation."""
NOT_RUN = "not run"
"""The role of an unbound name in `__all__`, or in an annotation that has no quotes."""
ON_IMPORT = "on import"
"""The role of an unbound name that is read outside every function."""
MAY_BE_MADE = "may be made"
"""The role of an unbound name in the body of a class that makes names as it runs."""

PATCHED = "patched"
"""The style of an import that `mock.patch` makes."""


class PythonIndex(FileIndex):
    BODY_FIELDS = (
        *FileIndex.BODY_FIELDS,
        *"stores probed patched for_some_versions for_some_hosts classes calls_install".split(),
        *"has_inline_metadata arranged builders for_some_setups".split(),
    )

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.imports: list[Imported] = []
        """The imports that always run, in order."""
        self.listed: frozenset[str] | None = None
        """`__all__`, if it is one plain list."""
        self.stores: dict[str, list[Path | None]] = {}
        """For each attribute that is set from outside its class, on what. `ANY_NAME` is computed."""
        self.probed: set[str] = set()
        """Attributes that the code tests for, or makes for a while."""
        self.patched: set[str] = set()
        """Attributes that it replaces with mocks, which take any arguments."""
        self.handed: set[str] = set()
        """What a statement of the module hands to a function, which may add members to it."""
        self.for_some_hosts: list[range] = []
        """The statements, in bytes, that choose by Python's version or the platform."""
        self.for_some_versions: list[range] = []
        """Those of them that choose by the version."""
        self.for_some_setups: list[range] = []
        """The code that may run only with other versions of Python or of a library."""
        self.builders: dict[str, list[Path]] = {}
        """By the name of a class, what its body calls to make attributes, which may be descriptors."""
        self.classes: list[Symbol] = []
        """Every class of the file, including those inside functions."""
        self.calls_install = False
        """Whether the file calls `install`, which is how gettext puts its functions among the
        built-ins.
        """
        self.has_inline_metadata = False
        """It is a script that lists its own dependencies, in a `# /// script` comment."""
        self.arranged: set[int] = set()
        """The modules that it tests for, and those that a test may write, since a string names them.

        A string may be a secret, so only hashes are kept.
        """

    def note_arranged(self, module: str) -> None:
        self.arranged.add(crc32(module.encode()))

    def arranges(self, module: str) -> bool:
        """Whether the file itself sees to it that a top-level module is there."""
        return self.has_inline_metadata or crc32(module.encode()) in self.arranged

    def needed_imports(self) -> dict[Import, Reference]:
        """Not those that only a type checker follows, or that only some hosts reach."""
        found: dict[Import, Reference] = {}
        for use in self.references:
            item = use.path.steps[-1]
            if isinstance(item, Import) and not use.optional and use.severity == "error":
                if not any(use.at in statement for statement in self.for_some_hosts):
                    found.setdefault(item, use)
        return found

    @property
    def makes_globals(self) -> bool:
        return MAKES_GLOBALS in self.top.flags


def is_among_tests(path: str) -> bool:
    return any(part.startswith(("test", "conftest")) for part in path.split("/"))


def declarations_of(resolver: Resolver, path: str) -> PythonIndex | None:
    module = resolver.declarations(path)
    return module if isinstance(module, PythonIndex) else None


def indexes_of(resolver: Resolver, paths: Sequence[str]) -> Iterator[PythonIndex]:
    """Yields the index, with bodies, of each of the paths that can be read."""
    resolver.expect(paths, bodies=True)
    return (module for module in map(resolver.index, paths) if isinstance(module, PythonIndex))


class Receiver(NamedTuple):
    name: str
    cls: Symbol
    is_class: bool


class Scope:
    def __init__(
        self,
        kind: Literal["module", "class", "function", "inline"],
        symbol: Symbol,
        outer: Scope | None,
    ) -> None:
        """A lambda or a comprehension is `inline`, and its names are never known."""
        self.kind = kind
        self.symbol = symbol
        self.outer = outer
        self.bound: dict[str, int] = {}
        """The offset from which each name is bound."""
        self.shared: dict[str, Scope] = {}
        """Where `global` and `nonlocal` send a name."""
        self.unsure: set[Chain] = set()
        """What this scope narrows or replaces, so that its declaration no longer tells."""
        self.values: dict[Symbol, tuple[Scope, Chain]] = {}
        self.receiver: Receiver | None = None

    def outward(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer

    def bind(self, name: str, kind: Kind, at: int, since: int = 0) -> Symbol:
        scope = self.shared.get(name, self)
        if scope is not self and scope.kind == "module":
            # A `global` is declared apart, whether or not its function is read.
            return Symbol(name, kind, at, scope.symbol)
        scope.bound.setdefault(name, since or at)
        return scope.symbol.add(name, kind, at)

    def binder(self, name: str, at: int) -> Scope:
        """The module, if no other scope binds it. A class binds only for its own later lines."""
        scope = self
        while scope.outer:
            if name in scope.bound and (
                scope.kind != "class" or (scope is self and scope.bound[name] <= at)
            ):
                break
            scope = scope.outer
        return scope

    def path(self, chain: Chain, at: int) -> Path | None:
        """Returns the access path of a chain, or None if it starts at a local of which nothing is
        known.
        """
        if not chain:
            return None
        scope, rest = self.binder(chain[0], at), chain[1:]
        if chain[:2] == ("super", CALL) and "super" not in scope.bound:
            return Path(self.receiver.cls, (SUPER, *chain[2:])) if self.receiver else None
        if scope.receiver and scope.receiver.name == chain[0]:
            _, cls, is_class = scope.receiver
            if is_class and rest[:1] != (CALL,):
                return Path(cls.owner or cls, (cls.name, *rest))
            return Path(cls, (SELF, *rest[is_class:]))
        if scope.kind in ("function", "inline") and not scope.symbol.named(chain[0]):
            return None
        return Path(scope.symbol, chain)

    def origin(self, chain: Chain) -> str:
        """The dotted name under which something was imported, as far as the file has been read."""
        if not chain:
            return ""
        scope = next((scope for scope in self.outward() if chain[0] in scope.bound), None)
        if scope is None:
            return ".".join(chain)
        value = next((symbol.value for symbol in scope.symbol.named(chain[0])), None)
        if value is None or not isinstance(value.steps[0], Import):
            return ""
        dotted = ".".join([value.steps[0].module, *map(str, value.steps[1:]), *chain[1:]])
        return dotted.replace("typing_extensions.", "typing.")

    def close(self) -> None:
        """Forgets the values of names that are bound twice, and the locals that have none."""
        members = self.symbol.members or {}
        if self.receiver and len(members.get(self.receiver.name, ())) > 1:
            self.receiver = None
        self.values = {s: value for s, value in self.values.items() if members.get(s.name) == [s]}
        if self.kind in ("function", "inline"):
            self.symbol.members = {
                name: symbols
                for name, symbols in members.items()
                if all(symbol.kind != "variable" or symbol in self.values for symbol in symbols)
            }

    def link(self) -> None:
        """Gives symbols the paths to their values. Call it once every scope is closed."""
        for symbol, (scope, chain) in self.values.items():
            # Python's own classes are never judged, so a change among them need reach nobody.
            source = scope.origin(chain[:1]).partition(".")[0]
            if source in BUILTINS or source in sys.stdlib_module_names:
                continue
            if symbol.kind == "function":
                symbol.returns = scope.path(chain, symbol.at)
            elif not any(chain[:n] in self.unsure for n in range(1, len(chain) + 1)):
                symbol.value = scope.path(chain, symbol.at)


class Context(NamedTuple):
    scope: Scope
    expected: frozenset[str] = frozenset()
    """The errors that the code around it is ready for."""
    severity: Severity = "error"
