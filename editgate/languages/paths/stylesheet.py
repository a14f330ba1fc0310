"""The files that a stylesheet loads, and where a URL may lead."""

from __future__ import annotations

from posixpath import dirname, join
from urllib.parse import unquote

from editgate.languages.paths.literals import ask, descendants, offset
from editgate.languages.paths.mention import Item, Mention, places
from editgate.languages.spec import Language
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above
from editgate.syntax.nodes import text_of
from editgate.syntax.trees import Parsed

_SERVED_AT_THE_ROOT = ("", "public", "static", "www", "wwwroot")


def read(source: Source, tree: Tree) -> list[Item]:
    return ask("css", source.text, _loaded, source.path)


def url(path: str, spelled: str, at: int, by: str) -> Mention:
    """A URL in a file. The root of the site may be any folder above that, or its public folder."""
    target = unquote(spelled.partition("#")[0].partition("?")[0])
    roots = [join(f, name) for f in folders_above(path) for name in _SERVED_AT_THE_ROOT]
    if not target.startswith("/"):
        roots = [dirname(path), *(root for root in roots if root.endswith(_SERVED_AT_THE_ROOT[1:]))]
    is_local = target.strip("/") and not target.startswith("//")
    where = places(roots, target.lstrip("/")) if is_local else ()
    return Mention(spelled, at, by, where, only_a_file=True)


def _loaded(_: Language, tree: Parsed, path: str) -> list[Item]:
    found: list[Item] = []
    for node in descendants(tree.root, "import_statement", "call_expression"):
        is_import = "import_statement" in (node.type, node.parent and node.parent.type)
        if node.type == "import_statement":
            values = [child for child in node.named_children[:1] if child.type == "string_value"]
        else:
            values = (
                node.named_children[-1].named_children[:1]
                if text_of(node).startswith("url(")
                else []
            )
        for value in values:
            text = text_of(value)
            at = offset(tree, value) + (value.type == "string_value")
            mention = url(path, text.strip("\"'"), at, "`@import`" if is_import else "`url`")
            # A rule that matches nothing loads no image.
            found.append(mention if is_import else mention._replace(severity="warning"))
    return found
