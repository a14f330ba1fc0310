"""Writes under signals, kills, a full stdout and another user."""

import os
import signal
import subprocess

import pytest

from editgate.editing.transaction import write_all
from editgate.errors import CannotCheck
from editgate.patches.applier import Applied
from editgate.system import files
from tests.support import EDITGATE, table, with_prelude

OLD = {"a.txt": "a\n", "b.txt": "b\n", "deep/c.txt": "c\n"}
PATCH = "".join(f"--- a/{p}\n+++ b/{p}\n@@ -1 +1 @@\n-{t}+new\n" for p, t in OLD.items())
SIGNAL_AT_EACH_RENAME = """
import signal
signal.signal(signal.SIGINT, signal.{handler})
replace, calls = os.replace, []
def interrupted(*names):
    calls.append(replace(*names))
    if len(calls) > 1:
        os.kill(os.getpid(), {number})
os.replace = interrupted
"""


@table(
    {
        "an ignored Ctrl-C": ("SIG_IGN", signal.SIGINT, 0, 3),
        "Ctrl-C": ("default_int_handler", signal.SIGINT, 130, 0),
        "SIGTERM": ("default_int_handler", signal.SIGTERM, 130, 0),
    }
)
def test_a_signal_at_the_second_rename_and_at_each_step_of_the_undo(
    handler, number, status, changed, repo
):
    repo.commit(OLD)
    code = SIGNAL_AT_EACH_RENAME.format(handler=handler, number=int(number))
    done = repo.editgate("apply", "-", stdin=PATCH, env=with_prelude(repo, code))
    assert done.returncode == status
    assert len(repo.git("status", "--porcelain").splitlines()) == changed


def test_an_undo_that_fails_is_admitted(repo, monkeypatch):
    repo.commit(OLD)
    replace, calls = os.replace, []

    def only_once(*names):
        calls.append(names)
        if len(calls) > 1:
            raise OSError(5, "Input/output error", names[1])
        replace(*names)

    monkeypatch.setattr(os, "replace", only_once)
    changes = [(path, text.encode(), b"new") for path, text in OLD.items()]
    with pytest.raises(CannotCheck, match=r"a\.txt could not be put back"):
        write_all(str(repo.path), Applied(changes, {}, {}, {}))


def test_the_next_write_anywhere_removes_what_a_kill_left(repo):
    repo.commit(OLD)
    env = with_prelude(repo, "os.replace = lambda *_: os.kill(os.getpid(), 9)")
    assert repo.editgate("apply", "-", stdin=PATCH, env=env).returncode == -9
    assert len(list(repo.path.rglob(".editgate-*.tmp"))) == 6
    repo.editgate("edit", "lib/other.py", "--old", "1", "--new", "2")
    assert repo.git("status", "--porcelain") == "M lib/other.py"


@table(
    {
        "a running writer's": (".editgate-{pid}-0123456789ab.tmp", False, True),
        "the user's own": (".editgate-notes.tmp", True, True),
        "old, and its number is in use again": (".editgate-{pid}-0123456789ab.tmp", True, False),
        "an earlier release's": (".editgate-0123456789ab.tmp", False, False),
    }
)
def test_which_temporary_files_stay(name, is_old, stays, tmp_path):
    path = tmp_path / name.format(pid=os.getpid())
    path.touch()
    if is_old:
        os.utime(path, (0, 0))
    files.write(tmp_path / "a", b"")
    assert path.exists() == stays


@pytest.mark.parametrize("redirection", [">/dev/full", ">/dev/full 2>&1", ">&-"])
def test_a_write_that_cannot_be_reported_still_exits_0(repo, redirection):
    if not os.path.exists("/dev/full"):
        pytest.skip("there is no /dev/full")
    repo.commit(OLD)
    done = repo.run("sh", "-c", f'"$@" {redirection}', "sh", *EDITGATE, "apply", "-", stdin=PATCH)
    assert (done.returncode, repo.read("a.txt")) == (0, "new\n")
    assert ("was written" in done.err) == (redirection == ">/dev/full")


def test_a_write_whose_coloured_report_meets_a_closed_pipe_exits_0(repo):
    read, write = os.pipe()
    os.close(read)
    command = [*EDITGATE, "edit", "app.py", "--after", "1", "--new", "(", "--force"]
    env = os.environ | {"FORCE_COLOR": "1"}
    done = subprocess.run(command, cwd=repo.path, stdout=write, stderr=subprocess.PIPE, env=env)
    os.close(write)
    assert (done.returncode, b"was written" in done.stderr) == (0, True)


def test_root_keeps_the_owner_of_an_edited_or_moved_file(repo):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    repo.write(OLD)
    for name in OLD:
        os.chown(repo.path / name, 1234, 5678)
        os.chmod(repo.path / name, 0o4750)
    patch = (
        "*** Begin Patch\n*** Update File: a.txt\n-a\n+new\n"
        "*** Update File: b.txt\n*** Move to: d.txt\n-b\n+new\n*** End Patch"
    )
    assert repo.editgate("apply", "-", stdin=patch).returncode == 0
    after = [os.stat(repo.path / name) for name in ("a.txt", "d.txt")]
    assert [(s.st_uid, s.st_gid, s.st_mode & 0o7777) for s in after] == [(1234, 5678, 0o4750)] * 2


def test_a_file_is_written_where_there_are_no_owners(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "fchown")
    (tmp_path / "a").touch()
    files.write(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"
