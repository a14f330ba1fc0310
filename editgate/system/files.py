"""Writes that either happen whole or leave the old file as it was.

Each temporary file lies in a folder of its own, whose `.gitignore` hides it. So a copy of a secret
that a kill leaves behind cannot be committed.
"""

from __future__ import annotations

import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_TEMPORARY = r"\.editgate-(?:(?P<writer>[0-9]{1,9})-)?[0-9a-f]{12}\.tmp"
_ABANDONED_SECONDS = 3600
_IGNORE_FILE = ".gitignore"
_KEPT = "old"


def prepare(
    path: str,
    data: bytes,
    mode: int | None = None,
    like: str | None = None,
    *,
    under: str | None = None,
    kept: bool = False,
) -> str:
    """Writes a temporary file to stand in for `path`, beside it or `under` a folder above it.

    It has the owner, the extended attributes and, by default, the mode of the file `like`, or else
    of `path`. If there is no such file, the umask applies. `sweep` spares one that is `kept`.
    """
    like = like or path
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    with _hidden_place(path, under or os.path.dirname(path), kept=kept) as temporary:
        old = os.stat(like) if os.path.isfile(like) else None
        with open(os.open(temporary, flags, 0o600 if old else mode or 0o666), "wb") as file:
            file.write(data)
            file.flush()
            if old:
                _keep_owner(file.fileno(), old)
                _keep_attributes(file.fileno(), like)
                os.chmod(temporary, stat.S_IMODE(old.st_mode) if mode is None else mode)
            os.fsync(file.fileno())
    return temporary


def back_up(path: str, data: bytes, *, under: str, kept: bool) -> str:
    """Like `prepare`, for the `data` that `path` holds now.

    A hard link needs no writing. One that is `kept` is copied, so that no later edit can reach it.
    """
    if not kept:
        with suppress(OSError), _hidden_place(path, under, kept=False) as temporary:
            os.link(path, temporary)
            return temporary
    return prepare(path, data, under=under, kept=kept)


@contextmanager
def _hidden_place(path: str, under: str, *, kept: bool) -> Iterator[str]:
    """Yields a name in a new folder that git ignores. The folder goes again if the block fails."""
    home = os.path.join(under, f".editgate-{os.getpid()}-{os.urandom(6).hex()}.tmp")
    name = os.path.join(_KEPT, os.path.relpath(path, under)) if kept else "new"
    temporary = os.path.join(home, name)
    try:
        os.makedirs(os.path.dirname(temporary))
        with open(os.path.join(home, _IGNORE_FILE), "xb") as file:
            file.write(b"*\n")
        yield temporary
    except BaseException as error:
        _remove(home)
        if isinstance(error, OSError):
            error.filename = path
        raise


def write(path: str | os.PathLike[str], data: bytes, mode: int | None = None) -> None:
    """A link is followed, so that a settings file kept elsewhere stays a link."""
    real = os.path.realpath(path)
    sweep(os.path.dirname(real))
    temporary = prepare(real, data, mode)
    try:
        os.replace(temporary, real)
    finally:
        discard(temporary)


def discard(temporary: str) -> None:
    """Removes what `prepare` made, whether or not the file has been moved into place."""
    home = os.path.dirname(temporary)
    while home != os.path.dirname(home) and not re.fullmatch(_TEMPORARY, os.path.basename(home)):
        home = os.path.dirname(home)
    if home != os.path.dirname(home):
        _remove(home)


def sweep(folder: str) -> list[str]:
    """Removes what killed writers left in a folder, and returns the backups that must stay."""
    kept = []
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(".editgate-") and (found := re.fullmatch(_TEMPORARY, name)):
                home = os.path.join(folder, name)
                is_old = time.time() - os.lstat(home).st_mtime > _ABANDONED_SECONDS
                if is_old or not (found["writer"] and _may_be_running(int(found["writer"]))):
                    if only_copies := list(_only_copies(home)):
                        kept += only_copies
                    else:
                        _remove(home)
    return kept


def _only_copies(home: str) -> Iterator[str]:
    """The backups that hold text which the file itself no longer has."""
    top = os.path.join(home, _KEPT)
    if os.path.islink(home) or os.path.islink(top):
        return
    for folder, _, names in os.walk(top):
        for backup in (os.path.join(folder, name) for name in names):
            original = os.path.join(os.path.dirname(home), os.path.relpath(backup, top))
            if os.path.isfile(original) and os.path.isfile(backup):
                with open(backup, "rb") as copy, open(original, "rb") as file:
                    data = copy.read()  # A kill may have cut it short.
                    if file.read(len(data)) == data:
                        continue
            yield backup


def _remove(home: str) -> None:
    """The `.gitignore` goes last, so that it hides whatever cannot be removed."""
    with suppress(OSError):
        if not stat.S_ISDIR(os.lstat(home).st_mode):  # Earlier releases left plain files.
            os.unlink(home)
        for folder, _, names in os.walk(home, topdown=False):
            for name in sorted(names, key=_IGNORE_FILE.__eq__):
                os.unlink(os.path.join(folder, name))
            os.rmdir(folder)


def _may_be_running(pid: int) -> bool:
    if os.name == "posix":  # On Windows, signal 0 is Ctrl-C.
        try:
            os.kill(pid, 0)
        except OSError as error:
            return not isinstance(error, ProcessLookupError)
    return True


def _keep_owner(descriptor: int, old: os.stat_result) -> None:
    """Only root may give a file away, but a member of its group may keep that."""
    if hasattr(os, "fchown"):
        for user, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.fchown(descriptor, user, group)


def _keep_attributes(descriptor: int, like: str) -> None:
    """Linux keeps access lists among these. One that the folder handed down is taken away again."""
    try:
        wanted, inherited = os.listxattr(like), os.listxattr(descriptor)
    except (AttributeError, OSError):  # The system, or the file system, has none.
        return
    for name in {"system.posix_acl_access"}.intersection(inherited).difference(wanted):
        os.removexattr(descriptor, name)
    # The access list comes after `user.` names, since it may take away the right to set them.
    for name in sorted(wanted, reverse=True):
        if name == "security.selinux":
            with suppress(OSError):  # The policy decides who may relabel.
                os.setxattr(descriptor, name, os.getxattr(like, name))
        elif not name.startswith("security."):  # The rest of these vouch for the old content.
            os.setxattr(descriptor, name, os.getxattr(like, name))
