"""Symbolic links, and copies where there can be none: Windows lets few users make them."""

from __future__ import annotations

import os
import shutil
from collections.abc import Collection


def link_or_copy(target: str, link: str, *, without: Collection[str] = ()) -> None:
    """A relative `target` starts at the link's folder. A copy leaves out the names in `without`."""
    source = os.path.join(os.path.dirname(link), target)
    try:
        os.symlink(target, link, target_is_directory=os.path.isdir(source))
    except FileExistsError:
        raise
    except (OSError, NotImplementedError):
        _copy(source, link, without, [os.path.realpath(link)])


def _copy(source: str, copy: str, without: Collection[str], entered: list[str]) -> None:
    """Follows links, but none to a folder that holds the copy or what is being copied."""
    if os.path.isfile(source):
        shutil.copy(source, copy)
    elif os.path.isdir(source):
        real = os.path.join(os.path.realpath(source), "")
        if not any(folder.startswith(real) for folder in entered):
            os.mkdir(copy)
            for name in set(os.listdir(source)).difference(without):
                below = os.path.join(source, name), os.path.join(copy, name)
                _copy(*below, without, [*entered, real])
