"""Writes under signals, kills, a full stdout and another user."""

import os
import signal
import struct
import subprocess
import sys
from itertools import count

import pytest

from editgate import patches
from editgate.editing.transaction import write_all
from editgate.errors import CannotCheck
from editgate.patches.applier import Applied, apply
from editgate.sources.patched import target_of
from editgate.system import files
from tests.patches.test_applier_properties import on_disk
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


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failure_among_many_files_changes_none(failing, has_links, repo, monkeypatch):
    texts = {f"d{n % 3}/{n}.txt": f"{n}\n" for n in range(50)}
    repo.commit(texts)
    real, calls = getattr(os, failing), count(1)

    def fail_once(*arguments):
        if next(calls) == 30:
            raise OSError(28, "No space left on device")
        real(*arguments)

    def refuse(*_):
        raise OSError(1, "Operation not permitted")

    monkeypatch.setattr(os, failing, fail_once)
    monkeypatch.setattr(os, "link", os.link if has_links else refuse)
    applied = Applied([(path, text.encode(), b"new") for path, text in texts.items()], {}, {}, {})
    with pytest.raises(CannotCheck, match="no file was changed"):
        write_all(str(repo.path), applied)
    assert repo.git("status", "--porcelain", "--ignored") == ""
    write_all(str(repo.path), applied)
    assert {repo.read(path) for path in texts} == {"new"}
    assert not list(repo.path.rglob(".editgate-*"))


def test_the_next_write_anywhere_removes_what_a_kill_left(repo):
    repo.commit(OLD)
    env = with_prelude(repo, "os.replace = lambda *_: os.kill(os.getpid(), 9)")
    assert repo.editgate("apply", "-", stdin=PATCH, env=env).returncode == -9
    assert len(list(repo.path.rglob(".editgate-*.tmp"))) == 6
    assert repo.git("status", "--porcelain") == ""
    repo.editgate("edit", "lib/other.py", "--old", "1", "--new", "2")
    assert repo.git("status", "--porcelain", "--ignored") == "M lib/other.py"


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


# No commit has these texts, and only `edited` is meant to lose its own.
UNSAVED = {
    ".env": b"secret\n",
    "edited": b"old\n",
    "left": b"on the left\n",
    "right": b"on the right\n",
    "moved": b"moving\n",
    "tool": b"becomes a folder\n",
    "box/only": b"becomes a file\n",
}
MOVES = [
    ("moved", "far/away"),
    ("left", "aside"),
    ("right", "left"),
    ("aside", "right"),
    ("tool", "tool/main"),
    ("box/only", "box"),
]
EVERY_KIND_OF_STEP = (
    "*** Begin Patch\n*** Update File: .env\n+more\n*** Update File: edited\n-old\n+new\n"
    + "".join(f"*** Update File: {old}\n*** Move to: {new}\n" for old, new in MOVES)
    + "*** End Patch\n"
)
MOVED = {
    ".env": b"secret\nmore\n",
    "edited": b"new\n",
    "left": UNSAVED["right"],
    "right": UNSAVED["left"],
    "far/away": UNSAVED["moved"],
    "tool/main": UNSAVED["tool"],
    "box": UNSAVED["box/only"],
}
# Python announces each of these before it asks the system.
STEPS = ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.chmod", "os.chown")


def write_with_a_fault(repo, fault, step):
    """Runs the write in a child. Returns its status, or None if it has fewer steps."""
    applied = apply(patches.parse(EVERY_KIND_OF_STEP.encode()), target_of(None, folder=repo.path))
    steps = count(1)

    def interfere(event, arguments):
        if event in STEPS and str(arguments[0]).startswith(str(repo.path)):
            number = next(steps)
            if number == step and fault == "a kill":
                os.kill(os.getpid(), signal.SIGKILL)
            if number == step or (number > step and fault == "a disk that stays broken"):
                raise OSError(5, "Input/output error", arguments[0])

    if not (child := os.fork()):
        status = 1
        try:
            sys.addaudithook(interfere)
            write_all(str(repo.path), applied, UNSAVED)
            status = 0 if next(steps) > step else 3
        except CannotCheck as error:
            status = 2 if "no file was changed" in error.message else 4
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return None if status == 3 else status


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("fault", ["a kill", "one failure", "a disk that stays broken"])
def test_a_fault_at_each_step_loses_no_text_and_leaves_no_copy_to_commit(empty, fault):
    empty.commit({".gitignore": ".env\n"})
    seen = set()
    for step in count(1):
        empty.git("clean", "-qffdx")
        empty.write(UNSAVED)
        status = write_with_a_fault(empty, fault, step)
        assert ".editgate-" not in empty.git("add", "-A", "--dry-run"), step
        for folder, _, _ in os.walk(empty.path):  # As later writes do.
            files.sweep(folder)
        everything = on_disk(empty)
        shown = {p: data for p, data in everything.items() if ".editgate-" not in p}
        del shown[".gitignore"]
        if status in (None, 0, 2):
            assert shown == (UNSAVED if status == 2 else MOVED), step
        else:
            assert all(data in (UNSAVED.get(p), MOVED.get(p)) for p, data in shown.items()), step
            texts = b"\0".join(everything.values())
            assert shown == MOVED or all(old in texts for old in UNSAVED.values()), step
        if status is None:
            break
        seen.add(status)
    assert seen == {"a kill": {-9}, "one failure": {0, 2}}.get(fault, {0, 2, 4})


def test_the_next_write_names_the_backup_of_unsaved_text_that_a_kill_left(repo):
    repo.write(OLD)
    env = with_prelude(repo, SIGNAL_AT_EACH_RENAME.format(handler="SIG_IGN", number=9))
    assert repo.editgate("apply", "-", stdin=PATCH, env=env).returncode == -9
    told = repo.editgate("edit", "lib/other.py", "--old", "1", "--new", "2").out
    backups = {path.name: path for path in repo.path.rglob(".editgate-*/old/*")}
    assert {name: path.read_text() for name, path in backups.items()} == {
        "a.txt": "a\n",
        "b.txt": "b\n",
    }
    assert all(str(path) in told for path in backups.values())


def access_list(user):
    """What `setfacl -m u:USER:rw` stores."""
    entries = [(1, 6, -1), (2, 6, user), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def attributes(path):
    return {name: os.getxattr(path, name) for name in os.listxattr(path)}, path.stat().st_mode


def test_an_edit_or_a_move_keeps_attributes_and_gains_none_from_the_folder(repo):
    repo.write(OLD)
    try:
        for name in ("a.txt", "b.txt"):
            os.setxattr(repo.path / name, "system.posix_acl_access", access_list(1234))
            os.setxattr(repo.path / name, "user.origin", name.encode())
        os.setxattr(repo.path / "deep", "system.posix_acl_default", access_list(5678))
    except (AttributeError, OSError):
        pytest.skip("this file system has no access lists")
    before = [attributes(repo.path / name) for name in OLD]
    patch = PATCH.replace(
        "--- a/b.txt\n+++ b/b.txt", "diff --git a/b.txt b/d.txt\nrename from b.txt\nrename to d.txt"
    )
    assert repo.editgate("apply", "-", stdin=patch).returncode == 0
    assert [attributes(repo.path / name) for name in ("a.txt", "d.txt", "deep/c.txt")] == before


def test_a_file_is_written_where_there_are_no_attributes(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "listxattr", raising=False)
    (tmp_path / "a").touch()
    files.write(tmp_path / "a", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a", b"new")]


@table({"private": ("077", 0o700, 0o600), "shared": ("002", 0o775, 0o664)})
def test_new_files_follow_the_umask(umask, executable, plain, repo):
    patch = "".join(
        f"diff --git a/{mode} b/{mode}\nnew file mode {mode}\n@@ -0,0 +1 @@\n+a\n"
        for mode in ("100755", "100644")
    )
    repo.run("sh", "-c", f'umask {umask}; "$@"', "sh", *EDITGATE, "apply", "-", stdin=patch)
    modes = [(repo.path / name).stat().st_mode & 0o777 for name in ("100755", "100644")]
    assert modes == [executable, plain]
