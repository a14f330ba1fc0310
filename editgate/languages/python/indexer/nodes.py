"""What the nodes of Python's grammar spell: targets, imports, dotted names and annotations."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.index.scopes import (
    parts,
)
from editgate.index.symbols import CALL, INSTANCE
from editgate.records import NamedTuple
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

Chain = tuple[str, ...]
"""The steps of a path, before it is known which scope binds the first."""

DEFINITIONS = frozenset({"function_definition", "class_definition", "decorated_definition"})
IMPORTS = frozenset({"import_statement", "import_from_statement", "future_import_statement"})
COMPOUND = frozenset(
    """block if_statement elif_clause else_clause for_statement while_statement try_statement
    except_clause finally_clause with_statement match_statement case_clause""".split()
)
_GROUPS = frozenset(
    """pattern_list tuple_pattern list_pattern list_splat_pattern dictionary_splat_pattern tuple
    list list_splat expression_list parenthesized_expression as_pattern_target""".split()
)
_QUALIFIERS = ("Optional", "Annotated", "Final", "ClassVar")


class Imported(NamedTuple):
    module: str
    """The module's name, with the leading dots of a relative import."""
    module_at: int
    name: str
    """The name that is taken from the module, or `""` for `import module`."""
    at: int
    alias: str

    @property
    def binds(self) -> str:
        return self.alias or self.name or self.module.partition(".")[0]


def child(node: Node, name: str) -> Node:
    """A field that the grammar requires. Only broken code lacks it, and gets the node's start."""
    return node.child_by_field_name(name) or node.children[0]


def imported(statement: Node) -> Iterator[Imported]:
    source = statement.child_by_field_name("module_name")
    module = "__future__" if statement.type == "future_import_statement" else _joined(source)
    module_at = (source or statement).start_byte
    for item in statement.named_children:
        kind, at = item.type, item.start_byte
        if kind in ("dotted_name", "aliased_import", "wildcard_import") and item != source:
            name = _joined(item.child_by_field_name("name") or item)
            alias = text_of(item.child_by_field_name("alias"))
            if module:
                yield Imported(module, module_at, name, at, alias)
            else:
                yield Imported(name, at, "", at, alias)


def _joined(node: Node | None) -> str:
    return "".join(text_of(node).replace("\\", "").split())


def targets(node: Node) -> Iterator[Node]:
    """The names, attributes and subscripts that a target unpacks into."""
    if node.type in _GROUPS:
        for part in parts(node):
            yield from targets(part)
    else:
        yield node


def assigned_by(statement: Node) -> Iterator[Node]:
    """The targets of a statement, or of a compound statement's own head."""
    kind = statement.type
    if kind == "expression_statement":
        link: Node | None = statement.children[0]
        while link and link.type == "assignment":
            yield from targets(child(link, "left"))
            link = link.child_by_field_name("right")
    elif kind == "for_statement":
        yield from targets(child(statement, "left"))
    elif kind == "with_statement":
        for value in managers(statement):
            if alias := value.child_by_field_name("alias"):
                yield from targets(alias)


def managers(statement: Node) -> list[Node]:
    """The items of a `with`, each with its `as`."""
    clauses = [part for part in statement.named_children if part.type == "with_clause"]
    return [unwrapped(child(item, "value")) for clause in clauses for item in parts(clause)]


def statements(block: Node) -> Iterator[Node]:
    """Every statement and clause of one scope, in order. Definitions are not entered."""
    waiting = block.named_children[::-1]
    while waiting:
        node = waiting.pop()
        yield node
        kind = node.type
        if kind == "block":
            waiting += node.named_children[::-1]
        elif kind in COMPOUND:
            waiting += [part for part in node.named_children if part.type in COMPOUND][::-1]


def undecorated(node: Node) -> tuple[Node, list[Node]]:
    """A definition, and the expressions that decorate it."""
    if node.type != "decorated_definition":
        return node, []
    decorators = [part for part in node.named_children if part.type == "decorator"]
    return child(node, "definition"), [inner for d in decorators for inner in parts(d)]


def unwrapped(node: Node) -> Node:
    while node.type in ("parenthesized_expression", "type") and len(inner := parts(node)) == 1:
        node = inner[0]
    return node


def chain_of(node: Node) -> Chain:
    """The steps of `a.b().c`. Empty for any other expression."""
    steps: list[str] = []
    while (kind := node.type) != "identifier":
        if kind == "attribute":
            steps.append(text_of(node.child_by_field_name("attribute")))
        elif kind == "call":
            steps.append(CALL)
        else:
            return ()
        node = node.children[0]
    return (text_of(node), *reversed(steps))


def callee(node: Node) -> Chain:
    """The dotted name of a decorator or a call, without the call."""
    chain = chain_of(node)
    return chain[:-1] if chain[-1:] == (CALL,) else chain


def keywords(call: Node) -> dict[str, Node]:
    """Returns the keyword arguments of a call or a class. A `**` spread is listed as `**`."""
    listed = call.child_by_field_name("arguments") or call.child_by_field_name("superclasses")
    found = {}
    for item in listed.named_children if listed else ():
        if item.type == "keyword_argument":
            found[text_of(item.children[0])] = child(item, "value")
        elif item.type == "dictionary_splat":
            found["**"] = item
    return found


def positionals(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments") or call.child_by_field_name("superclasses")
    if listed is None or listed.type != "argument_list":
        return [listed] if listed else []
    return [
        item for item in parts(listed) if item.type not in ("keyword_argument", "dictionary_splat")
    ]


def namespaces(call: Node) -> Iterator[Node]:
    """The object that a call of argparse's `parse_args` is given to fill, if any."""
    return filter(None, [*positionals(call)[1:2], keywords(call).get("namespace")])


def is_private(name: str) -> bool:
    """Whether a class that spells this name means `_Class__name`."""
    return name.startswith("__") and not name.endswith("__")


def literal(node: Node) -> str | None:
    """The text of a string that has no fields."""
    if node.type != "string":
        return None
    inner = node.named_children[1:-1]
    return None if any(p.type != "string_content" for p in inner) else "".join(map(text_of, inner))


def generic(node: Node) -> tuple[Node, list[Node]]:
    """Splits `A[B, C]` into `A` and `[B, C]`."""
    node = unwrapped(node)
    if node.type == "generic_type":
        return node.children[0], parts(node.children[-1])
    return (node.children[0], parts(node)[1:]) if node.type == "subscript" else (node, [])


def declared_type(annotation: Node | None) -> Chain:
    """The way to a value of the one class that an annotation names, with or without None."""
    if annotation is None:
        return ()
    node, arguments = generic(annotation)
    if node.type in ("binary_operator", "union_type"):
        sides = [side for side in parts(node) if unwrapped(side).type != "none"]
        return declared_type(sides[0]) if len(sides) == 1 else ()
    quoted = literal(node)
    chain = chain_of(node) if quoted is None else tuple(quoted.removesuffix(" | None").split("."))
    if arguments and chain and chain[-1] in _QUALIFIERS:
        return declared_type(arguments[0])
    return (*chain, INSTANCE) if chain and all(map(str.isidentifier, chain)) else ()
