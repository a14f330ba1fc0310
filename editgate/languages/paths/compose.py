"""The files that a Compose file needs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from posixpath import basename, dirname, join
from typing import Any

from editgate.languages.located import Text, from_yaml, texts
from editgate.languages.paths.mention import Mention, named, places
from editgate.model.documents import dig, items, values
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above

NAME = r"(?:[^/]+[._-])?compose(?:[._-][^/]+)?\.ya?ml"
_MAIN = r"(?:docker-)?compose\.ya?ml"
_DEFAULT_DOCKERFILES = ("/Dockerfile", "/dockerfile", "/Containerfile")

_document = lru_cache(maxsize=8)(from_yaml)


def read(source: Source, tree: Tree) -> Iterator[Mention]:
    document = _document(source.text)
    is_main = re.fullmatch(_MAIN, basename(source.path))
    # A file that is laid over another starts its paths from that one's folder.
    folders = [dirname(source.path)] if is_main else list(folders_above(source.path))
    field = partial(named, source, folders=folders)
    for included in items(dig(document, "include")):
        yield from field(dig(included, "path") or included, "`include`")
        yield from field(dig(included, "env_file"), "`env_file`")
    for section in ("configs", "secrets"):
        for entry in values(dig(document, section)):
            yield from field(dig(entry, "file"), f"`{section}`")
    for service in values(dig(document, "services")):
        yield from _build(source, dig(service, "build"), folders, is_main=bool(is_main))
        yield from field(dig(service, "extends", "file"), "`extends`")
        yield from field(dig(service, "label_file"), "`label_file`")
        for entry in items(dig(service, "env_file")):
            if str(dig(entry, "required") or "true").lower() == "true":
                yield from field(dig(entry, "path") or entry, "`env_file`")
        for volume in items(dig(service, "volumes")):
            for mention in field(_bound(volume), "`volumes`"):
                yield mention._replace(only_a_file=True)


def contexts_of(dockerfile: str, tree: Tree) -> Iterator[str]:
    """The folders from which the Compose files around a Dockerfile build it."""
    for folder in folders_above(dockerfile):
        for name in filter(partial(re.fullmatch, NAME), tree.entries(folder)):
            for service in values(dig(_document(tree.text(join(folder, name)) or ""), "services")):
                build = dig(service, "build")
                for context in places([folder], _context(build)):
                    if dockerfile in places([context], str(dig(build, "dockerfile"))):
                        yield context


def _context(build: Any) -> str:
    return next(iter(texts(dig(build, "context") or build)), ".")


def _build(source: Source, build: Any, folders: list[str], *, is_main: bool) -> Iterator[Mention]:
    context = _context(build)
    if dockerfile := dig(build, "dockerfile"):
        yield from named(source, dockerfile, "`dockerfile`", folders=places(folders, context))
    # In a file that is laid over another, that one may name the Dockerfile.
    by_default = is_main and not dockerfile and not dig(build, "dockerfile_inline")
    endings = _DEFAULT_DOCKERFILES if by_default else ("",)
    yield from named(source, context, "`build`", endings, folders)


def _bound(volume: object) -> object:
    """The host's side of a bind mount. A plain word names a volume."""
    if isinstance(volume, Text):
        host, colon, _ = volume.partition(":")
        return Text.of(host, volume.at) if colon and host.startswith(".") else None
    is_made = dig(volume, "bind", "create_host_path") == "true"
    return dig(volume, "source") if dig(volume, "type") == "bind" and not is_made else None
