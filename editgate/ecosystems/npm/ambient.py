"""Modules that look like packages, and that a host, a framework or the project's tools provide."""

from __future__ import annotations

import re
from functools import cache, cached_property
from posixpath import basename, dirname, join

from editgate.ecosystems.npm.installs import TOOLS
from editgate.index.names import words_in
from editgate.index.project import Resolver
from editgate.languages.javascript import files
from editgate.languages.javascript.facts import ScriptIndex, hashed, package_names
from editgate.languages.javascript.imports import ModuleResolver
from editgate.languages.javascript.packages import split_specifier
from editgate.languages.javascript.tsconfig import document_at, placed
from editgate.model.documents import dig
from editgate.model.ignored import is_ignored
from editgate.model.tree import Tree, folders_above

# Each word is a package or a whole scope, and `*` is anything.
_HOSTS = """
    atom bun electron k6 meteor nw.gui original-fs photoshop pnpapi sketch uxp vscode
    @generated @site @theme @theme-init @theme-original @vite uno.css windi.css
"""
_BY_SIGN = {
    "@astrojs/preact @preact/preset-vite preact-cli wmr": "react react-dom",
    "@docusaurus/core": "@docusaurus",
    "@wordpress/scripts @wordpress/dependency-extraction-webpack-plugin": """
        @wordpress @woocommerce jquery lodash moment react react-dom
    """,
    "@ui5/cli ui5.yaml": "sap",
    "bunfig.toml bun.lock bun.lockb bun-types @types/bun": """
        abort-controller isomorphic-fetch node-fetch undici utf-8-validate ws
    """,
    "cordova plugin.xml": "cordova",
    "expo": "@expo expo-modules-core",
    "gatsby": "@reach/router",
    "jest react-scripts": "@jest/globals",
    "next": "client-only server-only styled-jsx",
    "nuxt nuxt3 nitropack": "h3 nitropack ofetch vue vue-router vuex @nuxt/kit @nuxt/schema",
    "phantomjs phantomjs-prebuilt casperjs": "casper system webpage webserver",
    "vite-plugin-pages vite-plugin-vue-layouts": "layouts-generated pages-generated",
    "vitepress vuepress @slidev/cli": "vue @internal @temp @vuepress @slidev",
    "deno.json deno.jsonc deno.lock import_map.json importmap.json jspm": "*",
    "ember-source ember-cli .meteor sfdx-project.json lwc.config.json __manifest__.py": "*",
}
_SETTINGS = r"(?i)config|conf\.|rc(?:\.|$)|webpack|rspack|rollup|esbuild|vite|gulp|grunt|build|alias|jest|karma|\.storybook/|\.mix\."
# These are parts of words, in lower case. The first kind counts only in a settings file.
_REDIRECTS = "alias modulenamemapper external remotes fallback virtual replacement extranodemodules"
_LOADERS = "resolveid onresolve _resolvefilename addalias importmap import_map"
_ROOTS = "NODE_PATH alias modulePaths moduleDirectories modules: modules. module-resolver".split()
_TABLES = {"alias", "aliases", "_moduleAliases", "moduleNameMapper", "browser", "react-native"}
_TABLES |= {"imports", "paths", "externals", "external", "externalDependencies", "remotes"}
_SOURCE_FOLDERS = ("", "src", "app", "lib")
# A file that can provide a module holds one of these, or has one of the names below.
# Some lack their first letter, so that either case is found.
_SIGNS = """
    lias LIAS moduleNameMapper xternal remotes fallback irtual replacement paths extraNodeModules map:
    resolveId onResolve _resolveFilename Module._load importmap importMap ImportMap import_map
    requirejs require.config System.config "imports" npm npx yarn bun
""".split()
_ALWAYS_READ = ("package.json", "importmap.rb", "importmap.php")
_PAGES = (".html", ".htm", ".erb", ".ejs", ".php", ".twig", ".njk", ".jinja", ".astro", ".cshtml")
_SCRIPTS = (".yml", ".yaml", ".sh", ".toml", "Makefile", "Dockerfile", "package.json")


def _by_host(modules: ModuleResolver, name: str, importer: str) -> bool:
    spellings = {name, name.partition("/")[0], "*"}
    if not spellings.isdisjoint(_HOSTS.split()):
        return True
    present = set(modules.packages.dependencies(importer))
    present.update(n for folder in folders_above(importer) for n in modules.tree.entries(folder))
    return any(
        not spellings.isdisjoint(provided.split()) and not present.isdisjoint(signs.split())
        for signs, provided in _BY_SIGN.items()
    )


class AmbientModules:
    """What a project's own files may stand behind. A manifest that is emptied asks this of every import."""

    def __init__(self, resolver: Resolver, modules: ModuleResolver) -> None:
        self.modules = modules
        self.tree = modules.tree
        self._is_redirected = cache(self._search_for_redirect)
        self._words = cache(lambda path: words_in(self.tree.text(path) or ""))
        self._resolver = resolver

    def holds(self, specifier: str, importer: str) -> bool:
        tree, name = self.tree, split_specifier(specifier)[0]
        if _by_host(self.modules, name, importer):
            return True
        for config in self.modules.configs.governing(importer):
            places = [placed(base, name) for base in config.places("compilerOptions", "baseUrl")]
            if config.aliases(specifier)[0] not in ("", "*") or any(
                _exists(tree, place, importer) or _is_ignored_folder(tree, place)
                for place in places
            ):
                return True
        for folder in folders_above(importer):
            copy = join(folder, "node_modules", name)
            if _exists(tree, copy, importer) and not is_ignored(tree, join(copy, "package.json")):
                return True
            if _exists(tree, join(folder, "__mocks__", name), importer):
                return True
        return self._is_under_a_root(specifier, importer) or self._is_redirected(name)

    def _is_under_a_root(self, specifier: str, importer: str) -> bool:
        """A bundler may look for modules in a source folder, or compute an alias for each of its own."""
        path = specifier.removeprefix("@")
        roots = [join(f, inner) for f in folders_above(importer) for inner in _SOURCE_FOLDERS]
        if not any(_exists(self.tree, placed(root, path), importer) for root in roots):
            return False
        return "/" in path or self._may_set_roots

    @cached_property
    def _may_set_roots(self) -> bool:
        found = self.tree.search(_ROOTS, (*files.CODE, *_SCRIPTS, ".json", "rc", ".env"))
        return any(re.search(_SETTINGS, p) or "NODE_PATH" in self._words(p) for p in found)

    def _search_for_redirect(self, name: str) -> bool:
        words = words_in(name.partition("/")[0])
        names = {*package_names(name), *package_names(name.partition("/")[0])}
        return any(
            words <= self._words(p) and self._provides(p, name, names) for p in self._candidates
        )

    @cached_property
    def _candidates(self) -> list[str]:
        suffixes = (*files.CODE, *_PAGES, *_SCRIPTS, ".json", ".jsonc", "rc", "importmap.rb")
        found = {*self.tree.search(_SIGNS, suffixes), *self.tree.listing(_ALWAYS_READ)}
        return sorted(path for path in found if basename(path) not in TOOLS)

    def _provides(self, path: str, name: str, names: set[str]) -> bool:
        """Settings are programs, so a mention beside a way to redirect modules is taken as one."""
        text = self.tree.text(path) or ""
        if path.endswith(_SCRIPTS):
            lines = text.replace("\\\n", " ").splitlines()
            if any(names.intersection(package_names(line)) for line in filter(_installs, lines)):
                return True
        if path.endswith((".json", ".jsonc", "rc")):
            document = document_at(self.tree, path)
            if basename(path) == "package.json" and dig(document, "name") == name:
                return True  # Lerna, Nx and Rush link packages without declaring workspaces.
            return _is_in_table(document, names, inside=False)
        is_settings = bool(re.search(_SETTINGS, "/".join(path.split("/")[-2:])))
        parts = f"{_LOADERS} {_REDIRECTS * is_settings}".split()
        redirects = any(
            part in word.lower() for word in (path, *self._words(path)) for part in parts
        )
        index = self._resolver.index(path)
        if not isinstance(index, ScriptIndex):  # A page, or a file that cannot be read.
            return redirects and not names.isdisjoint(package_names(text))
        keys = ("virtual", "paths", "map") if is_settings else ("virtual",)
        redirects |= index.configures_loader or not index.keys.isdisjoint(map(hashed, keys))
        return redirects and any(n in index.assigned or hashed(n) in index.quoted for n in names)


def _exists(tree: Tree, path: str, importer: str) -> bool:
    if files.is_outside(path):
        return False
    return bool(tree.kind(path)) or files.file_at(tree, path, importer) not in (None, importer)


def _is_ignored_folder(tree: Tree, path: str) -> bool:
    """Whether a build may make the folder. Ignoring all that lies beside it shows no such plan."""
    if files.is_outside(path) or is_ignored(tree, join(dirname(path), "any", "any")):
        return False
    return is_ignored(tree, join(path, "any"))


def _installs(line: str) -> bool:
    words, options = words_in(line), set(line.replace("=", " ").split())
    if words & {"npm", "pnpm", "yarn", "bun"} and options & {"install", "add", "i", "link"}:
        return True
    return "npx" in words and bool(options & {"-p", "--package"})


def _is_in_table(value: object, names: set[str], *, inside: bool) -> bool:
    if isinstance(value, dict):
        return _is_in_table(list(value), names, inside=inside) or any(
            _is_in_table(item, names, inside=key in _TABLES and isinstance(item, dict | list))
            for key, item in value.items()
        )
    if isinstance(value, list):
        return any(_is_in_table(item, names, inside=inside) for item in value)
    return inside and isinstance(value, str) and not names.isdisjoint(package_names(value))
