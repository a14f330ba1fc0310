"""Flask's endpoints, and the calls of `url_for` that name them."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.languages.located import Text
from editgate.languages.paths.literals import literal
from editgate.languages.paths.mention import ANYWHERE, Declaration, Item, Mention
from editgate.languages.paths.module import Call, Module, decorators
from editgate.syntax.nodes import field, text_of

UNKNOWN = ":?"
"""The scope of a view whose application or blueprint is made out of sight."""
IMPORTED = ":import:"
_METHODS = ("get", "post", "put", "patch", "delete", "websocket")


def read(module: Module) -> Iterator[Item]:
    scopes = {name: f"{IMPORTED}{m}:{there}" for name, (m, there) in module.imported.items()}
    for variable, value in module.assigned:
        call = module.calls.get(value)
        if call and call.name.endswith("Blueprint") and (name := call.text(0, "name")):
            scopes[variable] = f":{name}"
            yield Declaration("blueprint", ANYWHERE, name)
            yield Declaration("variable", variable, name, is_fallback=True)
        elif call and call.name == "Flask":
            scopes[variable] = ":"
            yield Declaration("variable", variable, "", is_fallback=True)
        elif variable.endswith(".login_view") and (name := literal(module.tree, value)):
            yield from endpoint(name, "`login_view`")
    for receiver, view in _views(module):
        yield Declaration("view", scopes.get(receiver, UNKNOWN), view)
        yield Declaration("view", ANYWHERE, view)
    for call in module.calls.values():
        if call.name == "url_for" and (name := call.text(0, "endpoint")):
            yield from endpoint(name, "`url_for`")
        elif call.name == "register_blueprint" and (name := call.text(None, "name")):
            yield Declaration("blueprint", ANYWHERE, name)


def endpoint(text: Text, by: str) -> Iterator[Mention]:
    """An extension may add any endpoint, so these only warn."""
    outer, dot, name = text.rpartition(".")
    blueprint = outer.rpartition(".")[2]
    if blueprint:
        yield Mention(text, text.at, by, (ANYWHERE,), "warning", kind="blueprint", name=blueprint)
    where = (ANYWHERE,) if dot and not outer else (f":{blueprint}", UNKNOWN)
    yield Mention(text, text.at, by, where, "warning", kind="view", name=name)


def _views(module: Module) -> Iterator[tuple[str, str]]:
    """Each with the application or blueprint that it is added to."""
    for function in module.functions:
        for call in filter(None, map(module.calls.get, decorators(function))):
            is_method = call.name in _METHODS and (call.text(0) or "").startswith("/")
            if call.receiver and (call.name == "route" or is_method):
                given = call.text(None, "endpoint") or call.text(None, "name")
                yield call.receiver, given or field(function, "name")
    for call in module.calls.values():
        if call.name == "add_url_rule":
            yield call.receiver, call.text(1, "endpoint") or _name_of_view(module, call)
        elif call.name == "add_resource" and (name := call.text(None, "endpoint")):
            yield call.receiver, name


def _name_of_view(module: Module, rule: Call) -> str:
    view = rule.argument(2, "view_func")
    as_view = module.calls.get(view) if view else None
    return (as_view.text(0, "name") or "") if as_view else text_of(view).rpartition(".")[2]
