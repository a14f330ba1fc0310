"""The user's own folders. platformdirs takes longer to import than a hook can spare."""

from __future__ import annotations

import os
import sys


def config_folder() -> str:
    return _folder("XDG_CONFIG_HOME", "~/.config", "~/Library/Application Support", "APPDATA")


def cache_folder() -> str:
    return _folder("XDG_CACHE_HOME", "~/.cache", "~/Library/Caches", "LOCALAPPDATA")


def _folder(variable: str, linux: str, macos: str, windows: str) -> str:
    base = os.environ.get(variable, "")
    if not os.path.isabs(base):
        usual = {"darwin": macos, "win32": os.environ.get(windows, linux)}.get(sys.platform, linux)
        base = os.path.expanduser(usual)
    return os.path.join(base, "editgate")
