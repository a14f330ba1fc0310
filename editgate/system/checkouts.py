"""What git knows about files on disk. A file in a submodule is asked about there."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from editgate.errors import Unverifiable
from editgate.model.tree import folders_above, relative_to
from editgate.system.git import Git, decode_path, encode_path


def owners(
    root: str, git: Git | None, paths: Iterable[str]
) -> Iterator[tuple[str, Git, list[str]]]:
    """Each repository that is the nearest around some of the paths: its folder, and those paths.

    `git` is the root's own repository, whose folder is `""`.
    """
    groups: dict[str, list[str]] = {}
    for path in paths:
        nested = (f for f in folders_above(path) if os.path.exists(os.path.join(root, f, ".git")))
        groups.setdefault(next(nested, ""), []).append(path)
    own = groups.pop("", [])
    for folder, group in groups.items():
        inner = Git.around(os.path.join(root, folder))
        if inner and inner.root == os.path.realpath(os.path.join(root, folder)):
            with inner:
                yield folder, inner, group
        else:
            own += group
    if git and own:
        yield "", git, own


def ignored(root: str, git: Git | None, paths: Iterable[str]) -> set[str]:
    """Those of the paths that git ignores. Where git gives no answer, that is all of them."""
    found: set[str] = set()
    for folder, owner, group in owners(root, git, paths):
        # With `./` in front, a name that starts with a colon is not read as pathspec magic.
        names = {f"./{relative_to(folder, path)}": path for path in group}
        asked = encode_path("\0".join([*names, ""]))
        done = owner.attempt("check-ignore", "-z", "--stdin", stdin=asked)
        answers = decode_path(done.stdout).split("\0")[:-1]
        found.update(map(names.__getitem__, answers) if done.returncode in (0, 1) else group)
    return found


def unrestorable(root: str, git: Git | None, contents: Mapping[str, bytes]) -> list[str]:
    """Those of the files whose content is neither in the index nor in HEAD."""
    stored = set()
    for folder, owner, group in owners(root, git, contents):
        for path in group:
            forms = (contents[path], contents[path].replace(b"\r\n", b"\n"))
            copies = (owner.object(f"{at}:{relative_to(folder, path)}") for at in (":0", "HEAD"))
            with suppress(Unverifiable):
                if any(copy and copy.data in forms for copy in copies):
                    stored.add(path)
    return [path for path in contents if path not in stored]
