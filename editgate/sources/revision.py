"""The tree of a commit."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from editgate.model.tree import Kind, Tree, has_suffix
from editgate.system.git import Git, decode_path, encode_path

_KINDS: dict[int, Kind] = {0o04: "folder", 0o12: "link", 0o16: "submodule"}
_NO_DOT = ":(exclude,glob)**/*.*"


def kind_of(mode: str | bytes) -> Kind:
    return _KINDS.get(int(mode, 8) >> 12, "file")


def grep(git: Git, where: str, words: Collection[str], suffixes: tuple[str, ...]) -> list[str]:
    """Files that hold one of the words. `where` is a revision, or an option of `git grep`."""
    plain = ("-l", "-z", "-a", "-F", "--no-color", "--no-recurse-submodules", "--full-name")
    listed = encode_path("\n".join(words) + "\n")
    # An exclusion applies to every pattern beside it, so names without a dot are searched apart.
    groups = [[f"*{suffix}" for suffix in suffixes if suffix], [_NO_DOT] * ("" in suffixes)]
    command = ("grep", *plain, "-f", "-", where, "--")
    return [
        path
        for group in filter(None, groups)
        for path in git.paths(*command, *group, stdin=listed, also_fine=1)
    ]


class RevisionTree(Tree):
    def __init__(self, git: Git, revision: str) -> None:
        self._git = git
        self._revision = revision
        self._entries: dict[str, dict[str, Kind]] = {}

    def read(self, path: str) -> bytes | None:
        found = self._git.object(f"{self._revision}:{path}")
        return found.data if found and found.type == "blob" else None

    def entries(self, folder: str) -> Mapping[str, Kind]:
        if folder not in self._entries:
            found = self._git.object(f"{self._revision}:{folder}")
            data = found.data if found and found.type == "tree" else b""
            record = rb"(?s)(\d+) ([^\0]+)\0.{%d}" % (len(self._git.empty_tree) // 2)
            records = re.findall(record, data)
            self._entries[folder] = {decode_path(name): kind_of(mode) for mode, name in records}
        return self._entries[folder]

    def search(self, words: Collection[str], suffixes: tuple[str, ...]) -> list[str]:
        found = grep(self._git, self._revision, words, suffixes)
        return [name.removeprefix(f"{self._revision}:") for name in found]

    def listing(self, suffixes: tuple[str, ...]) -> list[str]:
        paths = self._git.paths("ls-tree", "-r", "-z", "--name-only", "--full-tree", self._revision)
        return [path for path in paths if has_suffix(path, suffixes)]
