"""The user's remembered choice of whether to run linters."""

from __future__ import annotations

import os
from typing import Any

from editgate.errors import CannotCheck
from editgate.system.places import config_folder

VERSION = 1


def path() -> str:
    return os.path.join(config_folder(), "config.toml")


def linters_choice() -> bool | None:
    stored = _read()
    choice = stored.get("linters") if stored.get("version", VERSION) == VERSION else None
    return choice if isinstance(choice, bool) else None


def remember_linters(choice: bool) -> None:
    import tomli_w

    from editgate.system import files

    stored = _read()
    if stored.get("version", VERSION) != VERSION:
        raise CannotCheck("settings", f"{path()} is from a newer editgate; upgrade, or remove it.")
    files.write(path(), tomli_w.dumps({"version": VERSION, **stored, "linters": choice}).encode())


def _read() -> dict[str, Any]:
    try:
        with open(path(), "rb") as file:
            import tomli

            return tomli.load(file)
    except (OSError, ValueError, RecursionError):
        return {}
