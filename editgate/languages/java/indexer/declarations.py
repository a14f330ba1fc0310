"""Reads a file's types and their members."""

from __future__ import annotations

from posixpath import basename
from typing import TYPE_CHECKING

from editgate.index.binder import Handler
from editgate.index.reading import Reading
from editgate.index.scopes import (
    new_scope,
    parts,
    then,
)
from editgate.index.signatures import Arguments, Parameter, Signature
from editgate.index.symbols import (
    CONSTRUCTOR,
    INSTANCE,
    SELF,
    FileIndex,
    Import,
    Path,
    Symbol,
)
from editgate.languages.java import facts
from editgate.languages.java.facts import CONSTRUCTS, METHOD, TYPE
from editgate.languages.java.indexer import expressions, statements
from editgate.languages.java.indexer.expressions import read_arguments, read_type
from editgate.languages.java.indexer.imports import read_import, read_package
from editgate.languages.java.indexer.signatures import erased, parameters, signature
from editgate.languages.java.indexer.walk import Walk
from editgate.languages.java.syntax import TYPES, modifiers
from editgate.syntax.nodes import field, nodes_spelling, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_INTERFACES = ("interface_declaration", "annotation_type_declaration")
_CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")
_IMPLIED_BASES = {
    "enum_declaration": "java.lang.Enum",
    "annotation_type_declaration": "java.lang.annotation.Annotation",
}


def read(root: Node, reading: Reading) -> FileIndex:
    walk = Walk(reading, _HANDLERS)
    for node in nodes_spelling(root, reading.data, b"lombok"):
        dot = node.next_sibling
        if node.type == "identifier" and text_of(node) == "lombok" and dot and dot.type == ".":
            walk.lombok = frozenset([facts.LOMBOK])
    top = walk.module.top
    for node in parts(root):
        if node.type == "package_declaration":
            read_package(walk, node)
        elif node.type == "import_declaration":
            read_import(walk, node)
        elif node.type in TYPES:
            walk.value(node, top)
            if field(node, "name") + ".java" == basename(reading.path):
                top.flags |= {facts.IMPORTABLE}
        elif not node.is_error:  # A program of bare methods imports all of `java.base`.
            top.open = True
    return walk.module


def _access(walk: Walk, node: Node) -> frozenset[str]:
    words = modifiers(node)
    if "private" in words:
        return frozenset([facts.PRIVATE])
    in_class = node.parent is not None and node.parent.type == "class_body"
    hidden = in_class and not (walk.lombok or words & {"public", "protected"})
    return frozenset([facts.IN_PACKAGE] if hidden else [])


def _class(walk: Walk, node: Node, scope: Symbol) -> None:
    name = node.child_by_field_name("name")
    assert name
    cls = walk.declare(scope, name, walk.reading.text(name) + TYPE, "class")
    cls.flags = walk.lombok | _access(walk, node)
    written = (m for part in parts(node) if part.type == "modifiers" for m in parts(part))
    annotations = filter(None, (modifier.child_by_field_name("name") for modifier in written))
    cls.flags |= {facts.ANNOTATION + walk.reading.text(annotation) for annotation in annotations}
    if scope.kind == "scope":
        walk.module.locals.setdefault(cls.name, []).append(cls.at)
        cls.owner = scope = walk.as_it_stands(scope)
    _type_parameters(walk, node, cls)
    # The head sees the type's parameters, and not its members.
    head = new_scope(scope, node)
    head.members = dict(cls.members or {})
    bases: list[Path | None] = []
    for part in parts(node):
        if part.type == "superclass":
            bases.append(read_type(walk, parts(part)[-1], head))
            walk.superclasses[cls] = bases[-1]
        elif part.type in ("super_interfaces", "extends_interfaces"):
            bases += (read_type(walk, base, head) for base in parts(parts(part)[0]))
        elif part.type in ("modifiers", "permits"):
            walk.value(part, cls)
    implied = Import(_IMPLIED_BASES.get(node.type, "java.lang.Object"))
    cls.bases = (*filter(None, bases), Path(walk.module.top, (implied,)))
    body = node.child_by_field_name("body")
    _members(walk, body, cls)
    _implied_members(walk, node, cls, name)
    _keep_private(cls, inherits=bool(bases))
    concrete = node.type not in _INTERFACES and "abstract" not in modifiers(node)
    constants = (part for part in parts(body) if part.type == "enum_constant")
    if concrete and bases and not any(c.child_by_field_name("body") for c in constants):
        _must_implement(walk, cls, name)


def _implied_members(walk: Walk, node: Node, cls: Symbol, name: Node) -> None:
    word = walk.reading.text(name)
    if node.type == "record_declaration":
        cls.flags |= {facts.RECORD}
        cls.add(CONSTRUCTOR, "function", cls.at).signature = signature(node, walk.reading)
        for component in parameters(node):
            for written, value, *_ in walk.variables(component, cls):
                assert written
                part, at = walk.reading.text(written), (written.parent or written).start_byte
                cls.add(part, "variable", at).value = value
                accessor = cls.add(part + METHOD, "function", at)
                accessor.signature, accessor.returns = Signature(text=f"{part}()"), value
    elif node.type not in _INTERFACES and not cls.named(CONSTRUCTOR):
        cls.add(CONSTRUCTOR, "function", cls.at).signature = Signature(text=f"{word}()")
        if not walk.lombok:
            walk.use(walk.superclasses.get(cls), name, CONSTRUCTS, Arguments())
    if node.type == "enum_declaration":
        cls.add("values()", "function", cls.at).signature = Signature(text="values()")
        by_name = Signature((Parameter("name"),), text="valueOf(String name)")
        cls.add("valueOf()", "function", cls.at).signature = by_name


def _must_implement(walk: Walk, cls: Symbol, name: Node) -> None:
    """The use lists the class's methods, so that it is judged again when they change."""
    methods = tuple(
        f"{method.name}{len(method.signature.parameters)}"
        for symbols in (cls.members or {}).values()
        for method in symbols
        if method.signature
    )
    walk.use(Path(cls, (SELF,)), name, facts.IMPLEMENTS, Arguments(keywords=methods))


def _type_parameters(walk: Walk, node: Node, scope: Symbol) -> None:
    listed = parts(node.child_by_field_name("type_parameters"))
    pieces = [piece for parameter in listed for piece in parts(parameter)]
    for piece in pieces:
        if piece.type == "type_identifier":
            symbol = scope.add(walk.reading.text(piece) + TYPE, "variable", piece.start_byte)
            symbol.flags, symbol.exported = frozenset([facts.PRIVATE]), False
    for piece in pieces:
        if piece.type != "type_identifier":
            walk.value(piece, scope)


def _members(walk: Walk, body: Node | None, cls: Symbol) -> None:
    cls.open |= body is None or (body.has_error and not _is_listed(cls))
    for node in parts(body):
        if node.type in TYPES:
            _class(walk, node, cls)
        elif node.type == "enum_body_declarations":
            _members(walk, node, cls)
        elif node.type == "enum_constant":
            _constant(walk, node, cls)
        elif node.type in ("field_declaration", "constant_declaration"):
            _fields(walk, node, cls)
        elif node.child_by_field_name("name"):
            _method(walk, node, cls)
        elif walk.wants_bodies(cls):
            walk.value(node, new_scope(cls, node))


def _fields(walk: Walk, node: Node, cls: Symbol) -> None:
    for name, value, initial, _ in walk.variables(node, cls):
        if name:
            symbol = walk.declare(cls, name, walk.reading.text(name), "variable")
            symbol.value, symbol.flags = value, _access(walk, node)
        if walk.wants_bodies(cls):
            walk.value(initial, new_scope(cls, node))


def _constant(walk: Walk, node: Node, cls: Symbol) -> None:
    name = node.child_by_field_name("name")
    assert name
    assert cls.owner
    enum = Path(cls.owner, (cls.name,))
    walk.declare(cls, name, walk.reading.text(name), "variable").value = then(enum, INSTANCE)
    if walk.wants_bodies(cls):
        scope = new_scope(cls, node)
        if (first := parts(node)[0]).type == "modifiers":
            walk.value(first, scope)
        walk.use(enum, name, CONSTRUCTS, read_arguments(walk, node, scope))
        if body := node.child_by_field_name("body"):
            _anonymous(walk, body, enum, name, scope)


def _method(walk: Walk, node: Node, cls: Symbol) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    assert name
    builds = node.type in _CONSTRUCTORS
    scope = new_scope(cls, node)
    _type_parameters(walk, node, scope)
    result = then(read_type(walk, node.child_by_field_name("type"), scope), INSTANCE)
    step = CONSTRUCTOR if builds else walk.reading.text(name) + METHOD
    if node.type != "compact_constructor_declaration":
        method = walk.declare(cls, name, step, "function", erased(node))
        method.signature = signature(node, walk.reading)
        method.returns = None if node.child_by_field_name("dimensions") else result
        method.required = body is None and "native" not in modifiers(node)
        method.required &= node.type == "method_declaration"
        # A method can be overridden from its own package through a class of another.
        method.flags = _access(walk, node) - {facts.IN_PACKAGE}
    if not walk.wants_bodies(cls):
        return
    # The result's type is looked up from the outer scope, which other files can see.
    scope = new_scope(scope, node)
    for part in parts(node):
        if part.type in ("modifiers", "formal_parameters", "throws"):
            walk.value(part, scope)
    walk.value(body, scope)
    if any(field(mark, "name") == "Override" for mark in parts(node.child(0))):
        walk.use(Path(cls, (SELF, step)), name, facts.OVERRIDES, Arguments(len(parameters(node))))
    explicit = any(part.type == "explicit_constructor_invocation" for part in parts(body))
    if builds and not (explicit or node.has_error or walk.reading.has_stand_in(node)):
        walk.use(walk.superclasses.get(cls), name, CONSTRUCTS, Arguments())


def _new(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    kind, last = node.child_by_field_name("type"), parts(node)[-1]
    arguments = read_arguments(walk, node, scope)
    if node.children[0].type == "new":
        built = read_type(walk, kind, scope, arguments)
    else:  # In `outer.new Inner()` the name is a member of whatever `outer` is.
        built = None
        walk.value(node.children[0], scope)
    if last.type != "class_body":
        return then(built, INSTANCE)
    _anonymous(walk, last, built, kind or node, scope)
    return None


def _anonymous(walk: Walk, body: Node, base: Path | None, name: Node, scope: Symbol) -> None:
    cls = Symbol("<anonymous>", "class", name.start_byte, walk.as_it_stands(scope))
    cls.bases, cls.open, cls.flags = (base,) if base else (), base is None, walk.lombok
    walk.superclasses[cls] = base
    _members(walk, body, cls)
    _must_implement(walk, cls, name)


def _keep_private(cls: Symbol, *, inherits: bool) -> None:
    """A private field or type still hides an inherited one from the subclasses in other files."""
    for symbols in (cls.members or {}).values():
        if all(facts.PRIVATE in symbol.flags for symbol in symbols):
            for symbol in symbols:
                symbol.exported &= inherits and symbol.kind != "function"


_HANDLERS: dict[str, Handler] = {
    **expressions.HANDLERS,
    **statements.HANDLERS,
    **dict.fromkeys(TYPES, _class),
    "object_creation_expression": _new,
}


def _is_listed(cls: Symbol) -> bool:
    """Whether a class is reached from the top of its file, so that error recovery will judge it."""
    return all(not each.owner or each in each.owner.named(each.name) for each in cls.outward())
