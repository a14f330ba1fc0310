"""The files that a partial clone lacks. Left to itself, git fetches each in a request of its own."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable

from editgate.system.git import Git

# What git passes when it fetches a missing object itself.
_FETCH = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none")


def obtain(git: Git, revisions: Iterable[str], wanted: Iterable[str]) -> None:
    """Fetches the wanted blobs of those revisions. `wanted` is consumed only in a partial clone."""
    revisions = [revision for revision in revisions if revision not in git.complete]
    if not revisions or not _promised_packs(git):
        return
    # Listing what is wanted may fetch trees, which must be here to tell what else is missing.
    ids = set(wanted)
    lacking = _lacking(git, revisions)
    if not lacking:
        git.complete.update(revisions)
    missing = ids & lacking - git.unavailable
    if missing and not any(_fetch(git, remote, missing) for remote in _promisors(git)):
        git.unavailable |= missing


def _lacking(git: Git, revisions: Collection[str]) -> set[str]:
    """At least the objects that they lack. The last answer stands until a fetch adds a pack."""
    asked = {*revisions, *_promised_packs(git)}
    if not asked <= git.lacking[0]:
        trees = [f"{revision}^{{tree}}" for revision in revisions]
        listed = git.run("rev-list", "--objects", "--quiet", "--missing=print", *trees).decode()
        git.lacking = asked, {word.removeprefix("?") for word in listed.split()}
    return git.lacking[1]


def is_partial(git: Git) -> bool:
    return bool(_promised_packs(git))


def _promised_packs(git: Git) -> list[str]:
    try:
        packs = os.listdir(os.path.join(git.common_folder, "objects", "pack"))
    except OSError:
        return []
    return [name for name in packs if name.endswith(".promisor")]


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
