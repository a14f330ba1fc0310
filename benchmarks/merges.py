"""`check --merge` beside the merge hook, on the parents of real merge commits."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.commits import TIPS
from benchmarks.fixtures import Fixtures, git
from benchmarks.measure import Command, editgate
from benchmarks.rows import Row, spread

_APPLICATIONS = ("KR8MER/eas-station", "krelltunez/dayGLANCE", "0odonkihooto0/Komplid2")
_IDENTITY = ("-c", "user.name=bench", "-c", "user.email=bench@example.com")


def merges(made: Fixtures) -> Iterator[Row]:
    pairs: list[tuple[float, float]] = []
    differing = 0
    for repository in made.repositories or _APPLICATIONS:
        folder = made.clone(repository, bare=False)
        git(folder, "sparse-checkout", "set", "--no-cone", "/README.md")
        listed = _parents(folder, TIPS.get(repository, "HEAD"), made.at_most(70))
        for commit, ours, theirs in listed:
            git(folder, "checkout", "-qf", ours)
            foreseen, findings = _timed(folder, "foreseen", "--merge", theirs)
            merge = ["git", *_IDENTITY, "merge", "--no-commit", "--no-ff", theirs]
            Command(merge, folder, None)()
            hook, expected = _timed(folder, "hook")
            git(folder, "reset", "-q", "--hard")
            pairs.append((foreseen, hook))
            differing += findings != expected
            if findings or expected:
                print(repository, commit[:8], findings, findings == expected, file=sys.stderr)
    yield from spread(f"`--merge` of {len(pairs)} real merges", pairs, "the merge hook", (1.5,))
    yield Row("The same, reports that differ", str(differing), target="none", met=not differing)


def _parents(folder: Path, tip: str, count: int) -> list[list[str]]:
    """Returns the newest merges in which each side had work of its own, the oldest first."""
    found: list[list[str]] = []
    for line in git(
        folder, "rev-list", "--parents", "--merges", "--max-parents=2", tip
    ).splitlines():
        if len(git(folder, "merge-base", "--independent", *line.split()[1:]).split()) == 2:
            found.append(line.split())
        if len(found) == count:
            break
    return found[::-1]


def _timed(folder: Path, cache: str, *arguments: str) -> tuple[float, list[object]]:
    """Each of the two ways keeps its own cache."""
    check = editgate(folder, "check", "--format", "json", *arguments, status=None)
    start = time.perf_counter()
    output = replace(check, variables={"XDG_CACHE_HOME": str(folder / ".git" / cache)})()
    return time.perf_counter() - start, json.loads(output)["findings"]
