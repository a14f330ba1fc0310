"""Other tools' settings files, as data."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
import yaml

from editgate.errors import CannotCheck, Unverifiable
from editgate.languages.json import relaxed
from editgate.model.text import decode


def load(path: Path) -> dict[Any, Any]:
    """A file that is absent or empty has no settings."""
    with suppress(OSError, Unverifiable):
        data = parse(path, decode(path.read_bytes()).text if path.is_file() else "")
        if data is not None:
            return data
    raise CannotCheck("settings", f"{path} cannot be parsed, and was left as it is; mend it first.")


def parse(path: Path, text: str) -> dict[Any, Any] | None:
    """The settings that a file would have with this text, or None if it would not be valid."""
    try:
        if path.suffix == ".toml":
            data = tomli.loads(text)
        elif path.suffix in (".json", ".jsonc"):
            has_comments = path.suffix == ".jsonc" or path.parent.name == ".gemini"
            data = json.loads((relaxed(text) if has_comments else text).strip() or "{}")
        else:
            data = yaml.safe_load(text)
    except (ValueError, RecursionError, yaml.YAMLError):
        return None
    return (data or {}) if data is None or isinstance(data, dict) else None


def tables(value: object) -> list[dict[Any, Any]]:
    """The tables among a list's items or a table's values."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [item for item in items if isinstance(item, dict)]
