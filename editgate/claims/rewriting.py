"""Writes claims into their file, and keeps what people wrote there: comments, order, other keys."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from editgate.claims import store
from editgate.claims.store import Claim
from editgate.model.text import decode
from editgate.model.tree import Entry, Overlay, Tree
from editgate.sources.disk import DiskTree
from editgate.system import files


def save(root: str, claims: Mapping[str, Claim]) -> None:
    """A new claim goes in order of id, so that two branches seldom touch neighbouring lines."""
    disk = DiskTree(root)
    old = decode(disk.read(store.FILE) or b"version = %d\n" % store.VERSION)
    waiting = sorted(claims.keys() - store.load(disk).keys())
    pieces = []
    for section in _sections(old.text.replace("\r\n", "\n")):
        ids = list(section.get("claims", ()))
        while waiting and len(ids) == 1 and waiting[0] < ids[0] and "text" in _table(section):
            pieces.append(_new_section(claims[waiting.pop(0)]))
        for id in ids:
            _update(section["claims"], id, claims.get(id))
        if not ids or section["claims"] or len(section) > 1:
            pieces.append(section.as_string())
    pieces += (_new_section(claims[id]) for id in waiting)
    text = "\n\n".join(piece.strip("\n") for piece in pieces if piece.strip()) + "\n"
    data = old._replace(text=text.replace("\n", "\r\n") if "\r\n" in old.text else text).encode()
    if store.load(Overlay(Tree(), {store.FILE: Entry(data)})) != claims:
        raise store.unusable("is laid out in a way that cannot be kept", "change it by hand")
    files.write(os.path.join(root, store.FILE), data)


def _sections(text: str) -> Iterator[Any]:
    """Each table with the comments above it, which tomlkit would give to the table before."""
    lines: list[str] = []
    for line in text.splitlines(keepends=True):
        end = len(lines)
        while line.lstrip().startswith("[") and end and lines[end - 1].lstrip().startswith("#"):
            end -= 1
        if line.lstrip().startswith("[") and (section := _parsed(lines[:end])) is not None:
            yield section
            del lines[:end]
        lines.append(line)
    yield tomlkit.parse("".join(lines))


def _parsed(lines: list[str]) -> Any:
    try:
        return tomlkit.parse("".join(lines))
    except TOMLKitError:  # The next line only looks like a heading, inside a string or an array.
        return None


def _table(section: Any) -> Any:
    return next(iter(section["claims"].values()))


def _update(tables: Any, id: str, claim: Claim | None) -> None:
    if claim is None:
        del tables[id]
    elif (written := tables[id].get("anchors")) is not None:
        names = {store.Anchor.parse(name): name for name in written}
        for anchor in names.keys() - claim.anchors.keys():
            del written[names[anchor]]
        for anchor, fingerprint in claim.anchors.items():
            if written.get(name := names.get(anchor, str(anchor))) != fingerprint:
                written[name] = fingerprint


def _new_section(claim: Claim) -> str:
    anchors = {str(anchor): fingerprint for anchor, fingerprint in sorted(claim.anchors.items())}
    return tomlkit.dumps({"claims": {claim.id: {"text": claim.text, "anchors": anchors}}})
