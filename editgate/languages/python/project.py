"""How Python's modules find each other in one tree."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from os.path import isabs
from posixpath import basename, dirname, splitext
from typing import TYPE_CHECKING

from editgate.index.project import Project, Resolver, Suspect
from editgate.index.resolution import UNKNOWN, External, Found, Missing, Resolution, Unknown, View
from editgate.index.symbols import Diagnostic, FileIndex, Import, Symbol
from editgate.languages.python.cycles import Graph, failing_cycle
from editgate.languages.python.imports import Finder, Target
from editgate.languages.python.indexer.scopes import PACKAGE, PATCHED, PythonIndex, declarations_of
from editgate.languages.python.inheritance import Hierarchy
from editgate.languages.python.predefined import BUILTINS, MODULE_ATTRIBUTES, base_lacks
from editgate.model.report import Severity

if TYPE_CHECKING:
    from editgate.index.libraries import Library
    from editgate.languages.python.libraries import LibraryFinder

# A hint is worth only so much reading. It decides no verdict.
_FILES_FOR_A_HINT = 40


class PythonProject(Project):
    suffixes = (".py", ".ipynb", "")
    reads_libraries = True

    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self.finder = Finder(resolver)
        self.hierarchy = Hierarchy(resolver)
        self._folders: dict[str, Symbol] = {}

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.resolver, self.finder)

    @cached_property
    def libraries(self) -> LibraryFinder:
        from editgate.languages.python.libraries import LibraryFinder

        return LibraryFinder(self.resolver)

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        target = self.finder.find(item.module, importer) if item.module else Target("unknown")
        if target.state == "outside":
            file = "" if item.style == PATCHED else self.finder.unstaged(item.module, importer)
            return Missing(item.module, file=file) if file else External(item.module)
        if target.state == "missing":
            return Missing(item.module, file=target.path)
        return target.path if target.state == "found" else UNKNOWN

    def open(self, path: str, item: Import) -> Resolution:
        if path.endswith((".py", ".pyi")):
            return super().open(path, item)
        if path not in self._folders:
            self._folders[path] = Symbol("", "module", 0, None, path)
            self._folders[path].flags = frozenset({PACKAGE})
        return Found((self._folders[path],))

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        return External(f"builtins.{name}") if name in BUILTINS else Missing(name)

    def beyond(self, owner: Symbol, name: str, view: View) -> Resolution | None:
        if owner.kind == "module" and name in MODULE_ATTRIBUTES:
            return UNKNOWN
        if owner.kind == "module" and isabs(owner.file):
            return self._beyond_in_library(owner, name)
        if PACKAGE not in owner.flags:
            return None
        child = self.finder.child(Target("found", owner.file.replace(".pyi", ".py")), name)
        if child.state == "found":
            return self.open(child.path, Import(name))
        return None if child.state == "missing" else UNKNOWN

    def _beyond_in_library(self, module: Symbol, name: str) -> Resolution | None:
        # A lazy loader shows type checkers what it will give, often with star imports.
        index = self.resolver.declarations(module.file) if module.open and module.bases else None
        if index and index.top is not module:
            if isinstance(found := self.resolver.member(Found((index.top,)), name), Found):
                return found
        child = self.libraries.child(module.file, name) if PACKAGE in module.flags else None
        return self.open(child, Import(name)) if isinstance(child, str) else child

    def passes_on(self, subclass: Symbol, base: Symbol, name: str) -> bool:
        module = declarations_of(self.resolver, base.file) if base.kind == "module" else None
        if module is None or module.listed is not None:
            return module is None or name in (module.listed or ())
        return not name.startswith("_") or bool(module.top.named("__all__"))

    def lacks(self, base: External, name: str) -> bool:
        return base_lacks(base.name, name)

    def constructor(self, cls: Found) -> Resolution:
        return self.hierarchy.constructor(cls.symbols[0]) if len(cls.symbols) == 1 else UNKNOWN

    def vanished(self, item: Import, importer: str, was: str) -> bool:
        """Unless it moved to what may be another root, or became a dependency."""
        top = item.module.partition(".")[0]
        if self.finder.find(item.module, importer).state != "outside":
            return False
        for path in self.resolver.written:
            folder, found, _ = f"/{path}".replace(".py", "/").partition(f"/{top}/")
            if found and "__init__.py" not in self.tree.entries(folder.lstrip("/")):
                return False
        return not self.resolver.declares(top, importer)

    def severity_of(self, suspect: Suspect) -> Severity | None:
        from editgate.languages.python.suppressions import severity_of

        return severity_of(self.resolver, self.finder, self.hierarchy, suspect)

    def stands(self, diagnostic: Diagnostic, module: FileIndex) -> bool:
        """To break a cycle, another module may fill in what is imported only for type checkers."""
        from editgate.languages.python.suppressions.stores import is_put_into

        return diagnostic.rule != "dropped-import" or not is_put_into(
            self.resolver, self.hierarchy, module.top, diagnostic.name
        )

    def heeds_precedent(self, suspect: Suspect) -> bool:
        """Each module has its own names, so one that is undefined far away says nothing here."""
        problem, last = suspect.problem, suspect.reference.path.steps[-1]
        return not isinstance(problem, Missing) or bool(problem.owner) or isinstance(last, Import)

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        if was:
            return _line(was)
        paths = self.resolver.mentioning([name]) if name not in sys.stdlib_module_names else ()
        nearest = sorted(paths, key=lambda path: dirname(path) != dirname(importer))
        for path in nearest[:_FILES_FOR_A_HINT]:
            module = self.resolver.declarations(path) if path != importer else None
            for symbol in module.top.named(name) if module else ():
                line = _line(symbol) if symbol.kind == "alias" else ""
                if line and (dirname(path) == dirname(importer) or not line.startswith("from .")):
                    return line
                if symbol.kind in ("class", "function") or name.isupper():
                    if not line and (dotted := self._dotted(path, importer)):
                        return f"from {dotted} import {name}"
        return f"import {name}" if name in sys.stdlib_module_names else ""

    def _dotted(self, path: str, importer: str) -> str:
        """The name by which the importer gets a file."""
        words = path.removesuffix(".py").removesuffix("/__init__").split("/")
        names = (".".join(words[start:]) for start in reversed(range(len(words))))
        return next((n for n in names if n and self.finder.find(n, importer).path == path), "")

    def find_library(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        return self.libraries.find(item.module, importer)

    def library(self, path: str, importer: str) -> Library | None:
        return self.libraries.library(path, importer)

    def library_severity(self, suspect: Suspect) -> Severity | None:
        from editgate.languages.python.suppressions.libraries import library_severity

        return library_severity(self, suspect)

    def may_supply(self, cls: Symbol, name: str, bases: Sequence[Symbol]) -> bool:
        from editgate.languages.python.suppressions.libraries import may_supply

        return may_supply(self, name, bases)

    def upgraded(self, before: Project, manifests: Sequence[str]) -> Iterable[str]:
        modules = {
            line.partition("/")[0].partition(".")[0]
            for manifest in manifests
            for name, version, record in self.libraries.distributions(manifest)
            if before.resolver.ecosystem.fit(name, version, manifest) == "other"
            if self.resolver.ecosystem.fit(name, version, manifest) != "other"
            for line in (self.tree.text(record) or "").splitlines()
        }
        return self.resolver.mentioning(filter(str.isidentifier, modules))

    def is_third_party(self, item: Import, importer: str) -> bool:
        top = item.module.partition(".")[0]
        if not top or top in sys.stdlib_module_names or item.style == PATCHED:
            return False
        return self.finder.find(item.module, importer).state == "outside"

    def importers(self, path: str) -> Iterable[str] | None:
        inside = self.tree.walk(dirname(path)) if basename(path) == "__init__.py" else ()
        named = self.resolver.mentioning(self.names_of(path)[:1])
        return [*named, *(other for other in inside if other.endswith(".py"))]

    def names_of(self, path: str) -> list[str]:
        stem = splitext(basename(path))[0]
        return [basename(dirname(path)) if stem == "__init__" else stem]

    def displaced_by(self, path: str) -> Iterator[str]:
        yield from super().displaced_by(path)
        # Outside a package, it may take the name of one that is installed.
        folder = dirname(path.removesuffix("/__init__.py"))
        if path.endswith(".py") and "__init__.py" not in self.tree.entries(folder):
            yield path

    def new_diagnostics(
        self, old: FileIndex, new: FileIndex, before: Resolver
    ) -> Iterator[Diagnostic]:
        assert isinstance(new, PythonIndex)
        assert isinstance(before.project, PythonProject)
        yield from self._dropped_beside_a_star(old, new)
        had = {(i.module, i.name) for i in old.imports} if isinstance(old, PythonIndex) else set()
        path, old_path = new.top.file, old.top.file
        for item in new.imports if path.endswith(".py") else ():
            if (item.module, item.name) not in had:
                if diagnostic := failing_cycle(
                    item, path, old_path, self.graph, before.project.graph
                ):
                    yield diagnostic

    def _dropped_beside_a_star(self, old: FileIndex, new: FileIndex) -> Iterator[Diagnostic]:
        """Imports that are gone, where a star import that cannot be read was already there."""
        stars = {base.steps for base in new.top.bases}
        if not stars or stars - {base.steps for base in old.top.bases}:
            return
        dropped = {
            s.name for s in old.top.descendants() if s.kind == "alias" and s.owner is old.top
        }
        for reference in new.references:
            scope, (name, *rest) = reference.path
            if scope is new.top and not rest and name in dropped and not scope.named(str(name)):
                if isinstance(self.resolver.resolve(reference.path), Unknown):
                    dropped.discard(str(name))
                    message = f"`{name}` was removed from the imports and is still used"
                    yield Diagnostic(
                        "dropped-import",
                        reference.at,
                        str(name),
                        f"{message}; a star import may supply it",
                        "restore the import, or replace its uses",
                        "warning",
                    )


def _line(alias: Symbol) -> str:
    first, *rest = alias.value.steps if alias.value else [""]
    if not isinstance(first, Import):
        return ""
    line = f"from {first.module} import {rest[0]}" if rest else f"import {first.module}"
    return line if line.endswith(f" {alias.name}") else f"{line} as {alias.name}"
