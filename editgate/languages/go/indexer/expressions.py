"""Reads expressions and types alike, since the grammar cannot always tell `a[b](c)` apart."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, INSTANCE, Path, Reference
from editgate.languages.go.facts import KEY, LITERAL, QUALIFIER
from editgate.languages.go.indexer.scopes import Scopes, parts, then

if TYPE_CHECKING:
    from tree_sitter import Node

NAMES = ("identifier", "type_identifier", "package_identifier")
_LISTS = ("slice_type", "array_type", "implicit_length_array_type")


class Expressions(Scopes):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.readers: dict[str, Callable[[Node], Path | None]] = {
            **dict.fromkeys(NAMES, self.name),
            **dict.fromkeys(("true", "false", "nil", "iota"), self._predeclared),
            "selector_expression": self._selector,
            "qualified_type": self._selector,
            "call_expression": self._call,
            "composite_literal": self._composite,
            "type_assertion_expression": self._assertion,
            "unary_expression": self._unary,
            "generic_type": self._first,
            "pointer_type": self._first,
            "parenthesized_type": self._first,
            "parenthesized_expression": self._first,
        }

    def visit(self, node: Node | None) -> Path | None:
        """Notes the uses in a node, and gives what it stands for if that is plain."""
        if node is None:
            return None
        if reader := self.readers.get(node.type):
            return reader(node)
        waiting = node.named_children[::-1]
        while waiting:  # A long chain of operators would be too deep to recurse into.
            node = waiting.pop()
            if reader := self.readers.get(node.type):
                reader(node)
            else:
                waiting += node.named_children[::-1]
        return None

    def value(self, node: Node, results: int | None) -> Path | None:
        """An expression from which so many values are taken. It stands for the first."""
        return self._call(node, results) if node.type == "call_expression" else self.visit(node)

    def _predeclared(self, node: Node) -> None:
        self.count_as_used(self.text(node))

    def _first(self, node: Node) -> Path | None:
        return next(iter([self.visit(part) for part in parts(node)]), None)

    def _unary(self, node: Node) -> Path | None:
        operand = self.visit(node.child_by_field_name("operand"))
        return operand if node.children[0].type in ("&", "*") else None

    def _assertion(self, node: Node) -> Path | None:
        self.visit(node.child_by_field_name("operand"))
        return then(self.visit(node.child_by_field_name("type")), INSTANCE)

    def _selector(self, node: Node) -> Path | None:
        left, *_, right = parts(node)
        owner = self.name(left, QUALIFIER) if left.type in NAMES else self.value(left, 1)
        path = owner and self.path(owner.scope, (*owner.steps, self.text(right)))
        if path:
            self.module.references.append(Reference(path, right.start_byte))
        return path

    def _call(self, node: Node, results: int | None = None) -> Path | None:
        function = node.child_by_field_name("function")
        called = self.visit(function)
        self.visit(node.child_by_field_name("type_arguments"))
        given = parts(node.child_by_field_name("arguments"))
        values = [self.value(item, 1 if len(given) > 1 else None) for item in given]
        if called is None or function is None:
            return None
        if called == (self.top, ("new",)) and values:
            return then(values[0], INSTANCE)
        spread = bool(given) and given[-1].type == "variadic_argument"
        several = may_give_several(given)
        arguments = Arguments(len(given) - spread, (), spread or several, results=results)
        self._given(called, function, "", arguments)
        return then(called, CALL)

    def _given(self, path: Path, node: Node, role: str, arguments: Arguments) -> None:
        references = self.module.references
        # The plain use that was noted for the same name is replaced, so that it is reported once.
        for index in reversed(range(len(references))):
            if references[index].at < node.start_byte:
                break
            if references[index].path == path and references[index].at < node.end_byte:
                references.append(Reference(path, references.pop(index).at, role, arguments))
                return
        at = (parts(node) or [node])[-1].start_byte
        references.append(Reference(path, at, role, arguments))

    def _composite(self, node: Node) -> Path | None:
        written, body = node.child_by_field_name("type"), node.child_by_field_name("body")
        path = self.visit(written)
        items = parts(body)
        if path and written and items and items[0].type == "literal_element":
            self._given(path, written, LITERAL, Arguments(len(items)))
        self._elements(items, written, path)
        return then(path, INSTANCE)

    def _elements(self, items: list[Node], written: Node | None, path: Path | None) -> None:
        is_map = written is not None and written.type == "map_type"
        is_collection = is_map or (written is not None and written.type in _LISTS)
        element = None
        if written and is_collection:
            element = written.child_by_field_name("value" if is_map else "element")
        element_path = self._quietly(element)
        for item in items:
            *keys, value = [
                inner
                for side in (parts(item) if item.type == "keyed_element" else [item])
                for inner in parts(side) or [side]
            ]
            for key in keys:
                if key.type == "literal_value":
                    self._elements(parts(key), None, None)
                elif key.type != "identifier" or is_collection:
                    self.visit(key)
                else:
                    self.count_as_used(self.text(key))
                    if field := then(then(path, INSTANCE), self.text(key)):
                        self.module.references.append(Reference(field, key.start_byte, KEY))
            if value.type == "literal_value":
                self._elements(parts(value), element, element_path)
            else:
                self.value(value, 1)

    def _quietly(self, node: Node | None) -> Path | None:
        """What a type stands for, when its uses are noted already."""
        references, diagnostics = len(self.module.references), len(self.module.diagnostics)
        path = self.visit(node)
        del self.module.references[references:], self.module.diagnostics[diagnostics:]
        return path


def may_give_several(values: list[Node]) -> bool:
    """A lone call hands on all its results. One with type arguments may look like a conversion."""
    if len(values) != 1:
        return False
    if values[0].type == "parenthesized_expression":
        return may_give_several(parts(values[0]))
    return values[0].type in ("call_expression", "type_conversion_expression")
