"""A stand-in environment: the installed packages, but the project's own code from the judged tree.

The real environment would lead a checker to the disk, and asking its interpreter for its search
path would run its `.pth` files.
"""

from __future__ import annotations

import ast
import csv
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from posixpath import join

from editgate.external.checkers import store
from editgate.external.checkers.python.installed import search_variable
from editgate.external.checkers.python.projects import Workspace, canonical
from editgate.external.checkers.spec import Workplace
from editgate.languages.python.environments import Installed, installed_text, site_packages
from editgate.records import NamedTuple
from editgate.system.links import link_or_copy

QUIET_PYTHON = {"PYTHONDONTWRITEBYTECODE": "1"}


class View(NamedTuple):
    prefix: str
    python: str
    """Editgate's own interpreter, which can import nothing but the standard library."""


def view(place: Workplace, workspace: Workspace, folder: str, installed: Installed) -> View:
    prefix = os.path.join(place.scratch, f"env-{store.digest([folder, sys.executable])[:12]}")
    paths = list(dict.fromkeys(_search_path(place, workspace, folder, installed, prefix)))
    return _environment(prefix, paths)


def from_variable(place: Workplace, name: str) -> list[str]:
    """A search path that the user set, which is taken to start at the repository's root."""
    entries = filter(None, search_variable(name).split(os.pathsep))
    return [_moved(place, os.path.join(place.site.root, entry)) for entry in entries]


def _search_path(
    place: Workplace, workspace: Workspace, folder: str, installed: Installed, prefix: str
) -> Iterator[str]:
    def in_tree(roots: list[str]) -> list[str]:
        return [os.path.normpath(os.path.join(place.folder, root)) for root in roots]

    yield from from_variable(place, "PYTHONPATH")
    for number, packages in enumerate(installed.folders):
        names = sorted(os.listdir(packages))
        roots, hidden = _own_distributions(workspace, folder, packages, names)
        yield from in_tree(roots)
        copies = {path for path in hidden if "/" in path or path.endswith(".py")}
        if any(not path.startswith(("_", "..")) and "-info/" not in path for path in copies):
            yield _without(packages, hidden, f"{prefix}-{number}")
        else:
            yield packages
        for name in names:
            for path in _editable_paths(packages, name):
                is_installed = _under(installed.prefix, path) is not None
                moved = path if is_installed else _moved(place, path)
                if name not in hidden or moved != path:  # Else it leads to another checkout.
                    yield moved
    for project in (folder, *workspace.needs(folder)):
        yield from in_tree(workspace.roots(project))


def _own_distributions(
    workspace: Workspace, folder: str, packages: str, names: list[str]
) -> tuple[list[str], set[str]]:
    """Where the tree has the code of those that are installed, and the files they installed."""
    roots, hidden = [], set()
    for name in names:
        if not name.endswith(".dist-info"):
            continue
        project = workspace.named.get(canonical(name.partition("-")[0]))
        if project is None and _is_from_folder(name, workspace, folder):
            project = folder
        if project is not None:
            files = _record(packages, name)
            hidden |= files
            tops = {path.partition("/")[0] for path in files}
            inner = (join(project, entry) for entry in workspace.tree.entries(project))
            homes = [home for home in (project, *inner) if _offers(workspace, home, tops)]
            roots += homes[:1] or workspace.roots(project)
    return roots, hidden


def _is_from_folder(name: str, workspace: Workspace, folder: str) -> bool:
    """For a project that is named only in `setup.py`, whose package usually has the same name."""
    if folder in workspace.named.values() or not workspace.tree.kind(join(folder, "setup.py")):
        return False
    tops = {canonical(name.partition("-")[0])}
    return any(_offers(workspace, root, tops) for root in workspace.roots(folder))


def _offers(workspace: Workspace, folder: str, names: set[str]) -> bool:
    entries = workspace.tree.entries(folder)
    return "__init__.py" not in entries and not (names - {"__pycache__"}).isdisjoint(entries)


def _record(packages: str, name: str) -> set[str]:
    return {
        row[0] for row in csv.reader(installed_text(packages, name, "RECORD").splitlines()) if row
    }


def _editable_paths(packages: str, name: str) -> Iterator[str]:
    if name.endswith(".pth"):
        for line in installed_text(packages, name).splitlines():
            if line.strip() and not line.startswith(("#", "import ", "import\t")):
                yield os.path.normpath(os.path.join(packages, line.rstrip()))
    elif name.startswith(("__editable__", "_editable_impl_")) and name.endswith(".py"):
        # An import hook, which holds the path of each package or module that it finds.
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            for node in ast.walk(ast.parse(installed_text(packages, name))):
                text = node.value if isinstance(node, ast.Constant) else None
                if isinstance(text, str) and os.path.isabs(text):
                    root = os.path.dirname(os.path.normpath(text.removesuffix("__init__.py")))
                    if root != os.path.dirname(root) and not installed_text(root, "__init__.py"):
                        yield root


def _under(folder: str, path: str) -> str | None:
    top, real = (os.path.join(os.path.realpath(p), "") for p in (folder, path))
    return real.removeprefix(top) if real.startswith(top) else None


def _moved(place: Workplace, path: str) -> str:
    inside = _under(place.site.root, path)
    return path if inside is None else os.path.normpath(os.path.join(place.folder, inside))


def _without(packages: str, hidden: set[str], target: str) -> str:
    """Links to all but some files. If that fails, the tree's copy still comes first."""
    shutil.rmtree(target, ignore_errors=True)
    try:
        _link_all_but(packages, hidden, target)
    except OSError:
        return packages
    return target


def _link_all_but(source: str, hidden: set[str], target: str) -> None:
    os.mkdir(target)
    tops = {path.partition("/")[0] for path in hidden}
    for entry in list(os.scandir(source)):
        link = os.path.join(target, entry.name)
        if entry.name not in tops:
            link_or_copy(entry.path, link, without=["__pycache__"])
        elif entry.is_dir() and f"{entry.name}/__init__.py" not in hidden:
            # A namespace package, which other distributions may share.
            below = (path.partition("/") for path in hidden)
            _link_all_but(entry.path, {rest for top, _, rest in below if top == entry.name}, link)


def _environment(prefix: str, paths: list[str]) -> View:
    import venv

    is_windows = sys.platform == "win32"
    python = os.path.join(prefix, *(("Scripts", "python.exe") if is_windows else ("bin", "python")))
    # It is made afresh each time, which is quick, so that no damage to it lasts.
    shutil.rmtree(prefix, ignore_errors=True)
    os.makedirs(os.path.join(prefix, "lib"))
    alias = os.path.join(prefix, "lib64")
    link_or_copy("lib", alias)  # `venv` would link it, and has no fallback.
    venv.EnvBuilder(symlinks=os.path.islink(alias) and not is_windows).create(prefix)
    paths = [path for path in paths if path.isprintable()]
    # A folder whose finder is None is on the search path, but nothing is imported from it.
    guard = f"import sys; sys.path_importer_cache.update(dict.fromkeys({paths!a}))"
    with open(os.path.join(site_packages(prefix)[0], "view.pth"), "w", encoding="utf-8") as file:
        file.write("\n".join([guard, *paths, ""]))
    return View(prefix, python)


def write_beside(place: Workplace, folder: str, name: str, text: str) -> str:
    """Adds a configuration where its relative paths hold. A link of that name is not followed."""
    path = os.path.join(place.folder, folder, name)
    with suppress(FileNotFoundError):
        os.unlink(path)
    with open(path, "x", encoding="utf-8") as file:
        file.write(text)
    return path
