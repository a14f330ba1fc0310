from __future__ import annotations

import json
from collections.abc import Iterator

from editgate.external.linters.spec import Diagnostic, Linter
from editgate.system.processes import Failure, Output

_CANNOT_PARSE = (1072, 1073)
# These say only that a sourced file was not followed, or where a parse error began.
_NOT_FINDINGS = (1091, 1009)


def _read(output: Output) -> Iterator[Diagnostic]:
    if output.status > 1:
        raise output.failure()
    for item in json.loads(output.out)["comments"]:
        if item["code"] == 1134:
            raise Failure(f"failed ({item['message']})")
        if item["code"] not in _NOT_FINDINGS:
            yield Diagnostic(
                item["file"],
                item["line"],
                item["column"],
                f"SC{item['code']}",
                item["message"],
                item["code"] in _CANNOT_PARSE,
            )


LINTER = Linter(
    "shellcheck",
    ("--format=json1",),
    _read,
    {"nb": "shellcheck", "brew": "shellcheck"},
    options_for=lambda path, text: (
        () if text.startswith("#!") or "shell=" in text else ("--shell=bash",)
    ),
    without_directives=lambda text: text.replace("shellcheck", "shell_check"),
    configs=(".shellcheckrc", "shellcheckrc"),
)
