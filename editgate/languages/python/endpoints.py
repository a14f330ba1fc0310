"""Flask views that share an endpoint, which Flask refuses as the application starts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.python.indexer import nodes
from editgate.records import NamedTuple
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.languages.spec import Language
    from editgate.syntax.trees import Parsed

_ROUTES = ("route", "get", "post", "put", "patch", "delete")
_ROUTERS = ("flask.Flask", "flask.Blueprint")
Repeat = tuple[str, int, int, int, bool]
"""The endpoint, its line and column, the line of the first view, and whether Flask must refuse it."""


class _View(NamedTuple):
    name: Node
    wrappers: list[str]
    """The decorators that may give the function another name before the route reads it."""


def repeated_endpoints(_: Language, tree: Parsed) -> list[Repeat]:
    return list(_in_block(tree.root, {}))


def _in_block(block: Node, outer: dict[str, str]) -> Iterator[Repeat]:
    """`outer` gives the dotted name of what each name was imported as, or constructed from."""
    origins = dict(outer)
    seen: dict[str, dict[str, _View]] = {}
    for statement in block.named_children:
        function = statement.child_by_field_name("definition") or statement
        for name, origin in _bindings(statement, origins):
            origins[name] = origin
            seen.pop(name, None)
        if function.type == "function_definition":
            for owner, endpoint, view in _routes(statement, function, origins):
                first = seen.setdefault(owner, {}).setdefault(endpoint, view)
                is_sure = origins.get(owner) in _ROUTERS
                # An application that is imported is probably Flask's, if the file uses Flask.
                may_be = origins.get(owner, "").endswith(f".{owner}") and any(
                    origin.partition(".")[0] == "flask" for origin in origins.values()
                )
                if first.name != view.name and (is_sure or may_be):
                    row, column = view.name.start_point
                    fatal = is_sure and first.wrappers == view.wrappers
                    yield endpoint, row + 1, column + 1, first.name.start_point.row + 1, fatal
            hidden = field(function, "parameters")
            inner = {name: origin for name, origin in origins.items() if name not in hidden}
            yield from _in_block(nodes.child(function, "body"), inner)
        elif "view_functions" in text_of(statement):  # The way to take a view back.
            seen.clear()
        elif consequence := statement.child_by_field_name("consequence"):
            yield from _in_block(consequence, origins)


def _bindings(statement: Node, origins: dict[str, str]) -> list[tuple[str, str]]:
    if statement.type in nodes.IMPORTS:
        module = field(statement, "module_name")
        names = (
            (field(item, "alias"), field(item, "name") or text_of(item))
            for item in statement.children_by_field_name("name")
        )
        return [(alias or name, f"{module}.{name}" if module else name) for alias, name in names]
    inner = statement.named_children[:1]
    value = inner[0].child_by_field_name("right") if inner else None
    made_by = _origin(value, origins) if value and value.type == "call" else ""
    return [(text_of(name), made_by) for name in nodes.assigned_by(statement)]


def _origin(node: Node, origins: dict[str, str]) -> str:
    first, dot, rest = (field(node, "function") or text_of(node)).partition(".")
    return origins.get(first, "") + dot + rest


def _routes(
    statement: Node, function: Node, origins: dict[str, str]
) -> Iterator[tuple[str, str, _View]]:
    """Each application or blueprint that a function is added to, with the endpoint."""
    name, wrappers = nodes.child(function, "name"), list[str]()
    decorators = [d.named_children[0] for d in statement.named_children if d.type == "decorator"]
    for decorator in reversed(decorators):
        owner, _, method = field(decorator, "function").rpartition(".")
        if method not in _ROUTES:
            # Those of Flask's extensions keep the name.
            if not _origin(decorator, origins).startswith("flask"):
                wrappers.append(text_of(decorator))
            continue
        arguments = nodes.child(decorator, "arguments").named_children
        given = [field(a, "value") for a in arguments if field(a, "name") == "endpoint"]
        if given and given[0].strip("\"'").isidentifier() and not given[0].isidentifier():
            yield owner, given[0].strip("\"'"), _View(name, [])
        elif not given and all(a.type != "dictionary_splat" for a in arguments):
            yield owner, text_of(name), _View(name, list(wrappers))
