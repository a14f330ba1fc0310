"""Times two revisions in turn, and prints a Markdown table. Exits 1 if the second is clearly slower.

python -m benchmarks.regression BASE [HEAD]
"""

from __future__ import annotations

import argparse
import compileall
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.agents import hook
from benchmarks.fixtures import Fixtures
from benchmarks.measure import Command, editgate, medians
from benchmarks.rows import milliseconds

SLOWER = 0.10


def verdict(base: float, head: float, threshold: float) -> str:
    """A small time can grow by a tenth through noise alone, so the loss must also be large enough."""
    if head <= base * (1 + SLOWER):
        return "ok"
    return "FAIL" if head - base > threshold else "NOISE"


def works(made: Fixtures) -> list[tuple[str, Command, int, float]]:
    """Each with its number of rounds, and its threshold in seconds."""

    def cold(folder: Path, *options: str, status: int = 0) -> Command:
        """With a cache, every round after the first would index nothing."""
        return replace(editgate(folder, "check", *options, status=status), is_cold=True)

    three = made.python_change(3)
    before_edit = hook(three, "PreToolUse", "p0/m0.py", "def joined_m0_0(", "def joined(")
    return [
        ("3 Python files", cold(three), 31, 0.010),
        ("3 Python files, cached", editgate(three, "check"), 31, 0.010),
        ("3 TypeScript files", cold(made.typescript_change(3)), 31, 0.010),
        ("3 files among 50,000", cold(made.among_50_000_files()), 21, 0.015),
        ("`hook` on a 300-line file", before_edit, 31, 0.010),
        ("100 Python files, ruff on", cold(made.python_change(100), "--linters"), 9, 0.100),
        ("100 TypeScript files", cold(made.typescript_change(100)), 9, 0.100),
        ("A removed function, 2,800 files", cold(made.removed_function(), status=1), 7, 0.080),
    ]


def export(revision: str, folder: Path) -> dict[str, str]:
    """Variables under which the `editgate` command runs that revision's code."""
    folder.mkdir()
    archive = subprocess.run(
        ["git", "archive", revision, "editgate"], stdout=subprocess.PIPE, check=False
    )
    if archive.returncode:
        sys.exit(f"{revision} holds no editgate package")
    subprocess.run(["tar", "-x", "-C", str(folder)], input=archive.stdout, check=True)
    compileall.compile_dir(folder, quiet=1)
    return {"PYTHONPATH": str(folder)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base")
    parser.add_argument("head", nargs="?", default="HEAD")
    parser.add_argument("--typescript", type=Path, default=Path(".tools/typescript"))
    arguments = parser.parse_args()
    verdicts = []
    with tempfile.TemporaryDirectory() as top:
        sides = [export(getattr(arguments, side), Path(top, side)) for side in ("base", "head")]
        print(
            "| Work | Base | Head | Change | Threshold | |\n| --- | ---: | ---: | ---: | ---: | --- |"
        )
        for name, command, rounds, threshold in works(Fixtures(Path(top), arguments.typescript)):
            base, head = medians([replace(command, variables=side) for side in sides], rounds)
            verdicts.append(verdict(base, head, threshold))
            cells = (
                name,
                milliseconds(base),
                milliseconds(head),
                f"{head / base - 1:+.0%}",
                milliseconds(threshold),
                verdicts[-1],
            )
            print(f"| {' | '.join(cells)} |", flush=True)
    return int("FAIL" in verdicts)


if __name__ == "__main__":
    sys.exit(main())
