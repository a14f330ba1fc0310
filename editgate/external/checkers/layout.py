"""Keeps a private folder equal to a tree, writing only what differs."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress

from editgate.errors import Unverifiable
from editgate.model.tree import Stored, folders_above
from editgate.system.links import link_or_copy


def lay_out(folder: str, files: Mapping[str, Stored], root: str) -> None:
    """Whatever else the folder holds is removed. Submodules are taken from under `root`."""
    files = {path: file for path, file in files.items() if _is_plain(path)}
    record = f"{folder}.json"
    known = _read_record(record)
    os.makedirs(folder, exist_ok=True)
    folders = {above for path in files for above in folders_above(path)}
    kept = {}
    for path, entry in _sweep(folder, "", folders):
        is_wanted = path in files and files[path].entry.kind == "file"
        if is_wanted and known.get(path) == _stamp(files[path], entry.stat()):
            kept[path] = known[path]
        else:
            os.unlink(entry.path)
    lacking = {p: f for p, f in files.items() if p not in kept and f.entry.kind == "file"}
    for file in lacking.values():
        if file.entry.expect:
            file.entry.expect()
    for path, file in lacking.items():
        with suppress(Unverifiable):  # What is too large to read is no source code.
            kept[path] = _stamp(file, _write(os.path.join(folder, path), file.entry.read()))
    _link(folder, files, root)
    if kept != known:
        with open(record, "w", encoding="ascii") as out:
            out.write(json.dumps(kept))


def _is_plain(path: str) -> bool:
    """A crafted git tree can hold any name."""
    parts = path.replace(os.sep, "/").lower().split("/")
    return not os.path.splitdrive(path)[0] and {"", ".", "..", ".git"}.isdisjoint(parts)


def _read_record(path: str) -> dict[str, object]:
    try:
        with open(path, encoding="ascii") as file:
            return dict(json.load(file))
    except (OSError, ValueError, TypeError):
        return {}


def _stamp(file: Stored, status: os.stat_result) -> str:
    return f"{file.id} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _sweep(place: str, prefix: str, folders: set[str]) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Gives the plain files, and removes links and unwanted folders."""
    for entry in list(os.scandir(place)):
        path = prefix + entry.name
        if entry.is_file(follow_symlinks=False):
            yield path, entry
        elif not entry.is_dir(follow_symlinks=False):
            os.unlink(entry.path)
        elif path in folders:
            yield from _sweep(entry.path, f"{path}/", folders)
        else:
            shutil.rmtree(entry.path)


def _write(place: str, data: bytes) -> os.stat_result:
    os.makedirs(os.path.dirname(place), exist_ok=True)
    with open(place, "wb") as file:
        file.write(data)
    if data.startswith(b"#!"):
        os.chmod(place, 0o700)
    return os.stat(place)


def _link(folder: str, files: Mapping[str, Stored], root: str) -> None:
    """Links come last, so that nothing is written through one."""
    others = {p: f.entry for p, f in files.items() if f.entry.kind != "file"}
    for path in others:
        os.makedirs(os.path.dirname(os.path.join(folder, path)), exist_ok=True)
    targets = {}
    for path, entry in others.items():
        place = os.path.normpath(os.path.join(folder, path))
        with suppress(OSError, ValueError, Unverifiable):
            if entry.kind == "link":
                targets[place] = os.fsdecode(entry.read())
            elif _is_direct(place):
                link_or_copy(os.path.join(root, path), place, without=[".git"])
    links = list(targets)
    while targets:
        # A copy holds only what is there already, so a link waits for those that it leads to.
        for place in [p for p in targets if not _waits(p, targets)] or list(targets):
            target = targets.pop(place)
            with suppress(OSError, ValueError):
                if _is_direct(place) and _holds(folder, _led_to(place, target)):
                    link_or_copy(target, place)
    for place in [link for link in links if os.path.islink(link) and not _holds(folder, link)]:
        os.unlink(place)


def _is_direct(place: str) -> bool:
    return os.path.realpath(os.path.dirname(place)) == os.path.dirname(place)


def _led_to(place: str, target: str) -> str:
    return os.path.join(os.path.dirname(place), target)


def _holds(folder: str, path: str) -> bool:
    return os.path.join(os.path.realpath(path), "").startswith(os.path.join(folder, ""))


def _waits(place: str, targets: Mapping[str, str]) -> bool:
    source = os.path.normpath(_led_to(place, targets[place]))
    if os.path.isdir(source):
        return any(other.startswith(source + os.sep) for other in targets)
    return not os.path.exists(source)
