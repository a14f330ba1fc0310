"""Runs a native parser in a child process, since it may hang or crash and cannot be interrupted."""

from __future__ import annotations

import atexit
import os
import pickle
import threading
from collections.abc import Callable, Iterable
from itertools import count
from typing import TypeVar, cast

from editgate import limits
from editgate.errors import Unverifiable
from editgate.syntax.worker import TIMER_SIGNALS, Child
from editgate.syntax.worker import Job as Job

T = TypeVar("T")
# How the child ends when the watchdog, or a timer, runs out.
_TIMED_OUT = (1, *(-number for number in TIMER_SIGNALS))
# Another child must load its grammars first. That pays once this much text is waiting for each.
_BACKLOG = 100_000
_MOST_CHILDREN = 4
# Past this much text, jobs that were announced and never asked for are forgotten.
_UNCLAIMED = 4 * limits.MIB
_numbers = count()


def can_fork() -> bool:
    """Forking a process that has other threads can deadlock the child."""
    return hasattr(os, "fork") and threading.active_count() == 1


def call(function: Callable[..., T], *arguments: object, seconds: float) -> T:
    """Call a module-level function in a child, which is started once and kept."""
    with _lock:
        try:
            reply = _own_pool().reply_to((function, arguments, seconds))
        except Unverifiable:
            raise
        except BaseException:
            _stop()
            raise
    returned, value = pickle.loads(reply)
    if not returned:
        raise value
    return cast("T", value)


def can_get_ahead() -> bool:
    return can_fork()


def start() -> None:
    """Starts a child now, if there is none."""
    with _lock:
        if can_fork() and not _own_pool().workers:
            _pool.workers.append(_Worker())


def get_ahead(groups: Iterable[Iterable[Job]]) -> None:
    """Starts the children on calls that are likely to come, while this process does other work.

    The jobs of a group go to one child, so that they can share its trees. If the result of the
    first has a true `spares_the_rest`, the others are run only if they are called.
    """
    with _lock:
        _own_pool().forget_unclaimed()
    for jobs in groups:
        first = None
        for job in jobs:
            with _lock:
                first = _own_pool().announce(job, first)


class _Task:
    def __init__(self, job: Job, worker: _Worker) -> None:
        self.job = job
        self.worker = worker
        self.number = next(_numbers)
        self.size = len(_text_of(job))
        self.begun = False
        self.reply: bytes | None = None


class _Worker:
    """A child, and the jobs that it still owes."""

    def __init__(self) -> None:
        self.child = Child(fork=can_fork())
        self.alive = True
        self.backlog = 0
        self.texts: set[int] = set()
        """The hashes of the texts that it was given, whose trees it may still have."""
        self._owed: dict[int, _Task] = {}

    def give(self, task: _Task, group: int | None = None) -> None:
        self._owed[task.number] = task
        self.backlog += task.size
        self.texts.add(hash(_text_of(task.job)))
        self.child.send(task.number, task.job, group=group)

    def wait_for(self, task: _Task) -> None:
        """If the child dies, only the job that it had begun is blamed."""
        while self.alive and task.reply is None:
            message = self.child.receive()
            if message is None:
                self.alive = False
                how = "timed out" if self.child.end(kill=False) in _TIMED_OUT else "crashed"
                for owed in self._owed.values():
                    if owed.begun:
                        owed.reply = pickle.dumps((False, Unverifiable(f"its parser {how}")))
            elif message[1] is None:
                self._owed[message[0]].begun = True
            else:
                done = self._owed.pop(message[0])
                done.reply = message[1]
                self.backlog -= done.size


class _Pool:
    def __init__(self) -> None:
        self.owner = os.getpid()
        self.workers: list[_Worker] = []
        self._announced: dict[str, list[_Task]] = {}
        self._unclaimed = 0

    def announce(self, job: Job, first: _Task | None) -> _Task:
        """Is given, and gives, the first task of the job's group."""
        tasks = self._announced.setdefault(_text_of(job), [])
        task = next((task for task in tasks if task.job == job), None)
        if task is None:
            task = _Task(job, first.worker if first else self._worker_for(job, may_grow=True))
            task.worker.give(task, (first or task).number)
            tasks.append(task)
            self._unclaimed += task.size
        return first or task

    def forget_unclaimed(self) -> None:
        if self._unclaimed > _UNCLAIMED:
            self._announced.clear()
            self._unclaimed = 0

    def reply_to(self, job: Job) -> bytes:
        if task := self._claim(job):
            if task.reply is None and task.worker.alive:
                task.worker.child.send(task.number, None)
                task.worker.wait_for(task)
            if task.reply:
                return task.reply
        # A child that died before it began this job says nothing about the job.
        for _ in range(len(self.workers) + 2):
            task = _Task(job, self._worker_for(job, may_grow=False))
            task.worker.give(task)
            task.worker.wait_for(task)
            if task.reply is not None:
                return task.reply
        raise Unverifiable("its parser could not be started")

    def _claim(self, job: Job) -> _Task | None:
        text = _text_of(job)
        tasks = self._announced.get(text, [])
        task = next((task for task in tasks if task.job == job), None)
        if task:
            tasks.remove(task)
            self._unclaimed -= task.size
            if not tasks:
                del self._announced[text]
        return task

    def _worker_for(self, job: Job, *, may_grow: bool) -> _Worker:
        self.workers = [worker for worker in self.workers if worker.alive]
        text = hash(_text_of(job))
        if known := next((worker for worker in self.workers if text in worker.texts), None):
            return known
        idlest = min(self.workers, key=lambda worker: worker.backlog, default=None)
        if idlest is None or (may_grow and idlest.backlog > _BACKLOG and self._has_spare_core()):
            idlest = _Worker()
            self.workers.append(idlest)
        return idlest

    def _has_spare_core(self) -> bool:
        return can_fork() and len(self.workers) < min(own_cores(), _MOST_CHILDREN)


def own_cores() -> int:
    """A process that was forked from the first is one of several that fill the cores already."""
    return cores() if os.getpid() == _FIRST_PROCESS else 1


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _text_of(job: Job) -> str:
    """What a job parses is its longest argument."""
    return max((given for given in job[1] if isinstance(given, str)), key=len, default="")


_FIRST_PROCESS = os.getpid()
_pool = _Pool()
_lock = threading.Lock()


def _own_pool() -> _Pool:
    global _pool
    if _pool.owner != os.getpid():
        _pool = _Pool()
    return _pool


@atexit.register
def _stop() -> None:
    global _pool
    workers, _pool = _own_pool().workers, _Pool()
    for worker in workers:
        if worker.alive:
            worker.child.end(kill=True)
