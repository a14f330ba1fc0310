"""The git-ignored folders in which SvelteKit and Nuxt generate a project's configuration and types."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from pathlib import Path
from posixpath import basename, dirname, join

from editgate.external.checkers.spec import Workplace
from editgate.languages.javascript.tsconfig import Config, placed
from editgate.model.documents import dig, strings
from editgate.model.ignored import is_ignored

_USUAL = {
    "target": "esnext",
    "module": "esnext",
    "moduleResolution": "bundler",
    "skipLibCheck": True,
    "noEmit": True,
}
# What is the same in every project, for a fresh clone.
_STAND_INS = {
    ".svelte-kit": {
        "compilerOptions": _USUAL
        | {
            "verbatimModuleSyntax": True,
            "paths": {"$lib": ["../src/lib"], "$lib/*": ["../src/lib/*"]},
        },
        "include": ["../src/**/*", "ambient.d.ts"],
        "exclude": ["../src/service-worker.*", "../src/service-worker"],
    },
    ".nuxt": {
        "compilerOptions": _USUAL
        | {
            "strict": True,
            "jsx": "preserve",
            "paths": {alias: ["../app/*", "../*"] for alias in ("~/*", "@/*")},
        },
        "include": ["../**/*"],
    },
}
_BUILT = {"output", "dist", "dev", "cache", ".svelte-check"}


def generated(config: Config) -> list[str]:
    """The configurations in such a folder that this one extends or refers to."""
    extends = dig(config.layers[0][1], "extends")
    parents = (placed(dirname(config.path), p) for p in strings([extends]) or strings(extends))
    return [path for path in (*parents, *config.references()) if folder_of(path)]


def folder_of(path: str) -> str:
    """The generated folder in which a configuration lies, or `""`."""
    is_inside = not path.startswith(("../", "/"))
    return dirname(path) if is_inside and basename(dirname(path)) in _STAND_INS else ""


def state(root: str, folders: list[str]) -> Iterator[str]:
    for folder in folders:
        for name in _STAND_INS:
            yield from (os.path.join(root, path) for path in _files(root, join(folder, name)))


def is_absent(place: Workplace, path: str) -> bool:
    return is_ignored(place.tree, path) and not os.path.exists(os.path.join(place.site.root, path))


def lend(place: Workplace, config: Config) -> None:
    """Copies, since their relative paths must lead to the tree being judged."""
    root = place.site.root
    wanted = [path for path in generated(config) if is_ignored(place.tree, path)]
    for folder in set(map(folder_of, wanted)):
        for path in _files(root, folder):
            data = Path(root, path).read_bytes()
            old, new = (os.fsencode(Path(top).as_posix()) for top in (root, place.folder))
            for quote in (b'"', b"'"):
                data = data.replace(quote + old + b"/", quote + new + b"/")
            _write(place, path, data)
    for path in wanted:
        if is_absent(place, path):
            folder = folder_of(path)
            _write(place, path, json.dumps(_STAND_INS[basename(folder)]).encode())
            if basename(folder) == ".svelte-kit":
                ambient = b'/// <reference types="@sveltejs/kit" />\n'
                _write(place, join(folder, "ambient.d.ts"), ambient)


def _files(root: str, folder: str) -> Iterator[str]:
    top = os.path.join(root, folder)
    for here, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if here != top or name not in _BUILT)
        for name in sorted(names):
            file = Path(here, name)
            if name.endswith((".ts", ".mts", ".js", ".mjs", ".json")) and not file.is_symlink():
                yield file.relative_to(root).as_posix()


def _write(place: Workplace, path: str, data: bytes) -> None:
    file = Path(place.folder, path)
    if place.relative(path) == path and not os.path.lexists(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
