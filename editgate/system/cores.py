"""How much of the machine this process may use."""

from __future__ import annotations

import os
import threading

_FIRST_PROCESS = os.getpid()


def can_fork() -> bool:
    """Forking a process that has other threads can deadlock the child."""
    return hasattr(os, "fork") and threading.active_count() == 1


def own_cores() -> int:
    """A process that was forked from the first is one of several that fill the cores already."""
    return cores() if os.getpid() == _FIRST_PROCESS else 1


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
