"""One child process that runs jobs in turn: how it is started and spoken to, and what it does."""

from __future__ import annotations

import faulthandler
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from editgate import limits
from editgate.errors import Unverifiable
from editgate.system.pipes import widen
from editgate.system.programs import child_environment

Job = tuple[Callable[..., object], tuple[object, ...], float]
"""A function, its arguments, and the seconds of CPU time that it may take."""
TIMER_SIGNALS = (signal.SIGPROF, signal.SIGALRM) if hasattr(signal, "setitimer") else ()
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as child; child._serve()"


def _import_path() -> list[str]:
    """Returns `sys.path` for a child, without the current folder unless editgate is loaded from it."""
    home = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    here = os.path.abspath(os.curdir)
    return [folder for folder in map(os.path.abspath, sys.path) if folder == home or folder != here]


class Child:
    def __init__(self, *, fork: bool) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.has_started = False
        (child_reads, we_write), (we_read, child_writes) = os.pipe(), os.pipe()
        widen(we_write)
        widen(we_read)
        if fork:
            self.pid = os.fork()
            if self.pid == 0:
                try:
                    # Holding the parent's other pipes open would keep their readers waiting.
                    os.dup2(child_reads, 0)
                    os.dup2(child_writes, 1)
                    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
                    os.close(we_write)
                    os.close(we_read)
                    _serve()
                finally:
                    os._exit(0)
        else:
            command = [sys.executable, "-P", "-c", _START, *_import_path()]
            self.process = subprocess.Popen(
                command,
                env=child_environment(),
                stdin=child_reads,
                stdout=child_writes,
                stderr=subprocess.DEVNULL,
            )
            self.pid = self.process.pid
        os.close(child_reads)
        os.close(child_writes)
        self._requests: IO[bytes] = os.fdopen(we_write, "wb")
        self._replies: IO[bytes] = os.fdopen(we_read, "rb")

    def send(self, job: Job) -> None:
        with suppress(OSError):  # A child that has died is noticed when its reply is due.
            pickle.dump(pickle.dumps(job), self._requests)
            self._requests.flush()

    def receive(self) -> bytes | None:
        """Returns the reply to the child's oldest job, or None if the child has died."""
        try:
            self.has_started = self.has_started or pickle.load(self._replies)
            reply: bytes = pickle.load(self._replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            return None
        return reply

    def end(self, *, kill: bool) -> int:
        with suppress(OSError), self._replies, self._requests:
            if kill:
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        if self.process:
            return self.process.wait()
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def _serve() -> None:
    from queue import SimpleQueue

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for timer in TIMER_SIGNALS:
        signal.signal(timer, signal.SIG_DFL)
    # Readers recurse as deeply as the code nests. Only this process is at risk from that.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 20_000))
    jobs: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """Receives jobs. It runs in a thread, so that the two processes never both wait to write."""
        try:
            with os.fdopen(0, "rb") as requests:
                while True:
                    jobs.put(pickle.load(requests))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    replies = os.fdopen(1, "wb")
    pickle.dump(True, replies)
    gc.freeze()
    gc.disable()
    while True:
        replies.flush()
        # An index is full of cycles, which keep its syntax tree alive. Between jobs all is garbage.
        if gc.get_count()[0] > _OBJECTS_BETWEEN_COLLECTIONS:
            gc.collect(0)
        pickle.dump(_reply(*pickle.loads(jobs.get())), replies)


def _reply(function: Callable[..., object], arguments: tuple[object, ...], seconds: float) -> bytes:
    _end_after(seconds)
    try:
        return pickle.dumps((True, function(*arguments)))
    except RecursionError:
        return pickle.dumps((False, Unverifiable(limits.TOO_DEEP)))
    except Exception as error:
        return pickle.dumps((False, error))
    finally:
        _end_after(0)


def _end_after(seconds: float) -> None:
    """Sets a timer that ends this process, even while a parser holds the GIL. Zero cancels it."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds * limits.CLOCK_FACTOR)
    elif seconds:  # This watchdog is a C thread, which takes longer to start than many a job.
        faulthandler.dump_traceback_later(seconds * limits.CLOCK_FACTOR, exit=True, file=2)
    else:
        faulthandler.cancel_dump_traceback_later()
