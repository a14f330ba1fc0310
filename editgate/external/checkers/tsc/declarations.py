"""Builds, in the private folder, the declarations that a project expects of other projects."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from posixpath import dirname, join

from editgate.external.checkers import store
from editgate.external.checkers.spec import Workplace
from editgate.external.checkers.tsc import output
from editgate.languages.javascript.tsconfig import Configs
from editgate.model.ignored import is_ignored
from editgate.system.processes import Failure

_EMIT = ("--noEmit", "false", "--noEmitOnError", "false", "--declaration", "--emitDeclarationOnly")
_EMITTED = "TSFILE: "


@contextmanager
def built(place: Workplace, program: str, configs: Configs, path: str) -> Iterator[list[str]]:
    """Gives the files, and takes them away again, so that no project's verdict sways another's."""
    shelf = os.path.join(place.folder, ".git", "declarations")  # No tree holds this name.
    files: list[str] = []
    try:
        for needed in _needed(configs, path, {path}):
            kept = os.path.join(shelf, store.digest([needed]))
            if not os.path.exists(kept):
                os.makedirs(shelf, exist_ok=True)
                texts = _build(place, program, needed)
                with open(kept, "w", encoding="ascii") as out:
                    json.dump(texts, out)
            with open(kept, encoding="ascii") as file:
                texts = json.load(file)
            for name, text in texts.items():
                with open(os.path.join(place.folder, name), "wb") as written:
                    written.write(text.encode("latin-1"))
                files.append(name)
        yield files
    finally:
        for name in files:
            with suppress(FileNotFoundError):
                os.unlink(os.path.join(place.folder, name))


def _needed(configs: Configs, path: str, seen: set[str]) -> Iterator[str]:
    """Each project after those that it needs."""
    for other in (*configs.at(path).references(), *_unbuilt_members(configs, path)):
        if other not in seen and not other.startswith(("../", "/")) and configs.tree.kind(other):
            seen.add(other)
            yield from _needed(configs, other, seen)
            yield other


def _unbuilt_members(configs: Configs, path: str) -> Iterator[str]:
    """Workspace packages whose entry point is what tsc itself would build."""
    for name in configs.packages.dependencies(path):
        member = configs.packages.local(name, path)
        if member is None:
            continue
        config = configs.at(join(member.folder, "tsconfig.json"))
        entries = [
            os.path.normpath(join(member.folder, e)) for e in member.exported(".", required=False)
        ]
        outputs = [
            *config.places("compilerOptions", "declarationDir"),
            *config.places("compilerOptions", "outDir"),
        ]
        if (config.option("declaration") or config.option("composite")) and any(
            entry.startswith(join(folder, "")) and is_ignored(configs.tree, entry)
            for entry in entries
            for folder in outputs
        ):
            yield config.path


def _build(place: Workplace, program: str, path: str) -> dict[str, str]:
    if not _stays_private(place, program, path):
        raise Failure(f"would write outside its private folder to build {path}")
    report = output.run(place, program, path, (*_EMIT, "--listEmittedFiles", "--listFiles"))
    printed = (
        line.removeprefix(_EMITTED) for line in report.importers if line.startswith(_EMITTED)
    )
    texts = {}
    for name in filter(None, map(place.relative, printed)):
        with open(os.path.join(place.folder, name), "rb") as file:
            texts[name] = file.read().decode("latin-1")
    return texts


def _stays_private(place: Workplace, program: str, path: str) -> bool:
    """A configuration can name any folder, and links lead to the working tree."""
    shown = place.run([program, "-p", f"./{path}", "--showConfig"])
    if shown.status:
        raise Failure(f"cannot read {path}: {shown.out.strip().splitlines()[0]}")
    config = json.loads(shown.out)
    options = config.get("compilerOptions", {})
    home = os.path.join(place.folder, dirname(path))
    if "outFile" in options:
        return place.relative(os.path.join(home, options["outFile"])) is not None
    listed = output.run(place, program, path, ["--listFilesOnly"]).importers
    files = [
        *(os.path.normpath(os.path.join(home, file)) for file in config.get("files", [])),
        *(os.path.normpath(file) for file in listed if "node_modules" not in file.split("/")),
    ]
    sources = [f for f in files if ".d." not in os.path.basename(f) and os.path.isabs(f)]
    target = options.get("declarationDir") or options.get("outDir")
    places = list(sources)  # What lies outside `rootDir` is built beside its source.
    if target and sources:
        common = os.path.commonpath([os.path.dirname(source) for source in sources])
        roots = [os.path.join(home, options["rootDir"])] if "rootDir" in options else [home, common]
        below = [os.path.relpath(source, root) for source in sources for root in roots]
        places += [os.path.join(home, target, p) for p in below if not p.startswith("..")]
    return all(place.relative(file) is not None for file in places)
