"""Node's built-in modules, as libraries. Only their names are known, from `builtins.txt`."""

from __future__ import annotations

import os
import re
from functools import cache
from posixpath import join

from editgate.index.libraries import Library, outside_path
from editgate.index.symbols import Import, Path, Symbol
from editgate.languages.javascript.imports import is_builtin
from editgate.languages.javascript.packages import Packages
from editgate.model.documents import dig
from editgate.model.tree import folders_above

_DATA = outside_path(os.path.dirname(__file__), "builtins.txt")
_ASKS_FOR_NODE = ("engines", "volta")
# Files and dependencies that show a runtime whose modules differ from Node's.
_OTHER_RUNTIMES = frozenset(
    """bun.lock bun.lockb bunfig.toml bun-types @types/bun deno.json deno.jsonc deno.lock
    electron nw react-native wrangler""".split()
)


@cache
def _names() -> dict[str, str]:
    with open(_DATA, encoding="utf-8") as file:
        return dict(line.rstrip().split(" ", 1) for line in file if not line.startswith("#"))


def path_of(specifier: str) -> str:
    """The path that stands for a built-in module, or `""` if its names are not listed."""
    name = specifier.removeprefix("node:")
    is_nodes = name != specifier or is_builtin(name.partition("/")[0])
    return f"{_DATA}/{name}" if is_nodes and name in _names() else ""


def name_at(path: str) -> str:
    """The built-in module that a path stands for, if any."""
    return path[len(_DATA) + 1 :] if path.startswith(_DATA) else ""


@cache
def exports_of(path: str) -> Symbol:
    module, name = Symbol("", "module", 0, None, path), name_at(path)
    for word in ("default", *_names()[name].split()):
        inner = name if word == "default" else f"{name}/{word}"  # As `fs.promises` is.
        value = Path(module, (Import(f"node:{inner}"),)) if inner in _names() else None
        module.add(word, "variable", 0).value = value
    return module


def library(path: str, importer: str, packages: Packages) -> Library:
    """The list proves nothing for a newer Node, or for another runtime."""
    tree, declared = packages.tree, packages.dependencies(importer)
    folders = list(folders_above(importer))
    wanted = [
        declared.get("@types/node", "").partition(".")[0],
        *(dig(p.manifest, key, "node") for p in packages.above(importer) for key in _ASKS_FOR_NODE),
        *(tree.text(join(f, name)) for f in folders for name in (".nvmrc", ".node-version")),
    ]
    newest = _names()["<newest>"]
    present = {*declared, *(name for folder in folders for name in tree.entries(folder))}
    is_known = present.isdisjoint(_OTHER_RUNTIMES) and all(
        _release(str(text)) <= _release(newest) for text in wanted
    )
    module = f"node:{name_at(path)}"
    return Library("Node.js", f"up to {newest}", "asked" if is_known else "unasked", module)


def _release(text: str) -> list[int]:
    """The major and minor number of the first version in a range."""
    found = re.search(r"(\d{1,9})(?:\.(\d{1,9}))?", text)
    return [int(part) for part in found.groups("0")] if found else []
