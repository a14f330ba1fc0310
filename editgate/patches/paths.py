"""Turns the path that an edit names into one inside the root, or refuses it."""

from __future__ import annotations

import os
import re
from posixpath import join, normpath

from editgate.errors import CannotCheck
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple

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
            if folder and self.tree.kind(folder) in ("link", "file"):
                what = "a symbolic link" if self.tree.kind(folder) == "link" else "a file"
                raise CannotCheck(
                    "path", f"{name} lies under {folder}, which is {what}; name the real path."
                )
        return path

    def through_links(self, path: str) -> str:
        """Editing a link edits the file that it points to, if that is inside the root."""
        is_link = self.on_disk and self.tree.kind(path) == "link"
        return self.inside(os.path.realpath(os.path.join(self.root, path))) if is_link else path

    def relative(self, name: str) -> str:
        """A file or folder that a user named. The root is `""`."""
        return "" if os.path.realpath(name) == self.root else self.inside(os.path.abspath(name))

    def spellings(self, name: str, *, prefixed: bool = False) -> list[str]:
        """What a name may mean, likeliest first."""
        names = (
            [name, name.partition("/")[2]]
            if prefixed and "/" in name and not re.match(r"/|\.\./", name)
            else [name]
        )
        relative = [join(self.here, each) for each in names if self.here]
        if name.startswith("../") and relative:
            names = []
        return [self.inside(each) for each in (*names, *relative)]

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
