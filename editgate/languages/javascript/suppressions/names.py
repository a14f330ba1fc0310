"""Decides whether a name that no scope binds is undefined, or is an ambient global."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found
from editgate.index.symbols import FileIndex, Symbol
from editgate.languages.javascript import files
from editgate.languages.javascript.facts import ScriptIndex
from editgate.languages.javascript.globals import is_in
from editgate.languages.javascript.imports import ModuleResolver
from editgate.languages.javascript.origins import Origins, imported_by
from editgate.languages.javascript.suppressions import tooling
from editgate.languages.javascript.suppressions.ambient import global_declarers
from editgate.model.report import Severity

if TYPE_CHECKING:
    from editgate.languages.javascript.suppressions.pages import Pages
    from editgate.languages.javascript.suppressions.vue import TemplateNames

_TEST_PATH = r"(?i)test|spec|e2e|cypress|bench|mock|setup|\.cy\."
_POLYFILL = r"(?i)polyfill|ponyfill|shim"


class FreeNames:
    def __init__(self, resolver: Resolver, modules: ModuleResolver, origins: Origins) -> None:
        self.resolver = resolver
        self.modules = modules
        self.origins = origins
        self._in_settings: dict[str, bool] = {}

    def severity_of(self, suspect: Suspect, name: str) -> Severity | None:
        role, path = suspect.reference.role, suspect.module.top.file
        old = suspect.was.symbols[0] if isinstance(suspect.was, Found) else None
        lost = suspect.was is not None or suspect.was_local
        module = suspect.module
        assert isinstance(module, ScriptIndex)
        if path.endswith(".vue") and role != "type" and module.is_in_markup(suspect.reference.at):
            severity = self._template_names.severity_of(suspect, module, name)
        elif is_in(name, "host") or (role == "type" and is_in(name, "host-types")):
            severity = self._despite_host(suspect, name, old)
        elif self._is_provided(suspect, name, lost):
            severity = None
        elif tooling.has_auto_imports(self.modules, path):
            was_variable = old.kind == "variable" and old.is_local if old else suspect.was_local
            severity = "error" if was_variable and not self.origins.exporters(name) else None
        else:
            severity = "error" if lost else self._never_bound(suspect, name)
        if severity is None or self._tree_supplies(name, suspect.module, lost):
            return None
        return suspect.reference.severity if severity == "error" else severity

    def _despite_host(self, suspect: Suspect, name: str, old: Symbol | None) -> Severity | None:
        """The host has such a name, but the code may plainly mean something else by it."""
        path = suspect.module.top.file
        if suspect.reference.role == "component" and name[0].isupper():
            return None if tooling.has_auto_imports(self.modules, path) else "error"
        if old and (item := imported_by(old)):
            source = self.modules.find(item, path)
            # A module that went with the import stood in for the host's.
            if not isinstance(source, str) or re.search(_POLYFILL, source):
                return None
            if tooling.has_auto_imports(self.modules, path):
                return None
            return "error" if self.origins.defines(source, old) else None
        # No other file shares the top scope of a component.
        if not (old.is_local or path.endswith(files.COMPONENTS) if old else suspect.was_local):
            return None
        if not is_in(name, "ordinary", "ambiguous") or _was_the_hosts(suspect, name):
            return None
        return "error" if is_in(name, "ordinary") else "warning"

    def _is_provided(self, suspect: Suspect, name: str, lost: bool) -> bool:
        """Whether a test runner, a framework or a package of types provides the name."""
        role, path = suspect.reference.role, suspect.module.top.file
        if name == "React" and role != "value":
            return True
        if role == "type" and path.endswith(files.COMPONENTS):
            from editgate.languages.javascript.suppressions.pages import Pages

            if name in Pages(self.resolver.tree, [path]).type_parameters:
                return True
        if is_in(name, "tests") and _is_test(suspect.module):
            return not (lost and suspect.was_local)
        if role == "type" and tooling.has_namesake(self.modules, name, path, typings=True):
            return not lost or name.lower() == name
        return tooling.framework_supplies(self.modules, name, path)

    def _never_bound(self, suspect: Suspect, name: str) -> Severity | None:
        top = suspect.module.top
        typed = top.file.endswith(files.TYPESCRIPT)
        if _is_page_script(top) or (name.startswith("__") and name.isupper()):
            return None
        if not typed and name.startswith("__") and not self.origins.is_known(name, top.file):
            return "warning"  # Hosts and native modules name their globals so.
        if not typed and (name in self._pages.names or self._pages.loads_namesake(name)):
            return None
        if self.origins.is_known(name, top.file):
            return "error"
        if "portable" in top.flags and top.file.endswith(".js"):
            return "warning"
        if tooling.has_namesake(self.modules, name, top.file, typings=False):
            return None if suspect.reference.role == "type" else "warning"
        # The types of a component's library may declare a global namespace.
        if top.file.endswith(files.COMPONENTS) and isinstance(
            module := suspect.module, ScriptIndex
        ):
            if name in module.namespaces and self.modules.packages.dependencies(top.file):
                return "warning"
        if typed:
            may_be_ambient = "ambient" in top.flags or tooling.has_ambient_typings(
                self.resolver, self.modules, name, top.file
            )
            # The types that a dependency brings along may declare a global namespace.
            if isinstance(suspect.module, ScriptIndex) and name in suspect.module.namespaces:
                may_be_ambient |= bool(self.modules.packages.dependencies(top.file))
        else:
            may_be_ambient = self._pages.loads_outside_code
        # What a library adds to the global scope is a namespace, a class or a type.
        return "warning" if may_be_ambient and not name[0].islower() else "error"

    def _tree_supplies(self, name: str, module: FileIndex, lost: bool) -> bool:
        user = module.top
        for top in global_declarers(self.resolver, name):
            # What a script merely declares is shared only with the same kind of file.
            shared = top.file.endswith(files.TYPESCRIPT) or _is_page_script(user)
            shared |= not lost and not user.file.endswith(files.TYPESCRIPT)
            if shared or not top.named(name) or "script" not in top.flags:
                return True
        if _is_page_script(user) and (
            name in self._pages.names or self._pages.loads_namesake(name)
        ):
            return True
        if name not in self._in_settings:
            self._in_settings[name] = tooling.settings_define(self.resolver, name)
        return self._in_settings[name]

    @cached_property
    def _template_names(self) -> TemplateNames:
        from editgate.languages.javascript.suppressions.vue import TemplateNames

        return TemplateNames(self.resolver, self.modules, self.origins)

    @cached_property
    def _pages(self) -> Pages:
        from editgate.languages.javascript.suppressions.pages import Pages, all_pages

        return Pages(self.resolver.tree, all_pages(self.resolver.tree))


def _is_page_script(top: Symbol) -> bool:
    """Plain JavaScript that is no module. Its host, and what is loaded before it, are unknown."""
    return "script" in top.flags and "commonjs" not in top.flags and top.file.endswith(".js")


def _was_the_hosts(suspect: Suspect, name: str) -> bool:
    """Whether a lost local was taken from the global scope, as in `const { name } = window`."""
    old = suspect.before.index(suspect.module.top.file)
    return not isinstance(old, ScriptIndex) or name in old.from_host


def _is_test(module: FileIndex) -> bool:
    return re.search(_TEST_PATH, module.top.file) is not None or any(
        reference.path.steps in (("describe",), ("it",), ("suite",))
        for reference in module.references
    )
