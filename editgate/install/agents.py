"""Agents' hook settings. Whatever else is in those files stays."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from editgate.errors import CannotCheck
from editgate.install import template
from editgate.system import files
from editgate.system.programs import find_program

AGENTS = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/hooks.json",
    "copilot": ".github/hooks/editgate.json",
    "opencode": ".opencode/plugins/editgate.js",
}
_PLUGIN_MARK = "// Written by `editgate install opencode`."


def install(root: str, agent: str) -> Iterator[str]:
    path = Path(root, AGENTS[agent])
    if path.suffix == ".js":
        if path.exists() and not _is_our_plugin(path):
            raise CannotCheck("settings", f"{path} is not editgate's; move it, then install again.")
        files.write(path, template("opencode.js").encode())
    else:
        ours, (settings, text) = json.loads(template(f"{agent}.json")), _read(path)
        merged = {**ours, **settings, "hooks": _without_ours(settings.get("hooks", {}))}
        merged = {key: merged[key] for key in {**settings, **ours}}
        for event, handlers in ours["hooks"].items():
            merged["hooks"][event] = merged["hooks"].get(event, []) + handlers
        if merged != settings:
            _write(path, merged, text)
    yield f"Installed editgate in {path}"
    if agent == "codex":
        yield "Codex skips a new hook until you approve it with /hooks."
    if not find_program("editgate"):
        yield "editgate is not on PATH, and these hooks do nothing until it is."


def uninstall(root: str, agent: str) -> Iterator[str]:
    path = Path(root, AGENTS[agent])
    if path.suffix == ".js":
        if not (path.exists() and _is_our_plugin(path)):
            return
        path.unlink()
    else:
        settings, text = _read(path)
        hooks = _without_ours(settings.get("hooks", {}))
        if hooks == settings.get("hooks", {}):
            return
        rest = {
            key: hooks if key == "hooks" else value
            for key, value in settings.items()
            if key != "hooks" or hooks
        }
        if rest.keys() - {"version"} or path.is_symlink():
            _write(path, rest, text)
        else:
            path.unlink()
    with suppress(OSError):
        path.parent.rmdir()
    yield f"Removed editgate from {path}"


def _is_our_plugin(path: Path) -> bool:
    return path.read_bytes().startswith(_PLUGIN_MARK.encode())


def _read(path: Path) -> tuple[dict[str, Any], str]:
    try:
        text = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
        settings = json.loads(text.strip() or "{}")
        if all(
            isinstance(handlers, list) or event[:1].islower()
            for event, handlers in settings.get("hooks", {}).items()
        ):
            return settings, text
    except (ValueError, AttributeError):
        pass
    raise CannotCheck(
        "settings", f"{path} is not valid JSON settings, and was left as it is; mend it first."
    )


def _write(path: Path, settings: dict[str, Any], old_text: str) -> None:
    indent = re.search(r'\n([ \t]+)"', old_text)
    text = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    files.write(
        path,
        text.replace("\n", "\r\n" if "\r\n" in old_text else "\n").encode(
            errors="backslashreplace"
        ),
    )


def _without_ours(hooks: dict[str, Any]) -> dict[str, Any]:
    pruned = {
        event: _others(value) if isinstance(value, list) else value
        for event, value in hooks.items()
    }
    return {event: value for event, value in pruned.items() if value or not hooks[event]}


def _others(handlers: list[Any]) -> list[Any]:
    kept = []
    for handler in handlers:
        if not isinstance(handler, dict):
            kept.append(handler)
        elif isinstance(inner := handler.get("hooks"), list) and inner:
            kept += [handler | {"hooks": rest}] if (rest := _others(inner)) else []
        elif not re.match(
            r"(?:if command -v editgate .*)?editgate hook(?:; fi; exit 0)?$",
            str(handler.get("command") or handler.get("bash")),
        ):
            kept.append(handler)
    return kept
