"""What each `package.json` declares, and which of npm's, pnpm's and Yarn's lock files hold it."""

from __future__ import annotations

from functools import cached_property
from posixpath import basename, dirname, join
from typing import TYPE_CHECKING

from editgate.ecosystems.npm.installs import TOOLS, Installs, wanted_by
from editgate.ecosystems.spec import Ecosystem, Gap, Manifest, Requirement, Undeclared, Unlocked
from editgate.index.project import Resolver
from editgate.index.symbols import Import
from editgate.languages.javascript.packages import Package
from editgate.languages.javascript.project import JavaScriptProject
from editgate.model.source import Source

if TYPE_CHECKING:
    from editgate.ecosystems.npm.imports import Imports


class Npm(Ecosystem):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        assert isinstance(resolver.project, JavaScriptProject)
        self._project = resolver.project
        self._packages = self._project.modules.packages
        self._installs = Installs(resolver, self._packages)

    def manifest(self, path: str) -> Manifest | None:
        package = self._packages.at(dirname(path)) if basename(path) == "package.json" else None
        if package is None:
            return None
        return Manifest(set(map(Requirement, package.dependencies)), set(wanted_by(package)))

    def undeclared(self, item: Import, importer: str) -> Undeclared | None:
        lack = self._imports.undeclared(item, importer)
        return None if lack and self._project.is_ambient_module(item.module) else lack

    def importers(self, packages: set[str], manifest: str) -> list[str]:
        typed = (name.removeprefix("@types/") for name in packages if name.startswith("@types/"))
        names = packages | {"@" + n.replace("__", "/") if "__" in n else n for n in typed}
        quoted = [q + name + end for name in names for q in "'\"`" for end in (q, "/")]
        found = self.tree.search(quoted, self._project.suffixes)
        return [file for file in found if file.startswith(join(dirname(manifest), ""))]

    def locks(self, manifest: str) -> list[str]:
        package = self._packages.at(dirname(manifest))
        if not (package and wanted_by(package)):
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
        offsets = (key.at for key in keys(text) if key.path == (wanted.section, wanted.name))
        held = f"it is locked as `{gap.held}`; " if gap.held else ""
        help = f"{held}run `{TOOLS[basename(lock)]} install`, and commit {lock} too"
        return Unlocked(Source.of("", text).position(max(offsets, default=0)), help, gap.severity)

    @cached_property
    def _imports(self) -> Imports:
        from editgate.ecosystems.npm.imports import Imports

        return Imports(self.resolver, self._project.modules, self._installs)
