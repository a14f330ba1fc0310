"""What a function takes, and what its decorators make of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import Kind
from editgate.languages.python.indexer.nodes import callee, child, declared_type
from editgate.languages.python.indexer.scopes import ABSTRACT, DESCRIPTOR, Receiver, Scope
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_PROPERTIES = {"property", "functools.cached_property", "abc.abstractproperty"}
_KEEP_THE_RESULT = {
    *"""staticmethod classmethod abc.abstractmethod functools.cache functools.lru_cache
    functools.wraps typing.final typing.override typing.no_type_check typing.deprecated
    warnings.deprecated""".split()
}
_KEEP_THE_PARAMETERS = {
    *_KEEP_THE_RESULT,
    *"contextlib.contextmanager contextlib.asynccontextmanager typing.overload".split(),
}
_TAKE_THE_CLASS = ("__new__", "__init_subclass__", "__class_getitem__")


def declare_function(scope: Scope, node: Node, decorators: Sequence[Node]) -> Receiver | None:
    """Enters a function in its scope. Returns its first parameter, if it is a method."""
    name, listed = child(node, "name"), child(node, "parameters")
    word = text_of(name)
    applied = {scope.origin(callee(decorator)) for decorator in decorators}
    is_property = not _PROPERTIES.isdisjoint(applied)
    kind: Kind = "variable" if is_property else "function"
    symbol = scope.bind(word, kind, name.start_byte, node.end_byte)
    if is_property:
        symbol.flags |= {DESCRIPTOR}
    is_method = scope.kind == "class" and "staticmethod" not in applied
    signature = _signature(listed, (name.start_byte, listed.end_byte))
    is_class = "classmethod" in applied or word in _TAKE_THE_CLASS
    if applied <= _KEEP_THE_PARAMETERS:
        bound = signature._replace(receiver=is_method and word != "__new__")
        symbol.signature = bound.without_receiver() if is_class else bound
    if applied - _PROPERTIES <= _KEEP_THE_RESULT and node.children[0].type != "async":
        if result := declared_type(node.child_by_field_name("return_type")):
            scope.values[symbol] = scope, result
    if "abc.abstractmethod" in applied:
        scope.symbol.flags |= {ABSTRACT}
    if not (is_method and signature.parameters and signature.parameters[0].by_position):
        return None
    return Receiver(signature.parameters[0].name, scope.symbol, is_class)


def parameters(listed: Node) -> Iterator[tuple[Node, Node]]:
    """Each parameter's name, with any `*` before it, and the whole parameter."""
    for item in parts(listed):
        has_more = item.type in ("typed_parameter", "default_parameter", "typed_default_parameter")
        yield item.children[0] if has_more else item, item


def _signature(listed: Node, span: tuple[int, int]) -> Signature:
    found: list[Parameter] = []
    by_position, more_positions, more_keywords = True, False, False
    for name, item in parameters(listed):
        kind = name.type
        if kind == "positional_separator":
            found = [parameter._replace(by_keyword=False) for parameter in found]
        elif kind == "dictionary_splat_pattern":
            more_keywords = True
        elif kind in ("keyword_separator", "list_splat_pattern"):
            by_position, more_positions = False, kind == "list_splat_pattern"
        else:
            required = not item.type.endswith("default_parameter")
            found.append(Parameter(text_of(name), required, by_position, True))
    return Signature(tuple(found), more_positions, more_keywords, span=span)


def annotations_of(function: Node) -> dict[str, Node | None]:
    """By parameter. That of `*args` or `**options` says nothing of the name itself."""
    return {
        text_of(name).lstrip("*"): item.child_by_field_name("type")
        if name.type == "identifier"
        else None
        for name, item in parameters(child(function, "parameters"))
    }


def name_of(definition: Node) -> str:
    return field(definition, "name")
