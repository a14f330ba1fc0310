from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from editgate.languages.json import relaxed
from editgate.linters.spec import Linter, Remark
from editgate.model.documents import dig, strings
from editgate.system.processes import Failure, Output


def _read(output: Output) -> Iterator[Remark]:
    """Even parse errors only warn: it rejects what Babel, CommonJS, Flow and Tailwind accept."""
    for record in json.loads(output.out)["diagnostics"]:
        category, place = record["category"], record["location"]
        message = record.get("description") or record["message"]
        if not category.startswith(("parse", "lint", "syntax", "plugin", "suppressions")):
            if record["severity"] in ("error", "fatal"):
                raise Failure(f"failed ({message})")
        elif "start" in place:
            yield Remark(
                place["path"], place["start"]["line"], place["start"]["column"], category, message
            )
        else:  # Before version 2.3 a place is a span of bytes.
            head = (
                (place["sourceCode"] or "")
                .encode()[: (place["span"] or [0])[0]]
                .decode(errors="ignore")
            )
            path = place["path"]["file"]
            yield Remark(
                path, head.count("\n") + 1, len(head) - head.rfind("\n"), category, message
            )


def _without_plugins(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_plugins(item) for key, item in value.items() if key != "plugins"}
    return [_without_plugins(item) for item in value] if isinstance(value, list) else value


def _adapt(name: str, text: str, trusted: bool) -> tuple[str, list[str]]:
    if name.endswith((".grit", ".editorconfig")) or name == "package.json":
        return text, []
    try:
        config = json.loads(relaxed(text))
    except (ValueError, RecursionError):
        return (text if trusted else "not JSON"), []
    named = strings(dig(config, "extends"))
    if trusted:
        return text, named + re.findall(r'"([^"]+\.grit)"', text)
    # A configuration from outside the tree would come with its plugins.
    inside = [
        path
        for path in named
        if re.match(r"\.\.?/|[\w-]+\.jsonc?$", path) and "node_modules" not in path
    ]
    if inside != named:
        config["extends"] = inside
    return json.dumps(_without_plugins(config)), inside


LINTER = Linter(
    "biome",
    (
        "lint",
        "--reporter=json",
        "--max-diagnostics=none",
        "--colors=off",
        "--no-errors-on-unmatched",
        "--files-ignore-unknown=true",
        "--vcs-enabled=false",
    ),
    _read,
    {"nb": "biome", "npm": "@biomejs/biome", "brew": "biome"},
    configs=("biome.json", "biome.jsonc", ".editorconfig", "package.json"),
    adapt=_adapt,
    format=("format", "--vcs-enabled=false", "--stdin-file-path={}"),
)
