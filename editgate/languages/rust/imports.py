"""Cargo's packages, and the tree of modules that grows from each crate's root."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from posixpath import basename, dirname, join, normpath, split
from typing import Any

from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, External, Missing, Unknown
from editgate.index.scopes import module_of
from editgate.index.symbols import Import, Symbol
from editgate.languages.rust.indexer.paths import MACRO
from editgate.model.documents import strings, table, toml_table
from editgate.model.tree import Tree, folders_above, relative_to
from editgate.records import NamedTuple

_TARGETS = {"src/bin": "bin", "tests": "test", "examples": "example", "benches": "bench"}
_AUTOMATIC = {"bin": "bins", "test": "tests", "example": "examples", "bench": "benches"}


class Package(NamedTuple):
    folder: str
    manifest: dict[str, Any]

    def table(self, *keys: str) -> dict[str, Any]:
        return table(self.manifest, *keys)

    def file(self, path: object) -> str:
        return normpath(join(self.folder, str(path)))

    @property
    def library(self) -> str:
        return self.file(self.table("lib").get("path", "src/lib.rs"))

    @property
    def library_name(self) -> str:
        name = self.table("lib").get("name") or self.table("package").get("name")
        return str(name).replace("-", "_")

    @property
    def build_script(self) -> str:
        script = self.table("package").get("build", True)
        return self.file("build.rs" if script is True else script)

    def targets(self, *kinds: str) -> list[str]:
        """The root files that tables such as `[[example]]` name."""
        listed = (tables for tables in map(self.manifest.get, kinds) if isinstance(tables, list))
        return [self.file(table(target).get("path")) for tables in listed for target in tables]

    def listed(self) -> Iterator[tuple[str, str, dict[str, Any]]]:
        """The kind, key and entry of each dependency, for every platform."""
        for owner in (self.manifest, *self.table("target").values()):
            for kind in ("dependencies", "dev-dependencies", "build-dependencies"):
                entries = table(owner, kind) or table(owner, kind.replace("-", "_"))
                yield from ((kind, key, table(entry)) for key, entry in entries.items())


class Dependency(NamedTuple):
    kind: str
    key: str
    package: str
    library: str
    """The name by which the code refers to the crate."""
    name_is_known: bool
    """Whether `library` is certain. Otherwise it is only the name that is usual for the package."""
    is_published: bool
    local: Package | None
    """The package of this tree that its `path` leads to."""


class Packages:
    """What Cargo's manifests say, without reading any Rust code."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.package_in = cache(self._read_package)

    def package(self, path: str) -> Package | None:
        return next(filter(None, map(self.package_in, folders_above(path))), None)

    def _read_package(self, folder: str) -> Package | None:
        text = self._tree.text(join(folder, "Cargo.toml"))
        return None if text is None else Package(folder, toml_table(text))

    def workspace(self, package: Package) -> Package:
        """The package that holds its lock file."""
        outer = self._outermost(package)
        excluded = map(outer.file, strings(outer.table("workspace").get("exclude")))
        around = set(folders_above(package.file("Cargo.toml")))
        return package if around.intersection(excluded) else outer

    def _outermost(self, package: Package) -> Package:
        if named := self._at(package, package.table("package").get("workspace")):
            return named
        above = filter(None, map(self.package_in, folders_above(package.file("Cargo.toml"))))
        return next((outer for outer in above if "workspace" in outer.manifest), package)

    def local(self, package: Package, key: str, entry: dict[str, Any]) -> Package | None:
        if entry.get("workspace"):
            package = self._outermost(package)
            entry = package.table("workspace", "dependencies", key)
        return self._at(package, entry.get("path"))

    def patch(self, package: Package, name: str) -> Package | None:
        """The package of this tree that the workspace's `[patch]` offers in a dependency's place."""
        outer = self.workspace(package)
        paths = (table(source, name).get("path") for source in outer.table("patch").values())
        return next(filter(None, (self._at(outer, path) for path in paths)), None)

    def _at(self, package: Package, path: object) -> Package | None:
        folder = package.file(path)
        if path is None or folder.startswith(("..", "/")):
            return None
        return self.package_in("" if folder == "." else folder)


class Crates(Packages):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver.tree)
        self._resolver = resolver
        self.parents = cache(self._parents)
        self.libraries = cache(self._libraries)
        self._owners = cache(self._find_owners)

    def crate(self, name: str, importer: str) -> str | External | None:
        """The root of the crate that a file knows by this name, if its manifest lists one."""
        package = self.package(importer)
        if package is None:
            return None
        if listed := self.libraries(package.folder).get(name):
            found = [dependency.local for dependency in listed]
            package = found[0] if all(other == found[0] for other in found) else None
        elif package.library_name != name:
            return None
        # What a crate of procedural macros exports is named in attributes.
        if package is None or {"proc-macro", "proc_macro"} & package.table("lib").keys():
            return External(name)
        return package.library if self._tree.kind(package.library) == "file" else External(name)

    def _libraries(self, folder: str) -> dict[str, list[Dependency]]:
        """The dependencies of the package in a folder, by the names that its code uses."""
        package = self.package_in(folder)
        libraries: dict[str, list[Dependency]] = {}
        for dependency in self._dependencies(package) if package else ():
            libraries.setdefault(dependency.library, []).append(dependency)
        return libraries

    def _dependencies(self, package: Package) -> Iterator[Dependency]:
        for kind, key, entry in package.listed():
            local = self.local(package, key, entry)
            if entry.get("workspace"):
                outer = self._outermost(package)
                shared = outer.table("workspace", "dependencies")
                if "workspace" in outer.manifest and key not in shared:
                    continue
                entry = table(shared, key)
            renamed = "package" in entry
            source = local or self.patch(package, key)
            is_read = bool(source and source.table("package"))
            library = source.library_name if source and is_read and not renamed else key
            yield Dependency(
                kind,
                key,
                str(entry.get("package", key)),
                library.replace("-", "_"),
                name_is_known=is_read or (renamed and entry["package"] != key),
                is_published=not entry.keys() & {"path", "git"},
                local=local,
            )

    def imports_start_elsewhere(self, scope: Symbol) -> bool:
        """Before the 2018 edition, an import starts at the crate's root, whichever module holds it."""
        package = self.package(scope.file)
        if package is None or package.table("package").get("edition", "2015") != "2015":
            return False
        return module_of(scope).owner is not None or self.root(scope.file) != scope.file

    def is_root(self, path: str) -> bool:
        package = self.package(path)
        if package is None:
            return basename(path) in ("lib.rs", "main.rs")
        if not package.table("package"):
            return False
        usual = (package.library, package.file("src/main.rs"), package.build_script)
        if path in usual or path in package.targets(*_AUTOMATIC):
            return True
        folder, name = split(relative_to(package.folder, path))
        kind = _TARGETS.get(folder) or (name == "main.rs" and _TARGETS.get(dirname(folder)))
        return bool(kind and package.table("package").get(f"auto{_AUTOMATIC[kind]}", True))

    def is_compiled(self, path: str) -> bool:
        return self.is_root(path) or any(map(self.is_compiled, self.parents(path)))

    def root(self, path: str) -> str | None:
        """Returns the root file of a file's crate, or None if it is in several or in none that is
        seen.
        """
        roots = {self.root(parent) for parent in self.parents(path)}
        if self.is_root(path):
            roots.add(path)
        return roots.pop() if len(roots) == 1 else None

    def _parents(self, path: str) -> list[str]:
        """The files that declare this one as a module, where it lies in the usual place."""
        folder, name = split(dirname(path) if basename(path) == "mod.rs" else path[: -len(".rs")])
        if name in ("lib", "main") and self.is_root(path):
            return []
        return [
            owner
            for owner in (*self._owners(folder), f"{folder}.rs")
            if owner != path
            and self._tree.kind(owner) == "file"
            and self._resolver.mentioning([name], [owner])
            and self._declares(owner, name)
        ]

    def _find_owners(self, folder: str) -> list[str]:
        """The files whose modules lie beside them in a folder."""
        inside = (join(folder, name) for name in self._tree.entries(folder) if name.endswith(".rs"))
        return [path for path in inside if basename(path) == "mod.rs" or self.is_root(path)]

    def _declares(self, owner: str, name: str) -> bool:
        module = self._resolver.declarations(owner)
        if module is None:
            return False
        values = (symbol.value for symbol in module.top.named(name))
        return any(value and value.steps == (Import(name, "mod"),) for value in values) or any(
            name in macro.flags for macro in module.top.named(MACRO)
        )

    def module_file(self, item: Import, importer: str) -> str | Missing | Unknown:
        style, inline = item.style, "/".join(item.inside)
        here, below = dirname(importer), importer.removesuffix(".rs")
        owns_folder = basename(importer) == "mod.rs" or self.is_root(importer)
        folder = here if owns_folder or (style == "path" and not inline) else below
        names = [item.module] if style == "path" else [f"{item.module}.rs", f"{item.module}/mod.rs"]
        paths = [normpath(join(folder, inline, name)) for name in names]
        if paths[0].startswith(("..", "/")):
            return UNKNOWN
        for path in paths:
            if self._tree.kind(path) == "file":
                return path
        around = (place for path in paths for place in (path, *folders_above(path)))
        if any(self._tree.kind(place) in ("link", "submodule") for place in around):
            return UNKNOWN
        # A file that is both a crate's root and a module has two folders.
        if self.is_root(importer) and self.parents(importer):
            return UNKNOWN
        judged = self.package(importer) and self.is_compiled(importer)
        return Missing(item.module, file=paths[0]) if judged else UNKNOWN
