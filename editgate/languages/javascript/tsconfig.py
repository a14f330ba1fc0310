"""The `tsconfig.json` or `jsconfig.json` that governs a file, with all that it inherits."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import takewhile
from posixpath import dirname, join, normpath
from typing import Any

from editgate.languages.javascript.packages import Packages, best_match, split_specifier
from editgate.model import globs
from editgate.model.documents import dig, strings
from editgate.model.tree import Tree, folders_above

_NAMES = ("tsconfig.json", "jsconfig.json")
_OWN_FOLDER = "${configDir}"


def placed(folder: str, path: str) -> str:
    """A relative path as a path of the tree, whose root is `""`."""
    place = normpath(join(folder, path))
    return "" if place == "." else place


class Config:
    def __init__(self, path: str, layers: list[tuple[str, Any]]) -> None:
        self.path = path
        self.layers = layers
        """Each file with its content, or None if it cannot be read. The first to speak wins."""

    @property
    def is_complete(self) -> bool:
        return all(document is not None for _, document in self.layers)

    def option(self, name: str) -> Any:
        return self._setting("compilerOptions", name)[1]

    def places(self, *keys: str) -> list[str]:
        """A setting that holds one path or several, as paths of the tree."""
        folder, value = self._setting(*keys)
        return [self._place(folder, path) for path in strings([value]) or strings(value)]

    def aliases(self, specifier: str) -> tuple[str, list[str]]:
        """The key of `paths` that fits, and where it leads."""
        folder, paths = self._setting("compilerOptions", "paths")
        match = best_match(paths, specifier) if isinstance(paths, dict) else None
        if match is None:
            return "", []
        base = [*self.places("compilerOptions", "baseUrl"), folder][0]
        key, middle = match
        return key, [self._place(base, path.replace("*", middle)) for path in strings(paths[key])]

    def routes(self) -> set[tuple[str, ...]]:
        """Each rule for finding modules, led by how the specifiers that it applies to start."""
        paths = self.option("paths")
        keys = paths if isinstance(paths, dict) else ()
        # The key itself would match exactly, and so lose the star in its targets.
        rules = {(k.partition("*")[0], k, *self.aliases(k.replace("*", "**"))[1]) for k in keys}
        general = {
            "baseUrl": self.places("compilerOptions", "baseUrl"),
            "rootDirs": self.places("compilerOptions", "rootDirs"),
            "moduleSuffixes": strings(self.option("moduleSuffixes")),
        }
        return rules | {("", option, *values) for option, values in general.items() if values}

    def includes(self, path: str) -> bool:
        if path in self.places("files"):
            return True
        return _covers(self._included(), path) and not _covers(self.places("exclude"), path)

    def roots(self) -> set[str]:
        """Every file that it includes is one of these paths, or lies under one."""
        fixed = (takewhile(_is_literal, pattern.split("/")) for pattern in self._included())
        return {*self.places("files"), *map("/".join, fixed)}

    def references(self) -> list[str]:
        """The paths of the projects that it refers to."""
        listed = dig(self.layers[0][1], "references")
        names = strings([dig(item, "path") for item in listed]) if isinstance(listed, list) else []
        places = (placed(dirname(self.path), name) for name in names)
        return [place if place.endswith(".json") else join(place, _NAMES[0]) for place in places]

    def _included(self) -> list[str]:
        listed = any(self._setting(key)[1] is not None for key in ("files", "include"))
        return self.places("include") if listed else [dirname(self.path)]

    def _setting(self, *keys: str) -> tuple[str, Any]:
        """A value, and the folder of the file that sets it. `null` undoes what is inherited."""
        for path, document in self.layers:
            table = dig(document, *keys[:-1])
            if isinstance(table, dict) and keys[-1] in table:
                return dirname(path), table[keys[-1]]
        return "", None

    def _place(self, folder: str, path: str) -> str:
        path = path.replace("\\", "/")
        if path.startswith(_OWN_FOLDER):
            return placed(dirname(self.path), "./" + path.removeprefix(_OWN_FOLDER))
        return placed(folder, path)


class Configs:
    def __init__(self, tree: Tree, packages: Packages) -> None:
        self.tree = tree
        self.packages = packages
        self._configs: dict[str, Config] = {}
        self._governing: dict[str, list[Config]] = {}
        # The projects that were met so far, and each that they refer to.
        self._references: dict[str, list[str]] = {}
        self._referrers: dict[str, list[str]] = {}
        self._by_root: dict[str, list[str]] = {}

    def at(self, path: str) -> Config:
        if path not in self._configs:
            self._configs[path] = Config(path, list(self._layers(path, set())))
        return self._configs[path]

    def governing(self, file: str) -> list[Config]:
        """The nearest projects that include a file. Failing those, any that may import it."""
        if file not in self._governing:
            self._governing[file] = self._find_governing(file)
        return self._governing[file]

    def _find_governing(self, file: str) -> list[Config]:
        """A project may refer to thousands of others, so the search starts from the file."""
        nearest: list[str] = []
        for folder in folders_above(file):
            own = [join(folder, name) for name in _NAMES if name in self.tree.entries(folder)]
            if not own:
                continue
            self._enter(own)
            roots = (file, *folders_above(file))
            candidates = {path for root in roots for path in self._by_root.get(root, ())}
            including = [
                self.at(path)
                for path in sorted(candidates, key=lambda path: (path not in own, path))
                if self.at(path).includes(file)
                and any(referrer in own for referrer in _reached([path], self._referrers))
            ]
            if including:
                return including
            nearest = nearest or own
        return [self.at(path) for path in _reached(nearest, self._references)]

    def _enter(self, paths: list[str]) -> None:
        waiting = list(paths)
        while waiting:
            if (path := waiting.pop()) not in self._references:
                config = self.at(path)
                self._references[path] = config.references()
                waiting += self._references[path]
                for other in self._references[path]:
                    self._referrers.setdefault(other, []).append(path)
                for root in config.roots():
                    self._by_root.setdefault(root, []).append(path)

    def _layers(self, path: str, seen: set[str]) -> Iterator[tuple[str, Any]]:
        if path in seen:
            return
        seen.add(path)
        document = document_at(self.tree, path)
        yield path, document
        extends = dig(document, "extends")
        for parent in reversed(strings([extends]) or strings(extends)):
            yield from self._layers(self._parent(parent, path), seen)

    def _parent(self, name: str, child: str) -> str:
        """The file that `extends` names, or a path that the tree lacks."""
        if name.startswith("."):
            places = [placed(dirname(child), name)]
        else:
            package_name, subpath = split_specifier(name)
            package = self.packages.local(package_name, child)
            entries = [*package.exported(subpath, required=True), subpath] if package else []
            places = [placed(package.folder, entry) for entry in entries if package]
        files = (f for p in places for f in (p, f"{p}.json", join(p, _NAMES[0])))
        found = (f for f in files if f.endswith(".json") and not f.startswith("../"))
        return next((f for f in found if self.tree.kind(f) == "file"), f"node_modules/{name}")


def document_at(tree: Tree, path: str) -> Any:
    """A JSON file that may have comments, or None if it cannot be read."""
    text = None if path.startswith(("../", "/")) or not tree.kind(path) else tree.text(path)
    if text is None:
        return None
    try:
        try:
            return json.loads(text)
        except ValueError:
            from editgate.languages.json import relaxed

            return json.loads(relaxed(text).strip() or "{}")
    except (ValueError, RecursionError):
        return None


def _covers(patterns: list[str], path: str) -> bool:
    literal = (pattern.replace("[", "\\[") for pattern in patterns)
    return "" in patterns or globs.covers([f"/{pattern}" for pattern in literal], path)


def _is_literal(part: str) -> bool:
    return "*" not in part and "?" not in part


def _reached(starts: list[str], links: dict[str, list[str]]) -> Iterator[str]:
    """The starts, and all that their links lead to, nearest first."""
    found, seen = list(starts), set(starts)
    for path in found:
        yield path
        for other in links.get(path, ()):
            if other not in seen:
                seen.add(other)
                found.append(other)
