"""Judges each body of code as one new change, and fails on a block that is not listed as true.

A line of true/GROUP.txt holds NAME, PATH and RULE, and then why the block is right. A `*` in PATH
stands for any text.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from benchmarks.fixtures import git
from benchmarks.measure import editgate
from benchmarks.sound.corpora import Corpus, corpora
from tools.pins import ROOT, output


def repository(corpus: Corpus) -> Path:
    """Returns a bare repository whose last commit adds the corpus. It is kept for the next run."""
    name = f"{corpus.name.replace('/', '+')}-{corpus.version}"
    folder = ROOT / ".tools/sound" / corpus.group / name
    if not (folder / "ready").exists():
        folder.mkdir(parents=True, exist_ok=True)
        git(folder, "init", "-q", "--bare")
        with tempfile.TemporaryDirectory() as files:
            corpus.unpack(Path(files))
            there = ("--git-dir", str(folder), "--work-tree", files, "-c", "core.compression=1")
            git(Path(files), *there, "read-tree", "--empty")
            git(Path(files), *there, "commit", "-q", "--allow-empty", "-m", "Nothing")
            git(Path(files), *there, "add", "--force", ".")
            git(Path(files), *there, "commit", "-q", "-m", name)
        (folder / "ready").touch()
    return folder


def with_dependencies(corpus: Corpus, folder: Path) -> Path:
    """Makes a checkout in which a PyPI package's dependencies are installed, and pinned."""
    git(folder, "clone", "-q", "--shared", "--no-checkout", str(repository(corpus)), ".")
    uv, python = (sys.executable, "-m", "uv", "--quiet"), ("--python", str(folder / ".venv"))
    output(*uv, "venv", "--python", sys.executable, folder / ".venv")
    wheels = ("--only-binary", ":all:", f"{corpus.name}=={corpus.version}")
    output(*uv, "pip", "install", *python, *wheels)
    pinned = output(sys.executable, "-m", "uv", "pip", "freeze", *python)
    (folder / "requirements.txt").write_text(pinned, encoding="utf-8")
    git(folder, "read-tree", "HEAD")
    git(folder, "add", "--force", "requirements.txt")
    git(folder, "commit", "-q", "--amend", "--no-edit")
    return folder


def true_blocks(corpus: Corpus) -> set[tuple[str, str]]:
    listed = Path(__file__).with_name("true") / f"{corpus.group}.txt"
    lines = listed.read_text(encoding="utf-8").splitlines() if listed.exists() else []
    rows = [line.split() for line in lines]
    return {(row[1], row[2]) for row in rows if row[:1] == [corpus.name]}


def judge(corpus: Corpus, *, installed: bool) -> Counter[str]:
    arguments = ("check", "--range", "HEAD^..HEAD", "--format", "json")
    with tempfile.TemporaryDirectory() as scratch:
        has_environment = installed and corpus.group == "pypi"
        place = with_dependencies(corpus, Path(scratch)) if has_environment else repository(corpus)
        report: dict[str, Any] = json.loads(editgate(place, *arguments, status=None)())
    counts = Counter(file["status"] for file in report["files"])
    true, blocks = true_blocks(corpus), set[tuple[str, str]]()
    for finding in report["findings"]:
        path, rule = finding["path"], finding["rule"]
        listed = {row for row in true if row[1] == rule and fnmatchcase(path, row[0])}
        if finding["severity"] != "error":
            counts["warnings"] += 1
        elif listed:
            counts["true blocks"] += 1
            blocks |= listed
        else:
            counts["false or unread blocks"] += 1
            print("{name} {path}:{line} {rule}: {message}".format(name=corpus.name, **finding))
    # The list is for code with nothing installed, and a package may supply what it lacks.
    for path, rule in () if has_environment else sorted(true - blocks):
        counts["missed"] += 1
        print(f"{corpus.name} {path} {rule}: listed as true, and no longer blocked")
    sys.stdout.flush()
    return counts


def main() -> int:
    known = list(corpora())
    groups = list(dict.fromkeys(corpus.group for corpus in known))
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sound", description=__doc__)
    parser.add_argument("groups", nargs="*", help=", ".join(groups))
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help="only these packages")
    parser.add_argument("--installed", action="store_true", help="install PyPI's dependencies")
    asked = parser.parse_args()
    if unknown := {*asked.groups} - {*groups} | {*asked.only} - {c.name for c in known}:
        parser.error(f"there is no {min(unknown)}")
    failed = False
    for group in asked.groups or groups:
        chosen = [c for c in known if c.group == group and c.name in (asked.only or [c.name])]
        if counts := sum((judge(c, installed=asked.installed) for c in chosen), Counter[str]()):
            print(f"{group}:", ", ".join(f"{n:,} {what}" for what, n in sorted(counts.items())))
            failed |= bool(counts["false or unread blocks"] or counts["missed"])
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
