"""A sparse checkout: the files on disk, and from the index those that git left out."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from functools import partial

from editgate.model.tree import Entry, Kind, Overlay, Tree, has_suffix
from editgate.sources import promised
from editgate.sources.disk import DiskTree
from editgate.sources.grep import Grep
from editgate.sources.revision import kind_of
from editgate.system.git import Git


def checkout(git: Git) -> DiskTree:
    is_sparse = os.path.exists(os.path.join(git.folder, "info", "sparse-checkout"))
    return SparseTree(git) if is_sparse else DiskTree(git.root, git)


class SparseTree(DiskTree):
    def __init__(self, git: Git) -> None:
        super().__init__(git.root, git)
        self._repository = git
        self._ids: dict[str, str] = {}
        files = {}
        for record in git.paths("ls-files", "-z", "-t", "--stage"):
            fields, _, path = record.partition("\t")
            tag, mode, object_id, _ = fields.split(" ")
            if tag == "S" and super().kind(path) is None:
                self._ids[path] = object_id
                files[path] = Entry(partial(git.blob, object_id), kind_of(mode))
        self._left_out = Overlay(Tree(), files)

    def kind(self, path: str) -> Kind | None:
        return super().kind(path) or self._left_out.kind(path)

    def read(self, path: str) -> bytes | None:
        return self._left_out.read(path) if path in self._ids else super().read(path)

    def entries(self, folder: str) -> Mapping[str, Kind]:
        return {**self._left_out.entries(folder), **super().entries(folder)}

    def search(self, words: Collection[str], suffixes: tuple[str, ...]) -> list[str]:
        self._obtain(suffixes)
        found = Grep(self._repository, "--cached", words, suffixes).paths()
        if found is None:
            found = self._left_out.search(words, suffixes)
        on_disk = (path for path in super().search(words, suffixes) if path not in self._ids)
        return [*on_disk, *(path for path in found if path in self._ids)]

    def listing(self, suffixes: tuple[str, ...]) -> list[str]:
        self._obtain(suffixes)
        return super().listing(suffixes)

    def _obtain(self, suffixes: tuple[str, ...]) -> None:
        if head := self._repository.find_commit("HEAD"):
            wanted = (blob for path, blob in self._ids.items() if has_suffix(path, suffixes))
            promised.obtain(self._repository, [head], wanted)
