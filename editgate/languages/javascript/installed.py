"""The packages in `node_modules`: which files an import means, and whether the tree asks for them."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from posixpath import basename, dirname, join, normpath, splitext

from editgate.index.libraries import Library, is_outside, outside_path
from editgate.index.project import Resolver
from editgate.index.symbols import Import
from editgate.languages.javascript import builtins, files
from editgate.languages.javascript.imports import is_builtin, is_relative
from editgate.languages.javascript.packages import (
    Package,
    Packages,
    best_match,
    fits,
    split_specifier,
    typed_by,
    typings_of,
)
from editgate.model.documents import dig, strings, table
from editgate.model.tree import folders_above

_FOLDER = "/node_modules/"
_ENTRY_FIELDS = ("types", "typings", "main", "module", "browser", "react-native")
_DECLARED_IN = {".js": ".d.ts", ".ts": ".d.ts", ".mjs": ".d.mts", ".cjs": ".d.cts"}


class Installed:
    def __init__(self, resolver: Resolver, packages: Packages) -> None:
        self.resolver = resolver
        self.packages = packages
        self._named = cache(self._search)
        self.library = cache(self._library)

    def find(self, item: Import, importer: str) -> str:
        """The file that says best what a module holds, or `""`. Declarations go before code."""
        if path := builtins.path_of(item.module):
            return path
        entries = self.entries(item, importer)
        declared = [path for path in entries if path.endswith(files.DECLARATIONS)]
        code = [path for path in entries if path not in declared]
        if is_outside(importer):
            return next(iter(declared if importer.endswith(files.DECLARATIONS) else code), "")
        if item.style == "type" and importer.endswith(files.JAVASCRIPT):  # In a comment, or Flow's.
            return ""
        # Declarations may be too large to read, as those of a set of icons are.
        readable = (path for path in (*declared[:1], *code) if self.resolver.declarations(path))
        return next(readable, "")

    def entries(self, item: Import, importer: str) -> list[str]:
        """Every file that an import may mean, under any condition. The likeliest comes first."""
        if is_relative(item.module):
            is_inside = is_outside(importer)
            return [*self._files(join(dirname(importer), item.module))] if is_inside else []
        name, subpath = split_specifier(item.module)
        if is_builtin(name) or name.startswith(".") or ":" in name:
            return []
        found: list[str] = []
        for package in filter(None, (self.named(n, importer) for n in (name, typings_of(name)))):
            if dig(package.manifest, "scripts", "postinstall"):  # It may write its own files.
                return []
            for target in _targets(package, subpath, item.style == "require"):
                found += self._files(join(package.folder, target))
        return list(dict.fromkeys(found))

    def named(self, name: str, importer: str) -> Package | None:
        return self._named(name, dirname(importer))

    def folders(self, importer: str) -> Iterator[str]:
        """Where Node looks for a file's packages, nearest first."""
        return self._folders(dirname(importer))

    def _folders(self, start: str) -> Iterator[str]:
        if is_outside(start) or self.resolver.worktree:
            inside = join(outside_path(self.resolver.worktree, start), "_")
            yield from (join(f, "node_modules") for f in folders_above(inside) if is_outside(f))

    def _search(self, name: str, start: str) -> Package | None:
        for folder in self._folders(start):
            if os.path.isdir(join(folder, name)):
                return self.holding(join(outside_path(folder, name), "_"))
        return None

    def holding(self, path: str) -> Package | None:
        """The installed package of a file. A link out of `node_modules` leads to none."""
        above, found, inside = path.rpartition(_FOLDER)
        return self.packages.at(above + found + split_specifier(inside)[0]) if found else None

    def _files(self, path: str) -> Iterator[str]:
        """The declarations and the code at a path, once its ending is supplied."""
        path = normpath(path)
        inner = self.packages.at(path) if os.path.isfile(join(path, "package.json")) else None
        entries = [normpath(join(path, entry)) for entry in _main(inner)] if inner else []
        for place in (path, *entries, join(path, "index")):
            stem, suffix = splitext(place)
            spellings = (stem + _DECLARED_IN.get(suffix, suffix), f"{place}.d.ts", place)
            for file in (*spellings, *(place + ending for ending in files.JAVASCRIPT)):
                if file.endswith(files.DECLARATIONS + files.JAVASCRIPT) and os.path.isfile(file):
                    yield file

    def _library(self, path: str, importer: str) -> Library | None:
        if builtins.name_at(path):
            return builtins.library(path, importer, self.packages)
        package = self.holding(path)
        copy = package and self._copy(package, importer)
        if package and copy and (subject := subject_of(package)) != copy.name:
            # Typings prove nothing while the code is not what the tree asks for.
            code = self.named(subject, importer)
            other = code and self._copy(code, importer)
            return other if code and (not other or other.fit == "other") else copy
        return copy

    def _copy(self, package: Package, importer: str) -> Library | None:
        """None for a copy that may differ from the published one."""
        name, version = name_of(package), str(package.manifest.get("version", ""))
        wanted = self.packages.dependencies(importer).get(name, "")
        patches = map(basename, self.resolver.tree.listing((".patch",)))
        if any(basename(name) in patch for patch in patches) or (
            ":" in wanted and not wanted.startswith(("npm:", "catalog:"))
        ):
            return None
        wanted = wanted.rpartition("@")[2]
        is_wanted = (wanted == version or fits(wanted, version)) if wanted else None
        # A lock file narrows a range, so that a copy which is behind it proves nothing.
        if is_wanted is not False and (locked := self.resolver.ecosystem.locked(name, importer)):
            is_wanted = version in locked
        copy = Library(name, version, "asked" if is_wanted else "other", subject_of(package))
        return copy._replace(fit="unasked") if is_wanted is None else copy

    def newly_asked(self, before: Installed, manifest: str) -> set[str]:
        """The dependencies of a `package.json` whose installed copies it ruled out before."""
        names = set()
        for name in self.packages.dependencies(manifest):
            if package := self.named(name, manifest):
                old, new = (side._copy(package, manifest) for side in (before, self))
                if old and new and old.fit == "other" != new.fit:
                    names.add(name)
        return names


def name_of(package: Package) -> str:
    """The name under which a package is installed."""
    return package.folder.rpartition(_FOLDER)[2]


def subject_of(package: Package) -> str:
    return typed_by(name_of(package))


def _main(package: Package) -> list[str]:
    return strings([package.manifest.get(key) for key in _ENTRY_FIELDS])


def _targets(package: Package, subpath: str, required: bool) -> Iterator[str]:
    """By `exports`, and then as tools that do not know it would look."""
    if "exports" in package.manifest:
        yield from package.exported(subpath, required=required)
        yield from package.exported(subpath, required=not required)
    plain = [*_main(package), "index"] if subpath == "." else [subpath]
    for versions, paths in table(package.manifest, "typesVersions").items():
        for name in () if versions.startswith("<") else plain:
            if match := best_match(table(paths), normpath(name)):
                yield from (path.replace("*", match[1]) for path in strings(paths[match[0]]))
    yield from plain
