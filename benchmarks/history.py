"""Replays public history, and fails on any block that has not been judged.

    python -m benchmarks.history CLONES [-n 1000] [--keep FOLDER] [OWNER/NAME ...]

CLONES holds a clone of each repository at OWNER+NAME or OWNER/NAME.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from editgate.languages import name_for_path

JUDGED = tomllib.loads(Path(__file__).with_name("judged.toml").read_text(encoding="utf-8"))
COLUMNS = (
    "file changes",
    "true blocks",
    "false blocks",
    "warnings",
    "unverified",
    "did not parse before",
)


def find_clone(clones: Path, repository: str) -> Path:
    for top in (clones / repository.replace("/", "+"), clones / repository):
        for folder in (top, *top.glob("*")):
            if (folder / "objects").is_dir() or (folder / ".git").exists():
                return folder
    sys.exit(f"{clones} has no clone of {repository}")


def replay(clone: Path, limit: int) -> str:
    command = [
        sys.executable,
        "-P",
        "-m",
        "editgate",
        "replay",
        "-n",
        str(limit),
        "--format",
        "json",
    ]
    done = subprocess.run(command, cwd=clone, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"the replay of {clone} failed")
    return done.stdout


def tally(report: dict[str, Any], verdict: str, table: dict[str, Counter[str]]) -> None:
    languages = {file["path"]: file["language"] for file in report["files"]}
    for file in report["files"]:
        if file["language"] and file["status"] != "skipped":
            row = table[file["language"]]
            row["file changes"] += 1
            if file["status"] == "unverified":
                row[file["reason"] if file["reason"] in COLUMNS else "unverified"] += 1
    for path, severity in {
        (finding["path"], finding["severity"]) for finding in report["findings"]
    }:
        column = f"{verdict} blocks" if severity == "error" else "warnings"
        table[languages.get(path) or name_for_path(path) or "other"][column] += 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("repositories", nargs="*", default=list(JUDGED))
    parser.add_argument("-n", type=int, default=1000, help="commits of each repository")
    parser.add_argument("--keep", type=Path, help="save each replay's JSON lines in this folder")
    arguments = parser.parse_intermixed_args()
    table: dict[str, Counter[str]] = defaultdict(Counter)
    commits: Counter[str] = Counter()
    for repository in arguments.repositories:
        print(repository, end=": ", file=sys.stderr, flush=True)
        output = replay(find_clone(arguments.clones, repository), arguments.n)
        if arguments.keep:
            (arguments.keep / f"{repository.replace('/', '+')}.jsonl").write_text(output)
        for report in map(json.loads, output.splitlines()):
            judged = JUDGED.get(repository, {}).get(report["commit"][:12], "")
            tally(report, "true" if judged.startswith("true") else "false", table)
            unjudged = report["verdict"] == "blocked" and not judged
            warned = any(finding["severity"] == "warning" for finding in report["findings"])
            commits.update(all=1, warned=warned, unjudged=unjudged)
            if unjudged:
                print(f"NOT JUDGED: {repository} {report['commit'][:12]}")
    print(
        f"| Language | {' | '.join(map(str.capitalize, COLUMNS))} |\n| --- |{' ---: |' * len(COLUMNS)}"
    )
    for language, row in (*sorted(table.items()), ("**all**", sum(table.values(), Counter[str]()))):
        print(f"| {language} | {' | '.join(f'{row[column]:,}' for column in COLUMNS)} |")
    print(f"\n{commits['all']:,} commits, {commits['warned']:,} of them with a warning.")
    return 1 if commits["unjudged"] else 0


if __name__ == "__main__":
    sys.exit(main())
