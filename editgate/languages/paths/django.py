"""Django's URL names, the calls that reverse them, and the dotted paths in its settings."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.languages.located import Text
from editgate.languages.paths.literals import descendants, literal
from editgate.languages.paths.mention import ANYWHERE, Declaration, Item, Mention
from editgate.languages.paths.module import Module
from editgate.model.report import Severity
from editgate.syntax.nodes import slot

_UNKNOWN = ":?"
"""The scope of a name in a module with no `app_name`. What includes it may give it one."""
_REVERSES = ("reverse", "reverse_lazy", "redirect", "resolve_url")
_URL_SETTINGS = ("LOGIN_URL", "LOGIN_REDIRECT_URL", "LOGOUT_REDIRECT_URL")
_IMPORTED = """INSTALLED_APPS MIDDLEWARE ROOT_URLCONF WSGI_APPLICATION ASGI_APPLICATION TEMPLATES
AUTHENTICATION_BACKENDS AUTH_PASSWORD_VALIDATORS PASSWORD_HASHERS DATABASE_ROUTERS EMAIL_BACKEND
SESSION_ENGINE STATICFILES_FINDERS TEST_RUNNER REST_FRAMEWORK""".split()


def read(module: Module) -> Iterator[Item]:
    scope = _UNKNOWN
    for target, value in module.assigned:
        text = literal(module.tree, value)
        if text and target == "app_name":
            scope = f":{text}"
            yield Declaration("namespace", ANYWHERE, text)
        elif text and target in _URL_SETTINGS:
            yield from url_name(text, f"`{target}`")
    for call in module.calls.values():
        if call.name in ("path", "re_path", "url") and (name := call.text(3, "name")):
            yield Declaration("url", scope, name)
        elif call.name == "register" and (name := call.text(None, "basename")):
            yield from (Declaration("url", scope, f"{name}-{end}") for end in ("list", "detail"))
        elif call.name == "include":
            pair = [n for a in call.positional[:1] if a.type == "tuple" for n in a.named_children]
            names = (call.text(1, "namespace"), *(literal(module.tree, n) for n in pair[1:2]))
            yield from (Declaration("namespace", ANYWHERE, name) for name in names if name)
        elif (call.name.endswith(_REVERSES) and (name := call.text(0, "viewname"))) or (
            name := call.text(None, "pattern_name") or call.text(None, "view_name")
        ):
            yield from url_name(name, f"`{call.name}`")
    if "settings" in module.path:
        yield from _dotted_paths(module)


def url_name(text: Text, by: str) -> Iterator[Mention]:
    """An installed application may add any name, so these only warn."""
    outer, _, name = text.rpartition(":")
    namespace = outer.rpartition(":")[2]
    if namespace:
        yield Mention(text, text.at, by, (ANYWHERE,), "warning", kind="namespace", name=namespace)
    where = (":admin",) if namespace == "admin" else (f":{namespace}", _UNKNOWN)
    yield Mention(text, text.at, by, where, "warning", kind="url", name=name)


def _dotted_paths(module: Module) -> Iterator[Mention]:
    added = (c for c in module.calls.values() if c.name in ("append", "insert", "extend"))
    for setting, value in (*module.assigned, *((call.receiver, call.node) for call in added)):
        setting = setting.partition("[")[0]
        # A model is named by its application's label, and a logger's name is only a name.
        if not setting.isupper() or setting.endswith("_MODEL"):
            continue
        for node in descendants(value, "string"):
            text = literal(module.tree, node)
            if not text or not all(part.isidentifier() for part in text.split(".")):
                continue
            is_listed = slot(node) in ("list.", "tuple.") and setting.endswith("_APPS")
            if is_listed or (
                "." in text and slot(node) not in ("pair.key", "comparison_operator.")
            ):
                is_sure = setting in _IMPORTED
                severity: Severity = "error" if is_sure else "warning"
                yield Mention(text, text.at, f"`{setting}`", (text,), severity, kind="module")
