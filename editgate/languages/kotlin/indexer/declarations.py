"""Reads a file's package, its imports, and its classes, functions and properties."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.index.binder import Handler
from editgate.index.names import words_in
from editgate.index.reading import Reading
from editgate.index.scopes import module_of, new_scope, parts
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import (
    CALL,
    CONSTRUCTOR,
    INSTANCE,
    SELF,
    FileIndex,
    Import,
    Kind,
    Path,
    Symbol,
)
from editgate.languages.kotlin import facts
from editgate.languages.kotlin.indexer import expressions
from editgate.languages.kotlin.indexer.walk import TYPES, Walk, after, child
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_UNSEEN = (SELF, "<unseen>")
_FLAGS = {"data": facts.DATA, "enum": facts.ENUM, "override": facts.INHERITED, "@": facts.ANNOTATED}


def read(root: Node, reading: Reading) -> FileIndex:
    walk = Walk(reading, _HANDLERS)
    module = walk.module
    if reading.path.endswith(".kts"):  # Whatever runs a script gives it names of its own.
        return module
    for node in parts(root):
        dotted = parts(child(node, "qualified_identifier") or node)
        if node.type == "package_header":
            module.top.package = ".".join(walk.word(name, module.top) for name in dotted)
        elif node.type == "import":
            _import(walk, node, dotted)
        elif node.type not in ("file_annotation", "shebang"):
            _member(walk, node, module.top)
    module.top.open = b"\ncontext(" in reading.written.replace(b" ", b"")  # It adds receivers.
    return module


def _import(walk: Walk, node: Node, names: list[Node]) -> None:
    """The first capital is taken to end the package."""
    top, is_star = walk.module.top, bool(child(node, "*"))
    words = [walk.word(name, top) for name in names]
    end = next((i for i, w in enumerate(words) if w[:1].isupper()), len(words) - (not is_star))
    is_near = all(a == b for a, b in zip(words[:2], top.package.split("."), strict=False))
    path = Path(top, (Import(".".join(words[:end]), facts.NEAR * is_near),))
    for name, word in zip(names[end:], words[end:], strict=True):
        path = Path(top, (*path.steps, word))
        walk.use(path, name, "import")
    if is_star:
        top.bases += (path,)
    elif names:
        name = after(node, "as") or names[-1]
        alias = top.add(walk.word(name, top), "alias", name.start_byte)
        alias.value, alias.exported = path, False


def _member(walk: Walk, node: Node, owner: Symbol) -> None:
    if not owner.is_local:
        walk.narrowed.clear()
    if node.type in _MEMBERS:
        _MEMBERS[node.type](walk, node, owner)
    else:  # The grammar took a declaration for an expression.
        module_of(owner).unread |= words_in(text_of(node))
        owner.unread |= words_in(text_of(node))


def _modifiers(node: Node | None) -> set[str]:
    listed = parts(child(node, "modifiers"))
    return {"@" if part.type == "annotation" else text_of(part) for part in listed}


def _declare(
    walk: Walk, node: Node, name: Node, owner: Symbol, kind: Kind, form: str | None
) -> Symbol:
    words, word = _modifiers(node), walk.word(name, owner)
    may_repeat = "@" in words and "Deprecated" in text_of(child(node, "modifiers"))
    symbol = walk.declare(owner, name, word, kind, None if may_repeat else form)
    symbol.flags = frozenset(_FLAGS[word] for word in words & _FLAGS.keys())
    symbol.exported = owner.kind != "module" or "private" not in words
    if owner.kind == "scope":
        walk.module.locals.setdefault(word, []).append(symbol.at)
    return symbol


def _head(node: Node, owner: Symbol, name: str = "") -> Symbol:
    """The scope of a declaration's type parameters, which other files may see."""
    scope = new_scope(owner, node, name)
    for parameter in parts(child(node, "type_parameters")):
        scope.add(text_of(child(parameter, "identifier")), "variable", parameter.start_byte)
    return scope


def _inside(walk: Walk, node: Node, head: Symbol, start: Node) -> Symbol:
    """The scope of a function's or a property's code. A type before `start` is its receiver."""
    scope, kind = new_scope(head, node), child(node, *TYPES)
    if kind and kind.start_byte < start.start_byte:
        scope.bases = (walk.instance(kind, head) or Path(head, _UNSEEN),)
    return new_scope(scope, node)


def _is_extension(node: Node, name: Node) -> bool:
    return (kind := child(node, *TYPES)) is not None and kind.start_byte < name.start_byte


def _class(walk: Walk, node: Node, owner: Symbol) -> None:
    name, words = node.child_by_field_name("name"), _modifiers(node)
    if name:
        cls = _declare(walk, node, name, owner, "class", "class")
    elif node.type == "companion_object":
        cls = owner.add("Companion", "class", node.start_byte)
    else:
        cls = Symbol("", "class", node.start_byte, owner)
    if node.type == "companion_object":
        owner.bases += (Path(owner, (SELF, cls.name)),)
    cls.open = not words.isdisjoint(["expect", "actual"])
    head = _head(node, owner)
    for word in head.members or ():
        cls.add(word, "variable", cls.at)
    code = parts(child(node, "modifiers")) + parts(child(node, "value_arguments"))
    for specifier in parts(child(node, "delegation_specifiers")):
        written = parts(specifier)[-1]
        kind = written if written.type in TYPES else child(written, *TYPES)
        cls.bases += (_base(walk, kind, head),)
        if written.type == "explicit_delegation" and text_of(written).endswith("}"):
            cls.open = True  # The grammar may have taken the class's body for a lambda.
        else:
            code.append(written)
    members = parts(child(node, "class_body", "enum_class_body"))
    listed = child(child(node, "primary_constructor"), "class_parameters")
    is_plain = child(node, "class") and not any(m.type == "secondary_constructor" for m in members)
    if name and (listed or is_plain) and "annotation" not in words:
        _sign(cls.add(CONSTRUCTOR, "function", cls.at), text_of(name), listed)
    for parameter in parts(listed):
        if written_name := child(parameter, "identifier"):
            is_property = child(parameter, "val", "var")
            form = "" if is_property else None
            symbol = _declare(walk, parameter, written_name, cls, "variable", form)
            declared = walk.instance(child(parameter, *TYPES), cls)
            if not is_property:
                symbol.flags |= {facts.INHERITED}
            elif "vararg" not in _modifiers(parameter):
                symbol.value = declared
            code += filter(None, [after(parameter, "=")])
    for member in members:
        _member(walk, member, cls)
    _code(walk, code, new_scope(cls if name else owner, node))


def _base(walk: Walk, kind: Node | None, head: Symbol) -> Path:
    """A base's name is used later, from inside the class, whose nested classes it may mention."""
    count = len(walk.module.references)
    path = walk.value(kind, head)
    del walk.module.references[count:]
    return path or Path(head, _UNSEEN)


def _code(walk: Walk, nodes: list[Node], scope: Symbol) -> None:
    for node in nodes if walk.reading.bodies else ():
        walk.value(node, scope)


def _entry(walk: Walk, node: Node, cls: Symbol) -> None:
    if name := child(node, "identifier"):
        _declare(walk, node, name, cls, "variable", "").value = Path(cls, (SELF, INSTANCE))
    if walk.reading.bodies:
        scope = new_scope(cls, node)
        _class(walk, node, scope)


def _alias(walk: Walk, node: Node, owner: Symbol) -> None:
    if name := child(node, "identifier"):
        _declare(walk, node, name, owner, "variable", "class")
        _code(walk, parts(node)[-1:], _head(node, owner))


def _property(walk: Walk, node: Node, owner: Symbol) -> None:
    variable = child(node, "variable_declaration")
    if not (variable and (name := child(variable, "identifier"))):
        return
    is_extension, initial = _is_extension(node, name), after(node, "=")
    symbol = _declare(walk, node, name, owner, "variable", None if is_extension else "")
    symbol.flags |= {facts.EXTENSION} if is_extension else set()
    head, kind = _head(node, owner, symbol.name), child(variable, *TYPES)
    declared = walk.instance(kind, head)
    if kind and not is_extension:
        symbol.value = declared
    elif initial and initial.type == "call_expression" and parts(initial)[0].type == "identifier":
        symbol.value = Path(owner, (walk.word(parts(initial)[0], owner), CALL))
    if walk.reading.bodies:
        code = [part for part in parts(node) if part != variable and part.type not in TYPES]
        _code(walk, code, _inside(walk, node, head, name))


def _accessor(walk: Walk, node: Node, scope: Symbol) -> None:
    scope = new_scope(scope, node)
    scope.add("field", "variable", scope.at)
    walk.bind(child(node, "identifier"), scope)
    walk.value(child(node, "function_body"), scope)


def _parameters(listed: Node | None) -> Iterator[tuple[Node, bool, bool]]:
    """Yields each parameter, whether it has a default, and whether it is a `vararg`.

    A function's modifiers and defaults stand beside their parameter, and a class's inside it.
    """
    nodes = [node for node in listed.children if not node.is_extra] if listed else []
    for before, node, following in zip(nodes, nodes[1:], nodes[2:], strict=False):
        if node.type in ("parameter", "class_parameter"):
            words = _modifiers(node) | set(map(text_of, parts(before)))
            yield node, following.type == "=" or bool(child(node, "=")), "vararg" in words


def _sign(function: Symbol, text: str, listed: Node | None) -> None:
    parameters, more = [], False
    for node, has_default, is_vararg in _parameters(listed):
        more |= is_vararg
        word = text_of(child(node, "identifier")).strip("`")
        parameters.append(Parameter(word, not (has_default or is_vararg), not more, True))
    span = (listed.start_byte, listed.end_byte) if listed else (0, 0)
    text += "" if listed else "()"
    function.signature = Signature(tuple(parameters), more, text=text, span=span)
    function.flags |= {facts.LAST + parameter.name for parameter in parameters[-1:]}


def _function(walk: Walk, node: Node, owner: Symbol) -> None:
    name, listed = node.child_by_field_name("name"), child(node, "function_value_parameters")
    if listed is None:
        return
    head = _head(node, owner, text_of(name))
    result = walk.instance(after(node, ":") if name else None, head)
    if name:
        written = [child(node, "type_parameters"), child(node, "type_constraints")]
        written += [child(node, *TYPES)] * _is_extension(node, name)
        kinds = [(text_of(parts(p)[-1]), more) for p, _, more in _parameters(listed)]
        form = repr((*map(text_of, written), kinds))
        is_unsure = walk.reading.data is not walk.reading.written or head.members
        function = _declare(walk, node, name, owner, "function", None if is_unsure else form)
        function.flags |= {facts.EXTENSION} if _is_extension(node, name) else set()
        function.returns = result
        # These take their defaults from another declaration.
        if _modifiers(node).isdisjoint(["override", "actual"]) and not function.is_local:
            _sign(function, function.name, listed)
    elif node.type == "secondary_constructor":
        _sign(owner.add(CONSTRUCTOR, "function", node.start_byte), owner.name, listed)
    if not walk.reading.bodies:
        return
    scope = _inside(walk, node, head, listed)
    for parameter, _, is_vararg in _parameters(listed):
        declared = walk.instance(child(parameter, *TYPES), scope)
        if symbol := walk.bind(child(parameter, "identifier"), scope):
            symbol.value = None if is_vararg else declared
    if node.type == "anonymous_function":  # Its parameters may have no types.
        for bare in (part for part in parts(listed) if part.type == "identifier"):
            walk.bind(bare, scope, loose=True)
    code = [part for part in parts(listed) if part.type != "parameter"]
    code += (p for p in parts(node) if p not in (name, listed) and p.type not in TYPES)
    _code(walk, code, scope)


_MEMBERS: dict[str, Handler] = {
    **dict.fromkeys(("class_declaration", "object_declaration", "companion_object"), _class),
    **dict.fromkeys(("function_declaration", "secondary_constructor"), _function),
    "property_declaration": _property,
    "type_alias": _alias,
    "enum_entry": _entry,
    "anonymous_initializer": lambda walk, node, cls: _code(walk, parts(node), cls),
}
_HANDLERS: dict[str, Handler] = {
    **_MEMBERS,
    **expressions.HANDLERS,
    "object_literal": _class,
    "anonymous_function": _function,
    "getter": _accessor,
    "setter": _accessor,
}
