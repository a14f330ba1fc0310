"""What type annotations declare: signatures, the members of object types, and declared types."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts, then
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import INSTANCE, Path, Symbol
from editgate.languages.javascript.facts import MAY_BE_VOID, PROPS, TYPE
from editgate.languages.javascript.indexer.walk import Walk, first, has

if TYPE_CHECKING:
    from tree_sitter import Node

_WRAPPERS = ("type_annotation", "parenthesized_type")
_COMPONENT_TYPES = ("FC", "FunctionComponent", "React.FC", "React.FunctionComponent")
_COMPUTED_TYPES = ("ReturnType", "Awaited", "Exclude", "Extract", "NoInfer")
_GUARDS = ("type_predicate_annotation", "asserts_annotation")


def bare_type(walk: Walk, node: Node | None) -> Node | None:
    """A type without its colon, its brackets, and `| null` or `| undefined`."""
    while node and node.type in _WRAPPERS:
        node = first(node)
    if node and node.type == "union_type":
        rest = [part for part in parts(node) if walk.text(part) not in ("null", "undefined")]
        return bare_type(walk, rest[0]) if len(rest) == 1 else node
    return node


def named(walk: Walk, node: Node | None, scope: Symbol) -> Path | None:
    """The path of a type, or of a namespace, that is given by its name."""
    node = bare_type(walk, node)
    if node is None or walk.reading.has_stand_in(node):
        return None
    if node.type in ("type_identifier", "identifier"):
        return Path(scope, (walk.text(node),))
    if node.type == "generic_type":
        return named(walk, node.child_by_field_name("name"), scope)
    if node.type in ("nested_type_identifier", "nested_identifier", "member_expression"):
        return then(named(walk, first(node), scope), walk.text(parts(node)[-1]))
    return None


def generic_scope(walk: Walk, node: Node, scope: Symbol, name: str = "") -> Symbol:
    """The scope that holds a declaration's type parameters."""
    parameters = node.child_by_field_name("type_parameters")
    if parameters is None:
        return scope
    inner = walk.scope(scope, node, name)
    of_function = node.child_by_field_name("parameters") is not None
    for parameter in parts(parameters):
        if own := parameter.child_by_field_name("name"):
            walk.declare(inner, own, "variable").flags = TYPE if of_function else MAY_BE_VOID
    return inner


def may_be_void(walk: Walk, node: Node | None) -> bool:
    """Whether the text of a type leaves room for `void`, short of looking up its name."""
    if node is None:
        return False
    if node.type == "generic_type" and walk.text(parts(node)[0]) in _COMPUTED_TYPES:
        return True
    if node.type in (*_WRAPPERS, "union_type", "generic_type", "type_arguments"):
        return any(may_be_void(walk, part) for part in parts(node))
    return node.type in ("conditional_type", "lookup_type") or walk.text(node) == "void"


def declare_function(
    walk: Walk, owner: Symbol, name: str, at: int, node: Node, scope: Symbol
) -> Symbol:
    function = Symbol(name, "function", at, owner)
    function.open = True
    owner.members = owner.members or {}
    overloads = owner.members.setdefault(name, [])
    has_body = node.child_by_field_name("body") is not None
    if has_body and overloads and all("overload" in other.flags for other in overloads):
        return function  # Callers see only the overloads.
    overloads.append(function)
    if not has_body:
        function.flags = frozenset({"overload"})
    if walk.counts_arguments:
        _sign(walk, function, node, generic_scope(walk, node, scope))
        for other in overloads if len(overloads) > 1 else ():
            other.returns = None
    return function


def _sign(walk: Walk, function: Symbol, node: Node, scope: Symbol) -> None:
    listed = node.child_by_field_name("parameters") or node.child_by_field_name("parameter")
    if listed is None or listed.has_error:
        return
    parameters = [Parameter(walk.text(listed))] if listed.type == "identifier" else []
    takes, more = [], False
    for parameter in parts(listed):
        pattern = parameter.child_by_field_name("pattern")
        if pattern is None:
            return
        if pattern.type == "rest_pattern":
            more = True
        elif pattern.type != "this":
            kind = parameter.child_by_field_name("type")
            required = (
                parameter.type == "required_parameter"
                and parameter.child_by_field_name("value") is None
                and not may_be_void(walk, kind)
            )
            name = walk.text(pattern) if pattern.type == "identifier" else "{...}"
            parameters.append(Parameter(name, required))
            takes.append(named(walk, kind, scope))
            if len(parameters) == 1 and required:
                _declare_props(walk, function, kind, scope)
    name = "constructor" if function.name.startswith("<") else function.name
    is_bare = listed.type == "identifier"
    shown = f"{name}({parameters[0].name})" if is_bare else name
    function.signature = Signature(
        tuple(parameters), more, span=(0, 0) if is_bare else listed.byte_range, text=shown
    )
    function.takes = tuple(takes)
    result = node.child_by_field_name("return_type")
    function.returns = then(named(walk, result, scope), INSTANCE)
    if result and result.type in _GUARDS and function.owner and _is_about_this(result):
        function.owner.flags |= {"narrows"}


def _is_about_this(guard: Node) -> bool:
    while inner := first(guard):
        guard = inner
    return guard.type in ("this", "this_type")


def _declare_props(walk: Walk, function: Symbol, annotation: Node | None, scope: Symbol) -> None:
    kind = bare_type(walk, annotation)
    is_component = function.name[:1].isupper() or function.name == "default"
    if kind and is_component and walk.reading.path.endswith(".tsx"):
        props = function.add(
            PROPS, "object" if kind.type == "object_type" else "alias", function.at
        )
        props.required, props.value = True, named(walk, kind, scope)
        if props.kind == "object":
            add_members(walk, props, kind, scope)


def declare_typed(
    walk: Walk, owner: Symbol, name: Node, annotation: Node | None, scope: Symbol
) -> Symbol:
    """A variable, parameter or property of a declared type."""
    kind = bare_type(walk, annotation) if walk.module.typed else None
    if kind and kind.type == "function_type":
        return declare_function(walk, owner, walk.key(name), name.start_byte, kind, scope)
    if kind and kind.type == "object_type":
        symbol = walk.declare(owner, name, "object")
        symbol.flags = frozenset({"declared"})
        add_members(walk, symbol, kind, scope)
        return symbol
    if kind and kind.type == "generic_type" and walk.text(parts(kind)[0]) in _COMPONENT_TYPES:
        symbol = walk.declare(owner, name, "function")
        _declare_props(walk, symbol, first(parts(kind)[-1]), scope)
        return symbol
    symbol = walk.declare(owner, name, "variable")
    symbol.value = then(named(walk, kind, scope), INSTANCE)
    return symbol


def add_members(walk: Walk, owner: Symbol, body: Node | None, scope: Symbol) -> None:
    """Declares the members of an interface or an object type."""
    owner.open = owner.open or (body is not None and body.has_error)
    for member in parts(body):
        name = member.child_by_field_name("name")
        if name is None or member.type not in ("property_signature", "method_signature"):
            owner.open = True
        elif name.type == "computed_property_name":
            owner.open = owner.open or is_any_key(walk, name)
        elif member.type == "property_signature":
            annotation = member.child_by_field_name("type")
            declare_typed(walk, owner, name, annotation, scope).required = not has(member, "?")
        else:
            declare_method(walk, owner, name, member, scope).required = not has(member, "?")


def declare_method(walk: Walk, owner: Symbol, name: Node, node: Node, scope: Symbol) -> Symbol:
    if has(node, "get", "set"):
        return declare_typed(walk, owner, name, node.child_by_field_name("return_type"), scope)
    return declare_function(walk, owner, walk.key(name), name.start_byte, node, scope)


def is_any_key(walk: Walk, computed: Node) -> bool:
    """Whether a computed key may be a name, as `[Symbol.iterator]` cannot."""
    key = first(computed)
    owner = key.child_by_field_name("object") if key else None
    return owner is None or walk.text(owner) != "Symbol"
