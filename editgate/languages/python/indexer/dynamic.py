"""Code that makes names as it runs. It counts wherever it is, so it is searched for by word."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import (
    parts,
)
from editgate.index.symbols import CALL, Symbol
from editgate.languages.python.indexer import nodes
from editgate.languages.python.indexer.functions import annotations_of, name_of
from editgate.languages.python.indexer.guards import words_in
from editgate.languages.python.indexer.nodes import chain_of
from editgate.languages.python.indexer.scopes import (
    FILL_A_NAMESPACE,
    MAKES_GLOBALS,
    MAKES_MODULES,
    SETS_ANY,
)
from editgate.syntax.nodes import ancestors, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_WORDS = b"""global exec locals vars currentframe _getframe _convert_ modules __path__ meta_path
setattr __dict__ __class__ parse_args parse_known parse_intermixed""".split()
_READERS = {"get", "items", "keys", "values", "copy", "pop"}


def note_dynamic_code(root: Node, data: bytes, top: Symbol, classes: dict[int, Symbol]) -> None:
    """Flags the module and classes that make names at run time. `classes` is keyed by start offset."""
    for word in _WORDS:
        at = data.find(word)
        while at >= 0:
            node = root.descendant_for_byte_range(at, at + len(word))
            if node and node.type in ("identifier", "global") and node.parent:
                _note(node, node.parent, top, classes)
            at = data.find(word, at + 1)


def _note(node: Node, parent: Node, top: Symbol, classes: dict[int, Symbol]) -> None:
    word = text_of(node)
    is_attribute = parent.type == "attribute" and parent.children[-1] == node
    whole = parent if is_attribute else node
    call = whole.parent if whole.parent and whole.parent.type == "call" else None
    if node.type == "global":
        for name in parts(parent):
            top.add(text_of(name), "variable", name.start_byte).flags = frozenset({"global"})
    elif word in ("global_enum", "_convert_") or (word == "globals" and call and _may_write(call)):
        top.flags |= {MAKES_GLOBALS}
    elif word == "meta_path" or (word == "__path__" and not is_attribute and _is_changed(node)):
        top.flags |= {MAKES_MODULES}
    elif word == "modules" and is_attribute and chain_of(parent)[:1] in (("sys",), ("_sys",)):
        user = parent.parent or parent
        if _is_changed(parent):
            top.flags |= {MAKES_MODULES}
        if "__name__" in text_of(user.parent if user.type == "attribute" else user):
            top.flags |= {MAKES_GLOBALS}
    elif word in ("__dict__", "__class__") and is_attribute:
        if _may_write(parent) if word == "__dict__" else _is_target(parent):
            _open_receiver(parent.children[0], classes)
    elif call and word in FILL_A_NAMESPACE:
        for namespace in nodes.namespaces(call):
            _open_receiver(namespace, classes)
    elif call and word in ("setattr", "__setattr__", "vars") and (given := nodes.positionals(call)):
        if word == "vars":
            if _may_write(call):
                _open_receiver(given[0], classes)
        elif len(given) == 2 and is_attribute:
            _open_receiver(parent.children[0], classes, given[0])
        elif len(given) > 2:
            _open_receiver(given[0], classes, given[1])
    elif call and (
        word in ("currentframe", "_getframe")
        or (word in ("exec", "execfile", "locals", "vars") and not is_attribute)
    ):
        around = next((n for n in ancestors(node) if n.type in nodes.DEFINITIONS), None)
        if word in ("locals", "vars") and (not _may_write(call) or _is_ignored(call)):
            return
        if around is None:
            top.flags |= {MAKES_GLOBALS}
        elif around.start_byte in classes:
            classes[around.start_byte].open = True
            classes[around.start_byte].flags |= {MAKES_GLOBALS}


def _open_receiver(owner: Node, classes: dict[int, Symbol], name: Node | None = None) -> None:
    """Notes that a method sets the attribute that `name` holds, or any, on its own object."""
    if {"self", "cls", "super"}.isdisjoint(chain_of(owner)[:1]) and text_of(owner) != "type(self)":
        return
    around = (n for n in ancestors(owner) if n.type == "class_definition")
    if cls := next((classes.get(n.start_byte) for n in around), None):
        if name and (spelled := nodes.literal(name)):
            cls.add(spelled, "variable", name.start_byte)
        elif not (name and _names_own_field(name, cls)):
            cls.flags |= {SETS_ANY}


def _names_own_field(name: Node, cls: Symbol) -> bool:
    """Whether it is `field.name` inside `for field in fields(self)`, which adds nothing new."""
    chain = chain_of(name)
    own = {"self", "cls", cls.name, *(str(base.steps[-1]) for base in cls.bases)}
    for loop in ancestors(name) if chain[1:] == ("name",) else ():
        if loop.type == "for_statement" and text_of(nodes.child(loop, "left")) == chain[0]:
            source = nodes.child(loop, "right")
            is_listing = chain_of(source)[-2:] == ("fields", CALL)
            return is_listing and own.issuperset(map(text_of, nodes.positionals(source)))
    return False


def _may_write(mapping: Node) -> bool:
    """Whether a namespace's dictionary is used for more than reading."""
    user = mapping.parent
    if user is None or user.type in ("comparison_operator", "dictionary_splat", "binary_operator"):
        return False
    if user.type == "attribute":
        return text_of(user.children[-1]) not in _READERS
    if user.type == "subscript":
        return _is_target(user)
    return user.type not in ("for_statement", "for_in_clause", "interpolation")


def _is_ignored(argument: Node) -> bool:
    """Whether it is all that a function of the file is given, and that function never looks at it."""
    call = argument.parent and argument.parent.parent
    if call is None or call.type != "call" or nodes.positionals(call) != [argument]:
        return False
    *_, root = ancestors(call)
    functions = (node for node in root.named_children if node.type == "function_definition")
    called = [node for node in functions if (name_of(node),) == nodes.callee(call)]
    return bool(called) and all(
        annotations_of(node).keys().isdisjoint(words_in(nodes.child(node, "body")))
        for node in called
    )


def _is_changed(node: Node) -> bool:
    user = node.parent or node
    if user.type == "attribute":
        return text_of(user.children[-1]) not in _READERS
    return _is_target(user if user.type == "subscript" else node)


def _is_target(node: Node) -> bool:
    user = node.parent or node
    assigns = user.type in ("assignment", "augmented_assignment") and user.children[0] == node
    return assigns or user.type in ("pattern_list", "tuple_pattern")
