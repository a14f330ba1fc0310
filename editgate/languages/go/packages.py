"""What the files of a folder declare together."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from posixpath import dirname, join

from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, Found, Unknown
from editgate.index.symbols import FileIndex, Symbol
from editgate.languages.go.facts import is_never_built


class Packages:
    """Files for every platform count at once, so a name is missing only if all of them lack it."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self.files = cache(self._files)
        self.holding = cache(self._holding)
        self._broken = cache(self._find_broken)

    def _files(self, folder: str) -> list[str]:
        entries = self._resolver.tree.entries(folder)
        return [join(folder, n) for n in entries if n.endswith(".go") and not is_never_built(n)]

    def _holding(self, folder: str, word: str) -> list[FileIndex | None]:
        """The files that may declare the word. None stands for one that cannot be read."""
        resolver = self._resolver
        paths = sorted({*resolver.mentioning([word], self.files(folder)), *self._broken(folder)})
        resolver.expect(paths)
        modules = map(resolver.declarations, paths)
        return [module for module in modules if module is None or _may_declare(module, word)]

    def _find_broken(self, folder: str) -> list[str]:
        """The edited files that cannot be read. They may have lost a word along with their syntax."""
        edited = list(filter(self._resolver.is_edited, self.files(folder)))
        self._resolver.expect(edited)
        return [path for path in edited if self._resolver.declarations(path) is None]

    def name(self, folder: str) -> str:
        """What an importer calls it, or `""` if that cannot be told."""
        for path in self.files(folder):
            module = None if path.endswith("_test.go") else self._resolver.declarations(path)
            if module and not module.top.constraint:
                return module.top.package
        return ""

    def of_file(self, path: str) -> str:
        module = self._resolver.declarations(path)
        return module.top.package if module else ""

    def exported(self, folder: str, name: str) -> Found | Unknown | None:
        return self._declared(folder, name, lambda m: not m.top.package.endswith("_test"))

    def beside(self, path: str, name: str) -> Found | Unknown | None:
        """A name that another file of the same package declares."""
        package = self.of_file(path)

        def is_seen(module: FileIndex) -> bool:
            hidden = module.top.file.endswith("_test.go") and not path.endswith("_test.go")
            return module.top.package in (package, "") and not hidden

        return self._declared(dirname(path), name, is_seen)

    def _declared(
        self, folder: str, name: str, is_seen: Callable[[FileIndex], bool]
    ) -> Found | Unknown | None:
        seen = [m for m in self.holding(folder, name) if not m or is_seen(m)]
        return _among(seen, name, [s for m in seen if m for s in declared(m, name)])

    def method(self, owner: Symbol, name: str) -> Found | Unknown | None:
        package = self.of_file(owner.file)
        modules = self.holding(dirname(owner.file), name)
        seen = [m for m in modules if not m or m.top.package in (package, "")]
        methods = [
            method
            for module in filter(None, seen)
            for extension in extensions(module)
            for method in extension.named(name)
            if self._extends(extension, owner)
        ]
        return _among(seen, name, methods)

    def _extends(self, extension: Symbol, owner: Symbol) -> bool:
        if extension.name == f"<{owner.name}>" or extension.value is None:
            return True
        # The receiver may be an alias.
        found = self._resolver.follow(self._resolver.resolve(extension.value))
        return isinstance(found, Found) and any(s.name == owner.name for s in found.symbols)


def declared(module: FileIndex, name: str) -> list[Symbol]:
    return [symbol for symbol in module.top.named(name) if "import" not in symbol.flags]


def extensions(module: FileIndex) -> Iterator[Symbol]:
    """Each holds the methods that the file declares for one type."""
    return (s[0] for s in (module.top.members or {}).values() if s[0].kind == "extension")


def _may_declare(module: FileIndex, word: str) -> bool:
    is_method = any(extension.named(word) for extension in extensions(module))
    return is_method or word in module.unread or bool(declared(module, word))


def _among(
    modules: list[FileIndex | None], name: str, found: list[Symbol]
) -> Found | Unknown | None:
    sure = all(module and name not in module.unread for module in modules)
    if found:
        return Found(tuple(found), sure=sure)
    return None if sure else UNKNOWN
