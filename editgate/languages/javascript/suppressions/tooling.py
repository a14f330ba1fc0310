"""Names that a project's bundler, linter, framework or type packages supply."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from posixpath import join

from editgate.index.project import Resolver
from editgate.languages.javascript import files
from editgate.languages.javascript.facts import ScriptIndex, hashed
from editgate.languages.javascript.globals import FRAMEWORKS, is_in
from editgate.languages.javascript.imports import ModuleResolver
from editgate.languages.javascript.indexer.settings import defines, is_settings_file
from editgate.languages.javascript.tsconfig import document_at
from editgate.model.documents import strings
from editgate.model.tree import Tree, folders_above

_AUTO_IMPORTERS = ("nuxt", "auto-import", "nitro", "unimport", "wxt")
_DATA_SUFFIXES = (".json", ".jsonc", ".yml", ".yaml", "rc")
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
            unscoped = "".join(re.findall(r"[a-z\d]+", package.rpartition("/")[2]))
            if name.lower() in ("".join(words), unscoped, *words[:1]):
                return True
    return False


def has_ambient_typings(resolver: Resolver, modules: ModuleResolver, name: str, path: str) -> bool:
    """Whether global declarations that are not in the tree may hold the name."""
    for package in modules.packages.dependencies(path):
        subject = package.removeprefix("@types/")
        is_stem = subject != package and subject != "react" and name.lower().startswith(subject)
        if is_stem or package.startswith(_PLATFORM_TYPES):
            return True
    asked = [n for c in modules.configs.governing(path) for n in strings(c.option("types"))]
    visible = {*resolver.tree.listing(files.DECLARATIONS), path}
    for module in map(resolver.declarations, resolver.mentioning(["reference types"], visible)):
        if isinstance(module, ScriptIndex):
            asked += module.referenced_types
    return any(n.removeprefix("@types/").partition("/")[0] not in _KNOWN_TYPES for n in asked)


def settings_define(resolver: Resolver, name: str) -> bool:
    """Whether a bundler's `define` or a linter's `globals` lists the name."""
    scripts = resolver.mentioning([name], _settings_files(resolver.tree, files.CODE))
    return any(
        isinstance(module, ScriptIndex) and hashed(name) in module.configured
        for module in map(resolver.declarations, scripts)
    ) or any(
        key == name and defines(key, tables)
        for path, text in _data_settings(resolver.tree).items()
        if name in text
        for key, tables in _data_keys(resolver.tree, path, text)
    )


@lru_cache(maxsize=4)
def _settings_files(tree: Tree, suffixes: tuple[str, ...]) -> list[str]:
    return list(filter(is_settings_file, tree.listing(suffixes)))


@lru_cache(maxsize=2)
def _data_settings(tree: Tree) -> dict[str, str]:
    return {path: tree.text(path) or "" for path in _settings_files(tree, _DATA_SUFFIXES)}


def _data_keys(tree: Tree, path: str, text: str) -> Iterator[tuple[str, list[str]]]:
    """Yields each key or string of a JSON or YAML file, with the keys of the tables around it."""
    document = None if path.endswith((".yml", ".yaml")) else document_at(tree, path)
    if document is None:
        yield from _yaml_keys(text)
    waiting: list[tuple[object, list[str]]] = [(document, [])]
    while waiting:
        value, tables = waiting.pop()
        if isinstance(value, str):
            yield value.partition(".")[0], tables
        elif isinstance(value, list):
            waiting += ((item, tables) for item in value)
        elif isinstance(value, dict):
            for key, item in value.items():
                waiting += ((key, tables), (item, [*tables, key]))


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
