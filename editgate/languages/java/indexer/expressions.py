"""Reads the uses of names in types and expressions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.binder import QUALIFIER, Handler
from editgate.index.scopes import (
    declaration_around,
    parts,
    then,
)
from editgate.index.signatures import Arguments
from editgate.index.symbols import INSTANCE, Path, Step, Symbol
from editgate.languages.java.facts import METHOD, TYPE, steps_to
from editgate.languages.java.indexer.walk import Walk

if TYPE_CHECKING:
    from tree_sitter import Node

_DOTTED = ("scoped_identifier", "scoped_type_identifier", "generic_type", "annotated_type")
_WORDS = ("identifier", "type_identifier")


def read_arguments(walk: Walk, node: Node, scope: Symbol) -> Arguments | None:
    return walk.arguments(node, node.child_by_field_name("arguments"), scope)


def read_type(
    walk: Walk, node: Node | None, scope: Symbol, arguments: Arguments | None = None
) -> Path | None:
    """Notes the uses in a type, and returns its path. A primitive or an array has none."""
    if node is None or node.type not in (*_WORDS, *_DOTTED):
        walk.value(node, scope)
        return None
    names = dotted_names(walk, node, scope)
    words = [walk.reading.text(name) for name in names]
    if words in ([], ["var"]):
        return None
    steps: tuple[Step, ...] = tuple(word + TYPE for word in words)
    start = walk.visible(scope, words[0] + TYPE)
    if len(words) > 1 and words[0][:1].islower():
        steps = steps_to(".".join(words))
        names = [names[0], *names[len(names) - len(steps) + 1 :]]
    for count, name in enumerate(names[:-1], 1):
        walk.use(Path(start, steps[:count]), name, QUALIFIER if count == 1 else "")
    return walk.use(Path(start, steps), names[-1], arguments=arguments)


def dotted_names(walk: Walk, node: Node, scope: Symbol) -> list[Node]:
    """Returns the identifiers of a dotted name, and reads any type arguments or annotations in it."""
    if node.type in _WORDS:
        return [node]
    if node.type in _DOTTED:
        return [word for part in parts(node) for word in dotted_names(walk, part, scope)]
    walk.value(node, scope)
    return []


def _annotation(walk: Walk, node: Node, scope: Symbol) -> None:
    read_type(walk, node.child_by_field_name("name"), scope)
    walk.value(node.child_by_field_name("arguments"), scope)


def _cast(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    types = [read_type(walk, one, scope) for one in node.children_by_field_name("type")]
    walk.value(node.child_by_field_name("value"), scope)
    return then(types[0], INSTANCE) if len(types) == 1 else None


def _call(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    receiver, name = node.child_by_field_name("object"), node.child_by_field_name("name")
    assert name
    owner = walk.receiver(receiver, scope) if receiver else Path(declaration_around(scope), ())
    if any(part.type == "super" for part in parts(node)[1:]):  # `Outer.super.name()`
        owner = None
    walk.value(node.child_by_field_name("type_arguments"), scope)
    return walk.call(owner, name, scope, read_arguments(walk, node, scope))


def _method_reference(walk: Walk, node: Node, scope: Symbol) -> None:
    first, *rest = parts(node)
    # The grammar cannot tell `a.b::c` from a type.
    if first.type == "scoped_type_identifier":
        return
    owner = walk.receiver(first, scope)
    if rest and rest[-1].type == "identifier" and first.type not in _DOTTED:
        walk.use(then(owner, walk.reading.text(rest[-1]) + METHOD), rest[-1])


HANDLERS: dict[str, Handler] = {
    "type_identifier": read_type,
    "scoped_type_identifier": read_type,
    "generic_type": read_type,
    "annotated_type": read_type,
    "annotation": _annotation,
    "marker_annotation": _annotation,
    "super": lambda walk, _, scope: then(
        walk.superclasses.get(declaration_around(scope)), INSTANCE
    ),
    "cast_expression": _cast,
    "method_invocation": _call,
    "method_reference": _method_reference,
}
