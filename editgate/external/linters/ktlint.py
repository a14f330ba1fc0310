from __future__ import annotations

import json
import re
from collections.abc import Iterator

from editgate.external.linters.spec import Diagnostic, Linter
from editgate.system.processes import Failure, Output


def _read(output: Output) -> Iterator[Diagnostic]:
    if output.status == 0 and not output.out.strip():
        return
    files = json.loads(output.out)
    if output.status and not files:
        raise output.failure()
    for file in files:
        for error in file["errors"]:
            fatal = error["message"].startswith("Not a valid Kotlin file")
            if not fatal and not error["rule"]:
                raise Failure(f"failed ({error['message'].partition(chr(10))[0]})")
            at = re.search(r"\((\d+):(\d+) ", error["message"]) if fatal else None
            line, column = map(int, at.groups()) if at else (error["line"], error["column"])
            yield Diagnostic(
                file["file"], line, column, error["rule"] or "syntax", error["message"], fatal
            )


LINTER = Linter(
    "ktlint",
    ("--reporter=json", "--log-level=none", "--relative"),
    _read,
    configs=(".editorconfig",),
)
