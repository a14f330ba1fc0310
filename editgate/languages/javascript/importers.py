"""Which files a moved module or an edited manifest can reach. These are only candidates."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property
from posixpath import basename, dirname, join

from editgate.index.project import Resolver
from editgate.languages.javascript.packages import Package, best_match, leaves
from editgate.languages.javascript.resolver import ModuleResolver
from editgate.languages.javascript.tsconfig import Config, document_at
from editgate.model.documents import dig, strings

_QUOTES = "'\"`"
_WHOLE = (
    r"\*(?:\s*(?:as\b\s*\S+\s+)?from\s*(?=['\"/])|\s*(?:as\s*(?:\S+\s*)?)?/[*/])",
    r"require\s*[(</?]",
    r"import\s*\(",
)
_SPECIFIER = r"""\s*(['"][^'"\\\n]*['"])"""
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
        self._spellings = cache(self._find_spellings)

    def of(self, path: str) -> list[str]:
        words, folders, spelled = self._spellings(path)
        found = [p for p in self.resolver.mentioning(words) if self._may_hold(p, spelled)]
        if folders:
            inside = tuple(join(folder, "") for folder in folders)
            found += (other for other in self._with_bare_dots if other.startswith(inside))
        return found

    def may_forward(self, text: str, path: str) -> bool:
        spelled = self._spellings(path)[2]
        return any(
            not specifier.strip(f"./{_QUOTES}") or re.search(spelled, specifier)
            for specifier in taken_whole(text)
        )

    def _find_spellings(self, path: str) -> tuple[set[str], set[str], str]:
        """A specifier ends with the file's stem or its folder's name, or a manifest maps it.

        Gives those words, the folders that stand for the file, and a pattern for the specifier.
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
        words.discard("")
        spelled = rf"[/${_QUOTES}](?:{'|'.join(map(re.escape, words))})[./{_QUOTES}]"
        return words, folders, spelled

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
        needles = [quote + start for start in starts for quote in _QUOTES]
        return self.resolver.tree.search(needles, self.suffixes) if needles else []

    def _rerouted(self, before: Resolver) -> list[str]:
        """The files that hold a specifier which their project now looks for in another way."""
        sides = ModuleResolver(before.tree).configs, self.modules.configs
        routes = cache(Config.routes)
        starts: dict[str, set[str]] = {}
        for path in self.resolver.tree.listing(self.suffixes):
            old, new = ({r for c in side.governing(path) for r in routes(c)} for side in sides)
            if old != new and path not in self.resolver.written:
                starts[path] = {rule[0] for rule in old ^ new}
        needles = {quote + start for own in starts.values() for start in own for quote in _QUOTES}
        found = self.resolver.tree.search(needles, self.suffixes) if needles else []
        return [path for path in found if path in starts]

    def _may_hold(self, path: str, pattern: str) -> bool:
        text = self.resolver.text(path)
        return not text or re.search(pattern, text) is not None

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
        documents = [
            document_at(tree, p) for p in tree.search(['"paths"', '"imports"'], (".json",))
        ]
        tables = [
            t for d in documents for t in (dig(d, "compilerOptions", "paths"), dig(d, "imports"))
        ]
        return [
            (key, target)
            for table in tables
            if isinstance(table, dict)
            for key, targets in table.items()
            for target in leaves(targets)
        ]

    @cached_property
    def _with_bare_dots(self) -> list[str]:
        """The files with a specifier such as `.` or `../..`, which names nothing."""
        ends = (".", "..", "./", "../")
        needles = [f"{a}{dots}{q}" for q in _QUOTES for a in ("/", q) for dots in ends]
        return self.resolver.tree.search(needles, self.suffixes)


def _may_enter(package: Package, stem: str) -> bool:
    """Whether a specifier that does not spell the file's stem may still lead to it."""
    entries = [*package.main(), *leaves(package.manifest.get("exports"))]
    return stem == "index" or any(stem in entry for entry in entries)


def _routing(config: object) -> list[object]:
    options = [dig(config, "compilerOptions", option) for option in _OPTIONS]
    return [*options, *(dig(config, key) for key in _SCOPE)]


def taken_whole(text: str) -> Iterator[str]:
    """The quoted specifier after each `*`, `require` or `import()`, or `""` if it is not plain."""
    for form in _WHOLE:
        for found in re.finditer(form, text):
            specifier = re.compile(_SPECIFIER).match(text, found.end())
            yield specifier[1] if specifier else ""


def may_offer(text: str, word: str) -> bool:
    """Whether the name stands after an `export`, before any value, parameters or source."""
    heads = (head for head in re.findall(r"export\b[^=(;'\"]*", text) if word in head)
    return any(word in re.findall(r"[\w$]+", head) for head in heads)
