"""The default export that Next.js asks of a file because of where it lies."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import join

from editgate import languages
from editgate.languages.paths.literals import ask, descendants
from editgate.languages.paths.mention import Declaration, Item, Mention
from editgate.languages.spec import Language
from editgate.model.documents import json_table, table
from editgate.model.report import Severity
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above, named_like, relative_to
from editgate.syntax.nodes import field
from editgate.syntax.trees import Parsed

# A folder that starts with an underscore is private to the app router.
_ROUTE = (
    r"(?:src/)?(?:app/(?:[^_/][^/]*/)*"
    r"(?:page|layout|template|loading|error|global-error|not-found|default)"
    r"|pages/.+(?<!\.d)(?<!\.test)(?<!\.spec))\.[jt]sx?"
)


def read(source: Source, tree: Tree) -> Iterator[Item]:
    path = source.path
    root = next((f for f in folders_above(path) if "package.json" in tree.entries(f)), None)
    if root is None or not re.fullmatch(_ROUTE, relative_to(root, path)):
        return
    manifest = json_table(tree.text(join(root, "package.json")) or "")
    if not any("next" in table(manifest, key) for key in ("dependencies", "devDependencies")):
        return
    yield from ask(languages.name_for_path(path) or "tsx", source.text, _exported, path)
    settings = (tree.text(join(root, name)) or "" for name in named_like(tree, root, "next.config"))
    # Settings may say that only some files are pages, and `src` is ignored beside a router's folder.
    inner = relative_to(root, path).split("/")
    is_sure = not any("pageExtensions" in text for text in settings)
    is_sure &= inner[0] != "src" or not {"app", "pages"} & tree.entries(root).keys()
    severity: Severity = "error" if is_sure else "warning"
    yield Mention("", 0, "Next.js", (path,), severity, kind="export", name="default")


def _exported(_: Language, tree: Parsed, path: str) -> list[Item]:
    for node in descendants(
        tree.root, "export_statement", "export_specifier", "assignment_expression"
    ):
        if (
            any(
                child.type == "default"
                for child in node.children
                if node.type == "export_statement"
            )
            or (field(node, "alias") or field(node, "name")) == "default"
            or field(node, "left")
            in ("module.exports", "exports.default", "module.exports.default")
        ):
            return [Declaration("export", path, "default")]
    return []
