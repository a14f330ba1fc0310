"""A Python module as the readers of its strings see it: calls, assignments and functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.located import Text
from editgate.languages.paths.literals import arguments, descendants, literal
from editgate.syntax.nodes import field, text_of
from editgate.syntax.trees import Parsed

if TYPE_CHECKING:
    from tree_sitter import Node


class Call:
    def __init__(self, tree: Parsed, node: Node) -> None:
        self._tree = tree
        self.node = node
        self.receiver, _, self.name = field(node, "function").rpartition(".")
        given = arguments(node)
        self.positional = [item for item in given if item.type != "keyword_argument"]
        self.keywords = {
            field(item, "name"): item.child_by_field_name("value")
            for item in given
            if item.type == "keyword_argument"
        }

    def argument(self, index: int | None, keyword: str = "") -> Node | None:
        at_index = self.positional[index : index + 1] if index is not None else []
        return self.keywords.get(keyword) or next(iter(at_index), None)

    def text(self, index: int | None, keyword: str = "") -> Text | None:
        return literal(self._tree, self.argument(index, keyword))


class Module:
    def __init__(self, tree: Parsed, path: str) -> None:
        self.tree = tree
        self.path = path
        self.calls: dict[Node, Call] = {}
        self.functions: list[Node] = []
        self.assigned: list[tuple[str, Node]] = []
        """Each target as it is written, with its value."""
        self.imported: dict[str, tuple[str, str]] = {}
        """For each name that `from` binds, the module and the name there."""
        kinds = ("assignment", "augmented_assignment", "import_from_statement")
        for node in descendants(tree.root, "call", "function_definition", *kinds):
            if node.type == "call":
                self.calls[node] = Call(tree, node)
            elif node.type == "function_definition":
                self.functions.append(node)
            elif node.type == "import_from_statement":
                self._add_import(node)
            elif value := node.child_by_field_name("right"):
                self.assigned.append((field(node, "left"), value))

    def _add_import(self, node: Node) -> None:
        module = field(node, "module_name")
        for item in node.children_by_field_name("name"):
            name = field(item, "name") or text_of(item)
            self.imported[field(item, "alias") or name] = module, name
        if node.named_children[-1].type == "wildcard_import":
            self.imported["*"] = module, "*"


def decorators(definition: Node) -> list[Node]:
    outer = definition.parent
    around = outer.named_children if outer and outer.type == "decorated_definition" else []
    return [
        node.named_children[0]
        for node in around
        if node.type == "decorator" and node.named_children
    ]
