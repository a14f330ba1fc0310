"""Agents' hooks, in the project's settings and in the user's."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from editgate.errors import CannotCheck
from editgate.install import documents, scripts
from editgate.install.agents import AGENTS, settings_path
from editgate.install.managers.base import read
from editgate.install.status.gates import PATH_FIX, TRIAL_FIX, Gate
from editgate.install.status.trial import Trials
from editgate.model.documents import dig
from editgate.system.programs import find_program

_SWITCHES = {
    "claude": (("disableAllHooks",), True),
    "gemini": (("hooksConfig", "enabled"), False),
}


def gates(root: Path, trials: Trials) -> Iterator[Gate]:
    for agent in AGENTS:
        yield _gate(agent, _files(root, agent), trials)


def _files(root: Path, agent: str) -> dict[str, Path]:
    """An agent's settings by scope. Later ones override earlier ones."""
    local = {"local": root / ".claude/settings.local.json"} if agent == "claude" else {}
    return {"user": settings_path(None, agent), "project": root / AGENTS[agent], **local}


def _gate(agent: str, files: dict[str, Path], trials: Trials) -> Gate:
    scopes, switched_off = [], None
    for scope, path in files.items():
        if path.suffix == ".js":
            scopes += [scope] * ("editgate" in read(path))
            continue
        try:
            settings = documents.load(path)
        except CannotCheck:
            return Gate("agent", agent, "unknown", f"{path} cannot be parsed", f"mend {path}")
        scopes += [scope] * _calls_hook(settings.get("hooks"))
        keys, off = _SWITCHES.get(agent, ((), None))
        if keys and (value := dig(settings, *keys)) is not None:
            switched_off = (".".join(keys), path) if value is off else None
    if not scopes:
        return Gate("agent", agent, "off", "not installed", f"editgate install {agent}")
    if switched_off:
        key, path = switched_off
        return Gate("agent", agent, "disabled", f"`{key}` turns it off", f"remove it from {path}")
    if not (program := find_program("editgate")):
        return Gate("agent", agent, "disabled", "editgate is not on PATH", PATH_FIX)
    if failure := trials.failure([program], on_disk=True):
        return Gate("agent", agent, "disabled", failure, TRIAL_FIX)
    detail = f"{' and '.join(scopes)} settings"
    if agent == "codex":
        detail += ", once approved with /hooks"
    elif agent in ("claude", "gemini") and "user" not in scopes:
        detail += ", unless started in a subfolder"
    return Gate("agent", agent, "on", detail)


def _calls_hook(value: object) -> bool:
    if isinstance(value, str):
        pairs = (pair for words in scripts.commands(value) for pair in pairwise(words))
        return any(
            (Path(program).name, action) == ("editgate", "hook") for program, action in pairs
        )
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(map(_calls_hook, items))
