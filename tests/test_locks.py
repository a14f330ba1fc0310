"""A lock lasts exactly as long as its holder, with `fcntl` and without."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from editgate.errors import CannotCheck
from editgate.system.locks import locked
from editgate.system.places import cache_folder

HOLDER = """
from editgate.system.locks import locked
with locked(sys.argv[1], 0):
    print("held", flush=True)
    sys.stdin.read()
"""


@pytest.fixture(params=["pass", "sys.modules['fcntl'] = None"])
def holder(request, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    command = [sys.executable, "-c", f"import sys; {request.param}{HOLDER}", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"held"
        if request.param != "pass":
            monkeypatch.setitem(sys.modules, "fcntl", None)
        yield process


def is_free(folder):
    try:
        with locked(str(folder), 0):
            return True
    except CannotCheck:
        return False


def test_a_lock_is_kept_however_old_it_is(holder, tmp_path):
    for path in (tmp_path, *Path(cache_folder()).glob("*")):
        os.utime(path, (0, 0))
    assert not is_free(tmp_path)
    holder.communicate()
    assert is_free(tmp_path)


def test_a_killed_holder_and_a_damaged_cache_keep_nobody_waiting(holder, tmp_path):
    holder.kill()
    holder.wait()
    for path in Path(cache_folder()).glob("*"):
        path.write_text("damaged" * 100)
    with locked(str(tmp_path), 0):
        assert not is_free(tmp_path)


def test_a_folder_that_was_replaced_meanwhile_is_not_held(tmp_path, monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    folder, flock = tmp_path / "home", fcntl.flock
    folder.mkdir()

    def replacing(descriptor, operation):
        folder.rmdir()
        folder.mkdir()
        flock(descriptor, operation)

    monkeypatch.setattr(fcntl, "flock", replacing)
    assert not is_free(folder)
