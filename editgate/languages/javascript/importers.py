"""Which files a moved module or an edited manifest can reach. These only find candidates."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename, dirname, join

from editgate.languages.javascript import files
from editgate.languages.javascript.resolver import ModuleResolver
from editgate.languages.javascript.tsconfig import document_at
from editgate.languages.project import Resolver
from editgate.model.documents import dig, strings

_SUFFIXES = (*files.CODE, *files.COMPONENTS)
_QUOTES = "'\"`"
_ROUTING = ("name", "version", "exports", "imports", "workspaces", "source", "module", "main")
_ROUTING += ("types", "typings")
_OPTIONS = ("paths", "baseUrl", "rootDirs", "moduleSuffixes")


def may_import(program: Resolver, modules: ModuleResolver, path: str) -> Iterator[str]:
    """A specifier ends with the file's stem or its folder's name, or a manifest maps it."""
    stem = basename(path).partition(".")[0] or basename(path)
    for config in modules.configs.governing(path):
        for infix in strings(config.option("moduleSuffixes")):
            stem = stem.removesuffix(infix)
    packages = modules.packages.above(path)
    stems = {
        stem,
        *(basename(package.folder) for package in packages[:1] if _names(package.manifest, stem)),
    }
    if stem == "index":
        stems.add(basename(dirname(path)))
    stems.discard("")
    starts = {*_mapping_keys(program, stems), *(p.name for p in packages if p.name)}
    needles = {q + start for start in starts for q in _QUOTES}
    needles |= {stem + end for stem in stems for end in f"{_QUOTES}./"}
    if stem == "index" or any(_names(package.manifest, stem) for package in packages[:1]):
        needles |= {
            before + dots + q
            for q in _QUOTES
            for before in ("/", q)
            for dots in (".", "..", "./", "../")
        }
    yield from _holding(program, needles)


def reconfigured(program: Resolver, before: Resolver, manifest: str) -> Iterator[str]:
    old, new = (document_at(side.tree, manifest) for side in (before, program))
    folder, name = dirname(manifest), basename(manifest)
    if name == "package.json":
        if all(dig(old, key) == dig(new, key) for key in _ROUTING if key != "version"):
            return
        starts = {*strings([dig(old, "name")]), *_starts(dig(old, "imports"))}
        if dig(old, "workspaces") != dig(new, "workspaces"):
            starts |= set(ModuleResolver(before.tree).packages.workspaces(folder))
        yield from _holding(program, {q + start for start in starts if start for q in _QUOTES})
    elif name == "pnpm-workspace.yaml":
        had, has = (ModuleResolver(s.tree).packages.workspaces(folder) for s in (before, program))
        yield from _holding(
            program, {q + gone for gone in had.keys() - has.keys() for q in _QUOTES}
        )
    elif _routing(old) != _routing(new):
        config = ModuleResolver(before.tree).configs.at(manifest)
        if any(config.option(option) for option in _OPTIONS[1:]):
            yield from program.mentioning(["import", "export", "require"])
        else:
            layers = [document for _, document in config.layers]
            references = dig(old, "references")
            for item in references if isinstance(references, list) else ():
                for other in strings([dig(item, "path")]):
                    layers.append(
                        document_at(before.tree, join(folder, other).replace("./", "", 1))
                    )
            starts = {
                s for d in (*layers, new) for s in _starts(dig(d, "compilerOptions", "paths"))
            }
            yield from _holding(program, {q + start for start in starts for q in _QUOTES})


def _routing(config: object) -> list[object]:
    options = [dig(config, "compilerOptions", option) for option in _OPTIONS]
    return [*options, dig(config, "extends"), dig(config, "references")]


def _names(manifest: dict[str, object], stem: str) -> bool:
    """Whether a package's main entry may be the file of this stem."""
    return any(stem in entry for entry in strings([manifest.get(key) for key in _ROUTING[5:]]))


def _mapping_keys(program: Resolver, stems: set[str]) -> Iterator[str]:
    """How a specifier starts that `paths` or `imports` leads to a place with one of the stems."""
    for path in program.tree.search(stems, (".json",)):
        document = document_at(program.tree, path)
        for table in (dig(document, "compilerOptions", "paths"), dig(document, "imports")):
            for key, target in table.items() if isinstance(table, dict) else ():
                if any(stem in str(target) for stem in stems):
                    yield key.partition("*")[0]


def _starts(table: object) -> set[str]:
    return {key.partition("*")[0] for key in table} if isinstance(table, dict) else set()


def _holding(program: Resolver, needles: set[str]) -> Iterator[str]:
    """Every file of the language that holds one of the texts, `#!` scripts among them."""
    if not needles:
        return
    for path in program.tree.search(needles, ("",)):
        if path.endswith(_SUFFIXES) or "." not in basename(path):
            yield path


def may_forward(text: str) -> bool:
    """Handing on a module whole takes a `*`, a `require` or an `import()`."""
    return re.search(r"(?:import|export|type|,|\*/)\s*\*|require|import\s*\(", text) is not None
