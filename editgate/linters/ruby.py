from __future__ import annotations

from editgate.linters.spec import Linter, Remark, compiler_errors
from editgate.system.processes import Output

_ERROR = r"^(?:.*ruby\S*: )?-:(?P<line>\d+): (?!warning)(?P<message>.*)"


def _read(output: Output) -> list[Remark]:
    # A `#!` line that names another program is no syntax error.
    return [] if "LoadError" in output.err else compiler_errors(output, _ERROR)


LINTER = Linter(
    "ruby",
    ("--disable=gems,rubyopt", "-c", "-"),
    _read,
    {"nb": "ruby", "brew": "ruby"},
    on_stdin=True,
)
