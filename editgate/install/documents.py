"""Other tools' settings files, as data."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import tomli
import yaml

from editgate.errors import CannotCheck
from editgate.languages.json import relaxed


def load(path: Path) -> dict[Any, Any]:
    """A file that is absent or empty has no settings."""
    try:
        text = path.read_text(encoding="utf-8-sig") if path.is_file() else ""
        if path.suffix == ".toml":
            data = tomli.loads(text)
        elif path.suffix in (".json", ".jsonc"):
            has_comments = path.suffix == ".jsonc" or path.parent.name == ".gemini"
            data = json.loads((relaxed(text) if has_comments else text).strip() or "{}")
        else:
            data = yaml.safe_load(text)
        if data is None or isinstance(data, dict):
            return data or {}
    except (OSError, ValueError, RecursionError, yaml.YAMLError):
        pass
    raise CannotCheck("settings", f"{path} cannot be parsed, and was left as it is; mend it first.")


def tables(value: object) -> list[dict[Any, Any]]:
    """The tables among a list's items or a table's values."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [item for item in items if isinstance(item, dict)]
