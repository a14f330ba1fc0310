"""What the project files say about a source file: what it sees, and what it imports unasked."""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import cache
from posixpath import dirname, join, normpath
from xml.etree import ElementTree

from editgate.index.symbols import Import
from editgate.languages.csharp.facts import ALIAS, STATIC
from editgate.languages.csharp.standard import IMPLICIT_USINGS
from editgate.model.tree import Tree, folders_above

_SHARED_FILES = ("Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props")
_PLAIN_ITEMS = "ProjectReference Compile Using InternalsVisibleTo None Content Folder".split()


class Build:
    """The project of one folder. Conditions are not evaluated, so each is taken to hold."""

    def __init__(self, tree: Tree, folder: str | None) -> None:
        self.folder = folder
        self.usings: list[Import] = []
        self.references: list[str] = []
        """The folders of the projects that it refers to."""
        self.linked: list[str] = []
        self.removed: list[str] = []
        """Patterns for the files that it adds to those of its folder, and that it leaves out."""
        self.is_unclear = folder is None
        """Whether it may hold or refer to any file of the tree."""
        self.has_framework = False
        """Whether its SDK may import namespaces that are not listed."""
        self.libraries: set[str] = set()
        """Its packages, and any other items that may bring or generate code."""
        if folder is not None:
            own = (name for name in tree.entries(folder) if name.endswith(".csproj"))
            above = (join(f, n) for f in folders_above(join(folder, "_")) for n in _SHARED_FILES)
            for path in (*(join(folder, name) for name in own), *filter(tree.kind, above)):
                self._read(tree.read(path) or b"", folder, is_own=path.endswith(".csproj"))
        if self.is_unclear:
            self.usings += map(Import, IMPLICIT_USINGS)

    def _read(self, data: bytes, folder: str, *, is_own: bool) -> None:
        try:
            project = ElementTree.fromstring(data)
        except (ElementTree.ParseError, ValueError, LookupError):
            self.is_unclear = True
            return
        self.has_framework |= is_own and project.get("Sdk") != "Microsoft.NET.Sdk"
        self.is_unclear |= project.find(".//{*}Import") is not None
        for setting in project.iterfind(".//{*}PropertyGroup/*"):
            name, value = setting.tag.rpartition("}")[2], (setting.text or "").strip().lower()
            if name == "ImplicitUsings" and value not in ("disable", "false"):
                self.usings += map(Import, IMPLICIT_USINGS)
            self.has_framework |= name.startswith("Use") and value == "true"
            if name in ("EnableDefaultCompileItems", "EnableDefaultItems") and value == "false":
                self.removed.append("*")
        for item in project.iterfind(".//{*}ItemGroup/*"):
            kind, included = item.tag.rpartition("}")[2], item.get("Include", "")
            if kind not in _PLAIN_ITEMS or "OutputItemType" in item.attrib:
                self.libraries.add(included or kind)
            if kind == "Using" and included:
                style = ALIAS if item.get("Alias") else STATIC * bool(item.get("Static"))
                self.usings.append(Import(item.get("Alias") or included, style))
            elif kind == "ProjectReference":
                self.references += map(dirname, _paths(folder, included))
                self.is_unclear |= "$" in included or "*" in included
            elif kind == "Compile":
                self.linked += _paths(folder, included)
                self.removed += _paths(folder, item.get("Remove", ""))
                self.is_unclear |= "$" in included


def _paths(folder: str, listed: str) -> list[str]:
    written = filter(None, map(str.strip, listed.replace("\\", "/").split(";")))
    return [normpath(join(folder, path)).replace("**/", "*") for path in written]


def matches(path: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(path, p) if "*" in p else path == p for p in patterns)


class Builds:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._at = cache(lambda folder: Build(tree, folder))
        self.of = cache(self._of)
        self.in_sight = cache(self._in_sight)

    def _of(self, path: str) -> Build:
        return self._at(next(filter(self._has_project, folders_above(path)), None))

    def _has_project(self, folder: str) -> bool:
        return any(name.endswith(".csproj") for name in self._tree.entries(folder))

    def _in_sight(self, build: Build) -> list[Build]:
        """A project, and all that it refers to, directly or not."""
        found = [build]
        for each in found:
            for folder in each.references:
                other = self._at(folder if self._has_project(folder) else None)
                found += [other] * (other not in found)
        return found

    def holds(self, build: Build, path: str) -> bool:
        return self.of(path) is build or matches(path, build.linked)

    def sees(self, build: Build, path: str) -> bool:
        return any(each.is_unclear or self.holds(each, path) for each in self.in_sight(build))
