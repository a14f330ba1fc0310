"""The files that a partial clone lacks. Left to itself, git fetches each in a request of its own."""

from __future__ import annotations

import os
from collections.abc import Iterable

from editgate.system.git import Git

# What git passes when it fetches a missing object itself.
_FETCH = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none")


def obtain(git: Git, revisions: Iterable[str], wanted: Iterable[str]) -> None:
    """Fetches the wanted blobs of those revisions. `wanted` is consumed only in a partial clone."""
    revisions = [revision for revision in revisions if revision not in git.complete]
    if not revisions or not _is_partial(git):
        return
    # Listing what is wanted may fetch trees, which must be here to tell what else is missing.
    ids = set(wanted)
    trees = [f"{revision}^{{tree}}" for revision in revisions]
    listed = git.run("rev-list", "--objects", "--quiet", "--missing=print", *trees).decode()
    if not listed:
        git.complete.update(revisions)
    missing = ids & {word.removeprefix("?") for word in listed.split()} - git.unavailable
    if missing and not any(_fetch(git, remote, missing) for remote in _promisors(git)):
        git.unavailable |= missing


def _is_partial(git: Git) -> bool:
    try:
        packs = os.listdir(os.path.join(git.common_folder, "objects", "pack"))
    except OSError:
        return False
    return any(name.endswith(".promisor") for name in packs)


def _promisors(git: Git) -> list[str]:
    if git.environment.get("GIT_NO_LAZY_FETCH", "").lower() in ("1", "true", "yes", "on"):
        return []
    keys = r"^(remote\..*\.promisor|extensions\.partialclone)$"
    records = git.paths("config", "-z", "--get-regexp", keys, also_fine=1)
    names = (
        key.removeprefix("remote.").removesuffix(".promisor") if key.startswith("remote.") else name
        for key, _, name in (record.partition("\n") for record in records)
        if name != "false"
    )
    return list(dict.fromkeys(names))


def _fetch(git: Git, remote: str, ids: set[str]) -> bool:
    command = ("-c", "fetch.negotiationAlgorithm=noop", "fetch", *_FETCH, "--no-auto-gc", "--stdin")
    done = git.attempt(*command, "--", remote, stdin="\n".join([*ids, ""]).encode())
    return done.returncode == 0
