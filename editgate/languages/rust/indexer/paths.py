"""Reads paths and types, and notes each of their steps as a use."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import (
    module_of,
    parts,
    then,
)
from editgate.index.signatures import Arguments
from editgate.index.symbols import INSTANCE, SELF, FileIndex, Import, Path, Reference, Symbol
from editgate.languages.rust.predefined import PRELUDE
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

MACRO = "<macro>"
"""The member that stands for a macro called among a scope's items. Its flags are its words."""
TRIED = "<tried>"
"""The step from a function to what `?` makes of its result, which is the function's `value`."""
PATHS = ("identifier", "type_identifier", "scoped_identifier", "scoped_type_identifier")
_GENERIC = ("generic_type", "generic_type_with_turbofish", "generic_function")
_SEGMENTS = ("identifier", "type_identifier", "self", "super", "crate")


class Declared(NamedTuple):
    """The items that may add to something that is declared elsewhere."""

    impls: list[Symbol]
    """An `impl` has its type as `value`, and its trait as `returns`."""
    traits: list[Symbol]
    macros: list[Symbol]
    """Definitions, and calls that may declare something."""


class RustIndex(FileIndex):
    BODY_FIELDS = (*FileIndex.BODY_FIELDS, "in_bodies", "crates", "gates")

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.declared = Declared([], [], [])
        self.in_bodies = Declared([], [], [])
        self.crates: list[Reference] = []
        """Names that may be a crate's, where no other reference is noted for them."""
        self.gates: list[tuple[range, str]] = []
        """Code that is not always compiled, with its condition, such as `test` or `unix`."""

    def crate_uses(self) -> list[Reference]:
        """The first segments of paths that may name a crate, in order."""
        heads = (use for use in self.references if use.role in ("head", "import head"))
        globs = (use for use in self.references if use.role == "import" and not use.path.steps[1:])
        uses = (
            use
            for use in (*heads, *globs, *self.crates)
            if isinstance(name := use.path.steps[0], str) and name[0].islower()
            if name not in PRELUDE and name != "self"
        )
        return sorted(uses, key=lambda use: use.at)

    def needed_imports(self) -> dict[Import, Reference]:
        found: dict[Import, Reference] = {}
        for use in self.crate_uses():
            name, scope = str(use.path.steps[0]), use.path.scope
            bound = map(hides_crate, (*scope.named(name), *module_of(scope).named(name)))
            if use.role in ("extern", "absolute") or not any(bound):
                found.setdefault(Import(name, "extern"), use)
        return found


class Place(NamedTuple):
    """What names mean at a point in the code."""

    scope: Symbol
    locals: dict[str, Path | None]
    """Each with a way to its value, where its type is plain to see."""
    generics: frozenset[str] = frozenset()
    self_type: Path | None = None

    def inner(self) -> Place:
        return self._replace(locals=dict(self.locals))


def hides_crate(symbol: Symbol) -> bool:
    """Whether it gives its name another meaning. `use anyhow::anyhow` does not."""
    return symbol.value is None or symbol.value.steps[0] != symbol.name


class Paths:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.module = RustIndex(reading.path)
        self.first_definitions: dict[tuple[Symbol, str, object], Symbol] = {}
        """The first item of each owner, name and namespace."""

    def name(self, node: Node | None) -> str:
        return self.reading.text(node).removeprefix("r#") if node else ""

    def note(
        self, path: Path | None, node: Node, role: str, arguments: Arguments | None = None
    ) -> Path | None:
        if path:
            self.module.references.append(Reference(path, node.start_byte, role, arguments))
        return path

    def note_crate(self, node: Node, scope: Symbol, role: str) -> None:
        self.module.crates.append(Reference(Path(scope, (self.name(node),)), node.start_byte, role))

    def note_macro_crate(self, call: Node, place: Place) -> None:
        head, *rest = self.segments(call.children[0], place) or [call]
        if rest and head.type == "identifier":
            self.note_crate(head, place.scope, "head")

    def segments(self, node: Node | None, place: Place) -> list[Node] | None:
        """Returns a path's segments, or None if it starts with `::` or with a type that has no
        name.
        """
        if node is None:
            return None
        if node.type in _SEGMENTS:
            return [node]
        if node.type in _GENERIC:
            self.types(node.child_by_field_name("type_arguments"), place)
            return self.segments(node.named_children[0], place)
        if node.type in PATHS:
            if node.children[0].type == "::":
                self.note_crate(node.named_children[-1], place.scope, "absolute")
            start = self.segments(node.child_by_field_name("path"), place)
            return start and [*start, node.named_children[-1]]
        if node.type == "bracketed_type":
            self.types(node, place)
        return None

    def path(
        self, node: Node | None, place: Place, role: str, arguments: Arguments | None = None
    ) -> Path | None:
        return self.along(self.segments(node, place) or (), place, role, arguments)

    def along(
        self, nodes: Sequence[Node], place: Place, role: str, arguments: Arguments | None = None
    ) -> Path | None:
        names = [self.name(node) for node in nodes]
        if not names or names[0] in place.generics or names[0] == "_":
            return None
        path, taken = _start(names, place)
        if path and taken == len(names) and arguments and role != "type":
            self.note(path, nodes[-1], role, arguments)
        for index in range(taken, len(names) if path else 0):
            path = then(path, names[index])
            if index == len(names) - 1:
                self.note(path, nodes[index], role, arguments)
            elif index:
                self.note(path, nodes[index], role if role == "import" else "type")
            else:
                self.note(path, nodes[index], "import head" if role == "import" else "head")
        return path

    def types(self, node: Node | None, place: Place) -> Path | None:
        """Notes the names in a type. Returns its path, if it is a named type or borrows one."""
        if node is None or node.type in ("lifetime", "macro_invocation", "block", "attribute_item"):
            return None
        if node.type in PATHS or node.type in _GENERIC:
            return self.path(node, place, "type", Arguments(len(type_arguments(node))))
        if node.type in ("reference_type", "type_binding", "parameter", "array_type"):
            inner = node.child_by_field_name("element" if node.type == "array_type" else "type")
            found = self.types(inner, place)
            if (length := node.child_by_field_name("length")) and length.type in PATHS:
                self.path(length, place, "value")
            return found if node.type == "reference_type" else None
        for child in parts(node):
            # In `Iterator<Item: Clone>`, the first name belongs to the trait.
            after = child.next_named_sibling if node.type == "type_arguments" else None
            if node.type in ("bracketed_type", "qualified_type") and child.type in PATHS:
                self.path(child, place, "type")  # Its arguments may be inferred.
            elif not (after and after.type == "trait_bounds"):
                self.types(child, place)
        return None

    def instance(self, node: Node | None, place: Place) -> Path | None:
        return then(self.types(node, place), INSTANCE)

    def held(self, node: Node | None, place: Place) -> Path | None:
        """A value of the first type argument, in a type whose names were noted already."""
        noted = len(self.module.references)
        found = self.instance(next(iter(type_arguments(node)), None), place)
        del self.module.references[noted:]
        return found

    def with_generics(self, item: Node, place: Place) -> Place:
        if parameters := item.child_by_field_name("type_parameters"):
            names = (self.name(child.child_by_field_name("name")) for child in parts(parameters))
            place = place._replace(generics=place.generics.union(names))
            self.types(parameters, place)
        for child in item.named_children:
            if child.type in ("where_clause", "trait_bounds"):
                self.types(child, place)
        return place


def type_arguments(node: Node | None) -> list[Node]:
    """The types and constants that a type is given, without lifetimes and associated types."""
    given = parts(node.child_by_field_name("type_arguments") if node else None)
    return [
        child
        for child, after in pairwise([*given, None])
        if child and child.type not in ("lifetime", "type_binding", "trait_bounds")
        if not (after and after.type == "trait_bounds")
    ]


def _start(names: Sequence[str], place: Place) -> tuple[Path | None, int]:
    """Where a path's leading keywords lead, and how many there are."""
    if names[0] == "Self":
        return place.self_type, 1
    if names[0] not in ("crate", "self", "super"):
        return Path(place.scope, ()), 0
    module = module_of(place.scope)
    if names[0] == "crate":
        return Path(module, (Import("crate", "crate"),)), 1
    ups = names.count("super")
    taken = ups + (names[0] == "self")
    while ups and module.owner:
        module, ups = module_of(module.owner), ups - 1
    return Path(module, (Import("super", "up", levels=ups) if ups else SELF,)), taken
