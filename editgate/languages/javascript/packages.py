"""What a tree's `package.json` files say: workspaces, dependencies and entry points."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from posixpath import join, normpath
from typing import Any

from editgate.model import globs
from editgate.model.documents import dig, ini_table, json_table, strings, table
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple

_DEPENDENCIES = ("peerDependencies", "optionalDependencies", "devDependencies", "dependencies")
_ENTRY_FIELDS = ("source", "module", "main", "types", "typings")
_PNPM = "pnpm-workspace.yaml"
_MOST_PATTERNS = 10_000  # Each pair of braces may double them.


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
        return {k: str(v) for key in _DEPENDENCIES for k, v in table(self.manifest, key).items()}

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
        self._yaml = cache(self._read_yaml)
        self.pnpm_settings = cache(self._read_pnpm_settings)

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
                user = next((p for p in around if name in p.dependencies), None)
                return package if user is None or self._is_linked(package, user, root) else None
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
            excluded += [other.removesuffix("/**") for other in excluded]
            self._members[key] = {
                folder: package
                for pattern in map(normpath, patterns)
                if not pattern.startswith("!")
                for folder in globs.folders(self.tree, root, pattern.split("/"), hidden=False)
                if not any(globs.matches(other, folder) for other in excluded)
                and (package := self.at(folder))
            }
        return self._members[key]

    def manager(self, root: str) -> str:
        """The package manager that a folder's manifest asks for, as in `pnpm@9.0.0`."""
        owner = self.at(root)
        return str(dig(owner and owner.manifest, "packageManager") or "")

    def _is_linked(self, member: Package, user: Package, root: str) -> bool:
        wanted = user.dependencies[member.name]
        protocol, _, rest = wanted.partition(":")
        if protocol in ("file", "link", "portal"):
            return normpath(join(user.folder, rest)) == normpath(member.folder)
        if protocol == "workspace":
            return "@" not in rest or rest.startswith(f"{member.name}@")
        if not self._links_ranges(root):
            return False
        version = str(member.manifest.get("version"))
        return wanted.lstrip("^~") in ("", "*", version) or bool(fits(wanted, version))

    def _links_ranges(self, root: str) -> bool:
        """Whether a plain range may mean a member. Since version 9, pnpm must be told so."""
        manager = self.manager(root)
        if manager.startswith("pnpm@") or (not manager and self._yaml(root, _PNPM)):
            usual = "true" if re.match(r"pnpm@[1-8]\.", manager) else "false"
            return self.pnpm_settings(root).get("linkWorkspacePackages", usual) in ("true", "deep")
        return self._yaml(root, ".yarnrc.yml").get("enableTransparentWorkspaces") != "false"

    def _read_pnpm_settings(self, root: str) -> dict[str, Any]:
        """From the three files that may hold them, with keys as `pnpm-workspace.yaml` has them."""
        text, owner = self._text(root, ".npmrc"), self.at(root)
        npmrc = table(ini_table(f"[npmrc]\n{text}"), "npmrc") if text else {}
        settings = {re.sub("-(.)", lambda m: m[1].upper(), key): v for key, v in npmrc.items()}
        return settings | table(owner and owner.manifest, "pnpm") | self._yaml(root, _PNPM)

    def _patterns(self, root: str, tool: str) -> list[str]:
        package = self.at(root)
        declared = package.manifest.get("workspaces") if package and tool != "pnpm" else None
        patterns = strings(declared) or strings(dig(declared, "packages"))
        if tool in ("", "pnpm"):
            patterns += strings(self._yaml(root, _PNPM).get("packages"))
        return _without_braces(patterns)

    def _read_yaml(self, root: str, name: str) -> dict[str, Any]:
        if not (text := self._text(root, name)):
            return {}
        import yaml

        try:
            return table(yaml.load(text, yaml.BaseLoader))
        except (yaml.YAMLError, RecursionError):
            return {}

    def _text(self, root: str, name: str) -> str | None:
        path = join(root, name)
        return self.tree.text(path) if self.tree.kind(path) else None


def split_specifier(specifier: str) -> tuple[str, str]:
    """`@a/b/c` is the package `@a/b` and the subpath `./c`."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join([".", *parts[length:]])


def typings_of(name: str) -> str:
    """`@a/b` has its typings in `@types/a__b`."""
    return "@types/" + name.removeprefix("@").replace("/", "__")


def typed_by(name: str) -> str:
    """The package that one of `@types` describes. Any other describes itself."""
    subject = name.removeprefix("@types/")
    return "@" + subject.replace("__", "/") if subject != name and "__" in subject else subject


def best_match(patterns: dict[str, Any], name: str) -> tuple[str, str] | None:
    """The key that fits a name, and what its `*` stands for: the first with the longest start."""
    if name in patterns:
        return name, ""
    for pattern in sorted(patterns, key=lambda key: -key.find("*")):
        start, star, end = pattern.partition("*")
        if star and name.startswith(start) and name[len(start) :].endswith(end):
            return pattern, name[len(start) : len(name) - len(end)]
    return None


def _mapped(targets: dict[str, Any], name: str, required: bool) -> list[str]:
    # Of two keys with the same start, Node takes the longer.
    match = best_match(dict.fromkeys(sorted(targets, key=len, reverse=True)), name)
    if match is None:
        return []
    target = targets[match[0]]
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


def fits(specifier: str, version: str) -> bool | None:
    """None for a tag, and for a pre-release, on which the library and npm may differ."""
    from semantic_version import NpmSpec, Version  # type: ignore[import-untyped]

    try:
        held = Version(version)
        return None if held.prerelease else bool(NpmSpec(specifier).match(held.truncate()))
    except (ValueError, AttributeError):  # The second is its answer to some malformed ranges.
        return None


def _without_braces(patterns: list[str]) -> list[str]:
    """Spells out each `{a,b}`. Gives none at all where it is unclear which folders are left out."""
    pending, plain = list(patterns), []
    for pattern in pending:
        if len(pending) > _MOST_PATTERNS:
            return []
        if braces := re.search(r"\{([^{},]*,[^{}]*)\}", pattern):
            start, end = pattern[: braces.start()], pattern[braces.end() :]
            pending += (start + choice + end for choice in braces[1].split(","))
        else:
            plain.append(pattern)
    return [] if any(re.match(r"!.*[({]", pattern) for pattern in plain) else plain
