"""Namespaces, imports, classes and functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.binder import Handler
from editgate.index.names import words_in
from editgate.index.reading import Reading
from editgate.index.scopes import new_scope, parts
from editgate.index.signatures import Parameter, Signature
from editgate.index.symbols import SELF, FileIndex, Path, Symbol
from editgate.languages.php import facts
from editgate.languages.php.indexer import expressions
from editgate.languages.php.indexer.expressions import assign
from editgate.languages.php.indexer.walk import NAMES, Context, Walk, child
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_CLASSES = ("class_declaration", "interface_declaration", "trait_declaration", "enum_declaration")


def read(root: Node, reading: Reading) -> FileIndex:
    walk = Walk(reading, _HANDLERS)
    module, statements = walk.module, parts(root)
    namespaces = [node for node in statements if node.type == "namespace_definition"]
    if namespaces[1:]:
        module.unread = frozenset(words_in(text_of(root)))
        return module
    for node in namespaces:
        name = node.child_by_field_name("name")
        module.top.package = text_of(name) if name else ""
        statements = parts(node.child_by_field_name("body")) or statements
    script = new_scope(module.top, root)
    script.open = True  # Whatever includes a file shares its variables.
    for node in statements:
        if node.type == "namespace_use_declaration":
            _import(walk, node)
        else:
            walk.value(node, script)
    walk.finish()
    return module


def _import(walk: Walk, node: Node) -> None:
    group, start = node.child_by_field_name("body"), child(node, "namespace_name")
    clauses = [part for part in parts(group or node) if part.type == "namespace_use_clause"]
    for clause in clauses:
        kinds = (node, clause if group else clauses[0])
        kind = next(filter(None, (child(each, "function", "const") for each in kinds)), None)
        if not parts(clause) or (kind and kind.type == "const"):
            continue
        suffix, written = facts.CALLED if kind else "", parts(clause)[0]
        name = clause.child_by_field_name("alias") or (parts(written) or [written])[-1]
        alias = walk.declare(walk.module.top, name, text_of(name) + suffix, "alias", "use")
        alias.value = walk.full_name(
            f"{text_of(start) if start else ''}\\{text_of(written)}", suffix
        )
        alias.exported = False
        walk.aliases[alias.name.lower()] = alias


def _is_conditional(node: Node) -> bool:
    parent = node.parent
    if parent and parent.type == "compound_statement":
        return parent.parent is None or parent.parent.type != "namespace_definition"
    return parent is None or parent.type != "program"


def _class(walk: Walk, node: Node, scope: Symbol) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    flags = {facts.CONDITIONAL} if name and _is_conditional(node) else set()
    if name:
        cls = walk.declare(walk.module.top, name, text_of(name), "class", None if flags else "")
    else:
        walk.value(child(node, "arguments"), scope)
        cls = Symbol("", "class", node.start_byte, scope)
        walk.use(Path(cls, (SELF,)), node)  # This keeps it in the index, as a subclass.
    traits = [part for part in parts(body) if part.type == "use_declaration"]
    parent = child(node, "base_clause")
    clauses = (*traits, parent, child(node, "class_interface_clause"))
    bases = (walk.named(n) for clause in clauses for n in parts(clause) if n.type in NAMES)
    cls.bases, cls.open = tuple(filter(None, bases)), bool(flags)
    if traits or parent or child(node, "abstract_modifier"):
        flags.add(facts.INHERITS)
    if node.type == "enum_declaration":
        flags.add(facts.ENUM)
    cls.flags = frozenset(flags)
    outer, walk.context = walk.context, Context(cls, node.type == "trait_declaration")
    for member in parts(body):
        _member(walk, member, cls)
    walk.context = outer
    above = node.prev_named_sibling
    comments = [c for c in (above, *node.children) if c and c.type == "comment"]
    is_documented = any(tag in text_of(c) for c in comments for tag in ("@method", "@mixin"))
    if is_documented or {"__call()", "__callstatic()"} & {*map(str.lower, cls.members or ())}:
        cls.flags |= {facts.MAGIC}


def _member(walk: Walk, node: Node, cls: Symbol) -> None:
    if node.type == "method_declaration":
        _function(walk, node, cls)
    elif node.type == "use_declaration":
        for clause in parts(child(node, "use_list")):
            name = parts(clause)[-1] if clause.type == "use_as_clause" else None
            if name and name.type == "name":
                cls.add(text_of(name) + facts.CALLED, "function", name.start_byte)
    else:
        declared = walk.instance(node.child_by_field_name("type"))
        elements = [part for part in parts(node) if part.type.endswith("_element")]
        for element in [node] if node.type == "enum_case" else elements:
            if name := child(element, "name", "variable_name"):
                walk.declare(cls, name, text_of(name), "variable").value = declared
                for part in parts(element):
                    if part != name:
                        walk.value(part, new_scope(walk.module.top, node))


def _function(walk: Walk, node: Node, owner: Symbol) -> None:
    name, listed = node.child_by_field_name("name"), node.child_by_field_name("parameters")
    if name is None or listed is None:
        return
    outer, is_method = walk.context, node.type == "method_declaration"
    is_conditional = not is_method and _is_conditional(node)
    step = text_of(name) + facts.CALLED
    step = facts.CONSTRUCT if step.lower() == facts.CONSTRUCT else step
    home = owner if is_method else walk.module.top
    function = walk.declare(home, name, step, "function", None if is_conditional else "")
    has_object = is_method and not child(node, "static_modifier")
    visibility = child(node, "visibility_modifier")
    flags = {
        facts.CONDITIONAL: is_conditional,
        facts.NEEDS_OBJECT: has_object,
        facts.HIDDEN: visibility and text_of(visibility).lower() != "public",
    }
    function.flags = frozenset(flag for flag, holds in flags.items() if holds)
    walk.context = (outer if is_method else Context())._replace(has_object=has_object)
    scope = new_scope(walk.module.top, node, step)
    signature = _parameters(walk, listed, scope)._replace(span=(name.start_byte, listed.end_byte))
    returns = walk.instance(node.child_by_field_name("return_type"))
    if not is_conditional:
        function.signature, function.returns = signature, returns
    walk.value(node.child_by_field_name("body"), scope)  # It may declare functions and classes.
    walk.context = outer


def _parameters(walk: Walk, listed: Node | None, scope: Symbol) -> Signature:
    """A function of the project accepts more arguments than it declares."""
    found: list[Parameter] = []
    for node in parts(listed):
        name, default = node.child_by_field_name("name"), node.child_by_field_name("default_value")
        if name is None:
            continue
        declared = walk.instance(
            node.child_by_field_name("type"), "warning" if default else "error"
        )
        walk.value(default, scope)
        if node.type == "variadic_parameter":
            assign(walk, name, scope)
            return Signature(tuple(found), more_positions=True, more_keywords=True)
        assign(walk, name, scope, declared)
        word = text_of(name).lstrip("&$ ")
        found.append(Parameter(word, default is None, by_keyword=True))
        if node.type == "property_promotion_parameter" and (cls := walk.context.cls):
            walk.declare(cls, name, f"${word}", "variable").value = declared
    return Signature(tuple(found), more_positions=True)


def _closure(walk: Walk, node: Node, scope: Symbol) -> None:
    """An arrow function sees the variables around it, and any other only those that it lists."""
    inner = new_scope(scope if node.type == "arrow_function" else walk.module.top, node)
    for taken in parts(child(node, "anonymous_function_use_clause")):
        assign(walk, taken, inner, walk.value(taken, scope))
    outer = walk.context
    walk.context = outer._replace(is_rebound=True, has_object=True)
    _parameters(walk, node.child_by_field_name("parameters"), inner)
    walk.instance(node.child_by_field_name("return_type"))
    walk.value(node.child_by_field_name("body"), inner)
    walk.context = outer


_HANDLERS: dict[str, Handler] = {
    **expressions.HANDLERS,
    **dict.fromkeys((*_CLASSES, "anonymous_class"), _class),
    "function_definition": _function,
    "anonymous_function": _closure,
    "arrow_function": _closure,
}
