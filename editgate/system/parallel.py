"""Spreads work over the machine's cores."""

from __future__ import annotations

import gc
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from editgate.errors import CannotCheck
from editgate.system.cores import can_fork, cores

Item = TypeVar("Item")
Result = TypeVar("Result")
_work: Callable[[Any], Any]


def in_order(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Like `map`, in worker processes. Few results wait at a time, so memory stays flat."""
    workers = min(cores(), len(items))
    if workers < 2:
        yield from map(work, items)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    # A spawned worker starts as `python -c`, which would import from the current folder first.
    safe_path = os.environ.get("PYTHONSAFEPATH", "")
    os.environ["PYTHONSAFEPATH"] = "1"
    pool = ProcessPoolExecutor(workers, context, initializer=_start, initargs=(work,))
    waiting: deque[Future[Result]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(_run, item))
            if len(waiting) > 16 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        message = "A worker process was killed; free some memory and try again."
        raise CannotCheck("system", message) from None
    finally:
        os.environ["PYTHONSAFEPATH"] = safe_path
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any]) -> None:
    import signal

    global _work
    _work = work
    gc.freeze()  # A collection that visited what was inherited would copy all of its pages.
    # The parent answers Ctrl-C, and lets each worker finish its item and clean up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "setitimer"):  # A worker would wait for ever for a parent that was killed.
        parent = os.getppid()
        signal.signal(signal.SIGALRM, lambda *_: os.getppid() == parent or os._exit(1))
        signal.setitimer(signal.ITIMER_REAL, 1, 1)


def _run(item: object) -> Any:
    return _work(item)
