"""Finds the file that a JavaScript or TypeScript import means."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename, dirname, join, normpath, splitext
from typing import Any, Literal, NamedTuple

from editgate.analysis.ignored import is_ignored
from editgate.languages.javascript.names import SUFFIXES
from editgate.languages.json import relaxed
from editgate.model.documents import dig, strings
from editgate.model.tree import Tree, folders_above

_SOURCES = {
    ".js": (".ts", ".tsx", ".d.ts", ".jsx"),
    ".jsx": (".tsx",),
    ".mjs": (".mts", ".d.mts"),
    ".cjs": (".cts", ".d.cts"),
}
_ASSETS = (".json", ".css", ".scss", ".vue", ".svelte")
_BUILT = r"(?i)(?:^|/)(?:node_modules|dist|build|out|pkg|[._]*generated_*|gen|\.\w[\w-]*)(?:/|$)|[.-](?:gen|generated)\b|/[$+]types\b|_pb\b"


class Target(NamedTuple):
    state: Literal["found", "missing", "unknown"]
    path: str = ""


class Resolver:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._documents: dict[str, Any] = {}

    def find(self, specifier: str, importer: str) -> Target:
        if re.search(r"[?!:$*]|.#", specifier) or not specifier:  # A bundler's or a URL's syntax.
            return Target("unknown")
        if re.match(r"\.\.?(?:/|$)", specifier):
            path = normpath(join(dirname(importer), specifier))
            rooted = any(
                dig(config, "compilerOptions", "rootDirs") for _, config in self._configs(importer)
            )
            found = self._file("" if path == "." else path)
            return found or (Target("unknown") if rooted else self._absent(path))
        aliased = list(self._aliases(specifier, importer))
        for path, _ in aliased:
            if found := self._file(path):
                return found
        if found := self._in_workspace(specifier):
            return found
        # An alias that matches nothing falls back to `node_modules`, where `@/x` cannot be.
        surely = [path for path, sure in aliased if sure]
        absent = [self._absent(path) for path in surely]
        return (
            absent[0] if absent and all(t.state == "missing" for t in absent) else Target("unknown")
        )

    def _file(self, path: str) -> Target | None:
        stem, suffix = splitext(path)
        names = [path, *(stem + other for other in _SOURCES.get(suffix, ()))]
        names += [
            base + end for base in (path, join(path, "index")) for end in (*SUFFIXES, ".d.ts")
        ]
        kinds = (
            [(name, self.tree.kind(name)) for name in names] if not path.startswith("..") else []
        )
        if self.tree.kind(join(path, "package.json")) and not any(
            kind == "file" for name, kind in kinds if "/index." not in f"/{name}"
        ):
            return Target("unknown")
        files = [name for name, kind in kinds if kind == "file"]
        # With both `a.js` and `a.d.ts`, values come from one and types from the other.
        if len(files) > 1 and any(".d." in name for name in files):
            return Target("unknown")
        return Target("found", files[0]) if files else None

    def _absent(self, path: str) -> Target:
        stem, suffix = splitext(path)
        has_suffix = suffix in (*SUFFIXES, *_ASSETS)
        name = basename(stem if has_suffix else path)
        kinds = [self.tree.kind(place) for place in (path, *folders_above(path))]
        if path.startswith("..") or re.search(_BUILT, path) or {"link", "submodule"} & set(kinds):
            return Target("unknown")
        if any(
            isinstance(dig(self._json(join(f, "package.json")), "browser"), dict)
            for f in folders_above(path)
        ):
            return Target("unknown")
        # `a.ios.js`, `a.coffee` or `a.proto` may be what a build turns into `a`.
        variants = [
            file for file in self.tree.entries(dirname(path)) if file.startswith(f"{name}.")
        ]
        variants += [file for file in self.tree.entries(path) if file.startswith("index.")]
        if (
            any(
                not re.search(r"\.(?:test|spec|stories|md|snap|module|s?css)\b", file)
                for file in variants
            )
            and suffix not in _ASSETS
        ):
            return Target("unknown")
        if self._is_ignored(path):
            return Target("unknown")
        return Target("missing", path)

    def _is_ignored(self, path: str) -> bool:
        stem, anything = path.removesuffix(".js"), join(dirname(path), "any")
        # A project that ignores every `*.js` or `*.d.ts` builds them from sources that it tracks.
        endings = [
            end
            for end in (*SUFFIXES, ".d.ts", ".json")
            if not is_ignored(self.tree, anything + end)
        ]
        return any(is_ignored(self.tree, stem + end) for end in ("", "/index.ts", *endings))

    def _json(self, path: str) -> Any:
        if path not in self._documents:
            try:
                self._documents[path] = json.loads(relaxed(self.tree.text(path) or "null"))
            except (ValueError, RecursionError):
                self._documents[path] = None
        return self._documents[path]

    def _configs(self, importer: str) -> Iterator[tuple[str, Any]]:
        """The nearest `tsconfig.json`, then what it extends or refers to."""
        names = ("tsconfig.json", "jsconfig.json")
        paths = (join(folder, name) for folder in folders_above(importer) for name in names)
        waiting = [path for path in paths if self.tree.kind(path)][:1]
        for path in waiting:
            config = self._json(path)
            yield dirname(path), config
            extends, references = dig(config, "extends"), dig(config, "references")
            others = [extends] if isinstance(extends, str) else strings(extends)[::-1]
            others += strings(
                [dig(item, "path") for item in references] if isinstance(references, list) else []
            )
            for other in others:
                place = normpath(join(dirname(path), other.removesuffix(".json") + ".json"))
                if other.startswith(".") and place not in waiting:
                    waiting.append(place)

    def _aliases(self, specifier: str, importer: str) -> Iterator[tuple[str, bool]]:
        options = [
            (folder, dig(config, "compilerOptions")) for folder, config in self._configs(importer)
        ]
        bases = [
            join(f, dig(o, "baseUrl")) for f, o in options if isinstance(dig(o, "baseUrl"), str)
        ]
        folder, paths = next(
            ((f, o["paths"]) for f, o in options if isinstance(dig(o, "paths"), dict)), ("", {})
        )
        for pattern in sorted(paths, key=lambda key: -len(key.partition("*")[0])):
            if (middle := _starred(pattern, specifier)) is not None:
                for place in strings(paths[pattern]):
                    path = normpath(join(bases[0] if bases else folder, place.replace("*", middle)))
                    yield path, pattern.startswith(("@/", "~", "#", "src/"))
                break
        if bases and "/" in specifier:
            yield normpath(join(bases[0], specifier)), False

    @cached_property
    def _workspaces(self) -> dict[str, str]:
        declared = dig(self._json("package.json"), "workspaces")
        patterns = strings(declared) or strings(dig(declared, "packages"))
        patterns += re.findall(
            r"""(?m)^\s*-\s*["']?([\w@.*/-]+)""", self.tree.text("pnpm-workspace.yaml") or ""
        )
        folders = []
        for pattern in patterns:
            parent, star, _ = pattern.removeprefix("./").partition("*")
            children = [join(parent, name) for name in self.tree.entries(parent.rstrip("/"))]
            folders += children if star else [parent.rstrip("/")]
        names = (
            (dig(self._json(join(folder, "package.json")), "name"), folder) for folder in folders
        )
        return {name: folder for name, folder in names if isinstance(name, str)}

    def _in_workspace(self, specifier: str) -> Target | None:
        package = re.match(r"(?:@[^/]+/)?[^/]*", specifier)
        folder = self._workspaces.get(package[0]) if package else None
        if package is None or folder is None:
            return None
        manifest, subpath = (
            self._json(join(folder, "package.json")),
            "." + specifier[package.end() :],
        )
        exports = manifest.get("exports")
        if isinstance(exports, dict) and any(key.startswith(".") for key in exports):
            entries = list(_exported_as(exports, subpath))
        elif subpath == ".":
            entries = [
                *_leaves(exports),
                *_leaves([manifest.get(key) for key in ("source", "module", "main", "types")]),
            ]
        else:
            entries = [subpath]
        for entry in entries or ["index"] * (subpath == "."):
            source = re.sub(
                r"^(?:\./)?(?:dist|lib|build)/(?:(?:esm|cjs|es)/)?(.*?)(?:\.d)?\.\w+$",
                r"src/\1",
                entry,
            )
            if found := self._file(normpath(join(folder, entry))) or self._file(
                normpath(join(folder, source))
            ):
                return found
        return Target("unknown")


def _exported_as(exports: dict[str, Any], subpath: str) -> Iterator[str]:
    yield from _leaves(exports.get(subpath))
    for pattern in sorted(exports, key=len, reverse=True) if subpath not in exports else ():
        if (middle := _starred(pattern, subpath)) is not None:
            yield from (entry.replace("*", middle) for entry in _leaves(exports[pattern]))
            return


def _starred(pattern: str, name: str) -> str | None:
    """What a pattern's `*` stands for in a name, or None if the pattern does not fit."""
    start, star, end = pattern.partition("*")
    fits = name == pattern or (star and name.startswith(start) and name.endswith(end))
    return name[len(start) : len(name) - len(end)] if fits else None


def _leaves(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
