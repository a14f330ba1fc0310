"""What a tree's `package.json` files say: workspaces, dependencies and entry points."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import join, normpath
from typing import Any

from editgate.model import globs
from editgate.model.documents import dig, json_table, strings
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple

_DEPENDENCIES = ("peerDependencies", "optionalDependencies", "devDependencies", "dependencies")
_ENTRY_FIELDS = ("source", "module", "main", "types", "typings")
_PNPM = "pnpm-workspace.yaml"


class Package(NamedTuple):
    folder: str
    manifest: dict[str, Any]

    @property
    def name(self) -> str:
        name = self.manifest.get("name")
        return name if isinstance(name, str) else ""

    @property
    def dependencies(self) -> dict[str, str]:
        """Returns its dependencies of every kind, with the version that each asks for."""
        tables = (self.manifest.get(key) for key in _DEPENDENCIES)
        return {k: str(v) for table in tables if isinstance(table, dict) for k, v in table.items()}

    def main(self) -> list[str]:
        """The entry points that count where `exports` does not."""
        return strings([self.manifest.get(key) for key in _ENTRY_FIELDS]) or ["index"]

    def exported(self, subpath: str, *, required: bool) -> list[str]:
        """What `.` or `./a` stands for, under each condition that may hold."""
        exports = self.manifest.get("exports")
        if exports is None:
            return self.main() if subpath == "." else [subpath]
        if not (isinstance(exports, dict) and any(key.startswith(".") for key in exports)):
            exports = {".": exports}
        return _mapped(exports, subpath, required)

    def imported(self, specifier: str, *, required: bool) -> list[str]:
        """Returns the files that the manifest's `imports` table gives for a `#name`."""
        imports = self.manifest.get("imports")
        return _mapped(imports, specifier, required) if isinstance(imports, dict) else []


class Packages:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._packages: dict[str, Package | None] = {}
        self._workspaces: dict[str, dict[str, Package]] = {}
        self._members: dict[tuple[str, ...], dict[str, Package]] = {}
        self._pnpm_settings: dict[str, object] = {}

    def at(self, folder: str) -> Package | None:
        if folder not in self._packages:
            path = join(folder, "package.json")
            self._packages[folder] = (
                Package(folder, json_table(self.tree.text(path) or ""))
                if self.tree.kind(path)
                else None
            )
        return self._packages[folder]

    def above(self, path: str) -> list[Package]:
        """The packages that hold a path, nearest first."""
        return [package for folder in folders_above(path) if (package := self.at(folder))]

    def dependencies(self, path: str) -> dict[str, str]:
        """All that the packages around a file declare."""
        return {k: v for package in self.above(path)[::-1] for k, v in package.dependencies.items()}

    def local(self, name: str, importer: str) -> Package | None:
        """The tree's own package that a name means, unless the importer wants a published one."""
        around = self.above(importer)
        if around and around[0].name == name and "exports" in around[0].manifest:
            return around[0]
        for root in folders_above(importer):
            if package := self.workspaces(root).get(name):
                wanted = self.dependencies(importer).get(name, "*")
                return package if _is_linked(wanted, package) else None
        return None

    def workspaces(self, root: str) -> dict[str, Package]:
        """By name, the packages of the workspace that a folder declares."""
        if root not in self._workspaces:
            self._workspaces[root] = {p.name: p for p in self.members(root).values()}
        return self._workspaces[root]

    def members(self, root: str, tool: str = "") -> dict[str, Package]:
        """Returns a workspace's packages by folder, as one package manager, or any, sees them."""
        patterns = self._patterns(root, tool)
        if (key := (root, *patterns)) not in self._members:
            excluded = [normpath(join("/", root, p[1:])) for p in patterns if p.startswith("!")]
            self._members[key] = {
                folder: package
                for pattern in patterns
                if not pattern.startswith("!")
                for folder in self._folders(root, normpath(pattern).split("/"))
                if not any(globs.matches(other, folder) for other in excluded)
                and (package := self.at(folder))
            }
        return self._members[key]

    def pnpm_settings(self, root: str) -> object:
        if root not in self._pnpm_settings:
            path = join(root, _PNPM)
            text = self.tree.text(path) if self.tree.kind(path) else None
            self._pnpm_settings[root] = _yaml(text) if text else None
        return self._pnpm_settings[root]

    def _patterns(self, root: str, tool: str) -> list[str]:
        package = self.at(root)
        declared = package.manifest.get("workspaces") if package and tool != "pnpm" else None
        patterns = strings(declared) or strings(dig(declared, "packages"))
        if tool in ("", "pnpm"):
            patterns += strings(dig(self.pnpm_settings(root), "packages"))
        return patterns

    def _folders(self, folder: str, parts: list[str]) -> Iterator[str]:
        if not parts or parts == ["."]:
            yield folder
            return
        if parts[0] == "**":
            yield from self._folders(folder, parts[1:])
        for name, kind in self.tree.entries(folder).items():
            if kind == "folder" and name != "node_modules" and globs.matches(parts[0], name):
                yield from self._folders(join(folder, name), parts[parts[0] != "**" :])


def split_specifier(specifier: str) -> tuple[str, str]:
    """`@a/b/c` is the package `@a/b` and the subpath `./c`."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join([".", *parts[length:]])


def best_match(patterns: dict[str, Any], name: str) -> tuple[str, str] | None:
    """The key that fits a name, and what its `*` stands for. Node and tsc rank keys alike."""
    if name in patterns:
        return name, ""
    for pattern in sorted(patterns, key=lambda key: -key.find("*")):
        start, star, end = pattern.partition("*")
        if star and name.startswith(start) and name[len(start) :].endswith(end):
            return pattern, name[len(start) : len(name) - len(end)]
    return None


def _mapped(table: dict[str, Any], name: str, required: bool) -> list[str]:
    match = best_match(table, name)
    if match is None:
        return []
    target = table[match[0]]
    # A bundler takes the other condition if the right one is absent.
    found = list(leaves(target, "import" if required else "require")) or leaves(target)
    return [leaf.replace("*", match[1]) for leaf in found]


def leaves(target: object, without: str = "") -> Iterator[str]:
    """The paths in a nest of conditions and fallbacks, leaving out one condition."""
    if isinstance(target, str):
        yield target
    elif isinstance(target, list):
        for item in target:
            yield from leaves(item, without)
    elif isinstance(target, dict):
        for condition, item in target.items():
            if condition != without:
                yield from leaves(item, without)


def _is_linked(wanted: str, package: Package) -> bool:
    if wanted in ("", "*") or wanted.startswith(("workspace:", "file:", "link:", "portal:")):
        return True
    asked, version = wanted.lstrip("^~>=v "), str(package.manifest.get("version"))
    if wanted.startswith("^") and not asked.startswith("0."):
        return asked.partition(".")[0] == version.partition(".")[0]
    return asked == version


def _yaml(text: str) -> object:
    import yaml

    try:
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None
