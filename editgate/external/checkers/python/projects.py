"""Which Python projects a tree holds, how each is configured, and which a change can reach."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from posixpath import basename, dirname, join, normpath
from typing import TYPE_CHECKING

from editgate.external.checkers.python.upgrades import upgraded
from editgate.external.checkers.spec import Project
from editgate.languages.python.manifests import MANIFESTS, manifests_of
from editgate.model.change import Change
from editgate.model.documents import dig
from editgate.model.tree import Tree, folders_above

if TYPE_CHECKING:
    from configparser import RawConfigParser

CONFIGS = {
    "ty": ("ty.toml", "pyproject.toml"),
    "mypy": ("mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg"),
    "pyright": ("pyrightconfig.json", "pyproject.toml"),
}
"""Each checker's files, in the order in which it looks for them."""
_FILES = {*MANIFESTS, *(name for names in CONFIGS.values() for name in names)}
_SOURCES = (".py", ".pyi", "py.typed")
_DEPENDENCY_TABLES = (
    ("project", "dependencies"),
    ("project", "optional-dependencies"),
    ("dependency-groups",),
    *(("tool", name) for name in ("poetry", "pdm", "uv", *CONFIGS)),
)


def reached(checker: str, change: Change, listed: bool) -> Iterator[Project]:
    paths = {path for edit in change.edits for path in (edit.path, edit.before.path)}
    altered = {path: names for path in paths if (names := upgraded(change, path))}
    paths = {p for p in paths if p.endswith(_SOURCES) or is_config(p) or p in altered}
    if not paths:
        return
    after, before = workspace_of(change.after), workspace_of(change.before)
    old_paths = {edit.path: edit.before.path for edit in change.edits if edit.renamed}
    for folder in sorted(after.folders):
        config = after.config(checker, folder)
        if config is None:
            is_default = checker == "ty" and not any(after.covers(c, folder) for c in CONFIGS)
            if not (listed or is_default) or after.covers(checker, folder):
                continue
        needs = after.needs(folder)
        own = {p for p in paths if (_holds(folder, p) if config else after.owner(p) == folder)}
        # A workspace's lock file lies above its members.
        own |= {path for path in altered if dirname(path) in folders_above(folder)}
        if not own and not any(_holds(need, path) for need in needs for path in paths):
            continue
        if not any(_holds(folder, path) for path in after.sources):
            continue
        if config is None and not any(after.owner(path) == folder for path in after.sources):
            continue
        markers = (join(folder, name) for name in sorted(_FILES))
        old = next((dirname(old_paths[path]) for path in markers if path in old_paths), folder)
        existed = any(_holds(old, path) for path in before.sources)
        old_path = (before.config(checker, old) or old) if existed else None
        dependencies = sorted({name for path in own for name in altered.get(path, ())})
        yield Project(config or folder, old_path, upgraded=dependencies)


def is_config(path: str) -> bool:
    """Whether a project's path is that of its configuration, and not of its folder."""
    return basename(path) in _FILES


def folder_of(path: str) -> str:
    return dirname(path) if is_config(path) else path


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def read_ini(text: str) -> RawConfigParser:
    """Raises `ValueError`."""
    import configparser

    parser = configparser.RawConfigParser()
    try:
        parser.read_file(io.StringIO(text, newline=None))  # As in a file, a lone CR ends a line.
    except configparser.Error as error:
        raise ValueError(error.message) from None
    return parser


class Workspace:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._manifests = manifests_of(tree)
        self._paths = tree.paths()
        self.sources = [path for path in self._paths if path.endswith((".py", ".pyi"))]

    @cached_property
    def folders(self) -> set[str]:
        """Those with a manifest or a checker's configuration, and the root."""
        found = {dirname(path) for path in self._paths if is_config(path)}
        return {""} | {
            folder
            for folder in found
            if self._manifests.has_manifest(folder) or any(self.config(c, folder) for c in CONFIGS)
        }

    @cached_property
    def named(self) -> dict[str, str]:
        """The folder of each distribution that the tree builds."""
        return {canonical(name): f for f in sorted(self.folders) if (name := self._name(f))}

    def owner(self, path: str) -> str:
        return next(folder for folder in folders_above(path) if folder in self.folders)

    def skipped(self, project: str, checked: Iterable[str]) -> list[str]:
        """A project's other sources. One with no configuration leaves inner projects alone."""
        folder, others = folder_of(project), set(self.sources).difference(checked)
        if is_config(project):
            return [path for path in others if _holds(folder, path)]
        return [path for path in others if self.owner(path) == folder]

    def config(self, checker: str, folder: str) -> str | None:
        for name in CONFIGS[checker]:
            path = join(folder, name)
            if self.tree.kind(path) != "file":
                continue
            if name == "pyproject.toml":
                if dig(self._manifests.toml(path), "tool", checker) is not None:
                    return path
            elif name != "setup.cfg" or self._setup_cfg(folder).has_section(checker):
                return path
        return None

    def covers(self, checker: str, folder: str) -> bool:
        return any(self.config(checker, above) for above in (folder, *folders_above(folder)))

    def needs(self, folder: str) -> list[str]:
        """The other folders that a project may import from, directly or not."""
        found = [folder]
        for current in found:
            found += sorted(set(self._mentioned(current)).difference(found))
        return found[1:]

    def roots(self, folder: str) -> list[str]:
        """Where a project's packages usually lie."""
        source = join(folder, "src")
        entries = self.tree.entries(source)
        return [source] if entries and "__init__.py" not in entries else [folder]

    def _mentioned(self, folder: str) -> Iterator[str]:
        """A word too many only costs a needless run."""
        if len(self.folders) == 1:
            return
        for text in self._declarations(folder):
            for word in re.findall(r"[\w./-]+", text):
                if canonical(word) in self.named:
                    yield self.named[canonical(word)]
                elif "/" in word or word == "..":
                    path = normpath(join(folder, word.lstrip("/")))
                    if path == ".":
                        yield ""
                    elif path in self.folders or (".." in word and self._is_folder(path)):
                        yield path

    def _is_folder(self, path: str) -> bool:
        return not path.startswith("..") and self.tree.kind(path) == "folder"

    def _declarations(self, folder: str) -> Iterator[str]:
        for name in self.tree.entries(folder):
            path = join(folder, name)
            if name == "pyproject.toml":
                document = self._manifests.toml(path)
                yield from (str(dig(document, *keys) or "") for keys in _DEPENDENCY_TABLES)
            elif name in _FILES or (name.startswith("requirements") and name.endswith(".txt")):
                yield self.tree.text(path) or ""

    def _name(self, folder: str) -> str | None:
        document = self._manifests.toml(join(folder, "pyproject.toml"))
        name = (
            dig(document, "project", "name")
            or dig(document, "tool", "poetry", "name")
            or self._setup_cfg(folder).get("metadata", "name", fallback=None)
        )
        return name if isinstance(name, str) else None

    def _setup_cfg(self, folder: str) -> RawConfigParser:
        try:
            return read_ini(self.tree.text(join(folder, "setup.cfg")) or "")
        except ValueError:
            return read_ini("")


@lru_cache(maxsize=2)
def workspace_of(tree: Tree) -> Workspace:
    return Workspace(tree)


def _holds(folder: str, path: str) -> bool:
    return not folder or path.startswith(f"{folder}/")
