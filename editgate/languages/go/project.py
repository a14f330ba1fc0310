"""How Go's files, packages and modules see each other."""

from __future__ import annotations

from collections.abc import Iterable
from posixpath import dirname, join
from typing import TYPE_CHECKING

from editgate.index.project import Project, Resolver, Suspect
from editgate.index.resolution import (
    UNKNOWN,
    External,
    Found,
    Mismatch,
    Missing,
    Resolution,
    Unknown,
    View,
)
from editgate.index.symbols import Diagnostic, FileIndex, Import, Reference, Symbol
from editgate.languages.go import facts, standard
from editgate.languages.go.duplicates import new_repeats
from editgate.languages.go.imports import Imports
from editgate.languages.go.manifests import Manifests
from editgate.languages.go.packages import Packages
from editgate.model.report import Severity
from editgate.model.tree import folders_above

if TYPE_CHECKING:
    from editgate.index.libraries import Library


class GoProject(Project):
    suffixes = (".go",)
    has_peers = True

    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self.manifests = Manifests(self.tree)
        self._packages = Packages(resolver)
        self._imports = Imports(resolver, self._packages)
        self._opened: dict[str, Found] = {}

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        name, root = self.manifests.provider(item.module, importer) or ("", None)
        if root is None or item.module in standard.standard_packages():
            return External(item.module)
        folder = join(root, item.module[len(name) + 1 :]).rstrip("/")
        if self._packages.files(folder):
            return folder
        if any(self.tree.kind(f) in ("link", "submodule") for f in folders_above(f"{folder}/")):
            return UNKNOWN
        return Missing(item.module, file=folder)

    def open(self, path: str, item: Import) -> Resolution:
        if item.style and self._packages.name(path) not in (item.style, ""):
            return UNKNOWN
        if path not in self._opened:
            package = Symbol("", "module", 0, None, path)
            package.flags = frozenset({"folder"})
            self._opened[path] = Found((package,))
        return self._opened[path]

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        found = self._packages.beside(scope.file, name)
        if name in facts.PREDECLARED and not isinstance(found, Found):
            return External(name)
        if found:
            return found
        module = self.resolver.declarations(scope.file)
        for alias, item in facts.imports_of(module) if module else ():
            place = self.find(item, scope.file) if item.style else None
            if isinstance(place, str) and self._imports.real_name(alias, item) == name:
                return self.open(place, Import(item.module))
        return Missing(name)

    def beyond(self, owner: Symbol, name: str, view: View) -> Resolution | None:
        if "folder" in owner.flags:
            return self._packages.exported(owner.file, name)
        if owner.kind == "class" and not owner.is_local:
            return self._packages.method(owner, name)
        return None

    def inside(self, owner: External, step: str) -> Resolution | None:
        return standard.step_into(owner, step)

    def library(self, path: str, importer: str) -> Library:
        from editgate.index.libraries import Library

        return Library("Go", standard.version(), "asked", path)

    def passes_on(self, subclass: Symbol, base: Symbol, name: str) -> bool:
        return subclass.kind != "module" or name[:1].isupper()

    def lacks(self, base: External, name: str) -> bool:
        if base.name in facts.PREDECLARED:
            return name != "Error"
        return not name[:1].isupper() and not base.name.startswith("C.")

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None:
        if reference.role == facts.LITERAL:
            return _literal_mismatch(reference, target)
        is_method = any(symbol.owner and symbol.owner.owner for symbol in target.symbols)
        # `T.method(value)` hands over the receiver as an argument.
        if target.symbols[0].kind == "class" or (is_method and target.through == "static"):
            return None
        return super().mismatch(reference, target)

    def vanished(self, item: Import, importer: str, was: str) -> bool:
        has_manifest = self.manifests.root(importer) is not None
        return has_manifest and self.manifests.provider(item.module, importer) is None

    def severity_of(self, suspect: Suspect) -> Severity | None:
        reference, problem = suspect.reference, suspect.problem
        path = reference.path.scope.file
        if self.manifests.passes_over(path) or facts.is_template(suspect.module.top):
            return None
        if isinstance(problem, Mismatch):
            return "error"
        flags = problem.owner.flags if problem.owner else frozenset()
        if reference.role == facts.KEY and "struct" not in flags:
            return None
        if "standard" in flags:
            return self._standard_severity(suspect.module.top)
        if reference.role == facts.KEY:
            return "error"
        is_qualifier = reference.role == facts.QUALIFIER
        if is_qualifier and self._imports.may_supply(suspect.module, problem.name):
            return None
        if suspect.was_local or (is_qualifier and facts.standard_paths(problem.name)):
            return "error"
        if self._may_be_generated(problem, path, suspect):
            return None
        # gccgo is built with makefiles, which may add files to a package.
        if not suspect.was and facts.has_tag(suspect.module.top, "gccgo"):
            return None
        return "error" if suspect.was or self.manifests.root(path) is not None else None

    def heeds_precedent(self, suspect: Suspect) -> bool:
        problem = suspect.problem
        return isinstance(problem, Missing) and not facts.standard_paths(problem.name)

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        item = was.value.steps[0] if was and was.value else None
        if isinstance(item, Import):
            return f'import {"" if item.style else f"{name} "}"{item.module}"'
        paths = facts.standard_paths(name)
        return f'import "{paths[0]}"' if len(paths) == 1 else ""

    def is_third_party(self, item: Import, importer: str) -> bool:
        return item.module not in standard.standard_packages()

    def importers(self, path: str) -> Iterable[str] | None:
        spelling = self.manifests.import_path(path)
        return [*self._packages.files(dirname(path)), *self.resolver.mentioning([spelling])]

    def reconfigured(self, manifest: str, before: Resolver) -> Iterable[str]:
        folder = dirname(manifest)
        was, now = (
            {name: place for name, place in side.modules(folder).items() if place is not None}
            for side in (Manifests(before.tree), self.manifests)
        )
        return () if was == now else self.tree.listing(self.suffixes)

    def new_diagnostics(
        self, old: FileIndex, new: FileIndex, before: Resolver
    ) -> Iterable[Diagnostic]:
        if self.manifests.passes_over(new.top.file) or facts.is_template(new.top):
            return ()
        return [
            *self._imports.newly_unused(old, new, before),
            *new_repeats(old, new, self._packages),
        ]

    def _standard_severity(self, top: Symbol) -> Severity | None:
        """A newer Go, or a fork that a build tag stands for, may have more names."""
        # Go's own tree, and that of another compiler, brings its own library.
        root = self.manifests.root(top.file)
        is_std = root is not None and self.manifests.name(root) == "std"
        if is_std or any(self.tree.kind(join(f, "src/runtime")) for f in folders_above(top.file)):
            return None
        is_covered = self.manifests.asks_at_most(standard.version(), top.file)
        return "error" if is_covered and not facts.needs_other_tags(top) else "warning"

    def _may_be_generated(self, problem: Missing, path: str, suspect: Suspect) -> bool:
        from editgate.languages.go import suppressions
        from editgate.model.ignored import is_ignored

        owner = problem.owner
        if problem.file:
            return suppressions.may_be_ignored(self.tree, problem.file, path)
        defining_file = owner.file if owner else path
        folder = defining_file if owner and "folder" in owner.flags else dirname(defining_file)
        if isinstance(suspect.was, Found):
            was = suspect.was.symbols[0].file
            if self.tree.kind(was):
                return False
            if is_ignored(self.tree, was):
                return True
        elif not suspect.was and suppressions.may_be_ignored(self.tree, folder, path):
            return True
        return suppressions.lacks_output(self.resolver, self._packages.files(folder))


def _literal_mismatch(reference: Reference, target: Found) -> Mismatch | None:
    given = reference.arguments.positions if reference.arguments else 0
    counts = [len(s.signature.parameters) if s.signature else given for s in target.symbols]
    if given in counts:
        return None
    struct = target.symbols[0]
    message = f"`{struct.name}` has {counts[0]} field{'s' * (counts[0] != 1)} but is given {given}"
    return Mismatch(message, "give every field, or name those that are given", struct)
