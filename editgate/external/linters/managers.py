"""Package managers that can install a linter. None is ever installed, and no script is downloaded."""

from __future__ import annotations

from editgate.external.linters.spec import Linter
from editgate.system.programs import find_program

_COMMANDS = {
    "nb": ("install",),
    "uv": ("tool", "install"),
    "pipx": ("install",),
    "npm": ("install", "--global"),
    "brew": ("install",),
}


def install_command(linter: Linter, *, only_if_present: bool) -> list[str] | None:
    commands = [
        [name, *words, linter.packages[name]]
        for name, words in _COMMANDS.items()
        if name in linter.packages
    ]
    present = (command for command in commands if find_program(command[0]))
    best_known = (command for command in commands if command[0] != "nb" and not only_if_present)
    return next(present, next(best_known, None))
