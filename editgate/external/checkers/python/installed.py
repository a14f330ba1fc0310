"""Finds the checker of a project's Python environment, without running anything."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from glob import escape, glob

from editgate.external.checkers.python.projects import folder_of
from editgate.external.checkers.spec import Tool
from editgate.external.linters.trust import Site
from editgate.languages.python.environments import Installed, find_environment
from editgate.system.processes import Failure


def installed_for(site: Site, path: str, configured: str | None, *, guess: bool) -> Installed:
    return find_environment(site.root, folder_of(path), configured, guess=guess)


def tool(name: str, site: Site, installed: Installed, advice: str) -> Tool:
    """The project's own copy comes first, then one on PATH, then one installed with editgate."""
    own = [os.path.join(installed.prefix, folder) for folder in ("bin", "Scripts")]
    # The tree's configuration could name any folder, such as a checkout of itself.
    is_own = installed.prefix and (
        site.trusted or site.holds(installed.prefix) or not installed.is_configured
    )
    first = [*(own if is_own else ()), "node_modules/.bin"]
    program = site.find(name, first=first, last=[os.path.dirname(sys.executable)])
    if program is None:
        raise Failure(f"is not installed ({advice})")
    return Tool(program, list(_signs(installed)))


def search_variable(name: str) -> str:
    """A search path from the environment. Hooks move PYTHONPATH to EDITGATE_PYTHONPATH."""
    return os.environ.get(name) or os.environ.get(f"EDITGATE_{name}", "")


def _signs(installed: Installed) -> Iterator[str]:
    """Installing or removing a package changes its folder's time."""
    for folder in installed.folders:
        yield folder
        yield from sorted(glob(os.path.join(escape(folder), "*.pth")))
    yield from (f"{name}={search_variable(name)}" for name in ("PYTHONPATH", "MYPYPATH"))
