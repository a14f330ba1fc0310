"""From the name of a Python module to its file, as far as that can be told without running it."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from functools import cache, cached_property, partial
from posixpath import basename, dirname, join
from typing import Literal

from editgate.index.project import Resolver
from editgate.languages.python import layout
from editgate.languages.python.indexer.scopes import MAKES_MODULES
from editgate.languages.python.manifests import MANIFESTS, manifests_of
from editgate.model.ignored import is_ignored
from editgate.model.tree import folders_above, named_like
from editgate.records import NamedTuple

_GENERATED = (
    r"_*version_*|_+(?:about|build_?info|config|git_?\w*)_*|\w+_(?:pb2(?:_grpc)?|rc)|ui_\w+"
)
_BUILD_INPUTS = (".pyx", ".rs", ".c", ".cc", ".cpp", "meson.build", "CMakeLists.txt", "setup.py")
_COMPILES = (
    r"Extension\(|ext.modules|maturin|scikit.build|meson|cffi|[cC]ython|pybind11|(?<![a-z])rust"
)


class Target(NamedTuple):
    state: Literal["found", "missing", "unknown", "outside"]
    path: str = ""
    """A `.py` file or a namespace package's folder. If missing, the file that would do."""
    certain: bool = True
    """False where the top-level name may just as well mean an installed package."""

    @property
    def folder(self) -> str | None:
        """The folder that holds its submodules, or None if it is not a package."""
        if basename(self.path) == "__init__.py":
            return dirname(self.path)
        return None if self.path.endswith(".py") else self.path


class Finder:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self.tree = resolver.tree
        self.manifests = manifests_of(resolver.tree)
        self._source_folders = cache(partial(layout.source_folders, self.manifests))
        self._installed_with = cache(partial(layout.installed_with, self.manifests))
        self._roots: dict[str, list[tuple[str, bool]]] = {}
        self._found: dict[tuple[str, str], Target] = {}

    def find(self, module: str, importer: str) -> Target:
        key = module, dirname(importer)
        if key not in self._found:
            self._found[key] = self._find(module, importer)
        found = self._found[key]
        # `redis.py` that says `import redis` means the installed one.
        itself = found.path == importer and "." not in module and found.folder is None
        return Target("outside") if itself else found

    def child(self, parent: Target, name: str) -> Target:
        if parent.state != "found":
            return parent
        found = self._entry(parent.folder, name) if parent.folder is not None else None
        if found:
            in_namespace = parent.folder == parent.path and found.path.endswith(".py")
            return found._replace(certain=parent.certain or in_namespace)
        path = join(
            parent.path.removesuffix(".py") if parent.folder is None else parent.folder, name
        )
        if self._makes_modules(parent.path) or self._may_be_built(path):
            return Target("unknown")
        return Target("missing", f"{path}.py", parent.certain)

    def unstaged(self, module: str, importer: str) -> str:
        """The file of a top-level module that lies on disk and is missing from the tree."""
        top = module.partition(".")[0]
        for root, _ in self.search_path(importer) if top not in sys.stdlib_module_names else ():
            for path in (join(root, f"{top}.py"), join(root, top, "__init__.py")):
                if path != importer and self._resolver.on_disk(path):
                    if not (self.tree.kind(path) or self._may_be_built(join(root, top))):
                        return path
        return ""

    def _makes_modules(self, path: str) -> bool:
        module = self._resolver.declarations(path) if path.endswith(".py") else None
        return module is not None and MAKES_MODULES in module.top.flags

    def _find(self, module: str, importer: str) -> Target:
        parts = module.lstrip(".").split(".") if module.strip(".") else []
        if dots := len(module) - len(module.lstrip(".")):
            above = list(folders_above(importer))
            if dots > len(above):
                return Target("unknown")
            starts = [self._package(above[dots - 1])]
        elif parts[0] in sys.stdlib_module_names:
            return Target("outside")
        else:
            top = parts.pop(0)
            entries = ((self._entry(root, top), sure) for root, sure in self.search_path(importer))
            starts = [
                t._replace(certain=sure and t.path.endswith(".py")) for t, sure in entries if t
            ]
        results = []
        for target in starts:
            for part in parts:
                target = self.child(target, part)
            results.append(target)
        found = {target.path: target for target in results if target.state == "found"}
        regular = [target for target in found.values() if target.path.endswith(".py")]
        if len(regular) > 1 or any(target.state == "unknown" for target in results):
            return Target("unknown")
        return next(iter([*regular, *found.values(), *results]), Target("outside"))

    def _package(self, folder: str) -> Target:
        regular = "__init__.py" in self.tree.entries(folder)
        return Target("found", join(folder, "__init__.py") if regular else folder)

    def _entry(self, folder: str, name: str) -> Target | None:
        entries = self.tree.entries(folder)
        kinds = entries.get(name), entries.get(f"{name}.py")
        if "link" in kinds or "submodule" in kinds:
            return Target("unknown")
        package = self._package(join(folder, name)) if kinds[0] == "folder" else None
        if package and package.path.endswith(".py"):
            return package if self.tree.kind(package.path) == "file" else Target("unknown")
        if kinds[1] == "file":
            return Target("found", join(folder, f"{name}.py"))
        if package and any(
            file.startswith("__init__.") for file in self.tree.entries(package.path)
        ):
            return Target("unknown")
        return package

    @cached_property
    def _has_build_inputs(self) -> bool:
        return bool(self.tree.listing(_BUILD_INPUTS))

    def _may_be_built(self, path: str) -> bool:
        folder, name = dirname(path), basename(path)
        siblings = named_like(self.tree, folder, name)
        if any(not file.endswith((".md", ".rst", ".txt", ".orig", ".bak")) for file in siblings):
            return True
        if re.fullmatch(_GENERATED, name):
            return True
        if is_ignored(self.tree, f"{path}.py") or is_ignored(self.tree, f"{path}/__init__.py"):
            return True
        for root in self.manifests.roots(path):
            text = "\n".join(self._build_settings(join(root, file)) for file in MANIFESTS)
            if re.search(rf"{re.escape(basename(folder))}[./]{name}\b(?!:)", text):
                return True
            if re.search(_COMPILES, text):
                private = name.startswith("_") or name == basename(folder)
                marks = [
                    f"PyInit_{name}",
                    f"MODULE({name}",
                    f"fn {name}(",
                    f".{name}'",
                    f'.{name}"',
                    f"'{name}',",
                ]
                return private or (
                    self._has_build_inputs and bool(self.tree.search(marks, _BUILD_INPUTS))
                )
        return False

    def _build_settings(self, manifest: str) -> str:
        """Its text without the entry points, which name modules and build none."""
        from editgate.languages.python.entry_points import entry_points

        text = self.tree.text(manifest) or ""
        for entry in entry_points(manifest, text) if text and not manifest.endswith(".py") else ():
            text = text.replace(entry, "", 1)
        return text

    def search_path(self, importer: str) -> list[tuple[str, bool]]:
        """The folders that may be on `sys.path`, each with whether it surely is."""
        folder = dirname(importer)
        if folder not in self._roots:
            roots: dict[str, bool] = {}
            projects = self.manifests.roots(importer)
            for root in (*projects, *self._neighbours(projects[0])):
                roots |= dict.fromkeys((root, *self._source_folders(root)), True)
            for root in self._installed_with(projects[0]):
                roots |= dict.fromkeys(self._source_folders(root) or [root], True)
            outside = (
                f for f in folders_above(importer) if "__init__.py" not in self.tree.entries(f)
            )
            roots.setdefault(
                next(outside, ""), folder != "" and "__init__.py" in self.tree.entries(folder)
            )
            self._roots[folder] = list(roots.items())
        return self._roots[folder]

    def _neighbours(self, root: str) -> Iterator[str]:
        """The other projects of a repository that holds several."""
        groups = {dirname(root), *"packages libs apps services projects".split()}
        for group in sorted(groups):
            for name, kind in self.tree.entries(group).items() if root or group else ():
                folder = join(group, name)
                if kind == "folder" and folder != root and self.manifests.has_manifest(folder):
                    yield folder
