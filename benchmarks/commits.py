"""How long real commits take."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median, quantiles

from benchmarks.checking import PRE_COMMIT, peer
from benchmarks.fixtures import Fixtures
from benchmarks.history import find_clone
from benchmarks.measure import editgate, medians
from benchmarks.rows import Row, timed

REPOSITORIES = {
    "encode/httpx": ("*.py",),
    "excalidraw/excalidraw": ("*.ts", "*.tsx", "*.js"),
    "junegunn/fzf": ("*.go",),
    "clap-rs/clap": ("*.rs",),
    "google/gson": ("*.java",),
}
# The speed was tuned on those, and not on these.
OTHERS = {
    "sqlalchemy/alembic": ("*.py",),
    "TanStack/router": ("*.ts", "*.tsx", "*.js"),
    "gin-gonic/gin": ("*.go",),
    "sharkdp/hyperfine": ("*.rs",),
    "mybatis/mybatis-3": ("*.java",),
}


def newest(clone: Path, code: Sequence[str]) -> list[str]:
    """The first-parent commits that touch its code."""
    command = ["git", "rev-list", "--first-parent", "-40", "HEAD", "--", *code]
    return subprocess.check_output(command, cwd=clone, text=True).split()


def commits(made: Fixtures) -> Iterator[Row]:
    return _rows(made, REPOSITORIES, "real commits", (0.7, 2))


def other_commits(made: Fixtures) -> Iterator[Row]:
    return _rows(made, OTHERS, "commits of other repositories", (None, None))


def _rows(
    made: Fixtures,
    repositories: Mapping[str, Sequence[str]],
    title: str,
    targets: tuple[float | None, float | None],
) -> Iterator[Row]:
    """Each is run once, with the peer after every tenth. `check --range` keeps no cache."""
    if made.clones is None:
        yield Row(title.capitalize(), "not run: give CLONES")
        return
    other = peer(made.python_change(3))
    times: dict[str, list[float]] = {}
    peers: list[float] = []
    for repository, code in repositories.items():
        clone = find_clone(made.clones, repository)
        for number, commit in enumerate(newest(clone, code)):
            check = editgate(clone, "check", "--range", f"{commit}^..{commit}", status=None)
            times.setdefault(repository, []).extend(medians([check], 1, warm_up=False))
            peers += medians([other], 1, warm_up=not peers) if number % 10 == 0 else []
    name, peer_time = f"{PRE_COMMIT} on 3 files", median(peers)
    every = [time for own in times.values() for time in own]
    yield timed(f"{len(every)} {title}, median", median(every), name, peer_time, targets[0])
    slow = quantiles(every, n=20, method="inclusive")[-1]
    yield timed("The same, 95th percentile", slow, name, peer_time, targets[1])
    yield timed("The same, slowest", max(every), name, peer_time)
    for repository, own in times.items():
        yield timed(f"{repository.partition('/')[2]} alone, median", median(own), name, peer_time)
