"""Runs editgate on a real pseudo-terminal."""

import os
import subprocess
from contextlib import suppress

import pytest

from tests.support import EDITGATE


def on_a_terminal(repo, *arguments, typed="", env=None):
    ours, theirs = pytest.importorskip("pty").openpty()
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "160"} | (env or {})
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen([*EDITGATE, *arguments], cwd=repo.path, env=environment, **streams):
        os.close(theirs)
        os.write(ours, typed.encode())
        output = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                output += chunk
    os.close(ours)
    return output.decode().replace("\r\n", "\n")
