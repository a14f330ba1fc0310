"""Reads a file's usings, its types and their members."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.index.binder import Handler
from editgate.index.reading import Reading
from editgate.index.scopes import new_scope, parts, then
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import CONSTRUCTOR, INSTANCE, SELF, FileIndex, Import, Path, Symbol
from editgate.languages.csharp import facts
from editgate.languages.csharp.facts import type_step
from editgate.languages.csharp.indexer import expressions
from editgate.languages.csharp.indexer.expressions import CONDITIONALS, branches, modifiers
from editgate.languages.csharp.indexer.walk import TABLE, Walk, is_directive
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = {
    "class_declaration": (),
    "interface_declaration": (facts.INHERITS,),
    "delegate_declaration": (),
    "struct_declaration": (facts.STRUCT,),
    "record_declaration": (facts.RECORD,),
    "enum_declaration": (facts.STRUCT, facts.ENUM),
}
_METHODS = ("method_declaration", "constructor_declaration", "local_function_statement")
_PROPERTIES = ("property_declaration", "event_declaration", "enum_member_declaration")
_INTERFACE = re.compile(r"(?:[\w.]+\.)?I[A-Z][a-z]\w*(?:<.*>)?", re.DOTALL)
_DIRECTIVE = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*#[ \t]*(if|endif)\b", re.MULTILINE)


def read(root: Node, reading: Reading) -> FileIndex:
    walk = Walk(reading, TABLE, _HANDLERS)
    _namespace(walk, root, "")
    _doubt_conditional_code(walk.module, reading.written)
    return walk.module


def _flat(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.type in CONDITIONALS:
            yield from _flat(branches(node))
        elif not is_directive(node):
            yield node


def _child(node: Node, kind: str) -> Node | None:
    return next((part for part in node.children if part.type == kind), None)


def _dotted(node: Node | None) -> str:
    return "".join(text_of(node).split()).replace("@", "").removeprefix("global::") if node else ""


def _namespace(walk: Walk, body: Node | None, namespace: str) -> None:
    top, statements = walk.module.top, []
    for node in _flat(parts(body)):
        if node.type.endswith("namespace_declaration"):
            inner = f"{namespace}.{_dotted(node.child_by_field_name('name'))}".lstrip(".")
            _namespace(walk, node.child_by_field_name("body") or node, inner)
            namespace = inner if node.type.startswith("file_scoped") else namespace
        elif node.type == "using_directive":
            alias = node.child_by_field_name("name")
            words = [word for word in (facts.GLOBAL, facts.STATIC) if _child(node, word)]
            style = " ".join(words + [facts.ALIAS] * bool(alias))
            item = Import(_dotted(alias or parts(node)[-1]), style, inside=(namespace,))
            top.bases += (Path(top, (item,)),)
        elif node.type in _TYPES:
            _type(walk, node, top, namespace)
        elif node.type == "global_statement":
            statements.append(node)
    if statements:
        program = top.add(type_step("Program"), "class", statements[0].start_byte)
        program.flags = frozenset([facts.CLASS, facts.PARTIAL])
        scope = new_scope(program, statements[0])
        scope.add("args", "variable", scope.at)
        for node in statements if walk.reading.bodies else ():
            walk.value(node, scope)


def _type(walk: Walk, node: Node, owner: Symbol, namespace: str = "") -> None:
    name, words = node.child_by_field_name("name"), modifiers(node)
    if name is None:
        return
    step = type_step(_dotted(name), len(parts(_child(node, "type_parameter_list"))))
    cls = walk.declare(owner, name, step, "class", None if "partial" in words else namespace)
    cls.package, cls.exported = namespace, "file" not in words
    flags = {facts.CLASS, *_TYPES[node.type], *[facts.STRUCT] * bool(_child(node, "struct"))}
    members = list(_flat(parts(node.child_by_field_name("body"))))
    if "partial" in words:
        flags.add(facts.PARTIAL)
        if any(_child(part, "attribute_list") for part in (node, *members)):
            flags.add(facts.ATTRIBUTED)
    _type_parameters(node, cls)
    head = new_scope(owner, node)  # The bases see the type's parameters, and not its members.
    head.package, head.members = namespace, dict(cls.members or {})
    code = []
    for base in parts(_child(node, "base_list")):
        if base.type == "primary_constructor_base_type":
            base, *given = parts(base)
            code += given
        if base.type == "argument_list":
            code.append(base)
        elif facts.ENUM not in flags:
            if not (cls.bases or facts.STRUCT in flags or _INTERFACE.fullmatch(text_of(base))):
                flags.add(facts.INHERITS)
            cls.bases += (walk.value(base, head) or Path(head, (SELF, "<unknown>")),)
    cls.flags, cls.open = frozenset(flags), node.type == "delegate_declaration"
    for member in members:
        _member(walk, member, cls)
    _constructors(walk, node, cls, name)
    if walk.reading.bodies:
        scope = new_scope(cls, node)
        walk.value(_child(node, "parameter_list"), scope)
        code += (part for part in parts(node) if part.type.startswith(("attribute", "type_param")))
        for part in code:
            walk.value(part, scope)


def _constructors(walk: Walk, node: Node, cls: Symbol, name: Node) -> None:
    """Adds the primary constructor with its parameters, and the one that the compiler writes."""
    if listed := _child(node, "parameter_list"):
        cls.add(CONSTRUCTOR, "function", cls.at).signature = _signature(name, listed)
        for written in (
            n for p in (listed, *parts(listed)) for n in p.children_by_field_name("name")
        ):
            if not cls.named(word := _dotted(written)):
                kind = (written.parent or listed).child_by_field_name("type")
                cls.add(word, "variable", written.start_byte).value = walk.instance(kind, cls)
    if facts.STRUCT in cls.flags or not (cls.named(CONSTRUCTOR) or facts.PARTIAL in cls.flags):
        cls.add(CONSTRUCTOR, "function", cls.at).signature = Signature(text=f"{text_of(name)}()")


def _type_parameters(node: Node, scope: Symbol) -> None:
    for parameter in parts(_child(node, "type_parameter_list")):
        step = type_step(field(parameter, "name"))
        scope.add(step, "variable", parameter.start_byte).exported = False


def _member(walk: Walk, node: Node, cls: Symbol) -> None:
    name, symbols = node.child_by_field_name("name"), []
    if node.type in _TYPES:
        return _type(walk, node, cls)
    if node.type in _METHODS:
        return _method(walk, node, cls)
    if node.type == "extension_declaration":
        return _extension(walk, node, cls)
    scope = new_scope(cls, node)
    code = [part for part in parts(node) if part != name]
    if node.type.endswith("field_declaration"):
        declaration = code.pop()
        for written, value, initial, _ in walk.variables(declaration, cls):
            if written:
                symbols.append(walk.declare(cls, written, _dotted(written), "variable"))
                symbols[-1].value = value
            code += [initial] if initial else []
    elif name and node.type in _PROPERTIES:
        kind = node.child_by_field_name("type")
        code = [part for part in code if part != kind]
        form = None if "partial" in modifiers(node) else ""
        symbols.append(walk.declare(cls, name, _step(node, name), "variable", form))
        is_constant = node.type == "enum_member_declaration"
        symbols[0].value = (
            then(Path(cls, (SELF,)), INSTANCE) if is_constant else walk.instance(kind, cls)
        )
    for symbol in symbols:
        symbol.required = "required" in modifiers(node)
    if node.type in ("property_declaration", "event_declaration", "indexer_declaration"):
        if not cls.named("field"):
            scope.add("field", "variable", scope.at)
    for part in code if walk.reading.bodies else ():
        walk.value(part, scope)
    return None


def _step(node: Node, name: Node) -> str:
    """A member that names its interface is not found by its own name."""
    interface = _child(node, "explicit_interface_specifier")
    return f"<{_dotted(interface)}{_dotted(name)}>" if interface else _dotted(name)


def _extension(walk: Walk, node: Node, cls: Symbol) -> None:
    """Only the names of the members of an `extension` block are noted."""
    for member in _flat(parts(_child(node, "extension_body"))):
        if word := field(member, "name"):
            for step in (word, f"get_{word}", f"set_{word}"):
                cls.add(step, "variable", member.start_byte).flags = frozenset([facts.EXTENSION])


def _method(walk: Walk, node: Node, owner: Symbol) -> None:
    name, listed = node.child_by_field_name("name"), node.child_by_field_name("parameters")
    if name is None or listed is None:
        return
    words, scope = modifiers(node), new_scope(owner, node)
    _type_parameters(node, scope)
    step = _step(node, name)
    if node.type == "constructor_declaration":
        step = "<static>" if "static" in words else CONSTRUCTOR
    kinds = [
        (field(part, "type"), bool(modifiers(part) & {"ref", "out", "in"}))
        for part in (listed, *parts(listed))
    ]
    form = None if "partial" in words else repr((len(scope.members or ()), kinds))
    method = walk.declare(owner, name, step, "function", form)
    kind = node.child_by_field_name("returns") or node.child_by_field_name("type")
    method.signature, method.returns = _signature(name, listed), walk.instance(kind, scope)
    if any("this" in modifiers(part) for part in parts(listed)[:1]):
        method.flags = frozenset([facts.EXTENSION])
    attributes = (part for part in parts(node) if part.type == "attribute_list")
    if any("SetsRequiredMembers" in text_of(part) for part in attributes):
        method.flags = frozenset([facts.SETS_REQUIRED])
    if owner.is_local:
        walk.module.locals.setdefault(step, []).append(method.at)
    scope = new_scope(scope, node)  # Other files can see the outer one, through the result's type.
    for part in parts(node) if walk.reading.bodies else ():
        if part not in (name, kind):
            walk.value(part, scope)


def _signature(name: Node, listed: Node) -> Signature | None:
    if (
        listed.has_error
        or any(map(is_directive, listed.children))
        or "__arglist" in text_of(listed)
    ):
        return None
    written = [part for part in parts(listed) if part.type == "parameter"]
    fixed = [part for part in written if "params" not in modifiers(part)]
    more = len(fixed) < len(written) or bool(_child(listed, "params"))
    parameters = tuple(
        Parameter(_dotted(part.child_by_field_name("name")), _is_required(part), by_keyword=True)
        for part in fixed
    )
    span = listed.start_byte, listed.end_byte
    return Signature(parameters, more, more, text=text_of(name), span=span)


def _is_required(parameter: Node) -> bool:
    attributes = (part for part in parts(parameter) if part.type == "attribute_list")
    return not (_child(parameter, "=") or any("Optional" in text_of(a) for a in attributes))


def _accessor(walk: Walk, node: Node, scope: Symbol) -> None:
    scope = new_scope(scope, node)
    if not _child(node, "get"):
        scope.add("value", "variable", scope.at)
    walk.value(node.child_by_field_name("body"), scope)


def _doubt_conditional_code(module: FileIndex, data: bytes) -> None:
    """Code under `#if` may never be built, or never beside its twin in another branch."""
    starts, spans = [], []
    for directive in _DIRECTIVE.finditer(data):
        if directive[1] == b"if":
            starts.append(directive.start())
        elif starts:
            spans.append(range(starts.pop(), directive.end()))
    if spans:
        module.references = [
            use._replace(severity="warning") if any(use.at in span for span in spans) else use
            for use in module.references
        ]
        module.diagnostics = [
            item
            for item in module.diagnostics
            if not any(item.at in span or (item.cause_at or 0) in span for span in spans)
        ]


_HANDLERS: dict[str, Handler] = {
    **expressions.HANDLERS,
    "local_function_statement": _method,
    "accessor_declaration": _accessor,
}
