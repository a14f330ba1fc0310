"""Reads the uses of names in types and expressions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, INSTANCE, SELF, FileIndex, Path, Reference, Step, Symbol
from editgate.languages.java.facts import METHOD, QUALIFIER, RECEIVER, TYPE, steps_to

if TYPE_CHECKING:
    from tree_sitter import Node

_DOTTED = ("scoped_identifier", "scoped_type_identifier", "generic_type", "annotated_type")
_WORDS = ("identifier", "type_identifier")


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def then(path: Path | None, *steps: Step) -> Path | None:
    return path and Path(path.scope, path.steps + steps)


def class_around(scope: Symbol) -> Symbol:
    return next(outer for outer in scope.outward() if outer.kind != "scope")


class Uses:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.module = FileIndex(reading.path)
        self.superclasses: dict[Symbol, Path | None] = {}
        self.handlers: dict[str, Callable[[Node, Symbol], Path | None]] = {
            "identifier": self._name,
            "type_identifier": self.type,
            "scoped_type_identifier": self.type,
            "annotation": self._annotation,
            "marker_annotation": self._annotation,
            "element_value_pair": lambda node, scope: self.value(parts(node)[-1], scope),
            "this": lambda _, scope: Path(class_around(scope), (SELF,)),
            "super": lambda _, scope: then(self.superclasses.get(class_around(scope)), INSTANCE),
            "parenthesized_expression": lambda node, scope: self.value(parts(node)[0], scope),
            "cast_expression": self._cast,
            "field_access": self._field,
            "method_invocation": self._call,
            "method_reference": self._method_reference,
        }

    def value(self, node: Node | None, scope: Symbol) -> Path | None:
        """Reads any node, and gives the way to its value if that needs no inference."""
        if node is None:
            return None
        if node.type in self.handlers:
            return self.handlers[node.type](node, scope)
        waiting = [node]  # A long chain of `+` would overflow the stack.
        while waiting:
            node = waiting.pop()
            if node.type in self.handlers:
                self.handlers[node.type](node, scope)
            elif not node.is_error:
                waiting += reversed(node.named_children)
        return None

    def use(
        self, path: Path | None, node: Node, role: str = "", arguments: Arguments | None = None
    ) -> Path | None:
        span = slice(node.start_byte, node.end_byte)
        if path is None or self.reading.data[span] != self.reading.written[span]:
            return None
        self.module.references.append(Reference(path, node.start_byte, role, arguments))
        return path

    def arguments(self, node: Node, scope: Symbol) -> Arguments | None:
        listed = node.child_by_field_name("arguments")
        self.value(listed, scope)
        return None if node.has_error else Arguments(len(parts(listed)))

    def type(
        self, node: Node | None, scope: Symbol, arguments: Arguments | None = None
    ) -> Path | None:
        """The way to a class. A primitive or an array has none."""
        if node is None or node.type not in (*_WORDS, *_DOTTED):
            self.value(node, scope)
            return None
        names = self.words(node, scope)
        words = [self.reading.text(name) for name in names]
        if words in ([], ["var"]):
            return None
        steps: tuple[Step, ...] = tuple(word + TYPE for word in words)
        start = _visible(scope, words[0] + TYPE)
        if len(words) > 1 and words[0][:1].islower():
            steps = steps_to(".".join(words))
            names = [names[0], *names[len(names) - len(steps) + 1 :]]
        for count, name in enumerate(names[:-1], 1):
            self.use(Path(start, steps[:count]), name, QUALIFIER if count == 1 else "")
        return self.use(Path(start, steps), names[-1], arguments=arguments)

    def words(self, node: Node, scope: Symbol) -> list[Node]:
        """Of a dotted name. Type arguments and annotations among them are read on the way."""
        if node.type in _WORDS:
            return [node]
        if node.type in _DOTTED:
            return [word for part in parts(node) for word in self.words(part, scope)]
        self.value(node, scope)
        return []

    def _name(self, node: Node, scope: Symbol, role: str = "") -> Path | None:
        name = self.reading.text(node)
        return self.use(Path(_visible(scope, name, name + TYPE), (name,)), node, role)

    def _annotation(self, node: Node, scope: Symbol) -> None:
        self.type(node.child_by_field_name("name"), scope)
        self.value(node.child_by_field_name("arguments"), scope)

    def _cast(self, node: Node, scope: Symbol) -> Path | None:
        types = [self.type(one, scope) for one in node.children_by_field_name("type")]
        self.value(node.child_by_field_name("value"), scope)
        return then(types[0], INSTANCE) if len(types) == 1 else None

    def _receiver(self, node: Node, scope: Symbol, role: str = RECEIVER) -> Path | None:
        if node.type == "identifier":
            return self._name(node, scope, role)
        if node.type == "field_access":
            return self._field(node, scope, QUALIFIER)
        return self.value(node, scope)

    def _field(self, node: Node, scope: Symbol, role: str = RECEIVER) -> Path | None:
        first, *between, name = parts(node)
        owner = self._receiver(first, scope, role)
        if between or name.type == "super":  # `Outer.super.name`
            return None
        if name.type == "this":
            return then(owner, INSTANCE)
        return self.use(then(owner, self.reading.text(name)), name)

    def _call(self, node: Node, scope: Symbol) -> Path | None:
        receiver, name = node.child_by_field_name("object"), node.child_by_field_name("name")
        assert name
        owner = self._receiver(receiver, scope) if receiver else Path(class_around(scope), ())
        if any(part.type == "super" for part in parts(node)[1:]):  # `Outer.super.name()`
            owner = None
        self.value(node.child_by_field_name("type_arguments"), scope)
        method = then(owner, self.reading.text(name) + METHOD)
        return then(self.use(method, name, arguments=self.arguments(node, scope)), CALL)

    def _method_reference(self, node: Node, scope: Symbol) -> None:
        first, *rest = parts(node)
        # The grammar cannot tell `a.b::c` from a type.
        if first.type == "scoped_type_identifier":
            return
        owner = self._receiver(first, scope)
        if rest and rest[-1].type == "identifier":
            self.use(then(owner, self.reading.text(rest[-1]) + METHOD), rest[-1])


def _visible(scope: Symbol, *names: str) -> Symbol:
    """Where to start looking, so that a local which is declared further down hides nothing."""
    return next(s for s in scope.outward() if s.kind != "scope" or any(map(s.named, names)))
