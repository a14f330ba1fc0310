"""Finds the file that a JavaScript or TypeScript import means, as tsc and Node do."""

from __future__ import annotations

import re
from functools import cache
from posixpath import basename, dirname, join, splitext

from editgate.index.resolution import UNKNOWN, External, Missing, Unknown
from editgate.index.symbols import Import
from editgate.languages.javascript import files
from editgate.languages.javascript.globals import is_in
from editgate.languages.javascript.packages import Package, Packages, split_specifier
from editgate.languages.javascript.tsconfig import Config, Configs, document_at, placed
from editgate.model.documents import strings, table
from editgate.model.tree import Tree, folders_above, relative_to

Target = str | Missing | External | Unknown

_NOT_A_PATH = r"[?!:*\\]|.#|\$(?!lib\b)"  # A bundler's or a URL's syntax.
_NEVER_A_PACKAGE = ("@/", "~", "#", "src/")
# These frameworks write their `paths` to a folder that git ignores.
_CONVENTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "@sveltejs/kit": {"$lib": ("src/lib",)},
    "nuxt": {"~": ("app", "."), "@": ("app", "."), "~~": (".",), "@@": (".",)},
}
_IMPORT_MAPS = {"deno.json", "deno.jsonc", "import_map.json", "importmap.json"}
_OUTPUT = r"^(?:\./)?(?:dist|lib|build)/(?:(?:esm|cjs|es|types)/)?(?P<stem>.*?)(?:\.d)?\.\w+$"


def is_relative(specifier: str) -> bool:
    return specifier.partition("/")[0] in (".", "..")


class ModuleResolver:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.packages = Packages(tree)
        self.configs = Configs(tree, self.packages)
        self._redirected = cache(self._read_import_maps)

    def find(self, item: Import, importer: str) -> Target:
        target = self._search(item, importer)
        return UNKNOWN if _lacks_ending(item, target) else target

    def needs_ending(self, item: Import, importer: str) -> bool:
        """Node's `require` supplies neither `.mjs` nor `.cjs`. Jest does."""
        tools = self.packages.dependencies(importer).keys() & {"jest", "react-scripts"}
        return not tools and _lacks_ending(item, self._search(item, importer))

    def crosses_formats(self, importer: str, target: str) -> bool:
        """Whether Node runs the importer as an ES module, and the target as CommonJS from tsc."""
        follows_node = target.endswith(".cts") or any(
            str(config.option("module") or "node" * (not config.is_complete)).lower()[:4] == "node"
            for config in self.configs.governing(target)
        )
        is_compiled = follows_node and target.endswith(files.TYPESCRIPT)
        return is_compiled and self.is_es_module(importer) and not self.is_es_module(target)

    def is_es_module(self, path: str) -> bool:
        if path.endswith((".mjs", ".mts", ".cjs", ".cts")):
            return path.endswith((".mjs", ".mts"))
        return any(p.manifest.get("type") == "module" for p in self.packages.above(path)[:1])

    def _search(self, item: Import, importer: str) -> Target:
        specifier = item.module
        if specifier.startswith("node:"):
            bare = specifier.removeprefix("node:")
            return External(bare if is_builtin(bare.partition("/")[0]) else specifier)
        if not specifier or specifier.startswith("/") or re.search(_NOT_A_PATH, specifier):
            return UNKNOWN
        configs = self.configs.governing(importer) or [Config("", [])]
        search = self._relative if is_relative(specifier) else self._bare
        targets = [search(item, importer, config) for config in configs]
        # A file that several projects share is sound if one of them can build it.
        found = {target for target in targets if isinstance(target, str)}
        if found:
            return found.pop() if len(found) == 1 else UNKNOWN
        if any(isinstance(target, Unknown) for target in targets):
            return UNKNOWN
        return next((target for target in targets if isinstance(target, Missing)), targets[0])

    def _relative(self, item: Import, importer: str, config: Config) -> Target:
        path = placed(dirname(importer), item.module)
        redirected = self._redirected(dirname(importer))
        if redirected and not redirected.isdisjoint((path, *folders_above(path))):
            return UNKNOWN
        roots = config.places("compilerOptions", "rootDirs")
        inside = [root for root in roots if not root or f"{path}/".startswith(f"{root}/")]
        rest = relative_to(max(inside, key=len), path) if inside else None
        places = [path, *(placed(root, rest) for root in roots if rest is not None)]
        for place in places:
            if (found := self._load(place, item, importer, config)) is not None:
                return found
        return self._absent(item, places)

    def _read_import_maps(self, folder: str) -> set[str]:
        """The files and folders that Deno's import maps, here and above, send to another place."""
        paths = set(self._redirected(dirname(folder))) if folder else set()
        for name in self.tree.entries(folder).keys() & _IMPORT_MAPS:
            document = document_at(self.tree, join(folder, name))
            scopes = table(document, "scopes")
            for entries in (table(document, "imports"), *(table(scopes, key) for key in scopes)):
                paths |= {placed(folder, k) for k in entries if is_relative(k) and k != entries[k]}
        return paths

    def _bare(self, item: Import, importer: str, config: Config) -> Target:
        specifier = item.module
        key, aliased = config.aliases(specifier)
        bases = [] if key else config.places("compilerOptions", "baseUrl")
        name, subpath = split_specifier(specifier)
        # To Node, `config` is a package even if `baseUrl` holds a `config.js`.
        if name in self.packages.dependencies(importer) or (
            subpath == "." and not importer.endswith(files.TYPESCRIPT)
        ):
            bases = []
        if is_builtin(name) and subpath == ".":
            bases = []
        usual = [] if key or config.is_complete else self._by_convention(specifier, importer)
        for place in (*aliased, *usual, *(placed(base, specifier) for base in bases)):
            if (found := self._load(place, item, importer, config)) is not None:
                return found
        required = item.style == "require"
        if specifier.startswith("#"):
            for package in self.packages.above(importer)[:1]:
                if entries := package.imported(specifier, required=required):
                    return self._private(package, entries, item, importer)
        elif local := self.packages.local(name, importer):
            found = self._entry(local, local.exported(subpath, required=required), importer)
            return External(specifier) if found is None else found
        # An alias that matches nothing falls back to `node_modules`, where `@/x` cannot be.
        if aliased and key.startswith(_NEVER_A_PACKAGE):
            return self._absent(item, aliased)
        return External(specifier)

    def _by_convention(self, specifier: str, importer: str) -> list[str]:
        start, _, rest = specifier.partition("/")
        return [
            placed(package.folder, join(folder, rest))
            for package in self.packages.above(importer)[:1]
            for framework, aliases in _CONVENTIONS.items()
            if framework in package.dependencies
            for folder in aliases.get(start, ())
        ]

    def _private(self, package: Package, entries: list[str], item: Import, importer: str) -> Target:
        if not all(is_relative(entry) for entry in entries):
            return UNKNOWN
        found = self._entry(package, entries, importer)
        places = [placed(package.folder, entry) for entry in entries]
        return self._absent(item, places) if found is None else found

    def _load(self, path: str, item: Import, importer: str, config: Config) -> str | Unknown | None:
        """Tries a path as a file, and then as a folder."""
        if files.is_outside(path):
            return UNKNOWN
        infixes = tuple(strings(config.option("moduleSuffixes"))) or ("",)
        if path and item.module.rpartition("/")[2] not in ("", ".", ".."):
            if (found := files.file_at(self.tree, path, importer, infixes)) is not None:
                return found
        if self.tree.kind(path) != "folder":
            return None
        package = self.packages.at(path)
        if package and package.main() != ["index"]:
            return self._entry(package, package.main(), importer) or UNKNOWN
        return files.file_at(self.tree, join(path, "index"), importer, infixes)

    def _entry(self, package: Package, entries: list[str], importer: str) -> str | Unknown | None:
        """The one source file behind a package's entry points, which may name what it builds."""
        found = {self._source(package, entry, importer) for entry in entries} - {None}
        if len(found) != 1:
            return UNKNOWN if found else None
        (file,) = found
        declared = isinstance(file, str) and file.endswith(files.DECLARATIONS)
        return UNKNOWN if declared and not importer.endswith(files.TYPESCRIPT) else file

    def _source(self, package: Package, entry: str, importer: str) -> str | Unknown | None:
        for spelling in (entry, re.sub(_OUTPUT, r"src/\g<stem>", entry)):
            path = placed(package.folder, spelling)
            if files.is_outside(path):
                return UNKNOWN
            for place in (path, join(path, "index")):
                if (found := files.file_at(self.tree, place, importer)) is not None:
                    return found
        return None

    def may_be_built(self, package: Package, entry: str, old_source: str) -> bool:
        """Whether an absent entry point may be a build's output, whatever its source is called."""
        path = placed(package.folder, entry)
        guessed = re.match(_OUTPUT, entry) is not None and dirname(path) != dirname(old_source)
        return guessed or files.may_be_made(self.tree, path)

    def _absent(self, item: Import, places: list[str]) -> Missing | Unknown:
        if any(files.may_be_made(self.tree, path) or self._is_remapped(path) for path in places):
            return UNKNOWN
        return Missing(item.module, file=places[0])

    def _is_remapped(self, path: str) -> bool:
        """Whether a `browser` table may tell bundlers to use another file, or none."""
        stem = splitext(path)[0].removesuffix("/index")
        return any(
            splitext(placed(package.folder, key))[0].removesuffix("/index") in (path, stem)
            for package in self.packages.above(path)
            for key in table(package.manifest, "browser")
        )


def _lacks_ending(item: Import, target: Target) -> bool:
    if item.style != "require" or not is_relative(item.module) or not isinstance(target, str):
        return False
    stem, suffix = splitext(target)
    return suffix in (".mjs", ".cjs") and basename(stem) == basename(item.module)


def is_builtin(module: str) -> bool:
    return is_in(module, "node-modules")
