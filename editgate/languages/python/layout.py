"""Where a Python project's manifests say that its packages, and the projects that it uses, lie."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from posixpath import dirname, join, normpath

from editgate.languages.python.manifests import Manifests
from editgate.model import globs
from editgate.model.documents import dig, ini_table, items, strings, table, values
from editgate.model.tree import folders_above, relative_to

_USUAL = ("src", "lib", "python")
_SETTINGS = (
    "maturin.python-source",
    "pdm.build.package-dir",
    "pytest.ini_options.pythonpath",
    "pytest.pythonpath",
    "setuptools.packages.find.where",
    "uv.build-backend.module-root",
)


def source_folders(manifests: Manifests, root: str) -> list[str]:
    """The folders, other than its own, that may hold a project's top-level packages."""
    tree = manifests.tree
    folders = (normpath(join(root, name)) for name in (*_USUAL, *_declared(manifests, root)))
    return [
        folder
        for folder in dict.fromkeys(folders)
        if not folder.startswith(("..", "/")) and folder not in (root, ".")
        if tree.kind(folder) == "folder" and "__init__.py" not in tree.entries(folder)
    ]


def uv_members(manifests: Manifests, root: str) -> list[str]:
    """The projects of the uv workspace that a folder declares."""
    settings = table(_tools(manifests, root), "uv", "workspace")
    excluded = [normpath(pattern) for pattern in strings(settings.get("exclude"))]
    return [
        folder
        for pattern in map(normpath, strings(settings.get("members")))
        for folder in globs.folders(manifests.tree, root, pattern.split("/"), hidden=True)
        if "pyproject.toml" in manifests.tree.entries(folder)
        and not any(fnmatchcase(relative_to(root, folder), other) for other in excluded)
    ]


def uv_workspace(manifests: Manifests, project: str) -> str:
    """The folder of the uv workspace that a project is in, or its own."""
    return next((f for f in folders_above(project) if project in uv_members(manifests, f)), project)


def installed_with(manifests: Manifests, project: str) -> list[str]:
    """The projects of its uv workspace, and those that it requires by their path."""
    tools = _tools(manifests, project)
    entries = values(dig(tools, "uv", "sources")) + values(dig(tools, "poetry", "dependencies"))
    folders = (normpath(join(project, path)) for path in strings([dig(e, "path") for e in entries]))
    by_path = [f for f in folders if not f.startswith((".", "/")) and manifests.has_manifest(f)]
    return uv_members(manifests, uv_workspace(manifests, project)) + by_path


def _tools(manifests: Manifests, root: str) -> object:
    return manifests.toml(join(root, "pyproject.toml")).get("tool")


def _declared(manifests: Manifests, root: str) -> Iterator[str]:
    """Flit has no such setting: it looks in the project's folder and in `src`."""
    tools = _tools(manifests, root)
    for setting in _SETTINGS:
        yield from strings(items(dig(tools, *setting.split("."))))
    yield from strings([dig(entry, "from") for entry in items(dig(tools, "poetry", "packages"))])
    for hatch in (dig(tools, "hatch"), manifests.toml(join(root, "hatch.toml"))):
        for build in (table(hatch, "build"), table(hatch, "build", "targets", "wheel")):
            yield from (dirname(normpath(path)) for path in strings(build.get("packages")))
            yield from strings(build.get("sources"))
            yield from (old for old, new in table(build, "sources").items() if new == "")
    places = list(table(tools, "setuptools", "package-dir").items())
    for name, read in (("setup.cfg", _places_in_setup_cfg), ("setup.py", _places_in_setup_py)):
        text = manifests.tree.text(join(root, name)) if name in manifests.tree.entries(root) else ""
        if text and "package_dir" in text:
            places += read(text)
    for package, place in places:
        # A folder with another name than its package cannot be reached from a search path.
        path, ending = f"/{normpath(str(place).strip())}", f"/{package.strip()}".replace(".", "/")
        if ending == "/" or path.endswith(ending):
            yield path.removesuffix(ending)[1:]


def _places_in_setup_cfg(text: str) -> list[tuple[str, str]]:
    pairs = table(ini_table(text), "options").get("package_dir", "").replace(",", "\n")
    return [pair.partition("=")[::2] for pair in pairs.splitlines()]


def _places_in_setup_py(text: str) -> list[tuple[str, str]]:
    import ast
    import warnings

    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
        for node in ast.walk(module):
            if isinstance(node, ast.keyword) and node.arg == "package_dir":
                return [(str(k), v) for k, v in table(ast.literal_eval(node.value)).items()]
    return []
