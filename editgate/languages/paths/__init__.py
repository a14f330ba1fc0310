"""The table of files that name other files. Each kind has a reader, which yields mentions."""

from __future__ import annotations

import re

from editgate.languages.paths import (
    cargo,
    compose,
    dockerfile,
    go,
    package_json,
    pyproject,
    tsconfig,
    workflow,
)
from editgate.languages.paths.mention import Reader

# By the name of the file.
_READERS: dict[str, Reader] = {
    r"action\.ya?ml": workflow.read_action,
    compose.NAME: compose.read,
    dockerfile.NAME: dockerfile.read,
    r"package\.json": package_json.read,
    r"[tj]sconfig.*\.json": tsconfig.read,
    r"pyproject\.toml": pyproject.read,
    r"Cargo\.toml": cargo.read,
    r"go\.(?:mod|work)": go.read,
}
# Every file in the tree is looked up, so one pattern turns most of them away.
_ANY = re.compile("|".join(_READERS))


def reader_for(path: str) -> Reader | None:
    folder, _, name = path.rpartition("/")
    if folder == ".github/workflows" and name.endswith((".yml", ".yaml")):
        return workflow.read_workflow
    if not _ANY.fullmatch(name):
        return None
    return next(read for pattern, read in _READERS.items() if re.fullmatch(pattern, name))
