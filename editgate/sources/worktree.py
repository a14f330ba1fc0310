"""What differs on disk, as git would store it. The index and the object store stay as they are."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from editgate.errors import TooLarge, Unverifiable
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Stored
from editgate.sources.disk import DiskTree
from editgate.sources.revision import EXECUTABLE, side_of
from editgate.system.git import Git, encode_path
from editgate.system.programs import scratch_folder

_CONVERSIONS = ("filter", "working-tree-encoding", "ident")


def edits_on_disk(git: Git, start: str, *, submodules: bool) -> list[FileEdit]:
    disk = DiskTree(git.root)
    options = ["--no-renames"] + ["--ignore-submodules"] * (not submodules)
    olds: dict[str, Source | None] = {}
    old_ids = {}
    bits: dict[str, bool | None] = {}
    news: dict[str, Source | None] = {}
    for record in git.changes("diff-index", *options, start):
        olds[record.old_path] = side_of(git, record, "before")
        old_ids[record.old_path] = record.old_id
        bits[record.new_path] = EXECUTABLE.get(record.new_mode)
        new = side_of(git, record, "after")
        # git gives an id where it knows that the file on disk is the one in the index.
        if new and (record.new_id.strip("0") or new.entry.kind == "submodule"):
            news[new.path] = new
    untracked = git.paths("ls-files", "-z", "--others", "--exclude-standard")
    unsure = {
        path: entry
        for path in sorted({*olds, *untracked} - news.keys())
        if (entry := _entry(git, disk, path))
    }
    # git lists files that were only touched, since a check may not refresh the index.
    same = {path for path, entry in unsure.items() if _same(olds.get(path), entry)}
    files = [path for path, entry in unsure.items() if entry.kind == "file" and path not in same]
    stored = _stored(git, _converted(git, disk, files, olds))
    same |= {path for path, (blob, _) in stored.items() if blob == old_ids.get(path)}
    unsure |= {path: entry for path, (_, entry) in stored.items()}
    for path, entry in unsure.items():
        # git says what it would record for a file that it tracks. Windows keeps no such bit.
        if path not in bits and entry.kind == "file" and os.name == "posix":
            bits[path] = os.access(disk.locate(path), os.X_OK)
        news[path] = Source(path, entry._replace(executable=bits.get(path)))
        if (old := olds.get(path)) and old.entry.executable and bits.get(path) is False:
            same.discard(path)
    sides = ((olds.get(path), news.get(path)) for path in sorted({*olds, *news} - same))
    return [FileEdit(old, new) for old, new in sides if old or new]


def _entry(git: Git, disk: DiskTree, path: str) -> Entry | None:
    kind = disk.kind(path)
    if kind == "link":
        with suppress(OSError):
            return Entry(os.fsencode(os.readlink(disk.locate(path))), kind)
    return Entry(partial(_read, git, disk, path)) if kind == "file" else None


def _read(git: Git, disk: DiskTree, path: str) -> bytes:
    data = disk.must_read(path)
    # In a new file line endings matter to one rule only: `#!` must not gain a carriage return.
    if data.startswith(b"#!") and b"\r\n" in data:
        return _stored(git, [path])[path].entry.read()
    return data


def _converted(
    git: Git, disk: DiskTree, paths: Sequence[str], olds: Mapping[str, Source | None]
) -> list[str]:
    """The files that git may store as other bytes than are on disk."""
    if not paths:
        return []
    listed = encode_path("\0".join([*paths, ""]))
    fields = git.paths("check-attr", "-z", "--stdin", *_CONVERSIONS, stdin=listed)
    marked = {
        path
        for path, value in zip(fields[::3], fields[2::3], strict=True)
        # LFS keeps a copy of all that it cleans, and an untracked file may never be added.
        if value not in ("unspecified", "unset") and (value != "lfs" or path in olds)
    }
    return [path for path in paths if path in marked or (path in olds and _has_crlf(disk, path))]


def _has_crlf(disk: DiskTree, path: str) -> bool:
    try:
        return b"\r\n" in disk.must_read(path)
    except Unverifiable:
        return True  # Too large to read here, and git can still hash it.


def _stored(git: Git, paths: Sequence[str]) -> dict[str, Stored]:
    """Has git convert the files, into an object store that is then thrown away."""
    if not paths:
        return {}
    with scratch_folder() as folder, git.writing_to(folder) as scratch:
        return dict(zip(paths, _hashed(scratch, paths), strict=True))


def _hashed(git: Git, paths: Sequence[str]) -> Iterator[Stored]:
    command = ("-c", "core.safecrlf=false", "hash-object", "-w", "--stdin-paths")
    while paths:
        done = git.attempt(*command, stdin=b"".join(_quoted(path) + b"\n" for path in paths))
        ids = done.stdout.decode().split()
        for object_id, path in zip(ids, paths, strict=False):
            try:
                yield Stored(object_id, Entry(git.blob(object_id)))
            except TooLarge as error:  # The store will be gone by the time a lock file is wanted.
                on_disk = partial(DiskTree(git.root).read_large, path)
                yield Stored(object_id, Entry(partial(_refuse_for_size, error, on_disk)))
            except Unverifiable as error:
                yield Stored(object_id, Entry(partial(_refuse, str(error))))
        if len(ids) < len(paths):  # git stops at the first file that it cannot convert.
            yield Stored("", Entry(partial(_refuse, "git cannot read or convert it")))
        paths = paths[len(ids) + 1 :]


def _quoted(path: str) -> bytes:
    return b'"%s"' % b"".join(b"\\%03o" % byte for byte in encode_path(path))


def _refuse(reason: str) -> bytes:
    raise Unverifiable(reason)


def _refuse_for_size(error: TooLarge, read: Callable[[], bytes | None]) -> bytes:
    raise TooLarge(str(error), error.size, lambda: read() or b"")


def _same(old: Source | None, new: Entry) -> bool:
    try:
        return bool(old and old.entry.kind != "submodule" and old.entry.read() == new.read())
    except Unverifiable:
        return False
