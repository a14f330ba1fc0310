from __future__ import annotations

from collections.abc import Iterator
from xml.etree import ElementTree

from editgate.external.linters.spec import Diagnostic, Linter
from editgate.system.processes import Output


def _read(output: Output) -> Iterator[Diagnostic]:
    for error in ElementTree.fromstring(output.err).iter("error"):
        place = error.find("location")
        # It sees neither headers nor the build's macros, so even its syntax errors only warn.
        if (
            place is not None
            and error.get("id") != "unknownMacro"
            and error.get("severity") != "information"
        ):
            line, column = int(place.attrib["line"]), int(place.get("column", 1))
            yield Diagnostic(
                place.attrib["file"], line, column, error.attrib["id"], error.attrib["msg"]
            )


LINTER = Linter(
    "cppcheck",
    ("--quiet", "--xml", "--inline-suppr", "--enable=warning"),
    _read,
    {"nb": "cppcheck", "brew": "cppcheck"},
    options_for=lambda path, text: ("--language=c++",) if path.endswith(".h") else (),
)
