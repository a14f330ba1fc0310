"""The keys in a project's catalogues of messages, and the calls that look them up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate import languages
from editgate.languages.located import from_json, from_yaml
from editgate.languages.paths.literals import arguments, ask, descendants, literal
from editgate.languages.paths.mention import ANYWHERE, Declaration, Item, Mention
from editgate.languages.spec import Language
from editgate.model.documents import table
from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.syntax.nodes import ancestors, field, text_of
from editgate.syntax.trees import Parsed

if TYPE_CHECKING:
    from tree_sitter import Node

_CATALOGUE = (
    r"(?P<folder>(?:.*/)?(?:locales?|langs?|languages|i18n|messages|translations)/(?:[^/]+/)??)"
    r"(?P<locale>[a-z]{2}(?:[-_][A-Za-z]{2,4})?)(?:/(?P<namespace>.+))?\.(?:json|ya?ml)"
)
_ENGLISH = ("en", "en-US", "en_US", "en-us", "en-GB", "en_GB")
_FORMS = r"(?:_ordinal)?_(?:zero|one|two|few|many|other|plural|\d)$"
_LOOKUPS = ("t", "$t", "tc", "$tc", "$_")
_HOOKS = ("useTranslation", "useTranslations", "getTranslations")


def read_keys(source: Source, tree: Tree) -> Iterator[Declaration]:
    named = re.fullmatch(_CATALOGUE, source.path)
    if not named:
        return
    # Other languages fall back on English. With no English, any of them will do.
    locales = {name.partition(".")[0] for name in tree.entries(named["folder"][:-1])}
    main = next((locale for locale in _ENGLISH if locale in locales), named["locale"])
    if named["locale"] != main:
        return
    parse = from_json if source.path.endswith(".json") else from_yaml
    document, namespace = table(parse(source.text)), named["namespace"] or ""
    wrapped = [document[key] for key in (named["locale"], "translation") if key in document]
    for key in (key for root in (document, *wrapped) for key in _keys(root)):
        for name in {key, re.sub(_FORMS, "", key)}:
            yield Declaration("key", f":{namespace}", name)
            yield Declaration("key", ANYWHERE, name)
            if namespace:
                yield Declaration("key", ANYWHERE, f"{namespace}.{name}")


def _keys(messages: object) -> Iterator[str]:
    for key, value in table(messages).items():
        yield key
        yield from (f"{key}.{inner}" for inner in _keys(value))


def read_uses(source: Source, tree: Tree) -> list[Item]:
    language = languages.language_of(source)
    if language is None or not re.search(r"(?:\bt|\btc|\$_)\(|Translation", source.text):
        return []
    if language.inner is None:
        return ask(language.name, source.text, _lookups, source.path)
    found: list[Item] = []
    for inner in language.inner(source):
        code = Source.of(source.path, inner.text)
        for item in ask(inner.language, inner.text, _lookups, source.path):
            assert isinstance(item, Mention)
            at = code.position(item.at)
            found.append(
                item._replace(at=source.offset(*(inner.place(*at) if inner.place else at)))
            )
    return found


def _lookups(_: Language, tree: Parsed, path: str) -> list[Item]:
    found: list[Item] = []
    hooks = dict(_hooks(tree))
    for call in descendants(tree.root, "call_expression"):
        callee = re.sub(r"\.(?:rich|raw|markup)$", "", field(call, "function"))
        key, *options = arguments(call) or [call]
        text = literal(tree, key)
        if not text or any(map(_gives_a_default, options[:1])):
            continue
        bound = next((hooks[n, callee] for n in ancestors(call) if (n, callee) in hooks), ("", ""))
        is_hooked = any(name == callee for _, name in hooks)
        if bound is None or not (is_hooked or callee.rpartition(".")[2] in _LOOKUPS):
            continue
        namespace, prefix = bound
        name = str(text)
        if explicit := re.fullmatch(r"([\w/-]+):(\S+)", text):
            namespace, name = explicit.groups()
        if any(_option(node, "ns") for node in options):
            namespace = ""
        where = (f":{namespace}", ":") if namespace else (ANYWHERE,)
        name = f"{prefix}.{name}" if prefix else name
        found.append(Mention(text, text.at, f"`{callee}`", where, "warning", kind="key", name=name))
    return found


def _hooks(tree: Parsed) -> Iterator[tuple[tuple[Node | None, str], tuple[str, str] | None]]:
    """For each block and name that a hook binds, the namespace and prefix, unless computed."""
    for node in descendants(tree.root, "variable_declarator"):
        call, pattern = node.child_by_field_name("value"), node.child_by_field_name("name")
        if call and call.type == "await_expression":
            call = call.named_children[0]
        if not (call and pattern and node.parent and field(call, "function") in _HOOKS):
            continue
        first, second, *_ = [*arguments(call), None, None]
        if field(call, "function") == "useTranslation":
            name, namespace = text_of(_option(pattern, "t")) or "t", literal(tree, first) or ""
            prefix = _option(second, "keyPrefix")
        else:
            name, namespace = text_of(pattern), ""
            prefix = _option(first, "namespace") if first and first.type == "object" else first
        text = literal(tree, prefix) if prefix else ""
        yield (node.parent.parent, name), None if text is None else (namespace, text)


def _option(node: Node | None, key: str) -> Node | None:
    pairs = node.named_children if node else []
    return next((p.child_by_field_name("value") for p in pairs if field(p, "key") == key), None)


def _gives_a_default(node: Node) -> bool:
    is_text = node.type in ("string", "template_string")
    return is_text or any(_option(node, key) for key in ("defaultValue", "default"))
