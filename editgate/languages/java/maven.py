"""Which folders a Maven build leaves out."""

from __future__ import annotations

from posixpath import join, normpath
from xml.etree import ElementTree

from editgate.model.tree import Tree, folders_above


def is_left_out(tree: Tree, path: str) -> bool:
    """Whether a file's module lies under a list of modules, and is in none. It may never be built."""
    folders = [folder for folder in folders_above(path) if tree.kind(join(folder, "pom.xml"))]
    listed = {module for folder in folders[1:] for module in _modules(tree, folder)}
    return bool(listed) and listed.isdisjoint({folders[0], join(folders[0], "pom.xml")})


def _modules(tree: Tree, folder: str) -> list[str]:
    try:
        project = ElementTree.fromstring(tree.read(join(folder, "pom.xml")) or b"")
    except (ElementTree.ParseError, ValueError, LookupError):
        return []
    names = (module.text or "" for module in project.iterfind(".//{*}modules/{*}module"))
    return [normpath(join(folder, name.strip())) for name in names]
