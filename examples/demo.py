"""Tries to commit each example's bad edit in a scratch repository that has editgate's hook."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

GIT = [
    "git",
    "-c",
    "user.name=demo",
    "-c",
    "user.email=demo@example.com",
    "-c",
    "commit.gpgsign=false",
]


def is_stopped(example: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str) -> None:
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        shutil.copytree(
            example, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.patch")
        )
        run(*GIT, "init", "-q")
        run(*GIT, "config", "core.hooksPath", ".git/hooks")
        run(*GIT, "add", ".")
        run(*GIT, "commit", "-qm", "Start")
        run(sys.executable, "-m", "editgate", "install")
        run(*GIT, "apply", str(example / "edit.patch"))
        print(f"\n$ git commit -am '{example.name}'", flush=True)
        return subprocess.run([*GIT, "commit", "-qam", example.name], cwd=folder).returncode != 0


if __name__ == "__main__":
    patches = sorted(Path(__file__).resolve().parent.glob("*/edit.patch"))
    stopped = [is_stopped(patch.parent) for patch in patches]
    print(f"\n{sum(stopped)} of {len(stopped)} broken commits were stopped.")
    sys.exit(not all(stopped))
