"""What each `package.json` declares, and which of npm's, pnpm's and Yarn's lock files hold it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename, dirname, join
from typing import TYPE_CHECKING

from editgate.ecosystems.npm.installs import TOOLS, Installs, wanted_by
from editgate.ecosystems.spec import Ecosystem, Gap, Manifest, Requirement, Undeclared, Unlocked
from editgate.index.project import Resolver
from editgate.index.symbols import Import
from editgate.languages.javascript import files
from editgate.languages.javascript.packages import Package, split_specifier, typed_by, typings_of
from editgate.languages.javascript.project import JavaScriptProject
from editgate.model.documents import strings, table
from editgate.model.report import Severity
from editgate.model.source import Source
from editgate.model.tree import relative_to

if TYPE_CHECKING:
    from editgate.ecosystems.npm.ambient import AmbientModules

_NAME = r"(?:@[a-z\d][a-z\d._-]*/)?[a-z\d][a-z\d._-]*"
# AWS Lambda has these installed, and other hosts do not.
_ON_SOME_HOSTS = ("aws-sdk", "@aws-sdk")


class Npm(Ecosystem):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        assert isinstance(resolver.project, JavaScriptProject)
        self._project = resolver.project
        self._packages = self._project.modules.packages
        self._installs = Installs(resolver, self._packages)
        self._severities: dict[tuple[str, str], tuple[Severity, str]] = {}

    def manifest(self, path: str) -> Manifest | None:
        package = self._packages.at(dirname(path)) if basename(path) == "package.json" else None
        if package is None:
            return None
        required = {*wanted_by(package)}
        if package.name and len(self._installs.roots(package)) > 1:  # A member is locked too.
            required.add(Requirement(package.name))
        return Manifest(set(map(Requirement, package.dependencies)), required)

    def undeclared(self, item: Import, importer: str) -> Undeclared | None:
        name = split_specifier(item.module)[0]
        around = self._packages.above(importer)
        if not re.fullmatch(_NAME, name) or any(map(self._is_unreadable, around)):
            return None
        if item.style == "type" and importer.endswith(files.JAVASCRIPT):  # In a comment, or Flow's.
            return None
        if any(name in _provided_by(package) for package in around):
            return None
        # A manifest that only sets `type` belongs to the package around it.
        home = next((p for p in around if p.name or p.dependencies), around[-1])
        if self._installs.is_sample(importer, home):
            return None
        typings = typings_of(name)
        if typings in self._packages.dependencies(importer) and self._is_erased(item, importer):
            return None
        module = item.module
        if self._ambient.holds(module, importer) or self._project.is_ambient_module(module):
            return None
        for wanted in (name, typings):
            if (key := (wanted, home.folder)) not in self._severities:
                self._severities[key] = self._severity(wanted, around[around.index(home) :])
        severity = self._severities[name, home.folder]
        if severity[0] == "error" and self._is_erased(item, importer):
            severity = self._severities[typings, home.folder]
        return Undeclared(name, join(home.folder, "package.json"), *severity)

    def importers(self, packages: set[str], manifest: str) -> list[str]:
        names = {*packages, *map(typed_by, packages)}
        quoted = [q + name + end for name in names for q in "'\"`" for end in (q, "/")]
        found = self.tree.search(quoted, self._project.suffixes)
        return [file for file in found if file.startswith(join(dirname(manifest), ""))]

    def may_replace(self, specifier: str, importer: str) -> bool:
        """Whether a host or a tool may give the importer something else for a module."""
        return self._ambient.holds(specifier, importer)

    def locked(self, name: str, importer: str) -> set[str]:
        """The versions of a package that the lock files above a file hold."""
        paths = {
            p for home in self._packages.above(importer) for p in self._installs.lock_files(home)
        }
        locks = filter(None, map(self._installs.lock, paths))
        return {version for lock in locks for version in lock.versions(name)}

    def locks(self, manifest: str) -> list[str]:
        package = self._packages.at(dirname(manifest))
        if not (package and (wanted_by(package) or len(self._installs.roots(package)) > 1)):
            return []
        is_sample = self._installs.is_sample(manifest, package, locked=True)
        return [] if is_sample else self._installs.lock_files(package)

    def locked_by(self, path: str) -> list[str]:
        root = dirname(path)
        folders = (root, *self._packages.members(root)) if basename(path) in TOOLS else ()
        return [join(folder, "package.json") for folder in folders]

    def gaps(self, manifest: str, lock: str) -> dict[Requirement, Gap] | None:
        """For a package that is not yet a member of the workspace, they are those of the root."""
        root = self._packages.at(dirname(lock)) or Package(dirname(lock), {})
        for package in (self._packages.at(dirname(manifest)), root):
            if package and lock in self._installs.lock_files(package):
                return self._installs.gaps(package, lock)
        return None

    def unlocked(self, manifest: str, lock: str, wanted: Requirement, gap: Gap) -> Unlocked:
        from editgate.languages.json import keys

        text = self.tree.text(manifest) or ""
        path = (wanted.section, wanted.name) if wanted.section else ("name",)
        offsets = (key.at for key in keys(text) if key.path == path)
        held = f"it is locked as `{gap.held}`; " if gap.held else ""
        help = f"{held}run `{TOOLS[basename(lock)]} install`, and commit {lock} too"
        return Unlocked(Source.of("", text).position(max(offsets, default=0)), help, gap.severity)

    @cached_property
    def _ambient(self) -> AmbientModules:
        from editgate.ecosystems.npm.ambient import AmbientModules

        return AmbientModules(self.resolver, self._project.modules)

    def _is_unreadable(self, package: Package) -> bool:
        path = join(package.folder, "package.json")
        return not package.manifest and "".join((self.tree.text(path) or "").split()) != "{}"

    def _is_erased(self, item: Import, importer: str) -> bool:
        """tsc drops an import of types alone, whether or not it says `type`."""
        from editgate.languages.javascript.origins import imported_by

        if item.style == "type":
            return True
        module = self.resolver.index(importer)
        if module is None or importer.endswith(files.JAVASCRIPT):
            return module is None
        names = {s.name for s in module.top.descendants() if imported_by(s) == item}
        return not any(
            reference.arguments is not None and reference.path.steps[0] in names
            for reference in module.references
        )

    def _severity(self, name: str, around: list[Package]) -> tuple[Severity, str]:
        """Node looks in every `node_modules` above a file, so each package around it counts."""
        if name.partition("/")[0] in _ON_SOME_HOSTS:
            return "warning", "only some hosts supply it"
        for package in around:
            locks = self._installs.lock_files(package)
            for path in locks:
                lock = self._installs.lock(path)
                folder = relative_to(path.rpartition("/")[0], package.folder)
                if lock and lock.brings(folder, name):
                    return "warning", f"only {path} holds it, for another package"
            # A lock file that is behind does not show all that an install would bring.
            is_known = bool(locks) and all(self._installs.gaps(package, p) == {} for p in locks)
            if not is_known and self._may_bring(package, name):
                return "warning", "no lock file shows whether another package brings it"
        return "error", ""

    def _may_bring(self, package: Package, name: str) -> bool:
        """Without a lock file, only a complete install on disk shows what is hoisted."""
        root = self._installs.roots(package)[0]
        members = (self._packages.at(f) for f in (root, *self._packages.members(root)))
        family = [member for member in members if member]
        if not any(member.dependencies for member in family):
            return False
        wanted = [wanted.name for member in family for wanted in wanted_by(member)]
        return not (wanted and all(self._is_installed(root, other) for other in wanted)) or (
            self._is_installed(root, name)
        )

    def _is_installed(self, root: str, name: str) -> bool:
        path = join(root, "node_modules", name)
        return bool(self.tree.kind(path)) or self.resolver.on_disk(path)


def _provided_by(package: Package) -> Iterator[str]:
    manifest = package.manifest
    yield package.name
    yield from strings(manifest.get("bundledDependencies") or manifest.get("bundleDependencies"))
    yield from table(manifest, "peerDependenciesMeta")
    yield from table(manifest, "engines")  # An engine is a host, with a module of its name.
