"""Reads what `go list`, the compiler and `go vet` print."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from editgate.external.linters.spec import Diagnostic, as_help
from editgate.records import NamedTuple
from editgate.system.processes import Output

_ERROR = r"(?m)^(?P<path>\S.*?\.go):(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?: (?P<message>.+)"
_NOTES = r"(?P<notes>(?:\n\t.*)*)"
# The compiler prints no codes, so these are named after its sentences.
_CODES = {
    "syntax": r"^syntax error",
    "unused": r"(declared|imported( as \S+)?) (and|but) not used",
    "arguments": r"^(not enough|too many) arguments",
    "results": r"^(not enough|too many) return values|^assignment mismatch|^missing return",
    "mismatch": r"^cannot use (?!generic).* as |\(mismatched types ",
    "undefined": r"^undefined: | undefined \(",
    "redeclared": r" redeclared| already declared",
}
_ADVICE = {
    "syntax": "`gofmt -e` lists the file's errors of syntax",
    "unused": "use it or remove it",
    "arguments": "pass what the function declares",
    "results": "give as many values as are declared or assigned",
    "mismatch": "convert the value, or change the declared type",
    "undefined": "declare or import the name, or correct its spelling",
    "redeclared": "rename or remove one of the two",
    "compile": "`go vet ./...` shows the error in full",
}
TIMELESS = ("arguments", "results", "mismatch", "redeclared")
"""What a compiler that is older than the module does not say merely because it is old."""


class Package(NamedTuple):
    name: str
    """A test's copy has a suffix, as in `fmt [fmt.test]`."""
    tested: str
    """The name by which to ask for it."""
    folder: str | None
    files: Sequence[str]
    needs: Sequence[str]
    embeds: Sequence[str]
    is_wanted: bool
    is_built: bool
    uses_cgo: bool
    error: str
    position: str


def packages_in(text: str, relative: Callable[[str], str | None]) -> list[Package]:
    return [_package(data, relative) for data in _objects(text)]


def _package(data: dict[str, Any], relative: Callable[[str], str | None]) -> Package:
    name, folder, error = data["ImportPath"], data.get("Dir"), data.get("Error", {})
    is_standard = data.get("Standard", False)
    names = [] if is_standard or not folder else data.get("GoFiles", []) + data.get("CgoFiles", [])
    # The root has no path of its own, so the folder is found from a file in it.
    inside = relative(os.path.join(folder, "go.mod")) if folder and not is_standard else None
    paths = [relative(os.path.join(folder or "", file)) for file in names if inside]
    is_test_main = name.endswith(".test") and not any(file.endswith(".go") for file in names)
    return Package(
        name,
        data.get("ForTest", name),
        None if inside is None else inside.rpartition("/")[0],
        [] if is_test_main else list(filter(None, paths)),
        data.get("Deps", []),
        [p for kind in ("", "Test", "XTest") for p in data.get(f"{kind}EmbedPatterns", [])],
        is_wanted=not data.get("DepOnly"),
        is_built="Export" in data,
        uses_cgo="CgoFiles" in data and not is_standard,
        error="" if is_test_main else error.get("Err", ""),
        position=error.get("Pos", ""),
    )


def _objects(text: str) -> Iterator[Any]:
    """Each starts a line with its brace. What lies between them is skipped."""
    decoder = json.JSONDecoder()
    for start in re.finditer(r"(?m)^\{", text):
        yield decoder.raw_decode(text, start.start())[0]


def by_package(texts: Iterable[str]) -> dict[str, str]:
    """The compiler's reports, each of which is headed `# name`."""
    parts = (part for text in texts for part in re.split(r"(?m)^# ", text)[1:])
    return {name: report for name, _, report in (part.partition("\n") for part in parts)}


def is_outdated(report: str) -> bool:
    return "\nnote: module requires Go " in report


def errors_in(report: str) -> list[Diagnostic]:
    return [
        Diagnostic(
            m["path"],
            int(m["line"]),
            int(m["column"] or 1),
            _code(m["message"]),
            m["message"],
            True,
            as_help(m["notes"], _ADVICE[_code(m["message"])]),
        )
        for m in re.finditer(_ERROR + _NOTES, report)
    ]


def _code(message: str) -> str:
    return next((code for code, words in _CODES.items() if re.search(words, message)), "compile")


def advice(output: Output) -> list[Diagnostic]:
    """Releases differ in the stream that they use."""
    return [
        diagnostic._replace(
            code=analyser, fatal=False, help=f"`go tool vet help {analyser}` says more"
        )
        for report in _objects(f"{output.out}\n{output.err}")
        for analysers in report.values()
        for analyser, items in analysers.items()
        if isinstance(items, list)
        for item in items
        for diagnostic in errors_in(f"{item['posn']}: {item['message']}")
    ]
