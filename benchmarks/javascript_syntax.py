"""Compares editgate's verdicts on JavaScript and TypeScript syntax with tsc's and esbuild's.

Every file that both accept must pass. Each is also damaged at one token, and what the judges then
reject should be blocked.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from editgate import check_texts

_TOOLS = Path(__file__).parent.parent / ".tools" / "syntax"
_SUFFIXES = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
_RULES = ("syntax-error", "unbalanced-delimiter", "stray-markup")
_LARGEST = 100_000
_LARGEST_DAMAGED = 10_000
_TOKEN = re.compile(
    r"""(?P<comment>//.*|/\*[\s\S]*?\*/)
    | "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*'
    | [\w$]+ | \.\.\. | => | [=!]==? | && | \|\| | \?[?.] | \+\+ | -- | \S""",
    re.VERBOSE,
)
# esbuild also binds names. Those faults belong to other rules.
_ABOUT_NAMES = r"already been declared|not declared in this file|Multiple exports|is a constant"


class Case(NamedTuple):
    kind: str
    path: str
    before: str
    after: str


class Verdict(NamedTuple):
    case: Case
    label: Literal["valid", "invalid"]
    reason: str


class Damage(NamedTuple):
    fits: str
    """A pattern for the text from the start of a token on."""
    replace: Callable[[str, str], str]
    """From that token, and another of the same file, to what takes its place."""


_DAMAGE = {
    "token lost": Damage("", lambda token, other: ""),
    "token doubled": Damage("", lambda token, other: f"{token} {token}"),
    "token replaced": Damage("", lambda token, other: f" {other} "),
    "token inserted": Damage("", lambda token, other: f" {other} {token}"),
    "line break in a string": Damage(r"['\"]\w", lambda token, other: f"{token[:2]}\n{token[2:]}"),
    "curly quotes": Damage(r"['\"]\w", lambda token, other: f"“{token[1:-1]}”"),
    "`async` lost": Damage(r"async\b", lambda token, other: ""),
    "closing tag renamed": Damage(r"(?<=</)\w", lambda token, other: f"{token}x"),
}


class Judges:
    """tsc and esbuild, in one Node process. Their answers are kept between runs."""

    def __init__(self) -> None:
        self._store = _TOOLS / "verdicts.jsonl"
        lines = self._store.read_text().splitlines() if self._store.exists() else []
        self._known: dict[str, list[str]] = dict(map(json.loads, lines))

    def verdicts(self, cases: Sequence[Case]) -> Iterator[Verdict]:
        questions = [json.dumps([case.path, case.after]) for case in cases]
        keys = [hashlib.sha1(question.encode()).hexdigest() for question in questions]
        if new := {k: q for k, q in zip(keys, questions, strict=True) if k not in self._known}:
            self._ask(new)
        for case, key in zip(cases, keys, strict=True):
            tsc, esbuild = self._known[key]
            # tsc's parser leaves many rules to its checker, so esbuild alone may reject a file.
            if esbuild and not re.search(_ABOUT_NAMES, esbuild):
                yield Verdict(case, "invalid", esbuild)
            elif not tsc and not esbuild and (case.kind == "unchanged" or ".d." not in case.path):
                # For the same reason, nothing shows that a damaged declaration file is valid.
                yield Verdict(case, "valid", "")

    def _ask(self, questions: Mapping[str, str]) -> None:
        answers = subprocess.run(
            ["node", str(Path(__file__).with_name("javascript_judge.cjs"))],
            input="\n".join(questions.values()),
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "NODE_PATH": str(_TOOLS / "node_modules")},
            check=True,
        )
        with self._store.open("a") as store:
            for key, answer in zip(questions, json.loads(answers.stdout), strict=True):
                self._known[key] = answer
                print(json.dumps([key, answer]), file=store)


def files_of(folder: Path, limit: int) -> Iterator[Case]:
    """A seeded sample. TypeScript sources come first, since compiled output is far less varied."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _SUFFIXES)
    paths = [path for path in paths if path.is_file() and path.stat().st_size <= _LARGEST]
    Random(folder.name).shuffle(paths)
    paths.sort(key=lambda path: not path.name.endswith(("ts", "x")) or ".d." in path.name)
    for path in paths[:limit]:
        # The folders are left out, because a fixtures folder turns errors into warnings.
        yield Case(
            "unchanged", f"{folder.name}/{path.name}", ";\n", path.read_text("utf-8", "replace")
        )


def damaged(case: Case, seed: int) -> Iterator[Case]:
    text = case.after
    random = Random(f"{seed} {case.path} {len(text)}")
    tokens = [token for token in _TOKEN.finditer(text) if not token["comment"]]
    for kind, damage in _DAMAGE.items():
        fits = re.compile(damage.fits)
        if random.random() > 0.125:
            continue
        if places := [token for token in tokens if fits.match(text, token.start())]:
            token = random.choice(places)
            new = damage.replace(token[0], random.choice(tokens)[0])
            yield Case(kind, case.path, text, text[: token.start()] + new + text[token.end() :])


def outcome(case: Case) -> tuple[Literal["passed", "blocked", "unverified"], str]:
    report = check_texts([(case.path, case.before, case.after)])
    for found in report.findings:
        if found.severity == "error" and found.rule in _RULES:
            return "blocked", f"{found.line}:{found.column} {found.message}"
    doubts = [file.reason for file in report.files if file.status == "unverified"]
    return ("unverified", doubts[0]) if doubts else ("passed", "")


def sample(folders: Sequence[Path], limit: int, seed: int) -> list[Verdict]:
    judges = Judges()
    files = [case for folder in folders for case in files_of(folder, limit)]
    valid = [verdict for verdict in judges.verdicts(files) if verdict.label == "valid"]
    small = (case for case, _, _ in valid if len(case.after) <= _LARGEST_DAMAGED)
    return [*valid, *judges.verdicts([new for case in small for new in damaged(case, seed)])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each a package or a checkout")
    parser.add_argument("-n", type=int, default=900, help="files of each folder")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="save each disagreement here, as a JSON line")
    arguments = parser.parse_args()
    verdicts = sample(arguments.folders, arguments.n, arguments.seed)
    # Node would clear some false blocks, and not every machine has it.
    os.environ["PATH"] = ""
    table: dict[str, Counter[str]] = defaultdict(Counter)
    with open(arguments.keep or os.devnull, "w", buffering=1) as kept:
        for case, label, reason in verdicts:
            result, ours = outcome(case)
            table[case.kind].update((label, f"{label} {result}", result))
            if result != ("passed" if label == "valid" else "blocked"):
                print(json.dumps({**case._asdict(), "ours": ours, "theirs": reason}), file=kept)
    columns = ("valid", "valid blocked", "invalid", "invalid blocked", "unverified")
    print(f"| Files | {' | '.join(map(str.capitalize, columns))} |\n| --- |{' ---: |' * 5}")
    total = sum(table.values(), Counter[str]())
    for kind, row in (*((kind, table[kind]) for kind in ("unchanged", *_DAMAGE)), ("all", total)):
        print(f"| {kind} | {' | '.join(f'{row[column]:,}' for column in columns)} |")
    return 1 if table["unchanged"]["valid blocked"] else 0


if __name__ == "__main__":
    sys.exit(main())
