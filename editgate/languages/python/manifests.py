"""What a Python project declares about itself, read from the tree being judged."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from posixpath import dirname, join, normpath
from typing import Any

from editgate.model.documents import dig, strings, toml_table
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple

MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
# A manifest is mostly the same on both sides of a change.
_parsed = lru_cache(maxsize=8)(toml_table)


class RuffConfig(NamedTuple):
    folder: str
    tables: tuple[dict[str, Any], ...]
    """The top and `lint` tables of the file, then of each file that it extends."""

    def values(self, *keys: str) -> Iterator[Any]:
        return (table[key] for table in self.tables for key in keys if key in table)

    def strings(self, *keys: str) -> list[str]:
        return [item for value in self.values(*keys) for item in strings(value)]


class Manifests:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._documents: dict[str, dict[str, Any]] = {}
        self._oldest: dict[str, int | None] = {}
        self._configs: dict[str, RuffConfig | None] = {}

    def toml(self, path: str) -> dict[str, Any]:
        """A file that is missing or does not parse declares nothing."""
        if path not in self._documents:
            self._documents[path] = {}
            if text := self.tree.kind(path) == "file" and self.tree.text(path):
                self._documents[path] = _parsed(text)
        return self._documents[path]

    def oldest_python(self, path: str) -> int | None:
        """The minor version of the oldest Python 3 that the nearest project supports."""
        folder = dirname(path)
        if folder not in self._oldest:
            declared = self._declared_in(folder)
            is_root = not folder or "project" in self.toml(join(folder, "pyproject.toml"))
            self._oldest[folder] = (
                declared if declared is not None or is_root else self.oldest_python(folder)
            )
        return self._oldest[folder]

    def ruff_config(self, path: str) -> RuffConfig | None:
        folder = dirname(path)
        if folder not in self._configs:
            self._configs[folder] = self._ruff_config_in(folder) or (
                self.ruff_config(folder) if folder else None
            )
        return self._configs[folder]

    def roots(self, path: str) -> list[str]:
        """The project folders that hold a file, nearest first. The repository's root is one."""
        return [folder for folder in folders_above(path) if not folder or self.has_manifest(folder)]

    def has_manifest(self, folder: str) -> bool:
        entries = self.tree.entries(folder)
        return "__init__.py" not in entries and any(name in entries for name in MANIFESTS)

    def _declared_in(self, folder: str) -> int | None:
        pyproject = self.toml(join(folder, "pyproject.toml"))
        specifiers = [
            dig(pyproject, "project", "requires-python"),
            dig(pyproject, "tool", "poetry", "dependencies", "python"),
        ]
        for name in self.tree.entries(folder).keys() & {"setup.cfg", "setup.py"}:
            text = self.tree.text(join(folder, name)) or ""
            specifiers += re.findall(r"python_requires\s*=\s*(.*)", text)
        for specifier in specifiers:
            if bound := re.search(r"(?:>=?|[~^]=?|==|^)\s*([23])(?:\.(\d{1,9}))?", str(specifier)):
                minor = int(bound[2] or 0) if bound[1] == "3" else 0
                while bound[1] == "3" and f"!=3.{minor}.*" in str(specifier).replace(" ", ""):
                    minor += 1
                return minor
        config = self._ruff_config_in(folder)
        target = (
            re.fullmatch(r"py3(\d{1,9})", str(next(config.values("target-version"), "")))
            if config
            else None
        )
        return int(target[1]) if target else None

    def _ruff_config_in(self, folder: str) -> RuffConfig | None:
        for name in (".ruff.toml", "ruff.toml", "pyproject.toml"):
            if tables := tuple(self._ruff_tables(join(folder, name))):
                return RuffConfig(folder, tables)
        return None

    def _ruff_tables(self, path: str) -> Iterator[dict[str, Any]]:
        for _ in range(8):  # `extend` may form a loop.
            document = self.toml(path)
            table = dig(document, "tool", "ruff") if path.endswith("pyproject.toml") else document
            if not table or not isinstance(table, dict):
                return
            yield table
            if isinstance(table.get("lint"), dict):
                yield table["lint"]
            if not isinstance(table.get("extend"), str):
                return
            path = normpath(join(dirname(path), table["extend"]))


@lru_cache(maxsize=2)
def manifests_of(tree: Tree) -> Manifests:
    """One for each side of the change, so that no manifest is parsed twice."""
    return Manifests(tree)
