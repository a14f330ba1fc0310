"""Runs tsc once and reads what it prints."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from contextlib import suppress

from editgate.external.checkers.spec import Workplace
from editgate.external.linters.spec import Diagnostic
from editgate.records import NamedTuple

_ERROR = re.compile(
    r"""(?: (?P<path>\S.*?) \( (?P<line>\d{1,9}),(?P<column>\d{1,9}) \):\ )?
        error\ (?P<code>TS\d+):\ (?P<message>.*)""",
    re.VERBOSE,
)
_IMPORTER = re.compile(r"\s+(?:Imported|Referenced) via (?>.*? from file ')(?P<path>.*?)'(?: |$)")


class Report(NamedTuple):
    errors: list[Diagnostic]
    """With paths as printed. One about the whole project has none."""
    importers: dict[str, list[str]]
    """Each file of the program, with those that import it."""
    explanations: dict[Diagnostic, list[str]]
    """The indented lines below an error."""


def run(
    place: Workplace, program: str, path: str, options: Sequence[str], record: str = ""
) -> Report:
    """Without the `record` of an earlier run, it starts afresh."""
    if not record:
        record = os.path.join(place.scratch, "run.tsbuildinfo")
        with suppress(FileNotFoundError):
            os.unlink(record)
    fixed = ("--pretty", "false", "--incremental", "--tsBuildInfoFile", record)
    output = place.run([program, "-p", f"./{path}", *fixed, "--generateTrace", "null", *options])
    report = read(output.out, place.folder)
    if output.status not in (0, 1, 2) or not (
        report.errors or (any(report.importers) and not output.status)
    ):
        raise output.failure()
    return report


def read(text: str, folder: str) -> Report:
    report = Report([], {}, {})
    file = ""
    explanation: list[str] = []
    for line in text.splitlines():
        if error := _ERROR.fullmatch(line):
            at = int(error["line"] or 1), int(error["column"] or 1)
            message = error["message"].replace(os.path.join(folder, ""), "")
            report.errors.append(Diagnostic(error["path"] or "", *at, error["code"], message, True))
            explanation = report.explanations[report.errors[-1]] = []
        elif not line.startswith(" "):
            file, explanation = line, []
            report.importers.setdefault(file, [])
        elif file and (importer := _IMPORTER.match(line)):
            report.importers[file].append(importer["path"])
        else:
            explanation.append(line)
    return report
