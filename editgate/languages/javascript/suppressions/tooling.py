"""Names that a project's bundler, linter, framework or type packages supply."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from posixpath import basename, join

from editgate.languages.javascript import files, lexicon
from editgate.languages.javascript.globals import FRAMEWORKS, is_in
from editgate.languages.javascript.imports import ModuleResolver
from editgate.model.documents import strings
from editgate.model.tree import Tree, folders_above

_AUTO_IMPORTERS = ("nuxt", "auto-import", "nitro", "unimport", "wxt")
_SETTINGS = r"(?i)config|conf\.|rc(?:\.|$)|webpack|rollup|esbuild|vite|gulpfile|gruntfile|build|^(?:package|biome|deno|angular)\.json"
_SETTINGS_SUFFIXES = (*files.CODE, ".json", ".jsonc", ".yml", ".yaml", "rc")
_TABLES = {"define", "globals", "predef", "DefinePlugin", "ProvidePlugin", "inject", "replace"}
_TABLES |= {"defineConstants", "addGlobals"}
_KNOWN_TYPES: tuple[str, ...] = (
    "node",
    "jest",
    "mocha",
    "jasmine",
    "vite",
    "vitest",
    "react",
    "react-dom",
    "next",
)
_KNOWN_TYPES += ("react-scripts", "vite-plugin-pwa", "vite-plugin-svgr", "@testing-library")
_PLATFORM_TYPES: tuple[str, ...] = (
    "@types/dom-",
    "@types/w3c-",
    "@types/web-",
    "@types/webxr",
    "@types/wicg-",
)
_PLATFORM_TYPES += ("@webgpu/types",)
_TYPES_DIRECTIVE = r"""(?m)^///\s*<reference types=["']([^"']+)"""


def has_auto_imports(modules: ModuleResolver, path: str) -> bool:
    names = modules.packages.dependencies(path)
    if any(tool in name for name in names for tool in _AUTO_IMPORTERS):
        return True
    entries = (name for folder in folders_above(path) for name in modules.tree.entries(folder))
    return any(name.startswith("nuxt.config.") for name in entries)


def framework_supplies(modules: ModuleResolver, name: str, path: str) -> bool:
    signs = [sign for group in FRAMEWORKS if is_in(name, group) for sign in FRAMEWORKS[group]]
    return any(
        sign in modules.packages.dependencies(path)
        or any(modules.tree.kind(join(folder, sign)) for folder in folders_above(path))
        for sign in signs
    )


def has_namesake(modules: ModuleResolver, name: str, path: str, *, typings: bool) -> bool:
    """Whether a dependency may declare the name globally, as `@types/google.maps` does `google`."""
    for package in modules.packages.dependencies(path):
        if package.startswith("@types/") or not typings:
            words = re.findall(r"[a-z\d]+", package.removeprefix("@types/"))
            if name.lower() in ("".join(words), *words[:1]):
                return True
    return False


def has_ambient_typings(modules: ModuleResolver, name: str, path: str) -> bool:
    """Whether global declarations that are not in the tree may hold the name."""
    for package in modules.packages.dependencies(path):
        subject = package.removeprefix("@types/")
        is_stem = subject != package and subject != "react" and name.lower().startswith(subject)
        if is_stem or package.startswith(_PLATFORM_TYPES):
            return True
    asked = [n for c in modules.configs.governing(path) for n in strings(c.option("types"))]
    for file in modules.tree.search(["<reference types"], files.TYPESCRIPT):
        if file == path or file.endswith(files.DECLARATIONS):
            asked += re.findall(_TYPES_DIRECTIVE, modules.tree.text(file) or "")
    return any(n.removeprefix("@types/").partition("/")[0] not in _KNOWN_TYPES for n in asked)


def settings_define(tree: Tree, name: str) -> bool:
    """Whether a bundler's `define` or a linter's `globals` lists the name."""
    # A table of constants is often built apart from the place that it is used.
    return any(
        key == name and (name.isupper() or not _TABLES.isdisjoint(tables))
        for path, text in _settings_files(tree).items()
        if name in text
        for key, tables in _keys(path, text)
    )


@lru_cache(maxsize=2)
def _settings_files(tree: Tree) -> dict[str, str]:
    return {
        path: tree.text(path) or ""
        for path in tree.listing(_SETTINGS_SUFFIXES)
        if re.search(_SETTINGS, basename(path)) or "config" in path.split("/")
    }


def _keys(path: str, text: str) -> Iterator[tuple[str, list[str]]]:
    """Each key or listed string, with the word that introduces each table around it."""
    if path.endswith((".yml", ".yaml")) or "{" not in text:
        yield from _yaml_keys(text)
        return
    code = lexicon.PLAIN.mask(text).code
    tables: list[str] = []
    word = ""
    for token in re.finditer(r'(?P<word>[\w$]+|"+)(?P<colon>\s*:)?|[][(){},;]', code):
        if token["word"]:
            word = text[slice(*token.span("word"))].strip("\"'`")
            if token["colon"] or token["word"].startswith('"'):
                yield word.partition(".")[0], tables
        elif token[0] in "([{":
            tables.append(word)
        else:
            word = ""
            if token[0] in ")]}" and tables:
                tables.pop()


def _yaml_keys(text: str) -> Iterator[tuple[str, list[str]]]:
    import yaml

    tables: list[str] = []
    word = ""
    try:
        for event in yaml.parse(text, yaml.BaseLoader):
            if isinstance(event, yaml.ScalarEvent):
                word = event.value
                yield word, tables
            elif isinstance(event, yaml.CollectionStartEvent):
                tables.append(word)
            elif isinstance(event, yaml.CollectionEndEvent):
                tables.pop()
    except yaml.YAMLError:
        return
