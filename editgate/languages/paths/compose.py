"""The files that a Compose file needs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from posixpath import basename, dirname, splitext
from typing import Any

from editgate.languages.located import Text, from_yaml, texts
from editgate.languages.paths.dockerfile import stages_named
from editgate.languages.paths.mention import (
    ANYWHERE,
    Declaration,
    Item,
    Mention,
    name_in,
    named,
    places,
)
from editgate.model.documents import dig, items, table, values
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above

NAME = r"(?:[^/]+[._-])?compose(?:[._-][^/]+)?\.ya?ml"
_MAIN = r"(?:docker-)?compose\.ya?ml"
_DEFAULT_DOCKERFILES = ("/Dockerfile", "/dockerfile", "/Containerfile")

_document = lru_cache(maxsize=8)(from_yaml)


def read(source: Source, tree: Tree) -> Iterator[Item]:
    document = _document(source.text)
    is_main = bool(re.fullmatch(_MAIN, basename(source.path)))
    # A file that is laid over another starts its paths from that one's folder.
    folders = [dirname(source.path)] if is_main else list(folders_above(source.path))
    field = partial(named, source, folders=folders)
    yield from _services(source, document, folders, is_main=is_main)
    for included in items(dig(document, "include")):
        starts = tuple(
            p for d in texts(dig(included, "project_directory")) for p in places(folders, d)
        )
        for mention in field(dig(included, "path") or included, "`include`"):
            yield mention._replace(starts=starts)
        yield from field(dig(included, "env_file"), "`env_file`")
    for section in ("configs", "secrets"):
        for entry in values(dig(document, section)):
            yield from field(dig(entry, "file"), f"`{section}`")
    # Compose lays this file over the main one without being asked.
    override = tree.text(".override".join(splitext(source.path)))
    overrides = _document(override) if override else None
    for name, service in table(document, "services").items():
        shared = dig(service, "extends") or dig(overrides, "services", name, "build", "dockerfile")
        yield from _build(source, dig(service, "build"), folders, is_whole=is_main and not shared)
        yield from field(dig(service, "extends", "file"), "`extends`")
        yield from field(dig(service, "label_file"), "`label_file`")
        for entry in items(dig(service, "env_file")):
            if str(dig(entry, "required") or "true").lower() == "true":
                yield from field(dig(entry, "path") or entry, "`env_file`")
        for volume in items(dig(service, "volumes")):
            for mention in field(_bound(volume), "`volumes`"):
                yield mention._replace(only_a_file=True)


def _services(
    source: Source, document: object, folders: list[str], *, is_main: bool
) -> Iterator[Item]:
    # A main file stands alone. Any other may be laid over its neighbours, or included.
    where = [source.path, ".override".join(splitext(source.path))]
    where += [] if is_main else [f":{folder}" for folder in folders]
    where += [ANYWHERE] if dig(document, "include") else []
    services = table(document, "services")
    whole = {n for n, s in services.items() if table(s).keys() & {"image", "build", "extends"}}
    # One that defines all of its services in full is likely to be used alone as well.
    may_stand_alone = not is_main and whole == services.keys() and ANYWHERE not in where
    for name, service in services.items():
        is_adjustment = not is_main and name not in whole
        yield Declaration("service", source.path, name, is_fallback=is_adjustment)
        yield Declaration("service", f":{dirname(source.path)}", name, is_fallback=is_adjustment)
        yield Declaration("service", ANYWHERE, name, is_fallback=True)
        for key, wanted in _depended_on(service):
            for mention in name_in(source, wanted, f"`{key}`", "service", where):
                yield mention if is_main else mention._replace(severity="warning")
                if may_stand_alone and ".override." not in source.path:
                    yield mention._replace(places=(source.path,), severity="warning")
        base, file = dig(service, "extends"), dig(service, "extends", "file")
        homes = places(folders, str(file)) if file else [source.path]
        yield from name_in(source, dig(base, "service") or base, "`extends`", "service", homes)


def _depended_on(service: object) -> Iterator[tuple[str, Text]]:
    for name, options in table(service, "depends_on").items():
        if dig(options, "required") != "false":
            yield "depends_on", Text.of(name, getattr(name, "at", 0))
    for key in ("depends_on", "links", "volumes_from"):
        for text in texts(dig(service, key)):
            yield key, Text.of(text.partition(":")[0], text.at)
    for text in texts(dig(service, "network_mode")):
        if text.startswith("service:"):
            yield "network_mode", Text.of(text.removeprefix("service:"), text.at)


def _build(source: Source, build: Any, folders: list[str], *, is_whole: bool) -> Iterator[Mention]:
    """Unless the service `is_whole`, another file may give its context or its Dockerfile."""
    given = texts(dig(build, "context") or build)
    context = given[0] if given else "."
    contexts = places(folders, context) if given or is_whole else ()
    dockerfile = dig(build, "dockerfile")
    for mention in named(source, dockerfile, "`dockerfile`", folders=contexts):
        yield mention._replace(starts=contexts)
    by_default = is_whole and not dockerfile and not dig(build, "dockerfile_inline")
    file = str(dockerfile or "Dockerfile")
    for mention in stages_named(source, dig(build, "target"), places(contexts or folders, file)):
        yield (
            mention
            if by_default or (dockerfile and given)
            else mention._replace(severity="warning")
        )
    endings = _DEFAULT_DOCKERFILES if by_default else ("",)
    yield from named(source, context, "`build`", endings, folders)


def _bound(volume: object) -> object:
    """The host's side of a bind mount. A plain word names a volume."""
    if isinstance(volume, Text):
        host, colon, _ = volume.partition(":")
        return Text.of(host, volume.at) if colon and host.startswith(".") else None
    is_made = dig(volume, "bind", "create_host_path") == "true"
    return dig(volume, "source") if dig(volume, "type") == "bind" and not is_made else None
