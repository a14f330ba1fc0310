"""Runs editgate and its peers in turn, and prints a Markdown table. Exits 1 if a target is missed.

python -m benchmarks.speed [GROUP ...]
"""

from __future__ import annotations

import argparse
import compileall
import sys
import tempfile
from pathlib import Path

import editgate
from benchmarks import agents, checkers, checking, commits, records, scaling
from benchmarks.fixtures import Fixtures
from benchmarks.rows import HEADER

GROUPS = {
    group.__name__: group
    for group in (
        commits.commits,
        commits.other_commits,
        checking.small,
        checking.large,
        checking.across_files,
        checking.linters,
        checking.growth,
        scaling.across_sizes,
        checking.scan,
        checkers.types,
        agents.hook,
        agents.mcp,
        records.log,
        records.claims,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=list(GROUPS), help=", ".join(GROUPS))
    parser.add_argument(
        "--typescript",
        type=Path,
        default=Path(".tools/typescript"),
        help="a folder of TypeScript packages",
    )
    parser.add_argument("--clones", type=Path, help="as for benchmarks.history")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(editgate.__file__).parent, quiet=1)  # As pip does when it installs.
    print(HEADER)
    missed = False
    with tempfile.TemporaryDirectory() as top:
        made = Fixtures(Path(top), arguments.typescript, arguments.clones)
        for row in (row for name in arguments.groups for row in GROUPS[name](made)):
            print(row, flush=True)
            missed = missed or not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
