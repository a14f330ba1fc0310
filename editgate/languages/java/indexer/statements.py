"""Reads statements, and the local variables that they declare."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.symbols import INSTANCE, Diagnostic, Path, Symbol, word_of
from editgate.languages.java.facts import CONSTRUCTS, TYPE
from editgate.languages.java.indexer.expressions import Uses, class_around, parts, then

if TYPE_CHECKING:
    from tree_sitter import Node

_BLOCKS = ("block", "constructor_body", "for_statement", "catch_clause", "switch_rule")
_DECLARING = ("formal_parameter", "catch_formal_parameter", "spread_parameter")


def inside(scope: Symbol, node: Node) -> Symbol:
    return Symbol("", "scope", node.start_byte, scope)


class Bodies(Uses):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self._patterns: set[Symbol] = set()
        self._selector: Path | None = None
        self.handlers |= dict.fromkeys(_BLOCKS, self._block)
        self.handlers |= dict.fromkeys((*_DECLARING, "local_variable_declaration"), self._locals)
        self.handlers |= dict.fromkeys(("type_pattern", "record_pattern_component"), self._pattern)
        self.handlers |= {
            "break_statement": _nothing,
            "continue_statement": _nothing,
            "receiver_parameter": _nothing,
            "labeled_statement": lambda node, scope: self.value(parts(node)[-1], scope),
            "enhanced_for_statement": self._for_each,
            "try_with_resources_statement": self._try,
            "lambda_expression": self._lambda,
            "instanceof_expression": self._pattern,
            "record_pattern": self._record_pattern,
            "switch_expression": self._switch,
            "switch_label": self._label,
            "explicit_constructor_invocation": self._other_constructor,
        }

    def variables(self, node: Node, scope: Symbol) -> list[tuple[Node, Path | None]]:
        """The declarators of a declaration, each with the way to its value."""
        declarators = [part for part in parts(node) if part.type == "variable_declarator"]
        kind = node.child_by_field_name("type")
        for part in parts(node):
            if part.type in ("modifiers", "catch_type") or (kind is None and "type" in part.type):
                self.value(part, scope)
        value = then(self.type(kind, scope), INSTANCE)
        return [
            (one, None if one.child_by_field_name("dimensions") else value)
            for one in declarators or [node]
        ]

    def repeated(self, first: Symbol, name: Node, owner: Symbol) -> None:
        word = self.reading.text(name)
        line = self.reading.data.count(b"\n", 0, first.at) + 1
        self.module.diagnostics.append(
            Diagnostic(
                "duplicate-definition",
                name.start_byte,
                word,
                f"`{word}` is already defined on line {line}",
                "keep one of the two, or rename the other",
                cause_at=first.at,
                within=word_of(class_around(owner).name),
            )
        )

    def _bind(self, name: Node | None, scope: Symbol, *, pattern: bool = False) -> Symbol | None:
        word = self.reading.text(name) if name else "_"
        if name is None or word == "_":
            return None
        blocks = []
        for outer in scope.outward():
            if outer.kind != "scope":
                break
            blocks.append(outer)
        self.module.locals.setdefault(word, []).append(name.start_byte)
        if pattern:  # Its reach follows the flow of control, so it is given the whole function.
            symbol = (blocks or [scope])[-1].add(word, "variable", name.start_byte)
            self._patterns.add(symbol)
            return None
        earlier = [s for block in blocks for s in block.named(word) if s not in self._patterns]
        if earlier:
            self.repeated(earlier[0], name, scope)
        return scope.add(word, "variable", name.start_byte)

    def _block(self, node: Node, scope: Symbol) -> None:
        scope = inside(scope, node)
        for part in parts(node):
            self.value(part, scope)

    def _locals(self, node: Node, scope: Symbol) -> None:
        kind = node.child_by_field_name("type")
        inferred = kind is not None and self.reading.text(kind) == "var"
        for declarator, declared in self.variables(node, scope):
            symbol = self._bind(declarator.child_by_field_name("name"), scope)
            given = self.value(declarator.child_by_field_name("value"), scope)
            if symbol:
                symbol.value = given if inferred else declared

    def _for_each(self, node: Node, scope: Symbol) -> None:
        self.value(node.child_by_field_name("value"), scope)
        scope = inside(scope, node)
        for declarator, declared in self.variables(node, scope):
            if symbol := self._bind(declarator.child_by_field_name("name"), scope):
                symbol.value = declared
        self.value(node.child_by_field_name("body"), scope)

    def _try(self, node: Node, scope: Symbol) -> None:
        resources, body, *clauses = parts(node)
        inner = inside(scope, node)
        for resource in parts(resources):
            (self._locals if resource.child_by_field_name("name") else self.value)(resource, inner)
        self.value(body, inner)
        for clause in clauses:
            self.value(clause, scope)

    def _lambda(self, node: Node, scope: Symbol) -> None:
        scope = inside(scope, node)
        head = parts(node)[0]
        for parameter in [head] if head.type == "identifier" else parts(head):
            (self._bind if parameter.type == "identifier" else self.value)(parameter, scope)
        self.value(node.child_by_field_name("body"), scope)

    def _pattern(self, node: Node, scope: Symbol) -> None:
        *before, last = parts(node)
        for part in before:
            self.value(part, scope)
        if last.type == "identifier":
            self._bind(last, scope, pattern=True)
        else:
            self.value(last, scope)

    def _record_pattern(self, node: Node, scope: Symbol) -> None:
        if self.reading.data == self.reading.written:  # Mending blanks the name's qualifier.
            self.type(parts(node)[0], scope)
        self.value(parts(node)[-1], scope)

    def _switch(self, node: Node, scope: Symbol) -> None:
        outer = self._selector
        self._selector = self.value(node.child_by_field_name("condition"), scope)
        self.value(node.child_by_field_name("body"), inside(scope, node))
        self._selector = outer

    def _label(self, node: Node, scope: Symbol) -> None:
        for part in parts(node):
            if part.type != "identifier":
                self.value(part, scope)
            elif (name := self.reading.text(part)) != "default":
                self.use(then(self._selector, name), part)

    def _other_constructor(self, node: Node, scope: Symbol) -> None:
        keyword = node.child_by_field_name("constructor")
        assert keyword
        cls = class_around(scope)
        self.value(node.child_by_field_name("object"), scope)
        own = Path(cls.owner, (cls.name,)) if cls.owner and cls.name.endswith(TYPE) else None
        called = own if keyword.type == "this" else self.superclasses.get(cls)
        self.use(called, keyword, CONSTRUCTS, self.arguments(node, scope))


def _nothing(node: Node, scope: Symbol) -> None:
    return None
