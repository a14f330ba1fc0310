"""The strings and parameters in Python that name something. The file is parsed once for all."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import join

from editgate.languages.paths import django, fixtures, flask, rendering
from editgate.languages.paths.literals import ask
from editgate.languages.paths.mention import Declaration, Item
from editgate.languages.paths.module import Module
from editgate.languages.spec import Language
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above
from editgate.syntax.trees import Parsed


def read(source: Source, tree: Tree) -> Iterator[Item]:
    scopes: dict[str, str] = {}
    for item in ask("python", source.text, _items, source.path):
        if isinstance(item, Declaration) and item.place.startswith(flask.IMPORTED):
            if item.place not in scopes:
                scopes[item.place] = _imported_blueprint(item.place, source.path, tree)
            yield item._replace(place=scopes[item.place])
        else:
            yield item


def _items(_: Language, tree: Parsed, path: str) -> list[Item]:
    module = Module(tree, path)
    return [item for kind in (flask, django, fixtures, rendering) for item in kind.read(module)]


def _imported_blueprint(scope: str, importer: str, tree: Tree) -> str:
    """The scope of the views of a blueprint that another module makes."""
    module, variable = scope.removeprefix(flask.IMPORTED).split(":")
    dots = len(module) - len(module.lstrip("."))
    above = list(folders_above(importer))
    for folder in above[dots - 1 : dots] if dots else above:
        stem = join(folder, *module.lstrip(".").split("."))
        for path in (join(stem, "__init__.py"), f"{stem}.py"):
            if text := tree.text(path):
                for item in ask("python", text, _items, path):
                    if isinstance(item, Declaration) and item[:2] == ("variable", variable):
                        return f":{item.name}"
                return flask.UNKNOWN
    return flask.UNKNOWN
