"""Times commands in turn, so that whatever else the machine does weighs on all of them alike."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

_HOME = tempfile.TemporaryDirectory()
BIN = Path(sys.executable).parent
# A child starts with its parent's peak, so a small process must stand in between.
_PEAK = """import os, sys
pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)])
print(os.wait4(pid, 0)[2].ru_maxrss / (1024 if sys.platform == "darwin" else 1))
"""


@dataclass(frozen=True)
class Command:
    words: Sequence[str]
    folder: Path
    status: int | None = 0
    """What it must exit with, or None for either verdict. Any other run measures nothing."""
    stdin: bytes = b""
    variables: Mapping[str, str] = field(default_factory=dict)

    def __call__(self) -> None:
        done = self._run(self.words)
        if done.returncode not in ((0, 1) if self.status is None else (self.status,)):
            sys.exit(
                f"{self.words} in {self.folder} exited {done.returncode}:\n{(done.stdout + done.stderr).decode()[:2000]}"
            )

    def peak_mib(self) -> float:
        """Of the largest process that it runs."""
        return float(self._run([sys.executable, "-S", "-c", _PEAK, *self.words]).stdout) / 1024

    def _run(self, words: Sequence[str]) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            words,
            cwd=self.folder,
            env=environment(self.folder) | dict(self.variables),
            input=self.stdin,
            capture_output=True,
            check=False,
        )


def environment(folder: Path) -> dict[str, str]:
    kept = {
        k: v for k, v in os.environ.items() if k != "CI" and not k.startswith(("GIT", "PYTHON"))
    }
    home = _HOME.name
    return kept | {
        "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
        "XDG_CONFIG_HOME": home,
        "XDG_CACHE_HOME": home,
        "GIT_CONFIG_GLOBAL": os.devnull,
    }


def editgate(folder: Path, *arguments: str, status: int | None = 0, stdin: bytes = b"") -> Command:
    return Command([str(BIN / "editgate"), *arguments], folder, status, stdin)


def medians(
    works: Sequence[Callable[[], object]],
    rounds: int,
    before_round: Callable[[], object] | None = None,
    *,
    warm_up: bool = True,
) -> list[float]:
    """In seconds, after one round that warms the caches."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds + warm_up):
        if before_round:
            before_round()
        for work, record in zip(works, times, strict=True):
            began = time.perf_counter()
            work()
            record.append(time.perf_counter() - began)
    return [median(record[warm_up:]) for record in times]
