"""The tree of a commit."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, partial

from editgate import limits
from editgate.errors import Unverifiable
from editgate.model.recent import Recent
from editgate.model.source import Source
from editgate.model.tree import Entry, Kind, Stored, Tree, has_suffix
from editgate.sources import promised
from editgate.sources.grep import Grep
from editgate.system.git import Git, RawChange, decode_path

_KINDS: dict[int, Kind] = {0o04: "folder", 0o12: "link", 0o16: "submodule"}
_ABSENT, _PLAIN, _LINK = "000000", "100644", "120000"
EXECUTABLE = {_PLAIN: False, "100755": True}


def kind_of(mode: str | bytes) -> Kind:
    return _KINDS.get(int(mode, 8) >> 12, "file")


def side_of(git: Git, record: RawChange, side: str) -> Source | None:
    old = (record.old_mode, record.old_id, record.old_path)
    new = (record.new_mode, record.new_id, record.new_path)
    mode, object_id, path = old if side == "before" else new
    if mode == _ABSENT:
        return None
    return Source(path, entry_of(git, object_id, mode)._replace(executable=EXECUTABLE.get(mode)))


def entry_of(git: Git, object_id: str, mode: str = _PLAIN) -> Entry:
    return Entry(
        partial(git.blob, object_id), kind_of(mode), partial(git.expect, object_id), object_id
    )


class RevisionTree(Tree):
    def __init__(self, git: Git, revision: str) -> None:
        self._git = git
        self._revision = revision
        self._entries: dict[str, dict[str, Kind]] = {}
        # Given a path, git would search its folders again.
        self._ids: dict[str, bytes] = {}
        self._obtained: set[tuple[str, ...]] = set()
        # Several rules ask for the same manifests.
        self._recent: Recent[str, bytes] = Recent(limits.MIB)

    def read(self, path: str) -> bytes | None:
        data = self._recent.get(path)
        if data is None and (data := self._read(path)) is not None:
            self._recent.put(path, data, len(data))
        return data

    def entry(self, path: str) -> Entry | None:
        is_file = self.kind(path) == "file"
        return entry_of(self._git, self._ids[path].hex()) if is_file else None

    def files(self, suffixes: tuple[str, ...]) -> dict[str, Entry]:
        paths = (path for path in self.listing(suffixes) if self._rows[path].startswith("100"))
        return {path: entry_of(self._git, self._blobs[path]) for path in paths}

    def links(self) -> dict[str, Entry]:
        paths = (path for path, row in self._rows.items() if row.startswith(_LINK))
        return {path: entry_of(self._git, self._blobs[path], _LINK) for path in paths}

    def is_executable(self, path: str) -> bool | None:
        return EXECUTABLE.get(self._rows.get(path, "")[:6])

    def _read(self, path: str) -> bytes | None:
        name = self._ids[path].hex() if path in self._ids else f"{self._revision}:{path}"
        found = self._git.object(self._blobs.get(path, name) if self._git.unavailable else name)
        if found is None and self.kind(path) == "file":
            raise Unverifiable("its content is missing from the repository")
        return found.data if found and found.type == "blob" else None

    def entries(self, folder: str) -> Mapping[str, Kind]:
        if folder not in self._entries:
            found = self._git.object(f"{self._revision}:{folder}")
            data = found.data if found and found.type == "tree" else b""
            record = rb"(?s)(\d+) ([^\0]+)\0(.{%d})" % (len(self._git.empty_tree) // 2)
            rows = [(decode_path(n), kind_of(mode), i) for mode, n, i in re.findall(record, data)]
            self._entries[folder] = {name: kind for name, kind, _ in rows}
            prefix = folder and f"{folder}/"
            self._ids |= {prefix + name: i for name, kind, i in rows if kind == "file"}
        return self._entries[folder]

    def search(self, words: Collection[str], suffixes: tuple[str, ...]) -> list[str]:
        self._obtain(suffixes)
        found = Grep(self._git, self._revision, words, suffixes).paths()
        if found is None:
            return super().search(words, suffixes)
        return [name.removeprefix(f"{self._revision}:") for name in found]

    def listing(self, suffixes: tuple[str, ...]) -> list[str]:
        self._obtain(suffixes)
        return [path for path in self._blobs if has_suffix(path, suffixes)]

    def paths(self) -> list[str]:
        return list(self._blobs)

    def stored(self) -> dict[str, Stored]:
        promised.obtain(self._git, [self._revision], iter(self._blobs.values()))
        return {
            path: Stored(self._blobs[path], entry_of(self._git, self._blobs[path], fields[:6]))
            for path, fields in self._rows.items()
        }

    @cached_property
    def _rows(self) -> dict[str, str]:
        records = self._git.paths("ls-tree", "-r", "-z", "--full-tree", self._revision)
        return {path: fields for fields, _, path in (record.partition("\t") for record in records)}

    @cached_property
    def _blobs(self) -> dict[str, str]:
        return {path: fields.rpartition(" ")[2] for path, fields in self._rows.items()}

    def _obtain(self, suffixes: tuple[str, ...]) -> None:
        def wanted() -> Iterator[str]:
            yield from (blob for path, blob in self._blobs.items() if has_suffix(path, suffixes))

        if suffixes not in self._obtained:
            promised.obtain(self._git, [self._revision], wanted())
            self._obtained.add(suffixes)
