"""Runs a native parser in a child process, since it may hang or crash and cannot be interrupted."""

from __future__ import annotations

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from select import select
from typing import IO, TypeVar, cast

from editgate import limits
from editgate.errors import Unverifiable

T = TypeVar("T")
Job = tuple[Callable[..., object], tuple[object, ...], float]
"""A function, its arguments, and the seconds of CPU time that it may take."""
# How the child ends when the watchdog, or the CPU timer, runs out.
_TIMED_OUT = (1, -signal.SIGPROF) if hasattr(signal, "SIGPROF") else (1,)
_TAKEN = b"+"


def can_fork() -> bool:
    """Forking a process that has other threads can deadlock the child."""
    return hasattr(os, "fork") and threading.active_count() == 1


def call(function: Callable[..., T], *arguments: object, seconds: float) -> T:
    """Call a module-level function in the child, which is started once and kept."""
    with _lock:
        try:
            # A child that died before it took this job says nothing about the job.
            if not any(_hand_over((function, arguments, seconds)) for _ in range(2)):
                raise Unverifiable("its parser could not be started")
            assert _child
            returned, value = pickle.load(_child.replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            timed_out = _stop(kill=False) in _TIMED_OUT
            raise Unverifiable(f"its parser {'timed out' if timed_out else 'crashed'}") from None
        except BaseException:
            _stop()
            raise
    if not returned:
        raise value
    return cast("T", value)


def can_get_ahead() -> bool:
    return can_fork() and (_child is None or _child.owner != os.getpid())


def get_ahead(jobs: Sequence[Job]) -> None:
    """Starts the child on calls that are likely to come, while this process does other work."""
    global _child
    with _lock:
        if can_get_ahead():
            _child = _Child(jobs)


def _hand_over(job: Job) -> bool:
    global _child
    if _child is None or _child.owner != os.getpid():
        _child = _Child()
    with suppress(OSError):
        pickle.dump(job, _child.requests)
        _child.requests.flush()
        if _child.replies.read(1) == _TAKEN:
            return True
    _stop()
    return False


class _Child:
    def __init__(self, likely: Sequence[Job] = ()) -> None:
        self.owner = os.getpid()
        self.process: subprocess.Popen[bytes] | None = None
        child_reads, we_write = os.pipe()
        we_read, child_writes = os.pipe()
        if can_fork():
            self.pid = os.fork()
            if self.pid == 0:
                try:
                    # Holding the parent's other pipes open would keep their readers waiting.
                    os.dup2(child_reads, 0)
                    os.dup2(child_writes, 1)
                    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
                    os.close(we_write)
                    os.close(we_read)
                    _serve(likely)
                finally:
                    os._exit(0)
        else:
            # -P keeps the project being checked off the child's import path.
            command = [sys.executable, "-P", "-m", __name__]
            self.process = subprocess.Popen(
                command, stdin=child_reads, stdout=child_writes, stderr=subprocess.DEVNULL
            )
            self.pid = self.process.pid
        os.close(child_reads)
        os.close(child_writes)
        self.requests: IO[bytes] = os.fdopen(we_write, "wb")
        self.replies: IO[bytes] = os.fdopen(we_read, "rb")

    def end(self, *, kill: bool) -> int:
        with suppress(OSError), self.replies, self.requests:
            if kill:
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        if self.process:
            return self.process.wait()
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


_child: _Child | None = None
_lock = threading.Lock()


@atexit.register
def _stop(*, kill: bool = True) -> int:
    global _child
    child, _child = _child, None
    return child.end(kill=kill) if child and child.owner == os.getpid() else 0


def _serve(likely: Sequence[Job] = ()) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Readers recurse as deeply as the code nests. Only this process is at risk from that.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 20_000))
    waiting = list(likely)
    ready: list[tuple[Job, bytes]] = []
    with os.fdopen(0, "rb") as requests, os.fdopen(1, "wb") as replies, suppress(EOFError):
        while True:
            # Only a forked child has jobs waiting, and where there is `fork`, `select` takes pipes.
            while waiting and not select([requests], [], [], 0)[0]:
                ready.append((waiting[0], _reply(*waiting.pop(0))))
            job = pickle.load(requests)
            if job in waiting:
                waiting.remove(job)
            replies.write(_TAKEN)
            replies.flush()
            index = next((n for n, (done, _) in enumerate(ready) if done == job), None)
            replies.write(_reply(*job) if index is None else ready.pop(index)[1])
            replies.flush()


def _reply(function: Callable[..., object], arguments: tuple[object, ...], seconds: float) -> bytes:
    # This watchdog is a C thread: it ends the process even while a parser holds the GIL.
    faulthandler.dump_traceback_later(seconds * limits.CLOCK_FACTOR, exit=True, file=2)
    _end_after_cpu_time(seconds)
    try:
        return pickle.dumps((True, function(*arguments)))
    except RecursionError:
        return pickle.dumps((False, Unverifiable("is nested too deeply")))
    except Exception as error:
        return pickle.dumps((False, error))
    finally:
        _end_after_cpu_time(0)
        faulthandler.cancel_dump_traceback_later()


def _end_after_cpu_time(seconds: float) -> None:
    """Zero cancels. A platform with no CPU timer is left with the watchdog."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)


if __name__ == "__main__":
    _serve()
