"""Whether an install surely lacks the package that an import names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import join

from editgate.ecosystems.npm import ambient
from editgate.ecosystems.npm.installs import Installs, wanted_by
from editgate.ecosystems.spec import Undeclared
from editgate.index.project import Resolver
from editgate.index.symbols import Import
from editgate.languages.javascript import files
from editgate.languages.javascript.imports import ModuleResolver
from editgate.languages.javascript.origins import imported_by
from editgate.languages.javascript.packages import Package, split_specifier
from editgate.model.documents import strings
from editgate.model.report import Severity
from editgate.model.tree import relative_to

_NAME = r"(?:@[a-z\d][a-z\d._-]*/)?[a-z\d][a-z\d._-]*"
# AWS Lambda has these installed, and other hosts do not.
_ON_SOME_HOSTS = ("aws-sdk", "@aws-sdk")


class Imports:
    def __init__(self, resolver: Resolver, modules: ModuleResolver, installs: Installs) -> None:
        self.resolver = resolver
        self.modules = modules
        self.packages = modules.packages
        self.installs = installs
        self._own = ambient.OwnModules(modules)
        self._severities: dict[tuple[str, str], tuple[Severity, str]] = {}

    def undeclared(self, item: Import, importer: str) -> Undeclared | None:
        name = split_specifier(item.module)[0]
        around = self.packages.above(importer)
        if not re.fullmatch(_NAME, name) or any(map(self._is_unreadable, around)):
            return None
        if item.style == "type" and importer.endswith(files.JAVASCRIPT):  # In a comment, or Flow's.
            return None
        if any(name in _provided_by(package) for package in around):
            return None
        # A manifest that only sets `type` belongs to the package around it.
        home = next((p for p in around if p.name or p.dependencies), around[-1])
        if self.installs.is_sample(importer, home) or self._has_types(item, importer, name):
            return None
        if ambient.by_host(self.modules, name, importer):
            return None
        if self._own.holds(item.module, importer):
            return None
        if (key := (name, home.folder)) not in self._severities:
            self._severities[key] = self._severity(name, around[around.index(home) :])
        return Undeclared(name, join(home.folder, "package.json"), *self._severities[key])

    def _is_unreadable(self, package: Package) -> bool:
        text = (
            ""
            if package.manifest
            else self.resolver.tree.text(join(package.folder, "package.json"))
        )
        return not package.manifest and "".join((text or "").split()) != "{}"

    def _has_types(self, item: Import, importer: str, name: str) -> bool:
        """tsc drops an import of types alone, whether or not it says `type`."""
        typings = "@types/" + name.removeprefix("@").replace("/", "__")
        if typings not in self.packages.dependencies(importer):
            return False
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
            locks = self.installs.lock_files(package)
            for path in locks:
                lock = self.installs.lock(path)
                folder = relative_to(path.rpartition("/")[0], package.folder)
                if lock and lock.brings(folder, name):
                    return "warning", f"only {path} holds it, for another package"
            # A lock file that is behind does not show all that an install would bring.
            is_known = bool(locks) and all(self.installs.gaps(package, p) == {} for p in locks)
            if not is_known and self._may_bring(package, name):
                return "warning", "no lock file shows whether another package brings it"
        return "error", ""

    def _may_bring(self, package: Package, name: str) -> bool:
        """Without a lock file, only a complete install on disk shows what is hoisted."""
        root = self.installs.roots(package)[0]
        members = (self.packages.at(f) for f in (root, *self.packages.members(root)))
        family = [member for member in members if member]
        if not any(member.dependencies for member in family):
            return False
        wanted = [wanted.name for member in family for wanted in wanted_by(member)]
        return not (wanted and all(self._is_installed(root, other) for other in wanted)) or (
            self._is_installed(root, name)
        )

    def _is_installed(self, root: str, name: str) -> bool:
        path = join(root, "node_modules", name)
        return bool(self.resolver.tree.kind(path)) or self.resolver.on_disk(path)


def _provided_by(package: Package) -> Iterator[str]:
    manifest = package.manifest
    yield package.name
    yield from strings(manifest.get("bundledDependencies") or manifest.get("bundleDependencies"))
    for key in (
        "peerDependenciesMeta",
        "engines",
    ):  # An engine is a host, with a module of its name.
        if isinstance(manifest.get(key), dict):
            yield from manifest[key]
