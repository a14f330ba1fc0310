"""Whether `Cargo.toml` lists the crates that are used, and `Cargo.lock` those that are listed."""

from __future__ import annotations

from posixpath import basename, dirname

from editgate.ecosystems import locks
from editgate.ecosystems.spec import (
    Ecosystem,
    Gap,
    Manifest,
    Requirement,
    Undeclared,
    Unlocked,
)
from editgate.index.project import Resolver
from editgate.index.symbols import Import
from editgate.languages.rust.imports import Dependency, Package
from editgate.languages.rust.indexer.paths import RustIndex
from editgate.languages.rust.project import RustProject
from editgate.model.documents import dig
from editgate.model.tree import folders_above, relative_to

_VERSIONS = (None, 3, 4)
"""The first two formats of `Cargo.lock` state no version."""
_BUILD, _DEV = "build-dependencies", "dev-dependencies"


class Cargo(Ecosystem):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        project = resolver.project
        assert isinstance(project, RustProject)
        self._crates = project.crates
        self._heads = project.heads

    def manifest(self, path: str) -> Manifest | None:
        if basename(path) != "Cargo.toml":
            return None
        listed = [d for same in self._crates.libraries(dirname(path)).values() for d in same]
        importable = {Requirement(d.library, section=d.kind) for d in listed}
        if package := self._crates.package_in(dirname(path)):
            importable.add(Requirement(package.library_name, section="lib"))
            for key in package.table("workspace", "dependencies"):
                importable.add(Requirement(key.replace("-", "_"), section="workspace"))
        return Manifest(importable, {Requirement(d.package) for d in listed})

    def undeclared(self, item: Import, importer: str) -> Undeclared | None:
        name = item.module
        package = self._crates.package(importer)
        if package is None or not package.table("package") or name.startswith("rustc_"):
            return None
        libraries = self._crates.libraries(package.folder)
        kinds = {dependency.kind for dependency in libraries.get(name, ())}
        in_script = self._crates.root(importer) == package.build_script
        if name == package.library_name or (_BUILD if in_script else "dependencies") in kinds:
            return None
        if _DEV in kinds and not in_script and not self._is_shipped(package, importer):
            return None
        module = self.resolver.index(importer)
        if not isinstance(module, RustIndex) or not self._crates.is_compiled(importer):
            return None
        caveats = [
            self._heads.doubt(use, self._heads.gates(importer, use.at))
            for use in module.crate_uses()
            if use.path.steps == (name,) and self._heads.means_crate(use, name)
            if not (_DEV in kinds and not in_script and self._heads.gates(importer, use.at))
        ]
        is_inherited = not kinds and any(
            k.replace("-", "_") == name for _, k, _ in package.listed()
        )
        manifest = (self._crates.workspace(package) if is_inherited else package).file("Cargo.toml")
        if not caveats or (kinds and self._crates.root(importer) is None):
            return None
        if kinds:
            why = f"it is only under `[{min(kinds)}]`, which this code cannot use"
            return Undeclared(name, manifest, "warning" if all(caveats) else "error", why)
        # A library need not be named like its package, and only its own manifest tells.
        unread = [d for listed in libraries.values() for d in listed if not d.name_is_known]
        alike = (d for d in unread if _may_be_named(d.key, name))
        if any(not self._is_used(dependency, package) for dependency in alike):
            return None
        why = min(caveats)
        if any(not d.is_published and not self._is_used(d, package) for d in unread):
            why = "it may be the library of a dependency that lies outside the repository"
        return Undeclared(name, manifest, "warning" if why else "error", why)

    def locks(self, manifest: str) -> list[str]:
        package = self._crates.package_in(dirname(manifest))
        lock = package and self._crates.workspace(package).file("Cargo.lock")
        return [lock] if lock and self.tree.kind(lock) == "file" else []

    def locked_by(self, path: str) -> list[str]:
        listed = self.tree.listing(("Cargo.toml",)) if basename(path) == "Cargo.lock" else ()
        return [manifest for manifest in listed if path in self.locks(manifest)]

    def gaps(self, manifest: str, lock: str) -> dict[Requirement, Gap] | None:
        text, declared = self.lock_text(lock), self.manifest(manifest)
        held = None if text is None else locks.read_lock(text)
        if held and self.knows(lock, dig(held.settings, "version"), _VERSIONS):
            return held.gaps("", declared.required if declared else ())
        return None

    def unlocked(self, manifest: str, lock: str, wanted: Requirement, gap: Gap) -> Unlocked:
        help = f"run `cargo check`, and commit {lock}; until then `--locked` fails"
        position = locks.position_of(self.tree.text(manifest) or "", wanted.name)
        return Unlocked(position, help, "warning")

    def _is_shipped(self, package: Package, path: str) -> bool:
        """Whether a file is in the library or a program, which get no development dependencies."""
        root = self._crates.root(path) or ""
        usual = relative_to(package.folder, root).startswith(("src/main.rs", "src/bin/"))
        return root == package.library or (
            usual and root not in package.targets("example", "test", "bench")
        )

    def _is_used(self, dependency: Dependency, package: Package) -> bool:
        """Code that spells a dependency's own name shows that its library has no other."""
        name = dependency.key.replace("-", "_")
        return any(
            isinstance(module := self.resolver.index(path), RustIndex)
            and any(use.path.steps == (name,) for use in module.crate_uses())
            for path in self.resolver.mentioning([name])
            if package.folder in folders_above(path)
        )


def _may_be_named(package: str, library: str) -> bool:
    """As `md-5` gives `md5`, `rust-ini` gives `ini`, and `shelf` may give `libshelf`."""
    package, library = (
        name.lower().replace("-", "").replace("_", "") for name in (package, library)
    )
    return library in package or library in (f"lib{package}", f"{package}lib", f"{package}rs")
