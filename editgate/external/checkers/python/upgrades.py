"""The dependencies that a change removes, or asks for in another version."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename

from editgate.ecosystems.pypi.locks import FORMATS
from editgate.ecosystems.pypi.requirements import logical_lines, name_of, project_lists
from editgate.languages.python.manifests import manifests_of
from editgate.model.change import Change
from editgate.model.documents import dig, ini_table, json_table, table
from editgate.model.tree import Tree


def upgraded(change: Change, path: str) -> set[str]:
    lost = set(_requirements(change.before, path)).difference(_requirements(change.after, path))
    return set(map(name_of, lost)) - {""}


def _requirements(tree: Tree, path: str) -> Iterator[str]:
    """Each as a name and then its version, so that two that ask for the same are equal."""
    for line in _lines(tree, path):
        yield "".join(line.partition("#")[0].partition(" --")[0].split())


def _lines(tree: Tree, path: str) -> Iterator[str]:
    name = basename(path)
    if name in ("pyproject.toml", "Pipfile"):
        document = manifests_of(tree).toml(path)
        yield from project_lists(document)
        poetry = table(document, "tool", "poetry")
        lists = [
            table(group, "dependencies") for group in (poetry, *table(poetry, "group").values())
        ]
        for entries in (*lists, table(document, "packages"), table(document, "dev-packages")):
            yield from (f"{key}=={value}" for key, value in entries.items())
    elif name == "Pipfile.lock":
        locked = json_table(tree.text(path) or "")
        entries = table(locked, "default") | table(locked, "develop")
        yield from (f"{key}=={dig(value, 'version')}" for key, value in entries.items())
    elif name in FORMATS:
        document = manifests_of(tree).toml(path)
        packages = document.get("package") or document.get("packages")
        for package in packages if isinstance(packages, list) else ():
            if not dig(package, "source", "editable") and not dig(package, "source", "virtual"):
                yield f"{dig(package, 'name')}=={dig(package, 'version')}"
    elif name == "setup.cfg":
        listed = dig(ini_table(tree.text(path) or ""), "options", "install_requires")
        yield from str(listed or "").splitlines()
    elif name.endswith((".txt", ".in")) and ("requirements" in path or "constraints" in name):
        yield from logical_lines(tree.text(path) or "")
