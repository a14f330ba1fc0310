"""Which TypeScript projects a change can reach."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename, dirname, join, relpath, splitext

from editgate.external.checkers.spec import Project
from editgate.external.checkers.tsc import frameworks
from editgate.languages.javascript.packages import Packages
from editgate.languages.javascript.tsconfig import Config, Configs
from editgate.model.change import Change
from editgate.model.documents import dig
from editgate.model.tree import folders_above

TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")
COMPONENTS = (".vue", ".svelte", ".astro")
_SOURCES = (*TYPESCRIPT, *JAVASCRIPT, *COMPONENTS)
# The checkers that take tsc's place in a project that declares them, and what else they read.
READERS = {"vue-tsc": (".vue",), "svelte-check": (".svelte",)}


def projects(change: Change, name: str) -> Iterator[Project]:
    """Those that belong to the checker of this name."""
    touched = {path for edit in change.edits for path in (edit.path, edit.before.path)}
    changed = {p for p in touched if p.endswith((*_SOURCES, ".json")) and not is_installed(p)}
    if not changed:
        return
    configs = Configs(change.after, Packages(change.after))
    old_paths = {edit.path: edit.before.path for edit in change.edits}
    for path in sorted(reached(configs, changed)):
        old_path = old_paths.get(path, path)
        if owner(configs, path) == name:
            yield Project(path, old_path if change.before.kind(old_path) else None)
    if name != "tsc":
        return
    written = (p for p in changed if p.endswith(TYPESCRIPT) and change.after.kind(p))
    if not change.after.kind("tsconfig.json") and not all(map(configs.governing, written)):
        yield Project("tsconfig.json", None)  # Its absence is then named as the failure.


def owner(configs: Configs, path: str) -> str:
    """The name of the checker for a configuration, or for the place of another file."""
    declared = configs.packages.dependencies(path)
    used = (n for n, endings in READERS.items() if n in declared and configs.tree.listing(endings))
    return next(used, "tsc")


def spellings(path: str) -> set[str]:
    """How a specifier that leads to a file may end."""
    if path.endswith(COMPONENTS):
        return {f"/{basename(path)}"}
    stem = basename(splitext(path)[0].removesuffix("/index"))
    return {f"/{stem}{end}" for end in ("", ".js", ".ts", "/index", "/index.js", "/index.ts")}


def is_installed(path: str) -> bool:
    return "node_modules" in path.split("/")


def reached(configs: Configs, changed: set[str]) -> set[str]:
    every = _every_config(configs)
    found = {c.path for c in every if any(_reads(configs, c, path) for path in changed)}
    sources = {
        path
        for path in changed
        if path.endswith(TYPESCRIPT)
        or basename(path) == "package.json"
        or any(_reads(configs, config, path) for config in every)
    }
    while True:
        places = sources | found
        rest = [config for config in every if config.path not in found]
        more = {c.path for c in rest if places and _depends(configs, c, places)}
        if not more:
            return {c.path for c in every if c.path in found and not is_solution(c)}
        found |= more


def _every_config(configs: Configs) -> list[Config]:
    """What an editor would open, and what those refer to."""
    paths = [
        path
        for path in configs.tree.listing((".json",))
        if not is_installed(path)
        and (
            basename(path) == "tsconfig.json"
            or (basename(path) == "jsconfig.json" and configs.at(path).option("checkJs"))
        )
    ]
    for path in paths:
        others = (p for p in configs.at(path).references() if not p.startswith(("../", "/")))
        paths += sorted({p for p in others if p not in paths and configs.tree.kind(p)})
    return [configs.at(path) for path in paths]


def is_solution(config: Config) -> bool:
    """It only lists other projects. It stands for those that are generated, as Nuxt's are."""
    return lists_only(config) and not frameworks.generated(config)


def lists_only(config: Config) -> bool:
    document = config.layers[0][1]
    is_empty = [] in (dig(document, "files"), dig(document, "include"))
    return is_empty and not (config.places("files") or config.places("include"))


def _reads(configs: Configs, config: Config, path: str) -> bool:
    if any(path == layer for layer, _ in config.layers):
        return True
    if basename(path) == "package.json" and dirname(path) in folders_above(config.path):
        return True
    if path.endswith(JAVASCRIPT) and not (config.option("allowJs") or config.option("checkJs")):
        return False
    if path.endswith(COMPONENTS) and not path.endswith(
        READERS.get(owner(configs, config.path), ())
    ):
        return False
    if config not in configs.governing(path):
        return False
    if path.endswith(".json") and basename(path) != "package.json":
        return bool(configs.tree.search([basename(path)], _SOURCES))
    return True


def _depends(configs: Configs, config: Config, places: set[str]) -> bool:
    """Whether it may import from files that changed, or from projects that are reached."""
    if is_solution(config):
        return False
    if not places.isdisjoint(config.references()):
        return True
    declared = configs.packages.dependencies(config.path)
    routes = [place.partition("*")[0] for route in config.routes() for place in route[2:]]
    for place in places:
        if any(package.name in declared for package in configs.packages.above(place)[:1]):
            return True
        if place.endswith(".json"):
            if any(
                route.startswith(join(dirname(place), "")) for route in routes if dirname(place)
            ):
                return True
        elif any(place.startswith(route) or dirname(place) == dirname(route) for route in routes):
            return True
    return _mentions(configs, config, places)


def _mentions(configs: Configs, config: Config, places: set[str]) -> bool:
    """A relative import can leave a project, and a hoisted package need not be declared."""
    words = set()
    for place in places:
        names = [package.name for package in configs.packages.above(place)[:1] if package.name]
        words |= {quote + name for name in names for quote in "'\""}
        steps = relpath(f"/{place}", f"/{dirname(config.path)}").split("/")
        words.add("./" + next(step for step in steps if step != "..").partition(".")[0])
        if config.includes(place) and place.endswith(_SOURCES):
            return True

    return any(map(config.includes, configs.tree.search(words, _SOURCES)))
