"""Compares two versions of a few statements, without the file around them.

What a statement declares depends on the file's imports, so outside function bodies the two must
be spelled alike, but for new definitions and plain values.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from editgate.index.identity import identity
from editgate.index.reading import Reading
from editgate.index.symbols import Import, Reference, Symbol
from editgate.languages.python import shapes
from editgate.languages.python.narrowing import untouched
from editgate.languages.python.predefined import BUILTINS
from editgate.languages.python.symbols import Reader
from editgate.languages.spec import Assumed
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_VALUES = frozenset({"integer", "float", "true", "false", "none"})
_CONTAINERS = frozenset({"list", "tuple", "set", "dictionary", "pair", "unary_operator"})
_PLAIN_DECORATORS = frozenset({"staticmethod", "classmethod", "property"})


def compare(old: tuple[Node, Reading], new: tuple[Node, Reading]) -> Assumed | None:
    """What must be true of the rest of the file for the edit to break nothing, if anything can."""
    skipped = untouched(old[0], new[0])
    if any(skipped):
        was, now = map(_read, (old, new), skipped)
        assumed = _compare(old[0], was, new[0], now) if _same_locals(was, now) else None
        # A statement that was skipped may have bound what looks like a built-in.
        text = new[1].data.decode(errors="replace")
        if assumed and not any(re.search(rf"(?<!@)\b{n}\b(?!\()", text) for n in assumed.built_in):
            return assumed
    return _compare(old[0], _read(old), new[0], _read(new))


def _read(side: tuple[Node, Reading], skipped: Collection[int] = ()) -> Reader:
    if not side[0].child_count:
        return _nothing()
    reader = Reader(side[1], is_excerpt=True, skipped=skipped)
    reader.read(side[0])
    return reader


@cache
def _nothing() -> Reader:
    return Reader(Reading("", b"", ()), is_excerpt=True)


def _same_locals(was: Reader, now: Reader) -> bool:
    """Whether each name means what it did to the statements that were skipped."""

    def known(reader: Reader) -> Iterator[object]:
        for scope in reader.uses.scopes:
            if scope.kind == "function":
                # A name that the old code does not spell is used in none of them.
                names = {name for name in scope.bound if name.encode() in was.reading.data}
                values = {s.name: v[1] for s, v in scope.values.items() if s.name in names}
                yield names, values, scope.unsure, scope.receiver is None

    return list(known(was)) == list(known(now))


def _compare(old: Node, was: Reader, new: Node, now: Reader) -> Assumed | None:
    before, after = was.module, now.module
    gained = list(_gained(before.top, after.top))
    fresh = frozenset(symbol.name for symbol in gained)
    if any(s.name.startswith("__") or (s.owner and s.owner.bases) for s in gained):
        return None
    if list(_spelling(old, ())) != list(_spelling(new, fresh)):
        return None
    if set(_declared(was, ())) != set(_declared(now, fresh)):
        return None
    # An import further up may have taken the names of the decorators.
    built_in = {name for name in _PLAIN_DECORATORS if f"@{name}".encode() in now.reading.data}
    known = set(map(identity, filter(_needs_judging, before.references)))
    for reference in filter(_needs_judging, after.references):
        scope, (name, *rest) = reference.path
        if identity(reference) in known:
            continue
        if rest or scope is not after.top or not isinstance(name, str) or name not in BUILTINS:
            return None
        built_in.add(name)
    return Assumed(fresh, frozenset(built_in))


def _needs_judging(reference: Reference) -> bool:
    """ruff vouches for a plain name."""
    return len(reference.path.steps) > 1 or reference.arguments is not None


def _gained(was: Symbol, now: Symbol) -> Iterator[Symbol]:
    for name, symbols in (now.members or {}).items():
        if olds := was.named(name):
            yield from _gained(olds[0], symbols[0])
        else:
            yield from symbols


def _declared(reader: Reader, fresh: Collection[str]) -> Iterator[Hashable]:
    """All that the bodies of functions add to a module."""
    module = reader.module
    yield module.top.flags
    for symbol in module.top.descendants():
        if not any(name in fresh for name in symbol.qualified):
            yield symbol.qualified, symbol.kind, symbol.flags, symbol.open
    for scope, attributes in reader.attributes.items():
        place = scope.symbol.qualified
        for name in attributes.first:
            if not any(word in fresh for word in (*place, name)):
                given = (attributes.declared.get(name, ()), attributes.given.get(name, ()))
                yield place, name, tuple(map(frozenset, given))
    yield frozenset(module.needed_imports())
    yield from (identity(r) for r in module.references if isinstance(r.path.steps[0], Import))


def _spelling(node: Node, fresh: Collection[str]) -> Iterator[object]:
    """The tokens outside function bodies that a declaration may depend on, and their nesting."""
    holder = node.type
    has_statements = holder in ("module", "block")
    for part in node.children:
        kind = part.type
        if part.is_extra or (kind == "block" and holder == "function_definition"):
            continue
        if has_statements and (_is_idle(part) or (fresh and _adds_only(part, fresh))):
            continue
        if kind == "assignment" and _is_plain_value(part):
            yield field(part, "left"), field(part, "type")
        elif kind == "string" or not part.child_count:
            yield part.text
        else:
            yield kind, list(_spelling(part, fresh))


def _is_idle(node: Node) -> bool:
    is_lone = node.type == "expression_statement" and node.child_count == 1
    return node.type == "pass_statement" or (is_lone and _is_literal(node.children[0]))


def _adds_only(statement: Node, fresh: Collection[str]) -> bool:
    if statement.type in shapes.DEFINITIONS:
        definition, decorators = shapes.undecorated(statement)
        # A method's decorator may make its class abstract.
        is_plain = _is_at_top(statement) or _PLAIN_DECORATORS.issuperset(map(text_of, decorators))
        return is_plain and field(definition, "name") in fresh
    if statement.type != "expression_statement" or not _is_plain_value(statement.children[0]):
        return False
    assignment = statement.children[0]
    may_be_field = not _is_at_top(statement) and field(assignment, "type")
    return not may_be_field and field(assignment, "left") in fresh


def _is_at_top(statement: Node) -> bool:
    return statement.parent is not None and statement.parent.parent is None


def _is_plain_value(node: Node) -> bool:
    """As `LIMIT = 3` is. `__slots__` and its like mean more than their values."""
    value = node.child_by_field_name("right") if node.type == "assignment" else None
    name = field(node, "left")
    return bool(value and _is_literal(value)) and name.isidentifier() and name[:2] != "__"


def _is_literal(node: Node) -> bool:
    if node.type in _CONTAINERS:
        return all(map(_is_literal, shapes.parts(node)))
    return node.type in _VALUES or shapes.literal(node) is not None
