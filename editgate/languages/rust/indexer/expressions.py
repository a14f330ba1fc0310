"""Reads expressions and patterns. Locals are settled here, so only other names become uses."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from editgate.index.scopes import parts, then
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, Path, Symbol
from editgate.languages.rust.indexer.attributes import attributed, macro_words
from editgate.languages.rust.indexer.paths import MACRO, PATHS, TRIED, Paths, Place
from editgate.languages.rust.indexer.tokens import macro_call
from editgate.languages.rust.predefined import EVALUATING

if TYPE_CHECKING:
    from tree_sitter import Node

_ITEMS = ("_item", "use_declaration", "extern_crate_declaration", "macro_definition")
_LONGEST_PATH = 12  # Each link of a chain of calls costs stack frames to follow.


class Bodies:
    def __init__(self, paths: Paths, declare: Callable[[Node, Place], None]) -> None:
        self._paths = paths
        self._reading = paths.reading
        self._declare = declare

    def value(self, node: Node | None, place: Place) -> Path | None:
        """Notes an expression's uses. Returns a way to its value, if its type is plain to see."""
        if node is None:
            return None
        paths, part = self._paths, node.child_by_field_name
        match node.type:
            case "identifier" | "self" if (name := paths.name(node)) in place.locals:
                return place.locals[name]
            case "identifier" | "scoped_identifier" | "generic_function":
                paths.path(node, place, "value")
            case "field_expression":
                return self._member(node, place, "{}", "field", None)
            case "call_expression":
                return self._call(node, place)
            case "try_expression":
                result = self.value(tried := node.children[0], place)
                if result and tried.type == "call_expression":
                    return Path(result.scope, (*result.steps[:-1], TRIED))
            case "struct_expression":
                return self._literal(node, place)
            case "reference_expression":
                found = self.value(part("value"), place)
                return None if any(child.type == "raw" for child in node.children) else found
            case "block":
                self._block(node, place.inner())
            case "let_condition":
                self.value(part("value"), place)
                self.bind(part("pattern"), place)
            case "if_expression" | "while_expression":
                inner = place.inner()
                self.value(part("condition"), inner)
                self.value(part("consequence") or part("body"), inner)
                self.value(part("alternative"), place)
            case "for_expression":
                self.value(part("value"), place)
                self.bind(part("pattern"), inner := place.inner())
                self.value(part("body"), inner)
            case "closure_expression":
                inner = place.inner()
                for parameter in parts(part("parameters")):
                    self.bind(parameter, inner)
                paths.types(part("return_type"), place)
                self.value(part("body"), inner)
            case "match_expression":
                self._match(node, place)
            case "type_cast_expression":
                self.value(part("value"), place)
                paths.types(part("type"), place)
            case "assignment_expression":
                # The left side may be a pattern, in which `..` stands for any number of fields.
                if (left := part("left")) and left.type != "call_expression":
                    self.value(left, place)
                self.value(part("right"), place)
            case "macro_invocation":
                macro_call(paths, node, place)
            case kind if kind != "label" and not kind.endswith(_ITEMS):
                for child in node.named_children:
                    self.value(child, place)
        return None

    def _block(self, node: Node, place: Place) -> None:
        if any(map(self._may_declare, node.named_children)):
            scope = Symbol("", "scope", node.start_byte, place.scope)
            place = place._replace(scope=scope)
            self._declare(node, place._replace(locals={}))
            spelt = (word for macro in scope.named(MACRO) for word in macro.flags)
            for name in place.locals.keys() & {*(scope.members or ()), *spelt}:
                place.locals[name] = None
        for child, attributes in attributed(node, self._reading):
            if child.type != "let_declaration":
                self.value(child, place)
                continue
            part = child.child_by_field_name
            value = self.value(part("value"), place)
            self.value(part("alternative"), place)
            if declared := part("type"):
                value = self._paths.instance(declared, place)
            self.bind(part("pattern"), place, value if attributes.certain else None)

    def _may_declare(self, node: Node) -> bool:
        if node.type == "expression_statement":
            node = node.children[0]
        if node.type == "macro_invocation":
            return self._paths.name(node.child_by_field_name("macro")) not in EVALUATING
        return node.type.endswith(_ITEMS) and node.type != "attribute_item"

    def _member(
        self, node: Node, place: Place, suffix: str, role: str, arguments: Arguments | None
    ) -> Path | None:
        owner = self.value(node.child_by_field_name("value"), place)
        name = node.child_by_field_name("field")
        if name is None or owner is None or len(owner.steps) > _LONGEST_PATH:
            return None
        return self._paths.note(then(owner, self._paths.name(name) + suffix), name, role, arguments)

    def _call(self, node: Node, place: Place) -> Path | None:
        given = list(attributed(node.child_by_field_name("arguments"), self._reading))
        for argument, _ in given:
            self.value(argument, place)
        arguments = (
            Arguments(len(given)) if all(attached.certain for _, attached in given) else None
        )
        called = node.children[0]
        if called.type == "generic_function":
            self._paths.types(called.child_by_field_name("type_arguments"), place)
            called = called.children[0]
        # `self.0(x)` calls a field.
        if called.type == "field_expression" and called.children[-1].type != "integer_literal":
            return then(self._member(called, place, "", "method", arguments), CALL)
        if called.type in PATHS and self._paths.name(called) not in place.locals:
            return then(self._paths.path(called, place, "value", arguments), CALL)
        self.value(called, place)
        return None

    def _literal(self, node: Node, place: Place) -> Path | None:
        names, rest = [], False
        for child, attached in attributed(node.child_by_field_name("body"), self._reading):
            self.value(child.child_by_field_name("value") or child, place)
            if child.type in ("field_initializer", "shorthand_field_initializer"):
                names.append(child.child_by_field_name("field") or child.named_children[-1])
                rest |= not attached.certain or child.children[0].type == "attribute_item"
            else:
                rest = True
        return then(self._fields(node.child_by_field_name("name"), names, rest, place), CALL)

    def _fields(
        self, node: Node | None, names: list[Node], rest: bool, place: Place
    ) -> Path | None:
        given = Arguments(0, tuple(map(self._paths.name, names)), more_keywords=rest)
        path = self._paths.path(node, place, "fields", given)
        for name, word in zip(names, given.keywords, strict=True):
            self._paths.note(then(path, f"{word}{{}}"), name, "own field")
        return path

    def _match(self, node: Node, place: Place) -> None:
        self.value(node.child_by_field_name("value"), place)
        cases: list[Path | None] = []
        for arm in parts(node.child_by_field_name("body")):
            inner = place.inner()
            if head := arm.child_by_field_name("pattern"):
                for pattern in _alternatives(head.children[0]):
                    cases.append(self.bind(pattern, inner))
                self.value(head.child_by_field_name("condition"), inner)
            else:
                cases.append(None)
            self.value(arm.child_by_field_name("value"), inner)
        named = [case for case in cases if case]
        enums = {Path(case.scope, case.steps[:-1]) for case in named}
        if len(named) == len(cases) and len(enums) == 1:
            variants = Arguments(0, tuple(str(case.steps[-1]) for case in named))
            # Bare variants come from a glob, which as a rule stands in the same function.
            globs = [base for s in place.scope.outward() if s.is_local for base in s.bases]
            for enum in enums if named[0].steps[1:] else globs[:1]:
                self._paths.note(enum, node, "match", variants)

    def bind(self, node: Node | None, place: Place, value: Path | None = None) -> Path | None:
        """Adds a pattern's names to the place. Returns the variant that it may match."""
        if node is None:
            return None
        paths, part = self._paths, node.child_by_field_name
        match node.type:
            case "identifier" | "shorthand_field_identifier" | "self":
                place.locals[paths.name(node)] = value
                paths.module.locals.setdefault(paths.name(node), []).append(node.start_byte)
                return Path(place.scope, (paths.name(node),))
            case "scoped_identifier":
                return paths.path(node, place, "value")
            case "parameter":
                self.bind(part("pattern"), place, paths.instance(part("type"), place))
            case "tuple_struct_pattern":
                inner = [c for c in node.children[1:] if c.type == "_" or c in parts(node)]
                for child in inner:
                    self.bind(child, place)
                count = sum(child.type != "remaining_field_pattern" for child in inner)
                given = Arguments(count, more_positions=count < len(inner))
                return paths.path(part("type"), place, "pattern", given)
            case "struct_pattern":
                fields = [child for child in parts(node) if child.type == "field_pattern"]
                for field in fields:
                    self.bind(field.named_children[-1], place)
                names = [field.child_by_field_name("name") or field for field in fields]
                written = self._reading.written[node.start_byte : node.end_byte]
                rest = len(fields) < len(parts(node)) - 1 or b"#[" in written
                return self._fields(part("type"), names, rest, place)
            case "macro_invocation":
                place.locals.update(dict.fromkeys(macro_words(node, self._reading)))
            case kind if kind != "attribute_item":
                for child in node.named_children:
                    self.bind(child, place)
        return None


def _alternatives(pattern: Node) -> Iterator[Node]:
    if pattern.type in ("or_pattern", "reference_pattern"):
        for child in pattern.children:
            if child.type not in ("|", "&", "mutable_specifier") and not child.is_extra:
                yield from _alternatives(child)
    else:
        yield pattern
