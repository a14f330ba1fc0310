from __future__ import annotations

import re

from editgate.external.linters.spec import Diagnostic, Linter, compiler_errors
from editgate.languages.ruby import CHECK_SYNTAX
from editgate.system.processes import Output

_ERROR = r"^(?:.*ruby\S*: )?-:(?P<line>\d+): (?!warning)(?P<message>.*)"
# A `#!` line that names another program is no syntax error.
_NOT_RUBY = r".*: no Ruby script found in input \(LoadError\)"


def _read(output: Output) -> list[Diagnostic]:
    return [] if re.match(_NOT_RUBY, output.err) else compiler_errors(output, _ERROR)


LINTER = Linter(
    "ruby",
    CHECK_SYNTAX,
    _read,
    {"nb": "ruby", "brew": "ruby"},
    on_stdin=True,
    newest_syntax="a\n  || b\n",  # Ruby 4.0
)
