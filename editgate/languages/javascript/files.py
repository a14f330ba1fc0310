"""From a path as an import writes it to a file, and whether a file that is absent is missing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from posixpath import basename, dirname, join, split, splitext

from editgate.index.resolution import UNKNOWN, Unknown
from editgate.model.ignored import is_ignored
from editgate.model.tree import Tree, folders_above, named_like

TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")
CODE = TYPESCRIPT + JAVASCRIPT
COMPONENTS = (".vue", ".svelte")
DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")

_ENDINGS = (*CODE, ".d.ts", ".json")
_SOURCES = {
    ".js": (".ts", ".tsx", ".d.ts", ".jsx"),
    ".jsx": (".tsx", ".ts", ".d.ts", ".js"),
    ".mjs": (".mts", ".d.mts"),
    ".cjs": (".cts", ".d.cts"),
}
_ASSETS = (".json", ".css", ".scss", *COMPONENTS)
_PLATFORMS = ("ios", "android", "native", "web")
_COMPANIONS = {"test", "spec", "stories", "md", "snap", "module", "css", "scss"}
_BUILT = r"""(?ix)
    (?:^|/) (?:node_modules|dist|build|out|pkg|[._]*generated_*|gen|\.\w[\w-]*) (?:/|$)
    | [.-](?:gen|generated)\b
    | /[$+]types\b   # SvelteKit and React Router
    | _pb\b          # Protocol Buffers
"""


def is_outside(path: str) -> bool:
    return path == ".." or path.startswith(("../", "/"))


def file_at(
    tree: Tree, path: str, importer: str, infixes: Sequence[str] = ("",)
) -> str | Unknown | None:
    """The file that a path means once its ending is supplied. `infixes` is `moduleSuffixes`."""
    folder, name = split(path)
    stem, suffix = splitext(name)
    entries = tree.entries(folder)
    written = [(stem, (suffix, *_SOURCES.get(suffix, ())))] if suffix else []
    for start, endings in (*written, (name, _ENDINGS)):
        if found := [
            file
            for ending in endings
            for infix in infixes
            if entries.get(file := start + infix + ending) == "file"
        ]:
            if infixes == ("",) and start == name and _has_platforms(tree, folder, name):
                return UNKNOWN
            chosen = _choose(found, name, importer)
            return join(folder, chosen) if chosen else UNKNOWN
    return None


def _choose(files: list[str], written: str, importer: str) -> str | None:
    """Among files of one stem, the one that is surely meant."""
    if not written.endswith(CODE) and written in files:
        return written
    plain = [file for file in files if file.endswith(JAVASCRIPT)]
    typed = [file for file in files if file.endswith(TYPESCRIPT)]
    if not (plain and typed):
        return files[0]
    declared = typed[0].endswith(DECLARATIONS)
    if importer.endswith(TYPESCRIPT):
        # With both `a.js` and `a.d.ts`, values come from one and types from the other.
        return None if declared else typed[0]
    return plain[0] if declared and not importer.endswith(COMPONENTS) else None


def _has_platforms(tree: Tree, folder: str, name: str) -> bool:
    return any(named_like(tree, folder, f"{name}.{platform}") for platform in _PLATFORMS)


def may_be_made(tree: Tree, path: str) -> bool:
    """Whether a build, a link or a checkout may supply a path that the tree lacks."""
    if is_outside(path) or re.search(_BUILT, path):
        return True
    return _is_untracked(tree, path) or _has_variant(tree, path)


def _is_untracked(tree: Tree, path: str) -> bool:
    """Whether git would not show the file if it were there."""
    stem, anything = path.removesuffix(".js"), join(dirname(path), "any")
    places = (path, *folders_above(path), *(stem + ending for ending in _ENDINGS))
    if any(tree.kind(place) in ("link", "submodule") for place in places):
        return True
    # A project that ignores every `*.js` or `*.d.ts` builds them from sources that it tracks.
    endings = [ending for ending in _ENDINGS if not is_ignored(tree, anything + ending)]
    files = (stem, join(stem, "index.ts"), *(stem + ending for ending in endings))
    return any(is_ignored(tree, file) for file in files)


def _has_variant(tree: Tree, path: str) -> bool:
    """`a.ios.js`, `a.coffee` or `a.proto` may be what a build turns into `a`."""
    stem, suffix = splitext(basename(path))
    if tree.kind(join(dirname(path), f"{stem}.d{suffix}.ts")):  # tsc asks for nothing more.
        return True
    if suffix in _ASSETS:
        return False
    starts = (f"{stem}.",) if suffix in CODE else (f"{stem}{suffix}.", f"{stem}@")
    variants = [file for file in tree.entries(dirname(path)) if file.startswith(starts)]
    if suffix in (".js", ".mjs", ".cjs"):  # Node takes these endings as they are written.
        variants = [file for file in variants if file.removeprefix(stem) not in JAVASCRIPT]
    variants += [file for file in tree.entries(path) if file.startswith("index.")]
    return any(_COMPANIONS.isdisjoint(file.split(".")[1:]) for file in variants)
