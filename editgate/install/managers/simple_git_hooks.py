"""simple-git-hooks gives each hook one line of shell, and deletes every other hook."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from editgate.errors import CannotCheck
from editgate.install import documents, scripts
from editgate.install.managers.base import Manager, NotAdded, first_file
from editgate.model.documents import dig

_NAME = "simple-git-hooks"
_FILES = [
    f"{dot}{_NAME}.{suffix}"
    for suffixes in (("cjs", "js", "mjs"), ("json",))
    for dot in (".", "")
    for suffix in suffixes
]


class SimpleGitHooks(Manager):
    name = _NAME
    marks = ("SKIP_SIMPLE_GIT_HOOKS",)
    copies_script = True
    switch = ("SKIP_SIMPLE_GIT_HOOKS", ("1",))

    def activation(self, hooks: Sequence[str]) -> str:
        return f"npx {_NAME}"

    def script(self, hook: str) -> str:
        if self.config.suffix != ".json":  # Only running it would tell.
            return ""
        keys = [_NAME] * (self.config.name == "package.json")
        return str(dig(documents.load(self.config), *keys, hook) or "")

    def add(self, hooks: Sequence[str], command: str, flags: Sequence[str]) -> Iterator[str]:
        arguments = " ".join([command, *flags])
        lines = {hook: scripts.with_line(self.script(hook), arguments) for hook in hooks}
        if all(self.script(hook) == line for hook, line in lines.items()):
            yield f"{self.config} runs editgate already"
            return
        place = f'under "{_NAME}" in' if self.config.name == "package.json" else "in"
        members = ",\n".join(f'  "{hook}": {json.dumps(line)}' for hook, line in lines.items())
        advice = f"Set this {place} {self.config.name}:\n\n{members}\n"
        if self.config.suffix != ".json":
            advice += "\nIf a hook has a command already, keep it at the end, after a semicolon.\n"
        raise NotAdded(advice)


def find(root: Path) -> Manager | None:
    if config := first_file(root, _FILES):
        return SimpleGitHooks(config)
    with suppress(CannotCheck):
        if _NAME in documents.load(root / "package.json"):
            return SimpleGitHooks(root / "package.json")
    return None
