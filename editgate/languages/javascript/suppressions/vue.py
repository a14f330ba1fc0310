"""Decides whether a name in a Vue template is undefined, or is supplied by the application."""

from __future__ import annotations

from functools import cached_property
from posixpath import basename

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found
from editgate.languages.javascript import files
from editgate.languages.javascript.facts import ANY_COMPONENT, MIXIN, PLUGIN, ScriptIndex, hashed
from editgate.languages.javascript.imports import ModuleResolver
from editgate.languages.javascript.origins import Origins, imported_by
from editgate.languages.javascript.suppressions import tooling
from editgate.model.report import Severity

# Packages that import or register components, or that create the application themselves.
_SUPPLY_COMPONENTS = frozenset(
    """nuxt nuxt3 nuxt-edge @nuxt/kit @nuxt/components unplugin-vue-components
    vite-plugin-components vitepress vuepress @slidev/cli quasar gridsome iles vite-plugin-vuetify
    vuetify-loader nativescript-vue @dcloudio/uni-app @tarojs/taro @tresjs/core""".split()
)


class TemplateNames:
    def __init__(self, resolver: Resolver, modules: ModuleResolver, origins: Origins) -> None:
        self.resolver = resolver
        self.modules = modules
        self.origins = origins

    def severity_of(self, suspect: Suspect, module: ScriptIndex, name: str) -> Severity | None:
        if suspect.reference.role in ("component", "element"):
            return self._of_tag(suspect, module, name)
        path = module.top.file
        old = suspect.was.symbols[0] if isinstance(suspect.was, Found) else None
        if tooling.has_auto_imports(self.modules, path):
            # Only what the component itself declared is known not to come from a package.
            is_own = old and not imported_by(old) and not name.startswith("use")
            if not is_own or (old and not old.is_local and self.origins.exporters(name)):
                return None
        if not old and (module.has_unlisted_names or not module.has_setup):
            return None
        if self._is_global_property(name):
            return None
        if module.has_unlisted_names or MIXIN in self._registered:
            elsewhere = set(self.resolver.mentioning([name])) - {path}
            is_import = old and imported_by(old)
            if not old or hashed(name) in module.keys or (elsewhere and not is_import):
                return None
            return "warning" if old.is_local else "error"
        return "warning" if not old and self._has_plugins(path) else "error"

    def _of_tag(self, suspect: Suspect, module: ScriptIndex, name: str) -> Severity | None:
        path = module.top.file
        # A component may use itself, by its file's name or by the one that it gives itself.
        is_itself = _plain(basename(path).removesuffix(".vue")) == _plain(name)
        if is_itself or hashed(name) in module.keys or module.top.named(name[0].lower() + name[1:]):
            return None
        if self._has_framework(path) or tooling.has_auto_imports(self.modules, path):
            return None
        if self._registered & {ANY_COMPONENT, hashed(_plain(name))}:
            return None
        if not module.has_setup and module.has_unlisted_names:
            return None
        if not suspect.was:
            if suspect.reference.role == "element" or not module.has_setup:
                return None
            if not self._has_plugins(path):
                return "error"
            return "warning" if self.origins.is_known(name, path) else None
        before = suspect.before.declarations(path)
        items = filter(None, map(imported_by, before.top.named(name) if before else ()))
        is_own = any(isinstance(self.modules.find(item, path), str) for item in items)
        return "error" if is_own or not self._has_plugins(path) else "warning"

    def _has_framework(self, path: str) -> bool:
        return not _SUPPLY_COMPONENTS.isdisjoint(self.modules.packages.dependencies(path))

    def _has_plugins(self, path: str) -> bool:
        return self._has_framework(path) or bool(self._registered & {PLUGIN, MIXIN})

    def _is_global_property(self, name: str) -> bool:
        """Whether code such as `app.config.globalProperties.name = ...` may supply it."""
        spelling = self.resolver.mentioning([name])
        if self.resolver.mentioning(["globalProperties"], spelling):
            return True
        modules = map(self.resolver.index, self.resolver.mentioning(["prototype"], spelling))
        return any(isinstance(m, ScriptIndex) and name in m.assigned for m in modules)

    @cached_property
    def _registered(self) -> set[int]:
        """What the tree's code registers with a Vue application."""
        resolver = self.resolver
        with_vue = resolver.mentioning(["vue", "Vue", "createApp", "vueApp", "install"])
        paths = {
            *resolver.mentioning(["use", "mixin"], with_vue),
            *resolver.mentioning(["component"]),
        }
        scripts = sorted(path for path in paths if not path.endswith(files.COMPONENTS))
        resolver.expect(scripts, bodies=True)
        modules = map(resolver.index, scripts)
        return {key for m in modules if isinstance(m, ScriptIndex) for key in m.registered}


def _plain(name: str) -> str:
    return name.replace("-", "").lower()
