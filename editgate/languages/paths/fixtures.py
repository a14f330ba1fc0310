"""pytest's fixtures, and the parameters that ask for them."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename, dirname
from typing import TYPE_CHECKING

from editgate.languages.located import Text
from editgate.languages.paths.literals import descendants, literal, offset
from editgate.languages.paths.mention import ANYWHERE, Declaration, Item, Mention
from editgate.languages.paths.module import Call, Module, decorators
from editgate.model.tree import folders_above
from editgate.syntax.nodes import ancestors, field, slot, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_PLUGINS = ":plugins"
# A project may override these, and stop doing so.
_SUPPLIED = """self cls request cache capfd caplog capsys monkeypatch pytestconfig recwarn tmp_path
tmp_path_factory tmpdir mocker event_loop event_loop_policy anyio_backend django_db_setup""".split()


def read(module: Module) -> Iterator[Item]:
    path, file = module.path, basename(module.path)
    is_test = file.startswith("test") or file.endswith("_test.py")
    scope = dirname(path) if file == "conftest.py" else path if is_test else _PLUGINS
    visible = (path, *folders_above(path), _PLUGINS)
    if scope != _PLUGINS:
        bound = (
            *module.imported,
            *(target for target, value in module.assigned if _is_global(value)),
        )
        yield from (Declaration("fixture", scope, name, is_fallback=True) for name in bound)
    for call in module.calls.values():
        if call.name in ("usefixtures", "getfixturevalue"):
            for name in filter(None, map(call.text, range(len(call.positional)))):
                yield _request(name, f"`{call.name}`", visible)
        elif call.name == "parametrize" and slot(call.node) != "decorator.":
            names = _parametrized(module, call) or ()
            yield from (Declaration("fixture", scope, name, is_fallback=True) for name in names)
    for function in module.functions:
        own, fixture = field(function, "name"), _fixture_name(module, function)
        if fixture:
            yield Declaration("fixture", scope, fixture)
            yield Declaration("fixture", ANYWHERE, fixture, is_fallback=True)
        elif not (is_test and own.startswith("test")):
            continue
        classes = [node for node in ancestors(function) if node.type == "class_definition"]
        # A fixture sees what the test that uses it sees, and a class may inherit fixtures.
        inherits = any(field(node, "superclasses") for node in classes)
        sees_more = fixture or inherits or "*" in module.imported
        for name in _requested(module, function, classes):
            yield _request(name, f"`{own}`", (*visible, ANYWHERE) if sees_more else visible)


def _is_global(value: Node) -> bool:
    return all(node.type != "function_definition" for node in ancestors(value))


def _request(name: Text, by: str, where: tuple[str, ...]) -> Mention:
    """A plugin may supply any fixture, so this only warns."""
    return Mention(name, name.at, by, where, "warning", kind="fixture")


def _callee(decorator: Node) -> str:
    return field(decorator, "function") or text_of(decorator)


def _fixture_name(module: Module, function: Node) -> str:
    for decorator in decorators(function):
        if _callee(decorator).rpartition(".")[2] in ("fixture", "yield_fixture"):
            call = module.calls.get(decorator)
            return (call and call.text(None, "name")) or field(function, "name")
    return ""


def _parametrized(module: Module, call: Call) -> list[str] | None:
    """The parameters that it fills. None if they are computed."""
    names = call.argument(0, "argnames")
    if names is None or names.type not in ("string", "list", "tuple"):
        return None
    if text_of(call.keywords.get("indirect")) == "True":
        return []
    texts = (literal(module.tree, node) or "" for node in descendants(names, "string"))
    return [name.strip() for text in texts for name in text.split(",")]


def _requested(module: Module, function: Node, classes: list[Node]) -> list[Text]:
    """The parameters that nothing but a fixture can fill."""
    listed = function.child_by_field_name("parameters")
    nodes = [
        node.named_children[0] if node.type == "typed_parameter" else node
        for node in (listed.named_children if listed else ())
    ]
    names = [Text.of(text_of(n), offset(module.tree, n)) for n in nodes if n.type == "identifier"]
    names = [name for name in names if name not in _SUPPLIED]
    filled: list[str] = []
    for decorator in (d for owner in (function, *classes) for d in decorators(owner)):
        parts, call = _callee(decorator).split("."), module.calls.get(decorator)
        if call and call.name == "parametrize":
            if (given := _parametrized(module, call)) is None:
                return []
            filled += given
        elif "patch" in parts:
            names = names if "dict" in parts else names[1:]
        elif "mark" not in parts and not parts[-1].endswith("fixture"):
            return []  # It may pass any argument.
    return [name for name in names if name not in filled]
