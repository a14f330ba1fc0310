"""What a class has besides the names in its body: attributes, slots, fields and a constructor."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import CALL, CONSTRUCTOR
from editgate.languages.python.indexer import nodes
from editgate.languages.python.indexer.functions import annotations_of, name_of
from editgate.languages.python.indexer.nodes import Chain, callee, child, keywords
from editgate.languages.python.indexer.scopes import ABSTRACT, CUSTOM, GENERATED, Scope
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_DATACLASS = "dataclasses.dataclass"
_HARMLESS = {
    _DATACLASS,
    *"""typing.final typing.runtime_checkable typing.deprecated warnings.deprecated enum.unique
    functools.total_ordering""".split(),
}
_ADD_NO_NAMES = {
    *(f"{lib}.{name}" for lib in ("attr", "attrs") for name in ("s", "define", "frozen", "mutable"))
}


class Attributes:
    """What the methods of one class set on their receiver."""

    def __init__(self) -> None:
        self.first: dict[str, int] = {}
        self.declared: dict[str, set[Chain]] = {}
        self.given: dict[str, set[Chain]] = {}

    def add(self, name: str, at: int) -> None:
        self.first.setdefault(name, at)

    def read(self, method: Node, receiver: str) -> None:
        local: set[str] = set()
        stores = []
        for statement in _statements_within(child(method, "body"), local):
            for target in nodes.assigned_by(statement):
                if target.type == "identifier":
                    local.add(text_of(target))
                elif target.type == "attribute" and text_of(target.children[0]) == receiver:
                    stores.append((target, statement.children[0]))
        typed = annotations_of(method) if stores else {}
        for target, assignment in stores:
            name = text_of(target.children[-1])
            self.add(name, target.children[-1].start_byte)
            alone = assignment.type == "assignment" and assignment.children[0] == target
            if alone and (annotation := assignment.child_by_field_name("type")):
                chain = nodes.declared_type(annotation)
                self.declared.setdefault(name, set()).add(() if local & {*chain[:1]} else chain)
                continue
            chain = nodes.chain_of(assignment.children[-1]) if alone else ()
            if not chain or chain[0] in local:
                chain = ()
            elif chain[0] in typed:
                chain = nodes.declared_type(typed[chain[0]]) if len(chain) == 1 else ()
            self.given.setdefault(name, set()).add(chain)

    def declare(self, scope: Scope) -> None:
        assert scope.outer
        for name, at in self.first.items():
            in_body = scope.symbol.named(name)
            if in_body and all(s.kind == "variable" for s in in_body):
                continue
            symbol = scope.symbol.add(name, "variable", at)
            chains = self.declared.get(name) or self.given.get(name, set())
            if len(chains) == 1 and len(chain := next(iter(chains))) > 1:
                scope.values[symbol] = scope.outer, chain


def _statements_within(body: Node, local: set[str]) -> Iterator[Node]:
    """Those of nested definitions too. Adds the names of imports and definitions to `local`."""
    for statement in nodes.statements(body):
        kind = statement.type
        if kind in nodes.DEFINITIONS:
            definition, _ = nodes.undecorated(statement)
            local.add(name_of(definition))
            if definition.type == "function_definition":
                local.update(annotations_of(definition))
            yield from _statements_within(child(definition, "body"), local)
        elif kind in nodes.IMPORTS:
            local.update(item.binds for item in nodes.imported(statement))
        else:
            yield statement


def finish_class(scope: Scope, node: Node, decorators: Sequence[Node]) -> None:
    """Adds a class's slots, fields and flags, once its body has been read."""
    assert scope.outer
    cls, outer = scope.symbol, scope.outer
    applied = {outer.origin(callee(decorator)): decorator for decorator in decorators}
    options = keywords(node)
    metaclass = options.get("metaclass") or options.get("**")
    if metaclass and outer.origin(nodes.chain_of(metaclass)) == "abc.ABCMeta":
        metaclass = None
        cls.flags |= {ABSTRACT}
    if metaclass or applied.keys() - _HARMLESS or cls.named("__init_subclass__"):
        cls.flags |= {CUSTOM}
    if metaclass or applied.keys() - _HARMLESS - _ADD_NO_NAMES:
        cls.open = True
    if any(keywords(d).keys() & {"these", "field_transformer"} for d in decorators):
        cls.open = True  # attrs takes fields from these.
    if any(map(cls.named, ("__getattr__", "__getattribute__", "__init_subclass__"))):
        cls.open = True
    bases = [outer.origin(nodes.chain_of(base)) for base in nodes.positionals(node)]
    if _DATACLASS in applied or "typing.NamedTuple" in bases:
        _declare_fields(scope, node, keywords(applied[_DATACLASS]) if _DATACLASS in applied else {})
    for method in cls.named("__new__") or cls.named("__init__"):
        constructor = cls.add(CONSTRUCTOR, "function", method.at)
        signature = method.signature
        constructor.signature = signature._replace(receiver=True) if signature else None
        constructor.flags = method.flags


def _declare_fields(scope: Scope, node: Node, options: dict[str, Node]) -> None:
    cls = scope.symbol
    fields = list(_fields(scope, child(node, "body"), _flag(options, "kw_only", default=False)))
    generates = _flag(options, "init", default=True)
    if None in fields or generates is None:
        cls.flags |= {CUSTOM}
    cls.signature = Signature(tuple(field for field in fields if field))
    if generates and not cls.named("__init__"):
        cls.add("__init__", "function", cls.at).flags = frozenset({GENERATED})


def _fields(scope: Scope, body: Node, keyword_only: bool | None) -> Iterator[Parameter | None]:
    """Yields the constructor's parameter for each field, or None for a field that cannot be read."""
    direct = set(body.named_children)
    for statement in nodes.statements(body):
        assignment = statement.children[0] if statement.type == "expression_statement" else None
        annotation = assignment.child_by_field_name("type") if assignment else None
        if assignment is None or annotation is None:
            continue
        head, _ = nodes.generic(annotation)
        spelled = (nodes.literal(head) or text_of(head)).partition("[")[0]
        marker = (scope.origin(tuple(spelled.split("."))) or spelled).rpartition(".")[2]
        if marker == "KW_ONLY":
            keyword_only = True
        elif marker != "ClassVar":
            name, value = text_of(assignment.children[0]), assignment.child_by_field_name("right")
            options: dict[str, Node] = {}
            required = value is None and len(scope.symbol.named(name)) == 1
            if value and scope.origin(nodes.chain_of(value)) == f"dataclasses.field.{CALL}":
                options = keywords(value)
                required = options.keys().isdisjoint({"default", "default_factory"})
            taken = _flag(options, "init", default=True)
            named = _flag(options, "kw_only", default=keyword_only)
            if taken is None or named is None or statement not in direct or nodes.is_private(name):
                yield None
            else:
                yield Parameter(name, required and taken, taken and not named, taken)


def _flag(options: dict[str, Node], name: str, *, default: bool | None) -> bool | None:
    """Returns the value of a boolean option, or None if it is computed."""
    if name not in options:
        return None if "**" in options else default
    return {"true": True, "false": False}.get(options[name].type)
