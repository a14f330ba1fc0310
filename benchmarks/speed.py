"""Runs editgate and its peers in turn, and prints a Markdown table. Exits 1 if a target is missed.

python -m benchmarks.speed [GROUP ...] [--clones FOLDER] [--repository REPOSITORY ...] [-n N]
"""

from __future__ import annotations

import argparse
import compileall
import sys
import tempfile
from pathlib import Path

import editgate
from benchmarks import agents, checkers, commits, merges, records, staged
from benchmarks.fixtures import Fixtures, NoClones
from benchmarks.rows import HEADER, Row

GROUPS = {
    group.__name__: group
    for group in (
        commits.warm,
        commits.cold,
        commits.applications,
        commits.heavy,
        merges.merges,
        staged.small,
        staged.large,
        agents.agents,
        checkers.types,
        records.records,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=", ".join(GROUPS))
    parser.add_argument(
        "--typescript",
        type=Path,
        default=Path(".tools/typescript"),
        help="a folder of TypeScript packages",
    )
    parser.add_argument("--clones", type=Path, help="as for benchmarks.history")
    parser.add_argument(
        "--repository",
        action="append",
        default=[],
        help="a folder, or OWNER/NAME among the clones, for warm, cold and applications; repeatable",
    )
    parser.add_argument("-n", type=int, help="at most this many rounds or commits, for a quick try")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.groups) - GROUPS.keys():
        parser.error(f"there is no group {min(unknown)}; choose from {', '.join(GROUPS)}")
    usual = ["warm", "cold", "applications"] if arguments.repository else GROUPS
    compileall.compile_dir(Path(editgate.__file__).parent, quiet=1)  # As pip does when it installs.
    print(HEADER)
    missed = False
    with tempfile.TemporaryDirectory() as top:
        made = Fixtures(
            Path(top), arguments.typescript, arguments.clones, arguments.repository, arguments.n
        )
        for name in arguments.groups or usual:
            try:
                for row in GROUPS[name](made):
                    print(row, flush=True)
                    missed = missed or not row.met
            except NoClones:
                print(Row(f"The group `{name}`", "not run: give CLONES"))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
