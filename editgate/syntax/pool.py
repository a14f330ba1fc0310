"""The processes in which parsers run, since one may hang or crash and cannot be interrupted."""

from __future__ import annotations

import atexit
import os
import pickle
import threading
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar, cast

from editgate.errors import Unverifiable
from editgate.syntax.worker import TIMER_SIGNALS, Child, Job
from editgate.system.cores import can_fork, own_cores

T = TypeVar("T")
# How a child ends when the watchdog, or a timer, runs out.
_TIMED_OUT = (1, *(-number for number in TIMER_SIGNALS))
# Another child must load its grammars first. That pays once this much text is waiting for each.
_BACKLOG = 60_000
_MOST_CHILDREN = 8


class Task(Generic[T]):
    """A function call that has been sent to a child process."""

    def __init__(self, job: Job, size: int) -> None:
        self.job: Job | None = job
        self.size = size
        self.worker: _Worker | None = None
        self.reply: bytes | Unverifiable | None = None
        self.is_retry = False

    def result(self) -> T:
        """Waits for the result. Raises what the function raised, or `Unverifiable` if its child
        died.
        """
        with _lock:
            try:
                while self.reply is None:
                    if self.worker in _workers():
                        self.worker.collect_one()
                    else:
                        _assign(self)
            except BaseException:
                stop()
                raise
        if isinstance(self.reply, Unverifiable):
            raise self.reply
        returned, value = pickle.loads(self.reply)
        if not returned:
            raise value
        return cast("T", value)


class _Worker:
    """A child process, and the tasks that it has yet to answer, in order."""

    def __init__(self) -> None:
        self.child = Child(fork=can_fork())
        self.owed: deque[Task[object]] = deque()
        self.backlog = 0

    def collect_one(self) -> None:
        task = self.owed.popleft()
        self.backlog -= task.size
        task.reply = self.child.receive()
        if task.reply is not None:
            task.job = None
            return
        _workers().remove(self)
        if self.child.end(kill=False) in _TIMED_OUT:
            why = "timed out" if self.child.has_started else "could not be started"
            task.reply = Unverifiable(f"its parser {why}")
        elif task.is_retry:  # The first child may have been killed while it was idle.
            task.reply = Unverifiable("its parser crashed")
        task.is_retry = True
        for waiting in self.owed:
            _assign(waiting)


def submit(
    function: Callable[..., T], *arguments: object, seconds: float, size: int = 0
) -> Task[T]:
    """Starts a call of a module-level function. `size` is that of the text which it parses."""
    task: Task[T] = Task((function, arguments, seconds), size)
    with _lock:
        _assign(task)
    return task


def call(function: Callable[..., T], *arguments: object, seconds: float) -> T:
    return submit(function, *arguments, seconds=seconds).result()


def start() -> None:
    """Starts a child now, if there is none."""
    with _lock:
        if can_fork() and not _workers():
            _workers().append(_Worker())


def _assign(task: Task[T]) -> None:
    workers = _workers()
    worker = min(workers, key=lambda worker: worker.backlog, default=None)
    has_spare_core = len(workers) < min(own_cores(), _MOST_CHILDREN)
    if worker is None or (worker.backlog > _BACKLOG and has_spare_core):
        workers.append(worker := _Worker())
    assert task.job
    task.worker = worker
    worker.owed.append(cast("Task[object]", task))
    worker.backlog += task.size
    worker.child.send(task.job)


_by_process: dict[int, list[_Worker]] = {}
_lock = threading.RLock()


def _workers() -> list[_Worker]:
    """Returns this process's own workers. A forked process must not use its parent's."""
    return _by_process.setdefault(os.getpid(), [])


@atexit.register
def stop() -> None:
    while workers := _workers():
        workers.pop().child.end(kill=True)
