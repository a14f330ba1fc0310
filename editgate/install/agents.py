"""Agents' hook settings. Whatever else is in those files stays."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from editgate.errors import CannotCheck
from editgate.install import commented, template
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
# For each agent: the variable that moves its folder, that folder within the home, and the file.
_USER_FILES = {
    "claude": ("CLAUDE_CONFIG_DIR", ".claude", "settings.json"),
    "codex": ("CODEX_HOME", ".codex", "hooks.json"),
    "gemini": ("GEMINI_CLI_HOME", "", ".gemini/settings.json"),
    "cursor": ("", ".cursor", "hooks.json"),
    "copilot": ("COPILOT_HOME", ".copilot", "hooks/editgate.json"),
    "opencode": ("XDG_CONFIG_HOME", ".config", "opencode/plugins/editgate.js"),
}
_PLUGIN_MARK = "// Written by `editgate install opencode`."


def settings_path(root: str | None, agent: str) -> Path:
    """With no root, the file that applies to all of the user's projects."""
    if root is not None:
        return Path(root, AGENTS[agent])
    variable, folder, name = _USER_FILES[agent]
    return Path(os.environ.get(variable) or Path.home() / folder, name)


def install(root: str | None, agent: str) -> Iterator[str]:
    path = settings_path(root, agent)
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


def uninstall(root: str | None, agent: str) -> Iterator[str]:
    path = settings_path(root, agent)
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
        if rest.keys() - {"version"} or path.is_symlink() or _has_comments(text):
            _write(path, rest, text)
        else:
            path.unlink()
    with suppress(OSError):
        path.parent.rmdir()
    yield f"Removed editgate from {path}"


def is_installed(root: str, agent: str) -> bool:
    path = settings_path(root, agent)
    if path.suffix == ".js":
        return path.exists() and _is_our_plugin(path)
    with suppress(CannotCheck):
        hooks: dict[str, Any] = _read(path)[0].get("hooks", {})
        return _without_ours(hooks) != hooks
    return False


def _is_our_plugin(path: Path) -> bool:
    return path.read_bytes().startswith(_PLUGIN_MARK.encode())


def _read(path: Path) -> tuple[dict[str, Any], str]:
    try:
        text = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
        # Only Gemini CLI reads comments. To the others such a file is broken.
        plain = commented.without_comments(text) if path.parent.name == ".gemini" else text
        settings = json.loads(plain.strip() or "{}")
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


def _has_comments(text: str) -> bool:
    return commented.without_comments(text) != text


def _write(path: Path, settings: dict[str, Any], old_text: str) -> None:
    indent = re.search(r'\n([ \t]+)"', old_text)
    step = indent[1] if indent else "  "
    if _has_comments(old_text):
        text = commented.with_value(old_text.replace("\r\n", "\n"), settings, step)
    else:
        text = json.dumps(settings, indent=step, ensure_ascii=False) + "\n"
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
