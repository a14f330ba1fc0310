"""Whether `Cargo.toml` lists the crates that are used, and `Cargo.lock` those that are listed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from posixpath import basename, dirname

from editgate.ecosystems import locks
from editgate.index.project import Resolver, Undeclared, Unlocked
from editgate.languages.rust.heads import Heads
from editgate.languages.rust.imports import Crates, Dependency, Package
from editgate.languages.rust.indexer.paths import RustIndex
from editgate.languages.rust.suppressions import AmbientNames
from editgate.model.tree import folders_above, relative_to

_LOCK_VERSIONS = (None, 3, 4)
"""The first two formats state no version."""
_BUILD, _DEV = "build-dependencies", "dev-dependencies"


class Dependencies:
    def __init__(self, resolver: Resolver, crates: Crates, unseen: AmbientNames) -> None:
        self._resolver = resolver
        self._tree = resolver.tree
        self._crates = crates
        self._heads = Heads(resolver, crates, unseen)
        self._locked = cache(self._read_lock)
        self._supplied = cache(self._supplied_in)

    def undeclared(self, name: str, importer: str) -> Undeclared | None:
        package = self._crates.package(importer)
        if package is None or not package.table("package") or name.startswith("rustc_"):
            return None
        supplied = self._supplied(package.file("Cargo.toml"))
        kinds = {dependency.kind for dependency in supplied.get(name, ())}
        in_script = self._crates.root(importer) == package.build_script
        if name == package.library_name or (_BUILD if in_script else "dependencies") in kinds:
            return None
        if _DEV in kinds and not in_script and not self._is_shipped(package, importer):
            return None
        module = self._resolver.index(importer)
        if not isinstance(module, RustIndex) or not self._crates.is_compiled(importer):
            return None
        doubts = [
            self._heads.doubt(use, self._heads.gates(importer, use.at))
            for use in module.crate_uses()
            if use.path.steps == (name,) and self._heads.means_crate(use, name, package)
            if not (_DEV in kinds and not in_script and self._heads.gates(importer, use.at))
        ]
        inherits = (
            any(key.replace("-", "_") == name for _, key, _ in package.listed()) and not kinds
        )
        inherits &= self._crates.workspace(package) != package
        manifest = (self._crates.workspace(package) if inherits else package).file("Cargo.toml")
        if not doubts or (kinds and self._crates.root(importer) is None):
            return None
        if kinds:
            why = f"it is only under `[{min(kinds)}]`, which this code cannot use"
            return Undeclared(name, manifest, "warning" if all(doubts) else "error", why)
        # A library need not be named like its package, and only its own manifest tells.
        unseen = [d for listed in supplied.values() for d in listed if not d.name_is_known]
        alike = (d for d in unseen if _may_be_named(d.key, name))
        if any(not self._is_used(dependency, package) for dependency in alike):
            return None
        why = min(doubts)
        if any(not d.is_published and not self._is_used(d, package) for d in unseen):
            why = "it may be the library of a dependency that lies outside the repository"
        return Undeclared(name, manifest, "warning" if why else "error", why)

    def withdrawn(self, path: str, before: Dependencies) -> list[str]:
        if basename(path) != "Cargo.toml":
            return []
        lost = before._offered(path) - self._offered(path)
        return list(self._resolver.mentioning({name for name, _ in lost}))

    def unlocked(self, path: str, before: Dependencies) -> Iterator[Unlocked]:
        if basename(path) == "Cargo.lock":
            listed = self._tree.listing(("Cargo.toml",))
            manifests = [manifest for manifest in listed if self._lock_of(manifest) == path]
        else:
            manifests = [path] if self._packages(path) - before._packages(path) else []
        for manifest in manifests:
            lock = self._lock_of(manifest)
            locked = self._locked(lock) if lock and before._tree.kind(lock) else None
            declared = self._packages(manifest)
            if lock is None or locked is None or declared <= locked:
                continue
            had, was_locked = before._packages(manifest), before._locked(lock)
            if was_locked is None:
                continue
            for name in locks.newly_unlocked(declared, locked, had, was_locked):
                line, column = locks.place_of(self._tree.text(manifest) or "", name)
                help = f"run `cargo check`, and commit {lock}; until then `--locked` fails"
                yield Unlocked(name, manifest, line, column, lock, help, "warning")

    def _is_shipped(self, package: Package, path: str) -> bool:
        """Whether a file is in the library or a program, which get no development dependencies."""
        root = self._crates.root(path) or ""
        usual = relative_to(package.folder, root).startswith(("src/main.rs", "src/bin/"))
        return root == package.library or usual

    def _is_used(self, dependency: Dependency, package: Package) -> bool:
        """Code that spells a dependency's own name shows that its library has no other."""
        name = dependency.key.replace("-", "_")
        return any(
            isinstance(module := self._resolver.index(path), RustIndex)
            and any(use.path.steps == (name,) for use in module.crate_uses())
            for path in self._resolver.mentioning([name])
            if package.folder in folders_above(path)
        )

    def _supplied_in(self, manifest: str) -> dict[str, list[Dependency]]:
        package = self._crates.package_in(dirname(manifest))
        supplied: dict[str, list[Dependency]] = {}
        for dependency in self._crates.dependencies(package) if package else ():
            supplied.setdefault(dependency.library, []).append(dependency)
        return supplied

    def _offered(self, manifest: str) -> set[tuple[str, str]]:
        """The names of crates that a manifest makes available, each with to whom."""
        package = self._crates.package_in(dirname(manifest))
        if package is None:
            return set()
        shared = package.table("workspace", "dependencies")
        return {
            (package.library_name, "users"),
            *((key.replace("-", "_"), "members") for key in shared),
            *((name, d.kind) for name, listed in self._supplied(manifest).items() for d in listed),
        }

    def _packages(self, manifest: str) -> set[str]:
        return {d.package for listed in self._supplied(manifest).values() for d in listed}

    def _lock_of(self, manifest: str) -> str | None:
        package = self._crates.package_in(dirname(manifest))
        lock = package and self._crates.workspace(package).file("Cargo.lock")
        return lock if lock and self._tree.kind(lock) == "file" else None

    def _read_lock(self, path: str) -> frozenset[str] | None:
        text = locks.lock_text(self._resolver, path)
        lock = None if text is None else locks.read_lock(text)
        if lock and lock.settings.get("version") not in _LOCK_VERSIONS:
            self._resolver.note(locks.not_understood(path))
            return None
        return lock.names if lock else None


def _may_be_named(package: str, library: str) -> bool:
    """As `md-5` gives `md5`, `rust-ini` gives `ini`, and `shelf` may give `libshelf`."""
    package, library = (
        name.lower().replace("-", "").replace("_", "") for name in (package, library)
    )
    return library in package or library in (f"lib{package}", f"{package}lib", f"{package}rs")
