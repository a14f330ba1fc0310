"""Whether anything around a Python file declares a package that it imports.

Names of modules differ from those of distributions, and environments hold more than is declared.
So this only ever warns, and any sign that the package is there keeps it quiet.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, cached_property, partial
from posixpath import basename, dirname, join, split, splitext

from editgate.ecosystems.pypi import distributions, locks
from editgate.ecosystems.pypi.requirements import Requirements
from editgate.ecosystems.spec import Ecosystem, Gap, Manifest, Requirement, Undeclared, Unlocked
from editgate.index.names import words_in
from editgate.index.project import Resolver
from editgate.index.symbols import Import
from editgate.languages.python.indexer.scopes import PythonIndex, is_among_tests
from editgate.languages.python.layout import uv_workspace
from editgate.languages.python.project import PythonProject
from editgate.model.documents import table
from editgate.model.ignored import is_ignored
from editgate.model.tree import folders_above, relative_to

_APART = frozenset(
    """bench benches benchmark benchmarks ci contrib data demo demos doc docs docs_src example
    examples fixtures notebooks resources sample samples script scripts templates test_data testdata
    third_party tools vendor""".split()
)
"""Folders whose code is run in an environment of its own, or not at all."""
_RUN_BY_TOOLS = ("setup.py", "noxfile.py", "conanfile.py", "fabfile.py", "hatch_build.py")
_SOURCES = (".py", ".pyi", ".pyx", ".so", ".pyd", ".proto")
_LINKS = ("link", "submodule")


class PyPI(Ecosystem):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        assert isinstance(resolver.project, PythonProject)
        self._finder = resolver.project.finder
        self._manifests = self._finder.manifests
        self._listed = cache(partial(Requirements, self._manifests))
        self._lock = cache(partial(locks.read, self))
        self._locked: dict[str, dict[str, list[str]]] = {}

    def manifest(self, path: str) -> Manifest:
        around = folders_above(path)
        importable = {Requirement(n, section=f) for f in around for n in self._listed(f).names}
        newest = {"metadata": {"lock-version": "2.1"}}  # It holds the most.
        required = (locks.required(self._manifests, path, name, newest) for name in locks.FORMATS)
        return Manifest(importable, set().union(*required))

    def declares(self, module: str, importer: str) -> bool:
        wanted = distributions.normal(module)
        alike = rf"(?:py(?:thon)?-?)?{wanted}(?:-py\w*)?"
        for listed in map(self._listed, self._manifests.roots(importer)):
            if listed.own == wanted:
                return False
            if any(re.fullmatch(alike, name) for name in listed.names):
                return True
        return False

    def fit(self, package: str, version: str, importer: str) -> str:
        """The `Library.fit` of an installed distribution."""
        from editgate.ecosystems.pypi.versions import allows, demands, locked_versions

        name, asked = distributions.normal(package), list[list[str]]()
        for folder in folders_above(importer):
            asked += demands(self._listed(folder), name)
            for path in self._locks_in(folder):
                if path not in self._locked:
                    self._locked[path] = locked_versions(basename(path), self.lock_text(path) or "")
                asked += filter(None, [self._locked[path].get(name)])
        is_met = all(any(allows(each, version) for each in choices) for choices in asked)
        return "unasked" if not asked else "asked" if is_met else "other"

    def may_extend(self, top: str, part: str, importer: str) -> bool:
        """Whether a declared distribution is named like a part of a package."""
        words = distributions.normal(top), distributions.normal(part)
        names = (name for folder in folders_above(importer) for name in self._listed(folder).names)
        return any(name != words[0] and all(word in name for word in words) for name in names)

    def undeclared(self, item: Import, importer: str) -> Undeclared | None:
        module = item.module
        top = module.partition(".")[0]
        if top[0] == "_" or top in distributions.OTHER_VERSIONS | distributions.AMBIENT:
            return None
        if not importer.endswith(".py") or basename(importer) in _RUN_BY_TOOLS:
            return None
        around = {folder: self._listed(folder) for folder in folders_above(importer)}
        # A project that lists nothing is not covered by the list of one around it.
        home = next(f for f, listed in around.items() if listed.manifest or listed.own or not f)
        if not around[home].manifest or self._is_apart(importer, home):
            return None
        if any(listed.is_partial for listed in around.values()):
            return None
        names = {name for listed in around.values() for name in (*listed.names, listed.own)}
        index = self.resolver.index(importer)
        if _provides(names, module) or (isinstance(index, PythonIndex) and index.arranges(top)):
            return None
        if top in self._own_modules or self._is_generated(top, importer):
            return None
        for path in (path for folder in around for path in self._locks_in(folder)):
            lock = self._lock(path)
            if lock is None or _provides(distributions.resembling(lock.names, module), module):
                return None
        # Tests run with whatever any list in the repository installs.
        folders = self._list_folders if is_among_tests(importer) else ()
        if any(_provides(self._listed(folder).names, module) for folder in folders):
            return None
        if self._finder.unstaged(module, importer):
            return None
        return Undeclared(distributions.package_of(module), around[home].manifest, "warning")

    def importers(self, packages: set[str], manifest: str) -> list[str]:
        """A module's name may only contain the package's, so each file is asked for its words."""
        parts = sorted({part for name in packages for part in distributions.likely_modules(name)})
        is_module = cache(lambda word: any(p in word for p in parts) and _provides(packages, word))
        found = self.tree.search(parts, (".py",))
        return [p for p in found if any(map(is_module, words_in(self.tree.text(p) or "")))]

    def locks(self, manifest: str) -> list[str]:
        folder, name = split(manifest)
        if name.endswith(".in"):
            paths = [manifest.removesuffix(".in") + ".txt"]
        elif name == "Pipfile":
            paths = [f"{manifest}.lock"]
        else:
            uv = join(uv_workspace(self._manifests, folder), "uv.lock")
            paths = [join(folder, "pdm.lock"), join(folder, "poetry.lock"), uv]
        return list(filter(self.tree.kind, paths))

    def locked_by(self, path: str) -> list[str]:
        folder, name = split(path)
        if name == "uv.lock":
            manifests = self.tree.listing(("pyproject.toml",))
        elif name in locks.FORMATS:
            manifests = [join(folder, "pyproject.toml"), join(folder, "Pipfile")]
        else:
            manifests = [path.removesuffix(".txt") + ".in"]
        return [m for m in manifests if self.tree.kind(m) and path in self.locks(m)]

    def gaps(self, manifest: str, lock: str) -> dict[Requirement, Gap] | None:
        if (held := self._lock(lock)) is None:
            return None
        required = locks.required(self._manifests, manifest, basename(lock), held.settings)
        return held.gaps("", required)

    def hashed_in(self, manifest: str) -> str | None:
        path = join(dirname(manifest), "poetry.lock")
        if basename(manifest) != "pyproject.toml" or not self.tree.kind(path):
            return None
        from editgate.ecosystems.pypi.poetry import is_fresh

        document, lock = self._manifests.toml(manifest), self._lock(path)
        if not (document and lock):
            return None
        metadata = table(lock.settings, "metadata")
        return path if is_fresh(document, self.lock_text(path) or "", metadata) else ""

    def unlocked(self, manifest: str, lock: str, wanted: Requirement, gap: Gap) -> Unlocked:
        from editgate.ecosystems.locks import position_of

        folder, name = split(lock)
        command = locks.FORMATS[name][2] if name in locks.FORMATS else "pip-compile"
        # The other installers refresh a stale lock file by themselves, unless told not to.
        is_refused = name == "poetry.lock" and self._locks_in(folder) == [lock]
        position = position_of(self.tree.text(manifest) or "", wanted.name)
        help = f"run `{command}`, and commit {lock}"
        return Unlocked(position, help, "error" if is_refused else "warning")

    def _locks_in(self, folder: str) -> list[str]:
        return [join(folder, name) for name in locks.FORMATS if name in self.tree.entries(folder)]

    def _is_apart(self, importer: str, home: str) -> bool:
        for folder in folders_above(importer):
            if folder == home:
                break
            name = basename(folder)
            is_subpackage = "__init__.py" in self.tree.entries(dirname(folder))
            in_tests = relative_to(home, dirname(folder)).startswith("test")
            if name.startswith(".") or (name in _APART and (in_tests or not is_subpackage)):
                return True
        return False

    def _is_generated(self, top: str, importer: str) -> bool:
        paths = (join(root, top) for root, _ in self._finder.search_path(importer))
        return top.endswith(("_pb2", "_pb2_grpc", "_rc")) or any(
            is_ignored(self.tree, file) for p in paths for file in (f"{p}.py", f"{p}/__init__.py")
        )

    @cached_property
    def _own_modules(self) -> set[str]:
        """Any folder may be put on `sys.path`, but a package's own is not."""
        names: set[str] = set()
        paths = self.tree.listing(_SOURCES)
        packages = {dirname(path) for path in paths if basename(path) == "__init__.py"}
        for path in {place for file in paths for place in (file, *folders_above(file))}:
            if dirname(path) not in packages or path.startswith("test") or not dirname(path):
                names.add(basename(path).partition(".")[0])
        return names | {splitext(n)[0] for n, k in self.tree.entries("").items() if k in _LINKS}

    @cached_property
    def _list_folders(self) -> set[str]:
        paths = self.tree.listing((".txt", ".in"))
        return {dirname(path) for path in paths if "requirements" in path}


def _provides(names: Iterable[str], module: str) -> bool:
    return any(distributions.may_provide(name, module) for name in names if name)
