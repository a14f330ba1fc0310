"""Finds the file that declares a type, by the convention that folders follow packages."""

from __future__ import annotations

from posixpath import dirname, join

from editgate.index.namespaces import Namespaces
from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, Found, Resolution
from editgate.index.symbols import Symbol
from editgate.languages.java.facts import TYPE, package_of

_DATA_FOLDERS = {"resources", "testdata", "testData", "test-data", "fixtures"}


def is_data(path: str, package: str) -> bool:
    """Code that is kept as a sample is not compiled with the project."""
    root = dirname(path).removesuffix(package.replace(".", "/"))
    return not _DATA_FOLDERS.isdisjoint(root.split("/"))


class Packages(Namespaces):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver, (".java",))

    def is_guest(self, package: str) -> bool:
        """Most of the tree lies under another domain, so the package may be a library's."""
        words = package.split(".")
        domain = "/" + "/".join(words[:2]) + "/"
        sizes = [(domain in f"/{folder}/", len(names)) for folder, names in self._files.items()]
        return len(words) > 2 and sum(size if inside else -size for inside, size in sizes) <= 0

    def has_file_for(self, name: str) -> bool:
        return any(f"{name}.java" in names for names in self._files.values())

    def files_for(self, package: str, name: str, user: str) -> list[str]:
        """The files that are named for a type. One under the user's own root hides the others."""
        file, tail = f"{name}.java", package.replace(".", "/")
        paths = [join(f, file) for f in self.folders(package) if file in self._files[f]]
        near = [path for path in paths if user.startswith(dirname(path).removesuffix(tail))]
        return near or [path for path in paths if not is_data(path, package)]

    def declared(self, path: str, package: str, name: str) -> tuple[Symbol, ...]:
        module = self._resolver.declarations(path)
        if module is None or package_of(module.top) != package:
            return ()
        return tuple(symbol for symbol in module.top.named(name + TYPE) if symbol.kind == "class")

    def in_package(self, package: str, name: str, user: str) -> Resolution | None:
        paths = self.files_for(package, name, user)
        if not paths:
            return None
        found = self.declared(paths[0], package, name)
        if len(paths) > 1 or self._resolver.declarations(paths[0]) is None:
            return UNKNOWN
        return Found(found) if found else None

    def beside(self, package: str, name: str, user: str, *, any_file: bool) -> Resolution | None:
        """A type in the user's own folder. One that is not public may lie in a file of any name."""
        folder = dirname(user)
        entries = self._resolver.tree.entries(folder)
        named = [join(folder, f"{name}.java")] * (f"{name}.java" in entries)
        files = (join(folder, file) for file in entries if file.endswith(".java"))
        for path in self._resolver.mentioning([name], files) if any_file else named:
            module = self._resolver.declarations(path) if path != user else None
            if path != user and (module is None or name in module.unread):
                return UNKNOWN
            if module and (found := self.declared(path, package, name)):
                # Loose programs that share a folder may each have a helper of that name.
                return Found(found, sure=bool(package) or path in named)
        return None
