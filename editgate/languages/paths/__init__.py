"""The table of files that name other things. A reader yields mentions and declarations."""

from __future__ import annotations

import re
from importlib import import_module

from editgate.languages.paths import (
    cargo,
    compose,
    dockerfile,
    go,
    kinds,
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


def holds_commands(path: str) -> bool:
    return bool(reader_for(path) or _runner(path))


def _runner(path: str) -> str:
    """The files whose commands are followed to names, and not to files."""
    if path.endswith(("Makefile", "makefile", ".mk")):
        return "makefile:read"
    if path.endswith((".yml", ".yaml")) and (path.startswith(".gitlab") or ".gitlab-ci." in path):
        return "gitlab:read"
    return "scripts:read" if path.endswith(".sh") else ""


# By suffix. Each is loaded when it is first needed.
_IN_CODE = {
    "python:read": (".py",),
    "page:read": kinds.TEMPLATES,
    "embeds:read": (".go",),
    "includes:read": kinds.PHP,
    "stylesheet:read": (".css",),
    "nextjs:read": kinds.SCRIPTS,
    "translations:read_uses": (*kinds.SCRIPTS, *kinds.COMPONENTS),
    "translations:read_keys": kinds.DATA,
}


def readers_for(path: str) -> list[Reader]:
    if read := reader_for(path):
        return [read]
    runner = _runner(path)
    names = [runner] if runner else [n for n, ends in _IN_CODE.items() if path.endswith(ends)]
    pairs = (name.split(":") for name in names)
    return [getattr(import_module(f"{__name__}.{module}"), name) for module, name in pairs]
