"""What a type checker's module provides, and what it is given."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence

from editgate import limits
from editgate.external.linters.spec import Diagnostic
from editgate.external.linters.trust import Site
from editgate.model.change import Change
from editgate.model.tree import Tree
from editgate.records import NamedTuple
from editgate.system.processes import Output, Processes


class Project(NamedTuple):
    """What one run of a checker covers."""

    path: str
    """Its configuration file, or else its folder. It is named if the checker fails."""
    old_path: str | None
    """The same before the change, or None if the project is new."""
    unsilenced: Sequence[tuple[str, str]] = ()
    """Paths, each with the text to check in its place: without a switch that the change adds to
    turn checking off. Such a switch counts from the next change."""
    upgraded: Sequence[str] = ()
    """Dependencies that the change alters. Both sides see only the version that is installed."""


class Tool(NamedTuple):
    """A checker as it is installed."""

    program: str
    environment: Sequence[str] = ()
    """Paths, or other words, on which its answers depend besides the tree. A result is used again
    only while they, and each path's size and time, stay the same."""


class Result(NamedTuple):
    diagnostics: Sequence[Diagnostic]
    """Their paths start at the repository's root."""
    cut_short: Sequence[str] = ()
    """Files or folders in which errors stopped the checker from seeing further ones."""
    checked: Sequence[str] = ()
    """The source files that it checked, if it can tell."""
    skipped: Sequence[str] = ()
    """The project's other source files. Neither list is cached."""


class Workplace(NamedTuple):
    """One side of the change, laid out in a private folder. A checker may add to it."""

    folder: str
    tree: Tree
    scratch: str
    """For the checker's own cache. It usually outlasts the run."""
    site: Site
    processes: Processes
    seconds: float

    def run(
        self, command: Sequence[str], cwd: str = "", env: Mapping[str, str] | None = None
    ) -> Output:
        """`cwd` is a folder of the tree, and `env` is added to the site's. Raises `Failure`."""
        return self.processes.run(
            self.site.command(command),
            cwd=os.path.join(self.folder, cwd),
            env=self.site.environment | dict(env or {}),
            stdin=b"",
            seconds=self.seconds,
            limit=limits.CHECKER_OUTPUT_BYTES,
        )

    def relative(self, path: str, cwd: str = "") -> str | None:
        """A path that the checker printed, from the root, or None if it leads out of the tree."""
        real = os.path.realpath(os.path.join(self.folder, cwd, path))
        top = os.path.join(self.folder, "")
        return real.removeprefix(top).replace(os.sep, "/") if real.startswith(top) else None


class Checker(NamedTuple):
    name: str
    projects: Callable[[Change, bool], Iterable[Project]]
    """Those that the change can reach. The flag says that the settings list this checker."""
    find: Callable[[Site, str], Tool]
    """For a project's path. Raises `Failure` if it is not installed, or may not run."""
    check: Callable[[Workplace, Tool, str], Result]
    """Raises `Failure`, or any error of parsing, unless it really checked the project."""
    setup: Callable[[Site, Tree, str], str] | None = None
    """For `status`: the command that must come before the checker can work, if one must."""
