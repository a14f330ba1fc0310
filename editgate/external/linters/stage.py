"""Lays out the text being judged, with the project's configuration, in a private folder."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from posixpath import dirname, join, normpath

from editgate.external.linters.spec import Config, Linter
from editgate.external.linters.trust import Site
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple
from editgate.system.links import link_or_copy


class Surroundings(NamedTuple):
    files: dict[str, str]
    lacks_plugins: bool


def put(folder: str, path: str, text: str) -> None:
    place = os.path.normpath(os.path.join(folder, path))
    # A crafted git tree can hold `..` as a name.
    if not place.startswith(os.path.join(folder, "")):
        raise OSError(f"{path} leaves the project")
    os.makedirs(os.path.dirname(place), exist_ok=True)
    with open(place, "wb") as file:
        file.write(text.encode(errors="replace"))
    if text.startswith("#!"):
        os.chmod(place, 0o700)


def surroundings(linter: Linter, tree: Tree, paths: Iterable[str], site: Site) -> Surroundings:
    """The other files that the linter reads."""
    folders = {folder for path in paths for folder in folders_above(path)}
    files = dict.fromkeys(_layout(tree, folders), "") if linter.needs_layout else {}
    waiting = [
        join(f, name) for f in sorted(folders) for name in linter.configs if name in tree.entries(f)
    ]
    lacks_plugins = False
    for path in waiting:
        text = tree.text(path)
        if text is not None:
            config = linter.adapt(path, text, site) if linter.adapt else Config(text)
            files |= {**config.borrowed, path: config.text}
            lacks_plugins |= config.lacks_plugins
            places = (normpath(join(dirname(path), name)) for name in config.named)
            waiting += (p for p in places if p not in waiting and not p.startswith(("..", "/")))
    return Surroundings(files, lacks_plugins)


def lay_out(linter: Linter, folder: str, files: dict[str, str], site: Site) -> None:
    os.makedirs(folder, exist_ok=True)
    for path, text in files.items():
        put(folder, path, text)
    packages = os.path.join(site.root, "node_modules")
    if (
        linter.needs_packages
        and site.trusted
        and os.path.isdir(packages)
        and not any(p.startswith("node_modules/") for p in files)
    ):
        with suppress(OSError):
            link_or_copy(packages, os.path.join(folder, "node_modules"))


def _layout(tree: Tree, folders: set[str]) -> Iterable[str]:
    yield from (join(f, "__init__.py") for f in folders if "__init__.py" in tree.entries(f))
    roots = [f for f in folders if not f or "pyproject.toml" in tree.entries(f)]
    for root in (*roots, *(join(root, "src") for root in roots)):
        for name, kind in tree.entries(root).items():
            if name.removesuffix(".py").isidentifier() and (
                kind == "folder" or name.endswith(".py")
            ):
                yield join(root, name, ".keep") if kind == "folder" else join(root, name)
