"""What a linter module provides."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from editgate.external.linters.trust import Site
from editgate.records import NamedTuple
from editgate.system.processes import Output
from editgate.system.programs import find_ruff


class Diagnostic(NamedTuple):
    path: str
    """As the linter printed it. Empty if it read stdin."""
    line: int
    column: int
    code: str
    message: str
    fatal: bool = False
    """It means that the code cannot run."""
    help: str = ""
    last_line: int = 0
    """Where the code at fault ends, if that is known."""
    settled_by: str = ""
    """For an error that only warns since something is absent: the step that would supply it."""


class Config(NamedTuple):
    """A configuration file, as the linter is to see it."""

    text: str
    named: Sequence[str] = ()
    """The files of the tree that it reads, from its own folder."""
    borrowed: Mapping[str, str] = {}
    """The texts of installed files that it reads, by their paths from the root."""
    lacks_plugins: bool = False


class Linter(NamedTuple):
    name: str
    arguments: Sequence[str]
    read: Callable[[Output], Iterable[Diagnostic]]
    """Raises `Failure`, or any error of parsing, if the output is not a report."""
    packages: Mapping[str, str] = {}
    """Its name in each package manager that has it."""
    programs: Sequence[str] = ()
    """What its program may be called, if not by the linter's name."""
    on_stdin: bool = False
    """It takes one text on stdin, and not a list of files."""
    options_for: Callable[[str, str], Sequence[str]] | None = None
    """More arguments, from a file's path and text. Files that need the same ones go together."""
    configs: Sequence[str] = ()
    """The names of its configuration files, which are looked for above each file."""
    adapt: Callable[[str, str, Site], Config] | None = None
    """Is given the path and the text of each configuration."""
    needs_layout: bool = False
    """It tells the project's packages from others by the folders that it sees."""
    needs_packages: bool = False
    """Its configuration may extend a package in `node_modules`."""
    newest_syntax: str = ""
    """A valid program. A copy that rejects it is older than the language, and may only warn."""
    without_directives: Callable[[str], str] | None = None
    """Hides the comments that it reads as orders. An error that goes with them only warns."""
    version: Sequence[str] = ("--version",)
    format: Sequence[str] = ()
    """Arguments that format stdin. `{}` stands for the file's path."""

    def find(self, site: Site) -> str | None:
        """Its program. Raises `Failure` if it is installed, and may not run."""
        bundled = find_ruff() if self.name == "ruff" else None
        last = [os.path.dirname(bundled)] if bundled else []
        return site.find(*(self.programs or (self.name,)), last=last)


def as_help(*notes: str) -> str:
    """A program's notes, each of any number of lines, as one line."""
    lines = (" ".join(line.split()) for note in notes for line in note.splitlines())
    return "; ".join(filter(None, lines)).replace(":; ", ": ")


def compiler_errors(output: Output, pattern: str, code: str = "syntax") -> list[Diagnostic]:
    """For programs that print `line`, `message` and perhaps `path` and `column` on stderr."""
    found = [match.groupdict() for match in re.finditer(pattern, output.err, re.MULTILINE)]
    if output.status and not found:
        raise output.failure()
    return [
        Diagnostic(
            f.get("path") or "", int(f["line"]), int(f.get("column") or 1), code, f["message"], True
        )
        for f in found
    ]
