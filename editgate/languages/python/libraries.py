"""From the name of a module outside the tree to its file: in typeshed, or in an installed package."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.machinery import PathFinder
from posixpath import basename, dirname, join

from editgate.index.libraries import Library, is_outside, outside_path
from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, External, Missing, Unknown
from editgate.languages.python.indexer.scopes import MAKES_MODULES
from editgate.languages.python.manifests import manifests_of
from editgate.model.tree import named_like, relative_to

# A host, or setuptools, decides what these hold.
_NEVER_READ = ("", "builtins", "distutils")
# What these make of a class is known by their names, and their stubs do not show it.
_KNOWN_BY_NAME = ("abc", "dataclasses", "enum", "typing", "typing_extensions")
_VERSIONS_IN_TYPESHED = 6


@cache
def typeshed() -> str:
    """The folder of the standard library's stubs. The package that holds them is not imported."""
    found = PathFinder.find_spec("typeshed_client")
    return outside_path(os.path.dirname(found.origin), "typeshed") if found and found.origin else ""


def is_standard(path: str) -> bool:
    return bool(typeshed()) and path.startswith(f"{typeshed()}/")


class LibraryFinder:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._tree = resolver.tree
        self._sites: list[str] = []
        """The folders of installed packages that were met so far."""
        self._interpreter = os.path.dirname(os.__file__)
        """The code of the standard library: this interpreter's, until the project's is found."""
        self._sites_for = cache(self._find_sites)
        self._distribution = cache(self._find_distribution)

    def find(self, module: str, importer: str) -> str | Missing | External | Unknown:
        first, *rest = module.lstrip(".").split(".")
        place: str | Unknown | None
        if dots := len(module) - len(module.lstrip(".")):
            folder = importer.rsplit("/", dots)[0]
            place, rest = self._entry(*folder.rsplit("/", 1)), [first, *rest] * bool(first)
        elif first in _NEVER_READ or (is_outside(importer) and first in _KNOWN_BY_NAME):
            place = None
        elif first in sys.stdlib_module_names or is_standard(importer):
            place = self._entry(typeshed(), first) if typeshed() else None
        else:
            sites = self._sites if is_outside(importer) else self._sites_for(dirname(importer))
            place = next(filter(None, (self._entry(site, first) for site in sites)), None)
        for name in rest:
            if not isinstance(place, str):
                break
            parent, place = place, self.child(place, name)
            if place is None:
                return Missing(module, file=join(_folder(parent), f"{name}.py"))
        return place or External(module)

    def child(self, parent: str, name: str) -> str | Unknown | None:
        """None if the module surely has no such submodule."""
        if found := self._entry(_folder(parent), name):
            return found
        if not parent.endswith((".py", ".pyi")):
            return UNKNOWN  # Any distribution may add to a namespace package.
        if is_standard(parent):
            return None
        root, _, inside = self.split(parent)
        parts = inside.split("/")
        above = (join(root, *parts[:n], "__init__.py") for n in range(1, len(parts)))
        modules = map(self._resolver.declarations, (parent, self.source_of(parent), *above))
        return UNKNOWN if any(m and MAKES_MODULES in m.top.flags for m in modules) else None

    def _entry(self, folder: str, name: str) -> str | Unknown | None:
        """A stub comes first. A compiled module that has none is unknown."""
        entries = self._tree.entries(folder)
        is_folder = entries.get(name) == "folder"
        for stem in (f"{name}/__init__", name)[not is_folder :]:
            path = join(folder, stem)
            files = named_like(self._tree, dirname(path), basename(path))
            if f"{basename(path)}.pyi" in files:
                return f"{path}.pyi"
            if f"{basename(path)}.py" in files:
                return f"{path}.py"
            if any(file.endswith((".so", ".pyd", ".pyc")) for file in files):
                return UNKNOWN
        return join(folder, name) if is_folder else None

    def _find_sites(self, folder: str) -> list[str]:
        if not self._resolver.worktree:
            return []
        from editgate.languages.python.environments import find_environment

        environment = find_environment(self._resolver.worktree, folder)
        self._interpreter = environment.standard_library or self._interpreter
        sites = list(map(outside_path, environment.folders))
        self._sites += (site for site in sites if site not in self._sites)
        return sites

    def split(self, path: str) -> tuple[str, str, str]:
        """The folder that a file is imported from, its top-level name, and its path from there."""
        root = next((r for r in (typeshed(), *self._sites) if r and path.startswith(f"{r}/")), "")
        inside = relative_to(root, path)
        return root, re.split("[/.]", inside)[0], inside

    def source_of(self, path: str) -> str:
        """Where the code behind a stub may be."""
        if is_standard(path):
            path = outside_path(self._interpreter, relative_to(typeshed(), path))
            if path.endswith(".pyi") and self._tree.kind(path[:-4]) == "folder":
                return f"{path[:-4]}/__init__.py"
            if path.endswith("/__init__.pyi") and not self._tree.kind(dirname(path)):
                return f"{dirname(path)}.py"
        return path.removesuffix("i") if path.endswith(".pyi") else path

    @cached_property
    def standard_versions(self) -> range:
        """The minor versions of Python 3 that typeshed describes."""
        listed = self._tree.text(join(typeshed(), "VERSIONS")) or ""
        newest = max(map(int, re.findall(r": 3\.(\d+)-", listed)), default=0)
        return range(newest + 1 - _VERSIONS_IN_TYPESHED, newest + 1)

    def library(self, path: str, importer: str) -> Library | None:
        self._sites_for(dirname(importer))
        root, _, inside = self.split(path)
        module = inside.partition(".")[0].removesuffix("/__init__").replace("/", ".")
        if is_standard(path):
            known, oldest = self.standard_versions, manifests_of(self._tree).oldest_python(importer)
            is_known = oldest is None or 0 < oldest <= known[-1]
            version = f"3.{known[0]} to 3.{known[-1]}"
            return Library("Python", version, "asked" if is_known else "unasked", module)
        if not self._tree.kind(path):  # A module that is missing.
            parent = self._entry(*dirname(path).rsplit("/", 1))
            inside = relative_to(root, parent) if isinstance(parent, str) else inside
        if not (root and (found := self._distribution(root, inside))):
            return None
        return Library(*found, self._resolver.ecosystem.fit(*found, importer), module)

    def distributions(self, importer: str) -> Iterator[tuple[str, str, str]]:
        """Yields the name, version and list of files of everything that is installed."""
        for site in self._sites_for(dirname(importer)):
            yield from self._records(site)

    def _records(self, site: str) -> Iterator[tuple[str, str, str]]:
        for folder in sorted(self._tree.entries(site)):
            if folder.endswith(".dist-info"):
                name, _, version = folder.removesuffix(".dist-info").rpartition("-")
                yield name.replace("_", "-"), version, join(site, folder, "RECORD")

    def _find_distribution(self, site: str, inside: str) -> tuple[str, str] | None:
        top = re.split("[/._]", inside.lstrip("_"))[0].lower()
        likely_first = sorted(self._records(site), key=lambda row: top not in row[0].lower())
        for name, version, record in likely_first:
            if f"\n{inside}," in f"\n{self._tree.text(record)}":
                return name, version
        return None


def _folder(module: str) -> str:
    """Where a module's submodules would lie."""
    stem = module.removesuffix(".pyi").removesuffix(".py")
    return stem.removesuffix("/__init__")
