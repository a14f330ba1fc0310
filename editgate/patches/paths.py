"""Turns the path that an edit names into one inside the root, or refuses it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from posixpath import join, normpath

from editgate.errors import CannotCheck
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple
from editgate.system import checkouts
from editgate.system.git import Git

# Windows and macOS open these spellings of `.git` too.
_GIT_FOLDER = r"(?i)(?:^|/)(?:\.git[. ]*(?::[^/]*)?|git~\d)(?:/|$)"
_MAX_LENGTH = 4096
_IGNORED_BY_MACOS = "[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]"


class Paths(NamedTuple):
    tree: Tree
    root: str
    here: str = ""
    """The current folder, relative to the root."""
    on_disk: bool = False
    git: Git | None = None
    """The repository, if the tree is its files on disk."""

    def inside(self, name: str) -> str:
        if len(name) > _MAX_LENGTH or "\0" in name:
            raise CannotCheck(
                "path", f"{name[:60]}... is too long for a path, or holds a NUL; check the edit."
            )
        path = name.replace("\\", "/") if self.tree.kind(name) is None or os.sep == "\\" else name
        if os.path.isabs(path) or re.match(r"/|[A-Za-z]:/", path):
            path = self._from_absolute(name, path)
        path = normpath(path)
        if path in (".", "..") or path.startswith("../"):
            raise _outside(name, self.root)
        if re.search(_GIT_FOLDER, re.sub(_IGNORED_BY_MACOS, "", path)):
            raise CannotCheck("path", f"{name} is inside `.git`, which an edit may not touch.")
        for folder in folders_above(path):
            if folder and self.tree.kind(folder) == "link":
                message = (
                    f"{name} lies under {folder}, which is a symbolic link; name the real path."
                )
                raise CannotCheck("path", message)
        return path

    def through_links(self, path: str) -> str:
        """Editing a link edits the file that it points to, if that is inside the root."""
        is_link = self.on_disk and self.tree.kind(path) == "link"
        return self.inside(os.path.realpath(os.path.join(self.root, path))) if is_link else path

    def ignored(self, paths: Iterable[str]) -> set[str]:
        return checkouts.ignored(self.root, self.git, paths) if self.on_disk else set()

    def relative(self, name: str) -> str:
        """A file or folder that a user named. The root is `""`."""
        return "" if os.path.realpath(name) == self.root else self.inside(os.path.abspath(name))

    def spellings(self, name: str, *, prefixed: bool, from_root: bool) -> list[tuple[str, bool]]:
        """The paths that a name may mean, likeliest first, and whether each one's top folder exists."""
        bases = ["", self.here] if from_root else [self.here, ""]
        bases = [self.here] if name.startswith("../") else list(dict.fromkeys(bases))

        def under(base: str, name: str) -> tuple[str, bool]:
            path = self.inside(join(base, name))
            top, slash, _ = name.replace("\\", "/").partition("/")
            return path, bool(slash and self.tree.kind(normpath(join(base, top))))

        found = [under(base, name) for base in bases]
        # The first folder of a plain diff's path may be that of a copy of the project.
        if prefixed and re.match(r"(?!\.\./)[^/]+/", name) and not any(top for _, top in found):
            found += [under(base, name.partition("/")[2]) for base in bases]
        return found

    def _from_absolute(self, name: str, path: str) -> str:
        folder, file = os.path.split(path)
        real = os.path.join(os.path.realpath(folder), file)
        prefix = os.path.join(self.root, "")
        if not os.path.isabs(path) or not os.path.normcase(real).startswith(
            os.path.normcase(prefix)
        ):
            raise _outside(name, self.root)
        return real[len(prefix) :].replace(os.sep, "/")


def _outside(name: str, root: str) -> CannotCheck:
    return CannotCheck("path", f"{name} is outside {root}; give a path inside that folder.")
