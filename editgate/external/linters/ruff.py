from __future__ import annotations

import json
import re
from collections.abc import Iterator

from editgate.external.linters.spec import Config, Diagnostic, Linter
from editgate.external.linters.trust import Site
from editgate.system.processes import Output


def _read(output: Output) -> Iterator[Diagnostic]:
    if output.status not in (0, 1) or (output.status and not output.stdout):
        raise output.failure()
    for record in json.loads(f"[{','.join(filter(None, output.out.split(chr(10))))}]"):
        code, at = record["code"] or "invalid-syntax", record["location"]
        # The built-in checks decide what cannot run: the project's own ruff may be of any age.
        yield Diagnostic(record["filename"], at["row"], at["column"], code, record["message"])


def _adapt(path: str, text: str, site: Site) -> Config:
    return Config(text, re.findall(r"""(?m)^[ \t]*extend\s*=\s*["'](.+?)["']""", text))


LINTER = Linter(
    "ruff",
    (
        "check",
        "--no-fix",
        "--no-fix-only",
        "--no-cache",
        "--force-exclude",
        "--output-format=json-lines",
    ),
    _read,
    {"uv": "ruff", "pipx": "ruff", "brew": "ruff"},
    configs=("pyproject.toml", "ruff.toml", ".ruff.toml"),
    adapt=_adapt,
    needs_layout=True,
    format=("format", "--no-cache", "--force-exclude", "--stdin-filename={}", "-"),
)
