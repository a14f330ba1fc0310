"""JavaScript and TypeScript across a whole tree."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from os.path import isabs
from posixpath import basename, splitext
from typing import TYPE_CHECKING

from editgate.index.project import Project, Resolver, Suspect
from editgate.index.resolution import UNKNOWN, External, Found, Mismatch, Missing, Resolution
from editgate.index.symbols import Diagnostic, FileIndex, Import, Reference, Symbol
from editgate.languages.javascript import files
from editgate.languages.javascript.facts import OPAQUE, PROPS, ScriptIndex
from editgate.languages.javascript.globals import is_built_in
from editgate.languages.javascript.importers import Importers
from editgate.languages.javascript.imports import ModuleResolver, Target, is_builtin, is_relative
from editgate.languages.javascript.packages import best_match, split_specifier
from editgate.model.report import Severity

if TYPE_CHECKING:
    from editgate.index.libraries import Library
    from editgate.languages.javascript.installed import Installed
    from editgate.languages.javascript.origins import Origins
    from editgate.languages.javascript.suppressions.libraries import LibraryNames
    from editgate.languages.javascript.suppressions.names import FreeNames


class JavaScriptProject(Project):
    suffixes = (*files.CODE, *files.COMPONENTS, "")
    ignore_comments = ("@ts-ignore", "@ts-expect-error")
    unspoken = frozenset({"default"})
    reads_libraries = True

    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self.modules = ModuleResolver(self.tree)
        self._importers = Importers(resolver, self.modules, self.suffixes)

    def find(self, item: Import, importer: str) -> Target:
        return self.modules.find(item, importer)

    def open(self, path: str, item: Import) -> Resolution:
        if isabs(path) and not path.endswith(files.CODE):
            from editgate.languages.javascript.builtins import exports_of

            return Found((exports_of(path),))
        # A bundler says what a stylesheet or component exports.
        if not path.endswith(files.CODE) or item.style == OPAQUE:
            return External(path)
        module = self.resolver.declarations(path)
        # An ES module may choose what `require` gives in its place.
        if module is None or (item.style == "require" and module.exports.named("module.exports")):
            return UNKNOWN
        return Found((module.exports,))

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        """A host's other names are left to `severity_of`, since a lost import may share one."""
        return External(name) if is_built_in(name) else Missing(name)

    def passes_on(self, subclass: Symbol, base: Symbol, name: str) -> bool:
        return subclass.kind != "module" or name != "default"

    def lacks(self, base: External, name: str) -> bool:
        from editgate.languages.javascript.suppressions import members

        return members.lacks(base, name)

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None:
        from editgate.languages.javascript import fields
        from editgate.languages.javascript.suppressions import members

        if reference.role in members.GIVES_FIELDS:
            return fields.mismatch(self.resolver, reference, target)
        return super().mismatch(reference, target)

    def vanished(self, item: Import, importer: str, was: str) -> bool:
        if self.modules.needs_ending(item, importer):
            return True
        name, subpath = split_specifier(item.module)
        if not isinstance(self.find(item, importer), External) or is_builtin(name):
            return False
        if not self.tree.kind(was) and files.may_be_made(self.tree, was):
            return False
        if local := self.modules.packages.local(name, importer):
            entries = local.exported(subpath, required=item.style == "require")
            return not any(self.modules.may_be_built(local, entry, was) for entry in entries)
        if (wanted := self.modules.packages.dependencies(importer).get(name)) is not None:
            return wanted.startswith("workspace:")
        if not self.tree.kind(was) or item.module.startswith("#"):
            return True
        # The file is still there. A bundler may know the way to it, but tsc must be told.
        configs = self.modules.configs.governing(importer)
        is_known = bool(configs) and all(config.is_complete for config in configs)
        return is_known and importer.endswith(files.TYPESCRIPT)

    def severity_of(self, suspect: Suspect) -> Severity | None:
        problem, reference = suspect.problem, suspect.reference
        if self._is_through_whole_module(reference):
            return None
        if reference.role == "prop" and reference.path.steps[-1] == "style":
            if "vue" in self.modules.packages.dependencies(suspect.module.top.file):
                return None  # Vue allows it on every component.
        if not isinstance(problem, Missing) or (
            problem.owner and (problem.owner.kind != "module" or "commonjs" in problem.owner.flags)
        ):
            from editgate.languages.javascript.suppressions.members import member_severity

            return member_severity(self.resolver, suspect)
        if problem.owner:
            # Plain JavaScript may look whether a module has a member.
            looks = reference.role == "read" and not suspect.module.top.file.endswith(
                files.TYPESCRIPT
            )
            is_ambient = looks or self._is_augmented(problem.name)
        elif isinstance(item := reference.path.steps[-1], Import):
            from editgate.languages.javascript.suppressions.written import may_be_written

            is_ambient = self.is_ambient_module(item.module)
            is_new = not is_ambient and suspect.was is None
            if is_new and problem.file and may_be_written(self.resolver, problem.file):
                return "warning"
        else:
            return self._free_names.severity_of(suspect, problem.name)
        return None if is_ambient else reference.severity

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        return self._origins.import_line(name, importer, was)

    def find_library(self, item: Import, importer: str) -> Target:
        return self.installed.find(item, importer) or External(item.module)

    def library(self, path: str, importer: str) -> Library | None:
        return self.installed.library(path, importer)

    def library_severity(self, suspect: Suspect) -> Severity | None:
        return self._library_names.severity_of(suspect)

    def may_supply(self, cls: Symbol, name: str, bases: Sequence[Symbol]) -> bool:
        return self._library_names.may_supply(cls, name, bases)

    def upgraded(self, before: Project, manifests: Sequence[str]) -> Iterable[str]:
        assert isinstance(before, JavaScriptProject)
        npm = self.resolver.ecosystem
        paths = {path for edited in manifests for path in (edited, *npm.locked_by(edited))}
        return {
            user
            for path in paths
            if basename(path) == "package.json"
            if (names := self.installed.newly_asked(before.installed, path))
            for user in npm.importers(names, path)
        }

    def is_third_party(self, item: Import, importer: str) -> bool:
        name, packages = split_specifier(item.module)[0], self.modules.packages
        if is_relative(name) or is_builtin(name) or ":" in name or not packages.above(importer):
            return False
        is_declared = name in packages.dependencies(importer)
        return not is_declared and isinstance(self.find(item, importer), External)

    def shapes_owner(self, member: Symbol) -> bool:
        """An element may pass an optional member of a type as a prop."""
        owner = member.owner
        is_field = owner is not None and (owner.name == PROPS or "type" in owner.flags)
        return is_field or super().shapes_owner(member)

    def importers(self, path: str) -> Iterable[str] | None:
        return self._importers.of(path)

    def displaced_by(self, path: str) -> Iterable[str]:
        """`a.test.ts` does not answer to `./a`, but `a.d.ts` does, and with a setting `a.ios.ts`."""
        is_plain = basename(path).count(".") <= 1 or path.endswith(files.DECLARATIONS)
        if is_plain or any(
            c.option("moduleSuffixes") for c in self.modules.configs.governing(path)
        ):
            return super().displaced_by(path)
        return ()

    def reconfigured(self, manifest: str, before: Resolver) -> Iterable[str]:
        return self._importers.after_edit(manifest, before)

    def new_diagnostics(
        self, old: FileIndex, new: FileIndex, before: Resolver
    ) -> Iterable[Diagnostic]:
        needs_commonjs = isinstance(new, ScriptIndex) and new.commonjs_names
        if not needs_commonjs or not self.modules.is_es_module(new.top.file):
            return ()
        from editgate.languages.javascript.unbundled import lacking_names

        return lacking_names(self.resolver, new.top.file, before, old.top.file)

    def is_ambient_module(self, specifier: str) -> bool:
        """By `declare module`. A pattern for a type of file does not say that the file exists."""
        from editgate.languages.javascript.suppressions.ambient import declared_modules

        suffix = splitext(specifier)[1]
        patterns = {
            pattern: None
            for pattern, _ in declared_modules(self.resolver, "declare")
            if not is_relative(pattern) and not (suffix and pattern.startswith("*."))
        }
        return best_match(patterns, specifier) is not None

    def _is_through_whole_module(self, reference: Reference) -> bool:
        """Whether a use starts at a default import that Node fills with a whole CommonJS module."""
        scope, steps = reference.path
        aliases = scope.named(steps[0]) if isinstance(steps[0], str) else ()
        item, *rest = next((s.value.steps + steps[1:] for s in aliases if s.value), steps)
        if not isinstance(item, Import) or rest[:1] != ["default"]:
            return False
        target = self.find(item, scope.file)
        return isinstance(target, str) and self.modules.crosses_formats(scope.file, target)

    def _is_augmented(self, name: str) -> bool:
        """Whether `declare module` may add the name. A barrel hands such additions on."""
        from editgate.languages.javascript.suppressions.ambient import declared_modules

        targets = (
            self.find(Import(specifier, "type"), file)
            for specifier, file in declared_modules(self.resolver, name)
        )
        return any(isinstance(target, str) for target in targets)

    @cached_property
    def installed(self) -> Installed:
        from editgate.languages.javascript.installed import Installed

        return Installed(self.resolver, self.modules.packages)

    @cached_property
    def _library_names(self) -> LibraryNames:
        from editgate.languages.javascript.suppressions.libraries import LibraryNames

        return LibraryNames(self.resolver, self.modules, self.installed)

    @cached_property
    def _origins(self) -> Origins:
        from editgate.languages.javascript.origins import Origins

        return Origins(self.resolver, self.modules)

    @cached_property
    def _free_names(self) -> FreeNames:
        from editgate.languages.javascript.suppressions.names import FreeNames

        return FreeNames(self.resolver, self.modules, self._origins)
