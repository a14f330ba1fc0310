from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from posixpath import basename, dirname, join, normpath
from typing import Any

from editgate.external.linters.spec import Config, Diagnostic, Linter
from editgate.external.linters.trust import Site
from editgate.languages.json import relaxed
from editgate.model.documents import dig, strings
from editgate.sources.disk import DiskTree
from editgate.system.processes import Failure, Output


def _read(output: Output) -> Iterator[Diagnostic]:
    """Even parse errors only warn: it rejects what Babel, CommonJS, Flow and Tailwind accept."""
    for record in json.loads(output.out)["diagnostics"]:
        category, place = record["category"], record["location"]
        message = record.get("description") or record["message"]
        if not category.startswith(("parse", "lint", "syntax", "plugin", "suppressions")):
            if record["severity"] in ("error", "fatal"):
                raise Failure(f"failed ({message})")
        elif "start" in place:
            yield Diagnostic(
                place["path"], place["start"]["line"], place["start"]["column"], category, message
            )
        else:  # Before version 2.3 a place is a span of bytes.
            head = (
                (place["sourceCode"] or "")
                .encode()[: (place["span"] or [0])[0]]
                .decode(errors="ignore")
            )
            path = place["path"]["file"]
            yield Diagnostic(
                path, head.count("\n") + 1, len(head) - head.rfind("\n"), category, message
            )


def _without_plugins(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _without_plugins(item)
            for key, item in value.items()
            if key != "plugins" or not item
        }
    return [_without_plugins(item) for item in value] if isinstance(value, list) else value


def _adapt(path: str, text: str, site: Site) -> Config:
    if path.endswith((".grit", ".editorconfig")) or basename(path) == "package.json":
        return Config(text)
    try:
        config = json.loads(relaxed(text))
    except (ValueError, RecursionError):
        return Config(text if site.trusted else "not JSON")
    named = strings(dig(config, "extends"))
    if site.trusted:
        return Config(text, named + re.findall(r'"([^"]+\.grit)"', text))
    # biome must find only copies that have lost their plugins.
    own = [name for name in named if _is_in_tree(name, dirname(path))]
    installed = {name: _package(name, site) for name in named if name not in own}
    if named:
        config["extends"] = [name for name in named if name in own or installed[name]]
    copies = {path: copy for package in installed.values() for path, copy in package.items()}
    plain = _without_plugins(config)
    lacks_plugins = plain != config or any(copy.lacks_plugins for copy in copies.values())
    borrowed = {path: copy.text for path, copy in copies.items()}
    return Config(json.dumps(plain), own, borrowed, lacks_plugins)


def _is_in_tree(name: str, folder: str) -> bool:
    parts = normpath(join(folder, name)).lower().split("/")
    return bool(re.fullmatch(r"(?:\.\.?/[^\\]*|[\w-]+)\.jsonc?", name)) and not (
        {"..", "node_modules", "package.json"}.intersection(parts)
    )


def _package(name: str, site: Site) -> dict[str, Config]:
    """The JSON files of the installed package that an `extends` names, if there is one."""
    package = re.fullmatch(r"(?:\./node_modules/)?((?:@[\w.-]+/)?\w[\w.-]*)(?:/[\w./-]+)?", name)
    if package is None or ".." in name:
        return {}
    folder = f"node_modules/{package[1]}"
    disk = DiskTree(os.path.join(site.root, folder))
    copies = {}
    for path in disk.listing((".json", ".jsonc")):
        with suppress(ValueError, RecursionError):
            config = json.loads(relaxed(disk.text(path) or ""))
            plain = _without_plugins(config)
            copies[f"{folder}/{path}"] = Config(json.dumps(plain), lacks_plugins=plain != config)
    return copies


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
    needs_packages=True,
    adapt=_adapt,
    format=("format", "--vcs-enabled=false", "--stdin-file-path={}"),
)
