"""Which files a moved module or an edited manifest can reach. These are only candidates."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property
from posixpath import basename, dirname

from editgate.index.project import Resolver
from editgate.languages.javascript.imports import ModuleResolver
from editgate.languages.javascript.packages import Package, best_match, leaves
from editgate.languages.javascript.tsconfig import Config, document_at
from editgate.model.documents import dig, strings
from editgate.model.tree import has_suffix

_ROUTING = ("name", "exports", "imports", "workspaces", "source", "module", "main", "types")
_OPTIONS = ("paths", "baseUrl", "rootDirs", "moduleSuffixes")
_LOCK_FILES = ("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock")
_SCOPE = ("extends", "references", "files", "include", "exclude")


class Importers:
    def __init__(
        self, resolver: Resolver, modules: ModuleResolver, suffixes: tuple[str, ...]
    ) -> None:
        self.resolver = resolver
        self.modules = modules
        self.suffixes = suffixes

    def of(self, path: str) -> list[str]:
        """A specifier ends with the file's stem or its folder's name, or a manifest maps it.

        One such as `..` spells nothing, but stands only inside the folder that it means.
        """
        stem = basename(path).partition(".")[0] or basename(path)
        for config in self.modules.configs.governing(path):
            for infix in strings(config.option("moduleSuffixes")):
                stem = stem.removesuffix(infix)
        packages = self.modules.packages.above(path)
        folders = {dirname(path)} if stem == "index" else set()
        folders |= {p.folder for p in packages if any(stem in entry for entry in p.main())}
        words = {stem, *map(basename, folders), *(p.name for p in packages if _may_enter(p, stem))}
        words |= set(self._mapped_to(path))
        inside = (
            p for f in folders for p in self.resolver.tree.walk(f) if has_suffix(p, self.suffixes)
        )
        return [*self.resolver.mentioning(words), *inside]

    def after_edit(self, manifest: str, before: Resolver) -> list[str]:
        folder, name = dirname(manifest), basename(manifest)
        if name in _LOCK_FILES:
            return []
        old, new = (document_at(side.tree, manifest) for side in (before, self.resolver))
        if name not in ("package.json", "pnpm-workspace.yaml"):
            return [] if _routing(old) == _routing(new) else self._rerouted(before)
        if name == "package.json" and all(dig(old, key) == dig(new, key) for key in _ROUTING):
            return []
        had = ModuleResolver(before.tree).packages.workspaces(folder)
        starts = had.keys() - self.modules.packages.workspaces(folder).keys()
        starts |= {*strings([dig(old, "name")]), *("#" if dig(old, "imports") else "")}
        return self.resolver.mentioning(starts)

    def _rerouted(self, before: Resolver) -> list[str]:
        """The files that hold a specifier which their project now looks for in another way."""
        sides = ModuleResolver(before.tree).configs, self.modules.configs
        routes = cache(Config.routes)
        starts: dict[str, set[str]] = {}
        for path in self.resolver.tree.listing(self.suffixes):
            old, new = ({r for c in side.governing(path) for r in routes(c)} for side in sides)
            if old != new and path not in self.resolver.written:
                starts[path] = {rule[0] for rule in old ^ new}
        found = self.resolver.mentioning({start or "." for own in starts.values() for start in own})
        return [path for path in found if path in starts]

    def _mapped_to(self, path: str) -> Iterator[str]:
        """The specifiers that an entry of `paths` or `imports` may lead to a file."""
        parts = path.split("/")
        stem = parts[-1].partition(".")[0]
        ends = [[*parts[:-1], stem], *([parts[:-1]] if stem == "index" else [])]
        tails = ["/".join(end[start:]) for end in ends for start in range(len(end))]
        for key, target in self._mappings:
            fixed = target.rstrip("/").rpartition("/")[2].partition(".")[0]
            if "*" not in key:
                if fixed in (stem, *parts[-2:-1], ""):
                    yield key
                continue
            pattern = re.sub(r"^(?:\.\.?/|\$\{configDir\}/)+|(?:\.\w+)+$", "", target)
            matches = (best_match({pattern: None}, tail) for tail in tails)
            yield from (key.replace("*", match[1]) for match in matches if match)

    @cached_property
    def _mappings(self) -> list[tuple[str, str]]:
        tree = self.resolver.tree
        names = {path: basename(path) for path in tree.listing((".json",))}
        configs = (
            self.modules.configs.at(p)
            for p, name in names.items()
            if name[1:].startswith("sconfig")
        )
        packages = (
            document_at(tree, path) for path, name in names.items() if name == "package.json"
        )
        tables = [
            *(config.option("paths") for config in configs),
            *(dig(d, "imports") for d in packages),
        ]
        return [
            (key, target)
            for table in tables
            if isinstance(table, dict)
            for key, targets in table.items()
            for target in leaves(targets)
        ]


def _may_enter(package: Package, stem: str) -> bool:
    """Whether a specifier that does not spell the file's stem may still lead to it."""
    entries = [*package.main(), *leaves(package.manifest.get("exports"))]
    return stem == "index" or any(stem in entry for entry in entries)


def _routing(config: object) -> list[object]:
    options = [dig(config, "compilerOptions", option) for option in _OPTIONS]
    return [*options, *(dig(config, key) for key in _SCOPE)]
