"""What `install` records in the clone's own git config, which no file in the tree can change."""

from __future__ import annotations

import os

from editgate.system import porcelain
from editgate.system.git import Git

TRUST = "editgate.trustProject"
# A hook that may be committed finds this machine's paths under these keys.
PATHS = {"PYTHON": "editgate.python", "PACKAGE": "editgate.package"}


def get(git: Git, key: str, *options: str) -> str:
    value = git.run("config", "--local", *options, key, also_fine=1)
    return os.fsdecode(value).removesuffix("\n")


def put(git: Git, key: str, value: str) -> None:
    porcelain.run(git, "config", "--local", "--replace-all", key, value)


def is_trusted(git: Git) -> bool:
    return get(git, TRUST, "--type=bool") == "true"


def forget_paths(git: Git) -> None:
    for key in PATHS.values():
        if get(git, key):
            porcelain.run(git, "config", "--local", "--unset-all", key)


def forget_all(git: Git) -> bool:
    """Returns whether there was anything to forget."""
    has_keys = bool(get(git, r"^editgate\.[^.]*$", "--get-regexp"))
    if has_keys:
        porcelain.run(git, "config", "--local", "--remove-section", "editgate")
    return has_keys
