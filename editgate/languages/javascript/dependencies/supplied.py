"""Modules that look like packages, and that a host, a framework or the project's tools supply."""

from __future__ import annotations

import re
from posixpath import basename, dirname, join, splitext

from editgate.languages.javascript import files
from editgate.languages.javascript.packages import split_specifier
from editgate.languages.javascript.resolver import ModuleResolver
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
_REDIRECTS = r"(?i)alias|moduleNameMapper|external|remotes|fallback|virtual|replacement|\bpaths\b|extraNodeModules|\bmap\b\s*:"
_LOADERS = r"(?i)resolveId|onResolve|_resolveFilename|Module\._load|addAlias|import_?map|virtual:\s*true|\b(?:requirejs|require|System)\.config\b"
_ROOTS = (
    "NODE_PATH",
    "modulePaths",
    "moduleDirectories",
    "modules:",
    "modules.",
    "module-resolver",
)
_TABLES = {"alias", "aliases", "_moduleAliases", "moduleNameMapper", "browser", "react-native"}
_TABLES |= {"imports", "paths", "externals", "external", "externalDependencies", "remotes"}
_PAGES = (".html", ".htm", ".erb", ".ejs", ".php", ".twig", ".njk", ".jinja", ".astro", ".cshtml")
_SCRIPTS = (".yml", ".yaml", ".sh", ".toml", "Makefile", "Dockerfile", "package.json")
_INSTALLS = r"\b(?:npm|pnpm|yarn|bun)\b.*\s(?:install|add|i|link)\s|\bnpx\b.*\s(?:-p|--package)\b"


def by_host(modules: ModuleResolver, name: str, importer: str) -> bool:
    spellings = {name, name.partition("/")[0], "*"}
    if not spellings.isdisjoint(_HOSTS.split()):
        return True
    present = set(modules.packages.dependencies(importer))
    present.update(n for folder in folders_above(importer) for n in modules.tree.entries(folder))
    return any(
        not spellings.isdisjoint(supplied.split()) and not present.isdisjoint(signs.split())
        for signs, supplied in _BY_SIGN.items()
    )


def by_tree(modules: ModuleResolver, specifier: str, importer: str) -> bool:
    """Whether the project's own files may stand behind the name. It searches the whole tree."""
    tree, name = modules.tree, split_specifier(specifier)[0]
    for config in modules.configs.governing(importer):
        bases = config.places("compilerOptions", "baseUrl")
        if config.aliases(specifier)[0] not in ("", "*") or any(
            _exists(tree, placed(base, name), importer) for base in bases
        ):
            return True
    for folder in folders_above(importer):
        copy = join(folder, "node_modules", name)
        if _exists(tree, copy, importer) and not is_ignored(tree, join(copy, "package.json")):
            return True
        if _exists(tree, join(folder, "__mocks__", name), importer):
            return True
    if _is_under_a_root(tree, specifier, importer):
        return True
    suffixes = (*files.CODE, *_PAGES, *_SCRIPTS, ".json", ".jsonc", "rc", "importmap.rb", "map.php")
    word = name.partition("/")[0]
    return any(
        _supplies(tree, path, name)
        for path in tree.search([word], suffixes)
        if not basename(path).startswith(("package-lock.", "pnpm-lock.", "npm-shrinkwrap."))
    )


def _exists(tree: Tree, path: str, importer: str) -> bool:
    if files.is_outside(path):
        return False
    return bool(tree.kind(path)) or files.file_at(tree, path, importer) not in (None, importer)


def _is_under_a_root(tree: Tree, specifier: str, importer: str) -> bool:
    """A bundler may look for modules in a source folder, or compute an alias for each of its own."""
    path = specifier.removeprefix("@")
    roots = [join(f, inner) for f in folders_above(importer) for inner in ("", "src", "app", "lib")]
    if not any(_exists(tree, placed(root, path), importer) for root in roots):
        return False
    if "/" in path:
        return True
    found = tree.search([*_ROOTS, "alias"], (*files.CODE, *_SCRIPTS, ".json", "rc", ".env"))
    return any(re.search(_SETTINGS, p) or "NODE_PATH" in (tree.text(p) or "") for p in found)


def _supplies(tree: Tree, path: str, name: str) -> bool:
    """Settings are programs, so a mention beside a way to redirect modules is taken as one."""
    text = tree.text(path) or ""
    mention = _mention(name)
    if path.endswith(_SCRIPTS):
        lines = text.replace("\\\n", " ").splitlines()
        if any(re.search(_INSTALLS, line) and re.search(mention, line) for line in lines):
            return True
    if splitext(path)[1] in (".json", ".jsonc") or path.endswith("rc"):
        document = document_at(tree, path)
        if basename(path) == "package.json" and dig(document, "name") == name:
            return True  # Lerna, Nx and Rush link packages without declaring workspaces.
        return _is_in_table(document, mention, inside=False)
    if not (
        re.search(_LOADERS, f"{path} {text}")
        or (
            re.search(_SETTINGS, join(basename(dirname(path)), basename(path)))
            and re.search(_REDIRECTS, text)
        )
    ):
        return False
    imports = re.findall(rf"""(?:from|import|require)\s*\(?\s*["']{mention}""", text)
    return len(re.findall(mention, text)) > len(imports)


def _mention(name: str) -> str:
    """The name, or its bare scope, as a key, a string or the start of a regular expression."""
    scope, slash, rest = name.partition("/")
    ending = rf"(?:\\?/{re.escape(rest)}(?![\w-])|(?![\w-]|\\?/\w))" if slash else r"(?![\w-])"
    return rf"(?<![\w@.-])(?<![\w.]/){re.escape(scope)}{ending}"


def _is_in_table(value: object, mention: str, *, inside: bool) -> bool:
    if isinstance(value, dict):
        return any(
            (inside and re.search(mention, key) is not None)
            or _is_in_table(item, mention, inside=key in _TABLES and isinstance(item, dict | list))
            for key, item in value.items()
        )
    if isinstance(value, list):
        return any(_is_in_table(item, mention, inside=inside) for item in value)
    return inside and isinstance(value, str) and re.match(mention, value) is not None
