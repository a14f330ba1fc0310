"""Times commands in turn, so that whatever else the machine does weighs on all of them alike."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

_HOME = tempfile.TemporaryDirectory()
BIN = Path(sys.executable).parent
# A child starts with its parent's peak, so a small process must stand in between.
_USAGE = """import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Command:
    words: Sequence[str]
    folder: Path
    status: int | None = 0
    """What it must exit with, or None for either verdict. Any other run measures nothing."""
    stdin: bytes = b""
    variables: Mapping[str, str] = field(default_factory=dict)
    is_cold: bool = False
    """Whether each run starts with an empty cache."""
    failure: str = ""
    """For a program whose status does not show a failure, a pattern that finds one in its output."""

    def __call__(self) -> str:
        variables = environment(self.folder) | dict(self.variables)
        if self.is_cold:
            variables["XDG_CACHE_HOME"] = tempfile.mkdtemp(dir=_HOME.name)
        done = subprocess.run(
            self.words,
            cwd=self.folder,
            env=variables,
            input=self.stdin,
            capture_output=True,
            check=False,
        )
        output = done.stdout.decode(errors="replace")
        verdicts = (0, 1, 2) if self.failure else (0, 1)
        if done.returncode not in (verdicts if self.status is None else (self.status,)) or (
            self.failure and re.search(self.failure, output)
        ):
            said = (done.stderr.decode(errors="replace") + output)[:2000]
            sys.exit(f"{self.words} in {self.folder} exited {done.returncode}:\n{said}")
        return output

    def usage(self) -> tuple[float, float]:
        """Returns the CPU seconds of all its processes, and the peak megabytes of the largest."""
        cpu, peak = replace(self, words=[sys.executable, "-S", "-c", _USAGE, *self.words])().split()
        return float(cpu), float(peak)


def environment(folder: Path) -> dict[str, str]:
    """Each folder has a cache of its own, so that no row warms another."""
    kept = {
        k: v for k, v in os.environ.items() if k != "CI" and not k.startswith(("GIT", "PYTHON"))
    }
    return kept | {
        "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
        "XDG_CONFIG_HOME": _HOME.name,
        "XDG_CACHE_HOME": os.path.join(_HOME.name, folder.name),
        "GIT_CONFIG_GLOBAL": os.devnull,
    }


def editgate(folder: Path, *arguments: str, status: int | None = 0, stdin: bytes = b"") -> Command:
    return Command([str(BIN / "editgate"), *arguments], folder, status, stdin)


def pre_commit(folder: Path, program: str = "pre-commit") -> Command:
    return Command([str(BIN / program), "run", "check-ast"], folder)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def medians(
    works: Sequence[Callable[[], object]],
    rounds: int,
    before_round: Callable[[], object] | None = None,
) -> list[float]:
    """In seconds, after one round that warms the caches."""
    times = []
    for _ in range(rounds + 1):
        if before_round:
            before_round()
        times.append([seconds(work) for work in works])
    return [median(record) for record in zip(*times[1:], strict=True)]
