"""Binds the names of one file, for any language that has namespaces and block scopes.

A language lists its node types in a `Table`, subclasses `Binder` to fill in the hooks, and gives a
handler for each form that is its own, such as a class or an import.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Literal

from editgate.index.reading import Reading
from editgate.index.scopes import (
    declaration_around,
    local_scopes,
    new_scope,
    parts,
    redefinition,
    then,
)
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, SELF, FileIndex, Kind, Path, Reference, Symbol, word_of
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

Handler = Callable[[Any, "Node", Symbol], "Path | None"]
"""Reads one type of node in a scope, given the binder. An expression returns its path, if any."""

RECEIVER = "receiver"
"""The role of a name before a dot, which may be a variable or a type."""
QUALIFIER = "qualifier"
"""The role of a name before two or more dots, which may also start a namespace's name."""


class Table(NamedTuple):
    """A language's node types, with spaces between them, and its rules of scope.

    A node that is neither listed nor handled is searched for those that are.
    """

    names: str
    """A plain name that is used."""
    members: str = ""
    """`a.b`, whose first part is the receiver and whose last is the name."""
    this: str = ""
    parentheses: str = ""
    """It stands for its first part."""
    labelled: str = ""
    """Only its last part is code, as in a statement with a label."""
    ignored: str = ""
    blocks: str = ""
    """It opens a scope."""
    variables: str = ""
    """It declares the locals or parameters that `Binder.variables` finds in it."""
    loops: str = ""
    """It declares variables too. Its last two parts are what it goes through, and its body."""
    spreads: str = ""
    """An argument that stands for any number of them."""
    hoisted: bool = False
    """Whether a local is seen in all of its block, and not only below its declaration."""
    unique_in: Literal["function", "block", ""] = "block"
    """Where two locals may not share a name."""
    type_suffix: str = ""
    method_suffix: str = ""
    """What a step ends with, where types or methods have names apart from those of variables."""


class Variable(NamedTuple):
    name: Node | None
    declared: Path | None = None
    """An instance of its written type."""
    initial: Node | None = None
    inferred: bool = False
    """Whether it takes the type of its initial value."""


class Binder:
    """One pass over a file."""

    def __init__(self, reading: Reading, table: Table, handlers: Mapping[str, Handler]) -> None:
        self.reading = reading
        self.table = table
        self.module = FileIndex(reading.path)
        self._handlers = {**_handlers_of(table), **handlers}
        self._declared: dict[tuple[Symbol, str, str], Symbol] = {}
        self._loose: set[Symbol] = set()

    # Hooks.

    def variables(self, node: Node, scope: Symbol) -> Iterable[Variable]:
        """Returns what a declaration or a loop declares, and notes the uses in its types."""
        return [Variable(node.child_by_field_name("name"))]

    def keyword(self, argument: Node) -> str:
        """Returns the parameter's name if an argument gives one."""
        return ""

    def word(self, name: Node, scope: Symbol) -> str:
        """Returns the step that a name spells, and notes any other uses in it."""
        return self.reading.text(name)

    # Uses.

    def value(self, node: Node | None, scope: Symbol) -> Path | None:
        """Reads any node, and gives the way to its value if that needs no inference."""
        if node is None:
            return None
        if node.type in self._handlers:
            return self._handlers[node.type](self, node, scope)
        waiting = [node]  # A long chain of `+` would overflow the stack.
        while waiting:
            node = waiting.pop()
            if node.type in self._handlers:
                self._handlers[node.type](self, node, scope)
            elif not node.is_error:
                waiting += reversed(node.named_children)
        return None

    def use(
        self, path: Path | None, node: Node, role: str = "", arguments: Arguments | None = None
    ) -> Path | None:
        if path is None or self.reading.is_stand_in(node):
            return None
        self.module.references.append(Reference(path, node.start_byte, role, arguments))
        return path

    def visible(self, scope: Symbol, *steps: str) -> Symbol:
        """Where to start looking, so that a local which is declared further down hides nothing."""
        if self.table.hoisted:
            return scope
        return next(s for s in scope.outward() if s.kind != "scope" or any(map(s.named, steps)))

    def name(self, node: Node, scope: Symbol, role: str = "") -> Path | None:
        word = self.word(node, scope)
        start = self.visible(scope, word, word + self.table.type_suffix)
        return self.use(Path(start, (word,)), node, role)

    def receiver(self, node: Node, scope: Symbol, role: str = RECEIVER) -> Path | None:
        handler = self._handlers.get(node.type)
        if handler is _name:
            return self.name(node, scope, role)
        if handler is _member:
            return self.member(node, scope, QUALIFIER)
        return self.value(node, scope)

    def member(self, node: Node, scope: Symbol, role: str = RECEIVER) -> Path | None:
        first, *_, name = parts(node)
        owner = self.receiver(first, scope, role)
        return self.use(then(owner, self.word(name, scope)), name)

    def arguments(self, call: Node, listed: Node | None, scope: Symbol) -> Arguments | None:
        """Reads a call's list of arguments. They are not counted if the call did not parse."""
        self.value(listed, scope)
        given = [part for part in parts(listed) if part.type not in self.table.spreads.split()]
        # A named argument before a plain one stands in its own place.
        keywords = tuple(takewhile(bool, map(self.keyword, reversed(given))))[::-1]
        spread = len(given) < len(parts(listed))
        counted = Arguments(len(given) - len(keywords), keywords, spread, spread)
        return None if call.has_error else counted

    def call(
        self, owner: Path | None, name: Node, scope: Symbol, arguments: Arguments | None
    ) -> Path | None:
        """Notes the call of a member, and returns the path of its result."""
        called = then(owner, self.word(name, scope) + self.table.method_suffix)
        return then(self.use(called, name, arguments=arguments), CALL)

    # Declarations.

    def wants_bodies(self, cls: Symbol) -> bool:
        return cls.is_local or self.reading.bodies

    def declare(
        self, owner: Symbol, name: Node, step: str, kind: Kind, form: str | None = ""
    ) -> Symbol:
        """Adds a member. Overloads differ in their `form`, and one with None may be repeated."""
        symbol = owner.add(step, kind, name.start_byte)
        first = symbol if form is None else self._declared.setdefault((owner, step, form), symbol)
        if first is not symbol:
            self._repeated(first, name, owner)
        return symbol

    def bind(self, name: Node | None, scope: Symbol, *, loose: bool = False) -> Symbol | None:
        """Adds a local.

        A `loose` one, whose reach follows the flow of control, may be repeated. Unless locals are
        hoisted, it is given the whole function.
        """
        word = self.word(name, scope) if name else "_"
        if name is None or word == "_":
            return None
        blocks = list(local_scopes(scope))
        self.module.locals.setdefault(word, []).append(name.start_byte)
        if loose:
            home = blocks[-1] if blocks and not self.table.hoisted else scope
            symbol = home.add(word, "variable", name.start_byte)
            self._loose.add(symbol)
            return symbol
        rivals = {"function": blocks, "block": blocks[:1], "": []}[self.table.unique_in]
        earlier = [s for block in rivals for s in block.named(word) if s not in self._loose]
        if earlier:
            self._repeated(earlier[0], name, scope)
        return scope.add(word, "variable", name.start_byte)

    def bind_variables(self, node: Node, scope: Symbol) -> None:
        for variable in self.variables(node, scope):
            symbol = self.bind(variable.name, scope)
            given = self.value(variable.initial, scope)
            if symbol:
                symbol.value = given if variable.inferred else variable.declared

    def as_it_stands(self, scope: Symbol) -> Symbol:
        """One scope with the locals that are declared so far, which is all that a local class sees."""
        copy = Symbol("", "scope", scope.at, declaration_around(scope))
        copy.members = {}
        for outer in local_scopes(scope):
            copy.members = {n: [*all_] for n, all_ in (outer.members or {}).items()} | copy.members
        return copy

    def _repeated(self, first: Symbol, name: Node, owner: Symbol) -> None:
        where = f"on line {self.reading.line_of(first.at)}"
        within = word_of(declaration_around(owner).name)
        word = self.reading.text(name)
        self.module.diagnostics.append(redefinition(word, name.start_byte, where, within, first.at))


def _name(binder: Binder, node: Node, scope: Symbol) -> Path | None:
    return binder.name(node, scope)


def _member(binder: Binder, node: Node, scope: Symbol) -> Path | None:
    return binder.member(node, scope)


def _block(binder: Binder, node: Node, scope: Symbol) -> None:
    scope = new_scope(scope, node)
    for part in parts(node):
        binder.value(part, scope)


def _loop(binder: Binder, node: Node, scope: Symbol) -> None:
    *_, subject, body = parts(node)
    binder.value(subject, scope)
    scope = new_scope(scope, node)
    for variable in binder.variables(node, scope):
        if symbol := binder.bind(variable.name, scope):
            symbol.value = variable.declared
    binder.value(body, scope)


@cache
def _handlers_of(table: Table) -> dict[str, Handler]:
    rows: list[tuple[str, Handler]] = [
        (table.names, _name),
        (table.members, _member),
        (table.this, lambda binder, node, scope: Path(declaration_around(scope), (SELF,))),
        (table.parentheses, lambda binder, node, scope: binder.value(parts(node)[0], scope)),
        (table.labelled, lambda binder, node, scope: binder.value(parts(node)[-1], scope)),
        (table.ignored, lambda binder, node, scope: None),
        (table.blocks, _block),
        (table.variables, Binder.bind_variables),
        (table.loops, _loop),
    ]
    return {kind: handler for kinds, handler in rows for kind in kinds.split()}
