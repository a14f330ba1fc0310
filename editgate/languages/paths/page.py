"""What an HTML page loads, and what the tags of a Jinja or Django template name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.languages.located import Text
from editgate.languages.markup.html_tags import elements
from editgate.languages.markup.template_tags import Tag, template_tags
from editgate.languages.paths.django import url_name
from editgate.languages.paths.flask import endpoint
from editgate.languages.paths.kinds import PAGES
from editgate.languages.paths.mention import Mention
from editgate.languages.paths.rendering import static, template
from editgate.languages.paths.stylesheet import url
from editgate.model.source import Source
from editgate.model.tree import Tree

_TOKEN = r"""(?s)"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\w+|\S"""
_LOADED = {"stylesheet", "icon", "manifest", "modulepreload", "apple-touch-icon"}


def read(source: Source, tree: Tree) -> Iterator[Mention]:
    for tag in template_tags(source.text):
        yield from _in_tag(tag)
    found = list(elements(source.text)) if source.path.endswith(PAGES) else []
    has_base = any(element.name == "base" for element in found)
    for element in found:
        relation = element.attributes.get("rel")
        key = "href" if relation and _LOADED & set(relation.value.lower().split()) else "src"
        if given := element.attributes.get(key):
            mention = url(source.path, given.value, given.at, f"`{key}`")
            yield mention._replace(severity="warning") if has_base else mention


def _in_tag(tag: Tag) -> Iterator[Mention]:
    tokens = [Text.of(t[0], tag.at + t.start()) for t in re.finditer(_TOKEN, tag.arguments)]
    if first := _string(tokens, 0):
        is_needed = tag.name in ("extends", "include", "import", "from") and "ignore" not in tokens
        if is_needed:
            yield template(first, f"`{tag.name}`")
        elif tag.name == "static":
            yield static(first, "`static`")
        elif tag.name == "url" and tokens[-2:-1] != ["as"]:  # With `as`, it may lead nowhere.
            yield from url_name(first, "`url`")
    for index, token in enumerate(tokens):
        if token == "url_for" and tokens[index + 1 : index + 2] == ["("]:
            name = _string(tokens, index + 2)
            if name == "static" and tokens[index + 3 : index + 6] == [",", "filename", "="]:
                yield from (static(t, "`url_for`") for t in [_string(tokens, index + 6)] if t)
            elif name:
                yield from endpoint(name, "`url_for`")


def _string(tokens: list[Text], index: int) -> Text | None:
    """A string that no operator or filter goes on to change."""
    token, following, *_ = [*tokens[index : index + 2], Text(), Text()]
    if token[:1] not in ("'", '"') or following in ("+", "~", "|", "%", ".", "if"):
        return None
    return Text.of(token[1:-1], token.at + 1)
