"""svelte-check, which gives tsc's errors for scripts and `.svelte` files, and Svelte's own."""

from __future__ import annotations

import json
import os
from posixpath import basename, dirname, join

from editgate.external.checkers.spec import Tool, Workplace
from editgate.external.checkers.tsc import reach
from editgate.external.checkers.tsc.blind_spots import checker
from editgate.external.checkers.tsc.compiler import Dialect
from editgate.external.checkers.tsc.output import Report
from editgate.external.linters.spec import Diagnostic
from editgate.languages.javascript.tsconfig import Configs

_SOURCES = (*reach.TYPESCRIPT, *reach.JAVASCRIPT, ".svelte")
_OPTIONS = ("--output", "machine-verbose", "--threshold", "error")


def _check(place: Workplace, tool: Tool, configs: Configs, path: str) -> tuple[Report, bool]:
    folder = dirname(path)
    answer = place.run([tool.program, "--tsconfig", f"./{basename(path)}", *_OPTIONS], folder)
    records = [line.partition(" ")[2] for line in answer.out.splitlines() if line[:1].isdigit()]
    if not any(record.startswith("COMPLETED ") for record in records):
        raise answer.failure()
    report = Report([], _importers(configs, path), {})
    for found in (json.loads(record) for record in records if record.startswith("{")):
        code = found.get("code") or found.get("source") or "error"
        message, *explanation = (
            found["message"].replace(os.path.join(place.folder, ""), "").split("\n")
        )
        error = Diagnostic(
            place.relative(found["filename"], folder) or found["filename"],
            found["start"]["line"] + 1,
            found["start"]["character"] + 1,
            f"TS{code}" if isinstance(code, int) else code,
            message,
            fatal=True,
        )
        report.errors.append(error)
        report.explanations[error] = explanation
    return report, False


def _importers(configs: Configs, path: str) -> dict[str, list[str]]:
    """svelte-check lists no files, so a file counts as imported wherever a path ends in its name."""
    tree, config = configs.tree, configs.at(path)
    files = [file for file in tree.listing(_SOURCES) if file.startswith(join(dirname(path), ""))]
    texts = {file: tree.text(file) or "" for file in files}
    importers: dict[str, list[str]] = {file: [] for file in files}
    by_ending: dict[str, list[str]] = {}
    for file in files:
        for word in reach.spellings(file):
            by_ending.setdefault(word, []).append(file)
    for file, text in texts.items():
        for quoted in text.replace("'", '"').replace('"$lib"', '"/lib"').split('"'):
            steps = quoted.split("/")
            for ending in {"/".join(["", *steps[-n:]]) for n in (1, 2) if len(steps) > n}:
                for imported in by_ending.get(ending, ()):
                    importers[imported].append(file)
    return {file: users for file, users in importers.items() if users or config.includes(file)}


# It runs `svelte.config.js`, `vite.config.js` and the preprocessors that they name.
CHECKER = checker(Dialect("svelte-check", _check, needs_trust=True))
