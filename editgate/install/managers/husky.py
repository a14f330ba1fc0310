"""husky rewrites the folder `_`, whose hooks run the tracked scripts one level up."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from editgate.errors import CannotCheck
from editgate.install import documents, scripts
from editgate.install.managers.base import Manager, read
from editgate.model.documents import dig


class Husky(Manager):
    """Its configuration is a folder of shell scripts, which are extended like plain hooks."""

    name = "husky"
    switch = ("HUSKY", ("0",))

    def __init__(self, config: Path, root: Path) -> None:
        super().__init__(config)
        self._root = root

    def activation(self, hooks: Sequence[str]) -> str:
        folder = self.config.relative_to(self._root).as_posix()
        return "npx husky" + f" {folder}" * (folder != ".husky")

    def script(self, hook: str) -> str:
        return read(self.config / hook)

    def is_started_by(self, hook: Path) -> bool:
        if hook.parent == self.config:  # Before husky 9, git ran the scripts itself.
            return True
        return hook.parent == self.config / "_" and hook.with_name("h").is_file()


def find(root: Path, hooks: Path) -> Manager | None:
    if hooks.is_relative_to(root):
        if hooks.name == "_" and (hooks.parent.name == ".husky" or (hooks / "h").is_file()):
            return Husky(hooks.parent, root)
        if hooks.name == ".husky":
            return Husky(hooks, root)
    folder = _named_by_scripts(root)
    if folder or any(path.is_file() for path in root.glob(".husky/[a-z]*")):
        return Husky(root / (folder or ".husky"), root)
    return None


def _named_by_scripts(root: Path) -> str | None:
    """The folder that `npm install` will hand to husky."""
    with suppress(CannotCheck):
        package = documents.load(root / "package.json")
        for event in ("prepare", "postinstall"):
            script = str(dig(package, "scripts", event)).replace("||", ";")
            for words in scripts.commands(script):
                named = [word for word in words if word not in ("npx", "install")]
                if named[:1] == ["husky"]:
                    folder = Path(named[1] if named[1:] else ".husky")
                    return None if folder.is_absolute() or ".." in folder.parts else str(folder)
    return None
