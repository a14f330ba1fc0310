"""The text of a `.gitmodules`, as git itself reads it."""

from __future__ import annotations

import subprocess

from editgate.errors import Unverifiable
from editgate.system.git import decode_path, encode_path
from editgate.system.programs import find_program


def declared_paths(text: str) -> set[str]:
    """The paths of the submodules that have a URL. A text that git refuses has none."""
    if not text:
        return set()
    program = find_program("git")
    if program is None:
        raise Unverifiable("git is needed to read .gitmodules")
    command = [program, "config", "-z", "--no-includes", "--file", "-", "--list"]
    done = subprocess.run(command, input=encode_path(text), capture_output=True)
    records = [] if done.returncode else decode_path(done.stdout).split("\0")
    values = dict(record.partition("\n")[::2] for record in records)
    return {
        path
        for key, path in values.items()
        if key.startswith("submodule.") and key.endswith(".path")
        if values.get(f"{key.removesuffix('.path')}.url")
    }
