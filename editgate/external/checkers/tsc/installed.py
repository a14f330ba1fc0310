"""Lends the laid-out tree what is installed or generated in the working tree."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from posixpath import dirname, join

from editgate.external.checkers.spec import Workplace
from editgate.languages.javascript.packages import Packages
from editgate.languages.javascript.tsconfig import Config
from editgate.model.ignored import is_ignored
from editgate.model.tree import folders_above
from editgate.system.links import link_or_copy

_RECORDS = ("", ".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml")


def state(root: str, folders: list[str]) -> Iterator[str]:
    """Paths that change whenever a package is installed, removed or generated anew."""
    for folder in folders:
        modules = os.path.join(root, folder, "node_modules")
        yield from (os.path.join(modules, name) for name in _RECORDS)
        yield os.path.join(modules, ".prisma", "client", "index.d.ts")
        yield from (os.path.join(modules, name, "package.json") for name in _names(modules))
        for below in (folder, join(folder, "src")):
            yield from (os.path.join(root, path) for path in _declarations(root, below))


def lend(place: Workplace, packages: Packages) -> None:
    """Each `node_modules` is a real folder of links, so what is written there stays private."""
    for folder in list(_folders(place)):
        modules = os.path.join(place.site.root, folder, "node_modules")
        for name in _names(modules):
            _link(place, join(folder, "node_modules", name), _target(place, modules, name))
        for path in _declarations(place.site.root, folder):
            copy = os.path.join(place.folder, path)
            if not os.path.lexists(copy) and is_ignored(place.tree, path):
                with suppress(OSError):
                    shutil.copyfile(os.path.join(place.site.root, path), copy)
        if package := packages.at(folder):  # The change may add a member that is not linked yet.
            for name in package.dependencies:
                if member := packages.local(name, join(folder, "package.json")):
                    target = os.path.join(place.folder, member.folder)
                    _link(place, join(folder, "node_modules", name), target)


def has(place: Workplace, name: str, importer: str) -> bool:
    """Whether a package, or a file in one, is installed where the importer looks."""
    places = (join(folder, "node_modules", name) for folder in folders_above(importer))
    return any(os.path.exists(os.path.join(place.folder, path)) for path in places)


def stand_in_for_next(place: Workplace, config: Config) -> None:
    """A fresh clone lacks `next-env.d.ts`, which but for the routes only refers to the package."""
    path = join(dirname(config.path), "next-env.d.ts")
    file = os.path.join(place.folder, path)
    if has(place, "next", path) and is_ignored(place.tree, path) and not os.path.lexists(file):
        with open(file, "w", encoding="ascii") as out:
            for name in ("next", "next/image-types/global"):
                out.write(f'/// <reference types="{name}" />\n')


def _folders(place: Workplace, folder: str = "") -> Iterator[str]:
    yield folder
    for entry in list(os.scandir(os.path.join(place.folder, folder))):
        if entry.is_dir(follow_symlinks=False) and entry.name != "node_modules":
            yield from _folders(place, join(folder, entry.name))


def _listed(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def _names(modules: str) -> Iterator[str]:
    for name in _listed(modules):
        if name.startswith("@"):
            yield from (f"{name}/{inner}" for inner in _listed(os.path.join(modules, name)))
        elif not name.startswith(".") or name in (".prisma", ".pnpm"):
            yield name


def _declarations(root: str, folder: str) -> Iterator[str]:
    """Such as `next-env.d.ts`. One beside a script is a build's output, and may be stale."""
    names = _listed(os.path.join(root, folder))
    for name in names:
        stem = name.removesuffix(".d.ts")
        if stem != name and not any(stem + end in names for end in (".js", ".ts", ".tsx")):
            yield join(folder, name)


def _target(place: Workplace, modules: str, name: str) -> str:
    """A link back into the repository is a workspace package, which the judged tree supplies."""
    real = os.path.realpath(os.path.join(modules, name))
    top = os.path.join(os.path.realpath(place.site.root), "")
    inner = os.path.join(real, "").removeprefix(top)
    if os.path.isabs(inner) or not {"node_modules", ".yarn"}.isdisjoint(inner.split(os.sep)):
        return real
    return os.path.join(place.folder, inner)


def _link(place: Workplace, path: str, target: str) -> None:
    link = os.path.join(place.folder, path)
    if os.path.lexists(link) or place.relative(path) is None:
        return
    os.makedirs(os.path.dirname(link), exist_ok=True)
    link_or_copy(target, link, without=["node_modules"] if place.relative(target) else [])
