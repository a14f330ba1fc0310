"""Reads the code that stands for a component's markup, and the names that Vue gives to it.

`languages/components` writes that code as a block with the label `$markup`, or `$options` for a Vue
component without `<script setup>`. A tag is a statement with the label `$component` or `$element`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.symbols import Symbol
from editgate.languages.javascript.indexer.walk import FUNCTION, Walk, first
from editgate.syntax.nodes import field

if TYPE_CHECKING:
    from tree_sitter import Node

Names = Iterator["Node | None"]
"""The nodes that name something. None stands for names that cannot be listed."""
_TAGS = {b"$component: ": "component", b"$element: ": "element"}
_LISTS_NAMES = ("props", "inject", "computed", "methods", "components", "filters")
_RETURNS_NAMES = ("data", "setup", "asyncData")
_GIVES_NO_NAMES = ("watch", "emits", "provide", "expose", "directives")
_FUNCTIONS = ("method_definition", "function_expression", "arrow_function", "function_declaration")
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression")


def read_component(walk: Walk, root: Node, lines: list[Node]) -> None:
    for line in lines:
        label = field(line, "label") if line.type == "labeled_statement" else ""
        body = line.child_by_field_name("body")
        if body and label in ("$markup", "$options"):
            _read_markup(walk, root, body, has_setup=label == "$markup")
            continue
        walk.visit(line, walk.top)
        assignment = _unwrapped(first(body)) if label == "$" else None
        if assignment and assignment.type == "assignment_expression":
            target = parts(assignment)[0]
            walk.reactive.append(range(target.start_byte, target.end_byte))


def _read_markup(walk: Walk, root: Node, body: Node, *, has_setup: bool) -> None:
    module, scope = walk.module, walk.scope(walk.top, body)
    scope.flags |= FUNCTION
    module.markup_at, module.has_setup = body.start_byte, has_setup
    if walk.reading.path.endswith(".vue"):
        for node in (*_from_macros(walk, root, scope), *_from_options(walk, root)):
            if node:
                _declare(walk, scope, walk.key(node), node.start_byte)
            module.has_unlisted_names |= node is None
    start = len(walk.uses)
    walk.statements(body, scope)
    for index, use in enumerate(walk.uses[start:], start):
        for label, role in _TAGS.items():
            if walk.reading.data.endswith(label, 0, use.at):
                walk.uses[index] = use._replace(role=role)
    if walk.reading.path.endswith(".svelte"):  # The scripts may use the outermost snippets.
        walk.tested.update(scope.members or ())


def _declare(walk: Walk, scope: Symbol, key: str, at: int) -> None:
    """Vue takes `user-card` for `userCard`, and in a tag for `UserCard` as well."""
    head, *rest = key.split("-")
    name = head + "".join(word[:1].upper() + word[1:] for word in rest)
    for spelling in dict.fromkeys((name, name[:1].upper() + name[1:])):
        if not scope.named(spelling) and (spelling == name or not walk.top.named(spelling)):
            scope.add(spelling, "variable", at)


def _from_macros(walk: Walk, root: Node, scope: Symbol) -> Names:
    for found in re.finditer(rb"define(?:Prop|Model)", walk.reading.data):
        callee = root.descendant_for_byte_range(*found.span())
        call = callee.parent if callee and callee.type == "identifier" else None
        if not (callee and call):
            continue
        given = first(call.child_by_field_name("arguments"))
        if walk.text(callee) == "defineModel":
            if given and given.type == "string":
                yield given
            else:
                _declare(walk, scope, "modelValue", call.start_byte)
        elif walk.text(callee) != "defineProps":
            yield None
        elif kind := first(call.child_by_field_name("type_arguments")):
            yield from _of_type(walk, root, kind, frozenset())
        else:
            yield from _keys(given)


def _of_type(walk: Walk, root: Node, kind: Node | None, seen: frozenset[str]) -> Names:
    if kind and kind.type in ("object_type", "interface_body"):
        yield from (member.child_by_field_name("name") for member in parts(kind))
    elif kind and kind.type in ("intersection_type", "union_type", "extends_type_clause"):
        for part in parts(kind):
            yield from _of_type(walk, root, part, seen)
    elif kind and kind.type == "type_identifier" and (name := walk.text(kind)) not in seen:
        lines = (line.child_by_field_name("declaration") or line for line in parts(root))
        declared = [line for line in lines if field(line, "name") == name]
        if not declared:
            yield None
        for part in (part for line in declared for part in parts(line)[1:]):
            yield from _of_type(walk, root, part, seen | {name})
    else:
        yield None


def _from_options(walk: Walk, root: Node) -> Names:
    for line in parts(root):
        if line.type != "export_statement" or not any(c.type == "default" for c in line.children):
            continue
        options = _unwrapped(line.child_by_field_name("value"))
        if options and field(options, "function") in ("defineComponent", "Vue.extend"):
            options = first(options.child_by_field_name("arguments"))
        if not options or options.type != "object":
            yield None
            continue
        for option, key in zip(parts(options), _keys(options), strict=True):
            name = walk.key(key) if key else ""
            value = _unwrapped(option.child_by_field_name("value") or option)
            if name in ("", "mixins", "extends"):
                yield None
            elif name in _RETURNS_NAMES:
                yield from _returned(value)
            elif name in _LISTS_NAMES or (
                value and value.type == "object" and name not in _GIVES_NO_NAMES
            ):  # A plugin may add an option that gives names.
                yield from _keys(value)


def _keys(node: Node | None) -> Names:
    """The keys of an object, or the strings of an array."""
    node = _unwrapped(node)
    if not node or node.type not in ("object", "array"):
        yield None
        return
    for part in parts(node):
        key = part.child_by_field_name("key") or part.child_by_field_name("name") or part
        yield key if key.type == "string" or key.type.endswith("property_identifier") else None


def _returned(function: Node | None) -> Names:
    is_function = function and function.type in _FUNCTIONS
    body = function.child_by_field_name("body") if function and is_function else None
    if not body or body.type != "statement_block":
        yield from _keys(body)
        return
    waiting = [body]
    while waiting:
        node = waiting.pop()
        if node.type == "return_statement":
            yield from _keys(first(node))
        elif node.type not in _FUNCTIONS:
            waiting += node.named_children


def _unwrapped(node: Node | None) -> Node | None:
    while node and node.type in _WRAPPERS:
        node = first(node)
    return node
