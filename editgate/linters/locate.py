"""Which copy of a linter may run."""

from __future__ import annotations

import os

from editgate.linters.spec import Linter
from editgate.records import NamedTuple
from editgate.system.programs import environment_without, find_program, find_ruff

_PROJECT_FOLDERS = (".venv/bin", "venv/bin", ".venv/Scripts", "venv/Scripts", "node_modules/.bin")


class Site(NamedTuple):
    root: str
    trusted: bool
    """The change is the user's own. Any other could have supplied what lies under the root."""

    def program(self, linter: Linter) -> str | None:
        own = [os.path.join(self.root, folder) for folder in _PROJECT_FOLDERS] * self.trusted
        for name in linter.programs or (linter.name,):
            found = find_program(name, [*own, *self._path()])
            if found and (self.trusted or not self.holds(found)):
                return found
        return find_ruff() if linter.name == "ruff" else None

    def environment(self) -> dict[str, str]:
        """Without the variables that add options or redirect a report."""
        kept = environment_without(
            "RUFF_", "SHELLCHECK_OPTS", "BIOME_CONFIG", "GIT_", "FORCE_COLOR"
        )
        return kept | {"PATH": os.pathsep.join(self._path()), "NO_COLOR": "1"}

    def _path(self) -> list[str]:
        folders = filter(os.path.isabs, os.get_exec_path())
        return [folder for folder in folders if self.trusted or not self.holds(folder)]

    def holds(self, path: str) -> bool:
        prefix = os.path.join(self.root, "")
        return any(
            os.path.join(place, "").startswith(prefix) for place in (path, os.path.realpath(path))
        )
