"""Finds a project's Python environment, without running anything."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from glob import escape, glob

from editgate.errors import Unverifiable
from editgate.model.text import decode
from editgate.model.tree import folders_above
from editgate.records import NamedTuple
from editgate.system.programs import find_program


class Installed(NamedTuple):
    prefix: str = ""
    folders: tuple[str, ...] = ()
    """Its site-packages."""
    is_configured: bool = False
    """The checker's configuration named it."""

    @property
    def version(self) -> str | None:
        """Such as `3.12`."""
        settings = _venv_settings(self.prefix)
        names = [os.path.basename(os.path.dirname(folder)) for folder in self.folders]
        words = (settings.get("version", ""), settings.get("version_info", ""), *names)
        return next((found[0] for word in words if (found := re.search(r"3\.\d+", word))), None)

    @property
    def standard_library(self) -> str:
        """The folder of its interpreter's own modules, if that can be found."""
        home = _venv_settings(self.prefix).get("home", "")
        prefixes = filter(None, (self.prefix, os.path.dirname(home), home))
        folders = (
            os.path.join(p, n) for p in prefixes for n in (f"lib/python{self.version}", "Lib")
        )
        return next((f for f in folders if os.path.isfile(os.path.join(f, "os.py"))), "")


def find_environment(
    root: str, folder: str, configured: str | None = None, *, guess: bool = False
) -> Installed:
    """`configured` names an environment or its interpreter. `guess` allows the Python on PATH."""
    for number, prefix in enumerate(_prefixes(root, folder, configured, guess)):
        if folders := site_packages(prefix):
            settings = _venv_settings(prefix)
            if settings.get("include-system-site-packages") == "true" and "home" in settings:
                home = settings["home"]
                folders += site_packages(home) or site_packages(os.path.dirname(home))
            return Installed(prefix, tuple(folders), bool(configured) and number == 0)
    return Installed()


def site_packages(prefix: str) -> list[str]:
    patterns = ("lib/python3*/site-packages", "Lib/site-packages")
    found = (sorted(glob(os.path.join(escape(prefix), pattern))) for pattern in patterns)
    return next(filter(None, found), [])[-1:]


def _prefixes(root: str, folder: str, configured: str | None, guess: bool) -> Iterator[str]:
    if configured:
        place = os.path.normpath(os.path.join(root, folder, os.path.expanduser(configured)))
        yield place if os.path.isdir(place) else os.path.dirname(os.path.dirname(place))
    for above in (folder, *folders_above(folder)):
        yield from (os.path.join(root, above, name) for name in (".venv", "venv"))
    yield from filter(None, map(os.environ.get, ("VIRTUAL_ENV", "CONDA_PREFIX")))
    if guess and (python := find_program("python3") or find_program("python")):
        yield os.path.dirname(os.path.dirname(python))
        yield os.path.dirname(python)


def _venv_settings(prefix: str) -> dict[str, str]:
    lines = installed_text(prefix, "pyvenv.cfg").splitlines() if prefix else []
    pairs = (line.partition("=") for line in lines)
    return {key.strip(): value.strip() for key, _, value in pairs}


def installed_text(*parts: str) -> str:
    """The text of a file of an environment, or nothing if it cannot be read."""
    path = os.path.join(*parts)
    with suppress(OSError, Unverifiable):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return decode(file.read()).text
    return ""
