"""What a file's imports are called, and which of them it does not use."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.index.project import Resolver
from editgate.index.resolution import Found
from editgate.index.symbols import Diagnostic, FileIndex, Import, Path, Symbol
from editgate.languages.go.facts import QUALIFIER, imports_of
from editgate.languages.go.packages import Packages
from editgate.languages.go.standard import standard_packages


class Imports:
    def __init__(self, resolver: Resolver, packages: Packages) -> None:
        self._resolver = resolver
        self._packages = packages

    def real_name(self, alias: Symbol, item: Import) -> str:
        """`""` if only a source outside the tree can tell."""
        if not item.style:
            return alias.name
        place = self._resolver.project.find(item, alias.file)
        if isinstance(place, str):
            return self._packages.name(place)
        return alias.name if item.module in standard_packages() or item.module == "C" else ""

    def may_supply(self, module: FileIndex, name: str) -> bool:
        """Whether an import that is named unlike its path may be what a qualifier means."""
        return any(
            item.module.endswith(f"/{name}") or not self._bears_usual_name(module, alias.name)
            for alias, item in imports_of(module)
            if not self.real_name(alias, item)
        )

    def newly_unused(
        self, old: FileIndex, new: FileIndex, before: Resolver
    ) -> Iterator[Diagnostic]:
        had = {(alias.name, item) for alias, item in imports_of(old)}
        used = _qualifiers(new)
        if all(alias.name in used for alias, _ in imports_of(new)):
            return
        was = before.index(old.top.file) if had else None
        lost = _qualifiers(was) - used if was else set()
        earlier = Imports(before, Packages(before))
        for alias, item in imports_of(new):
            is_old = (alias.name, item) in had
            if item.module == "C" or alias.name in used or (is_old and not lost):
                continue
            real = self.real_name(alias, item)
            name = real or alias.name
            if (is_old and name not in lost) or _uses(self._resolver, new.top.file, name):
                continue
            was_borne_out = is_old and not real and earlier._bears_usual_name(old, name)
            if real or was_borne_out or self._all_are_accounted_for(new.top.file):
                message = f"`{item.module}` is imported but never used"
                yield Diagnostic(
                    "unused-name", alias.at, name, message, "remove the import, or use it"
                )

    def _bears_usual_name(self, module: FileIndex, name: str) -> bool:
        """The file uses that name as a qualifier, and nothing else can supply it."""
        return (
            len(module.top.named(name)) == 1
            and _uses(self._resolver, module.top.file, name)
            and not self._packages.beside(module.top.file, name)
        )

    def _all_are_accounted_for(self, path: str) -> bool:
        """Then no qualifier is left that could be the real name of an import."""
        module = self._resolver.index(path)
        if module is None or module.unread:
            return False
        found = (self._resolver.resolve(Path(module.top, (name,))) for name in _qualifiers(module))
        return all(isinstance(item, Found) for item in found)


def _qualifiers(module: FileIndex) -> set[str]:
    return {str(use.path.steps[0]) for use in module.references if use.role == QUALIFIER}


def _uses(resolver: Resolver, path: str, name: str) -> bool:
    module = resolver.index(path)
    return module is None or name in module.unread or name in _qualifiers(module)
