"""Whether anything around a Python file declares a package that it imports.

Names of modules differ from those of distributions, and environments hold more than is declared.
So this only ever warns, and any sign that the package is there keeps it quiet.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from posixpath import basename, dirname, join, splitext

from editgate.ecosystems.pypi import distributions
from editgate.ecosystems.pypi.locks import Locks
from editgate.ecosystems.pypi.requirements import Requirements, requirements_in
from editgate.index.project import Resolver, Undeclared, Unlocked
from editgate.languages.python.imports import Finder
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
_UNSEEN = ("link", "submodule")
_INLINE_METADATA = re.compile(r"(?m)^# /// script\s*$")


class Dependencies:
    def __init__(self, resolver: Resolver, finder: Finder) -> None:
        self._resolver = resolver
        self._tree = resolver.tree
        self._finder = finder
        self._locks = Locks(resolver)

    def undeclared(self, module: str, importer: str) -> Undeclared | None:
        top = module.partition(".")[0]
        if top[0] == "_" or top in distributions.OTHER_VERSIONS | distributions.SUPPLIED:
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
        text = self._tree.text(importer) or ""
        is_probed = re.search(rf"(?:importorskip|find_spec)\(\s*[\"']{re.escape(top)}\b", text)
        if _supplies(names, module) or _INLINE_METADATA.search(text) or is_probed:
            return None
        if top in self._own_modules or self._is_generated(top, importer):
            return None
        for path in (path for folder in around for path in self._locks.in_folder(folder)):
            lock = self._locks.read(path)
            if lock is None or _supplies(distributions.resembling(lock.names, module), module):
                return None
        # Tests run with whatever any list in the repository installs.
        is_test = any(part.startswith(("test", "conftest")) for part in importer.split("/"))
        if is_test and any(_supplies(self._listed(f).names, module) for f in self._list_folders):
            return None
        # A test may write the module first, and then spells its name in a string.
        if is_test and re.search(rf"[\"'/]{re.escape(top)}(?:\.py)?[\"'/]", text):
            return None
        if self._finder.unstaged(module, importer):
            return None
        return Undeclared(distributions.package_of(module), around[home].manifest, "warning")

    def withdrawn(self, path: str, before: Dependencies) -> Iterable[str]:
        above = list(folders_above(path))
        lost = {n for f in above for n in before._listed(f).names - self._listed(f).names}
        if not lost:
            return ()
        # The text only picks the files that are worth reading.
        imported = re.compile(r"(?m)(?:^[ \t]*from|\bimport)[ \t]+(\w[\w., \t]*)")
        words = {word for name in lost for word in distributions.likely_modules(name)}
        return [
            user
            for user in self._tree.search(sorted(words), (".py",))
            if any(
                _supplies(lost, name.split()[0])
                for names in imported.findall(self._tree.text(user) or "")
                for name in names.split(",")
                if name.strip()
            )
        ]

    def unlocked(self, path: str, before: Dependencies) -> Iterable[Unlocked]:
        return self._locks.unlocked(path, before._locks)

    def _listed(self, folder: str) -> Requirements:
        return requirements_in(self._finder.manifests, folder)

    def _is_apart(self, importer: str, home: str) -> bool:
        for folder in folders_above(importer):
            if folder == home:
                break
            name = basename(folder)
            is_subpackage = "__init__.py" in self._tree.entries(dirname(folder))
            in_tests = relative_to(home, dirname(folder)).startswith("test")
            if name.startswith(".") or (name in _APART and (in_tests or not is_subpackage)):
                return True
        return False

    def _is_generated(self, top: str, importer: str) -> bool:
        paths = (join(root, top) for root, _ in self._finder.search_path(importer))
        return top.endswith(("_pb2", "_pb2_grpc", "_rc")) or any(
            is_ignored(self._tree, file) for p in paths for file in (f"{p}.py", f"{p}/__init__.py")
        )

    @cached_property
    def _own_modules(self) -> set[str]:
        """Any folder may be put on `sys.path`, but a package's own is not."""
        names: set[str] = set()
        paths = self._tree.listing(_SOURCES)
        packages = {dirname(path) for path in paths if basename(path) == "__init__.py"}
        for path in {place for file in paths for place in (file, *folders_above(file))}:
            if dirname(path) not in packages or path.startswith("test") or not dirname(path):
                names.add(basename(path).partition(".")[0])
        return names | {splitext(n)[0] for n, k in self._tree.entries("").items() if k in _UNSEEN}

    @cached_property
    def _list_folders(self) -> set[str]:
        paths = self._tree.listing((".txt", ".in"))
        return {dirname(path) for path in paths if "requirements" in path}


def _supplies(names: Iterable[str], module: str) -> bool:
    return any(distributions.may_supply(name, module) for name in names if name)
