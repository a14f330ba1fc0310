"""What the tree's `composer.json` files say about where classes lie."""

from __future__ import annotations

import json
from posixpath import basename, dirname, join, normpath
from typing import Any

from editgate.model.tree import Tree
from editgate.records import NamedTuple


class Composer(NamedTuple):
    roots: list[tuple[str, str]]
    """Each PSR-4 prefix, with a folder for it."""
    listed: list[str]
    """The files and folders that are loaded whatever their names."""
    packages: set[str]

    def files_for(self, namespace: str, name: str) -> list[str]:
        """Where PSR-4 looks for a class."""
        whole = f"{namespace}\\{name}"
        return [
            normpath(join(folder, whole.removeprefix(prefix).replace("\\", "/") + ".php"))
            for prefix, folder in self.roots
            if whole.startswith(prefix)
        ]

    def lists(self, path: str) -> bool:
        starts = (place.partition("*")[0] for place in self.listed)
        return any(start == "." or path.startswith(start) for start in starts)

    def may_share(self, namespace: str) -> bool:
        """Whether a package is named like a namespace's start, and so may add classes to it."""
        root = namespace.partition("\\")[0].lower()
        return any(root in package.replace("-", "").split("/") for package in self.packages)


def read(tree: Tree) -> Composer:
    found = Composer([], [], set())
    for path in sorted(tree.listing(("composer.json",))):
        if basename(path) != "composer.json" or "vendor" in path.split("/"):
            continue
        try:
            data = json.loads(tree.text(path) or "")
        except (ValueError, RecursionError):
            continue
        folder = dirname(path)
        for end in ("", "-dev"):
            found.packages.update(name for name in _table(data, f"require{end}") if "/" in name)
            autoload = _table(data, f"autoload{end}")
            for prefix, places in _table(autoload, "psr-4").items():
                if prefix:
                    found.roots.extend((prefix, place) for place in _paths(folder, places))
                else:
                    found.listed.extend(_paths(folder, places))
            others = _table(autoload, "psr-0").values()
            for places in (autoload.get("classmap"), autoload.get("files"), *others):
                found.listed.extend(_paths(folder, places))
    return found


def _table(data: object, key: str) -> dict[str, Any]:
    value = data.get(key) if isinstance(data, dict) else None
    return value if isinstance(value, dict) else {}


def _paths(folder: str, value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [normpath(join(folder, path)) for path in values if isinstance(path, str)]
