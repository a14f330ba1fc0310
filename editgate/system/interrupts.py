"""Puts off Ctrl-C and its kin during steps that must not stop halfway."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager


@contextmanager
def held() -> Iterator[Sequence[int]]:
    """Yields the signals that have come so far. The first takes effect when the block ends."""
    waiting: list[int] = []
    # Python runs signal handlers in the main thread only, and lets no other thread set them.
    names = (
        ("SIGINT", "SIGTERM", "SIGHUP")
        if threading.current_thread() is threading.main_thread()
        else ()
    )
    previous = {
        number: signal.signal(number, lambda received, _: waiting.append(received))
        for number in (getattr(signal, name) for name in names if hasattr(signal, name))
        if signal.getsignal(number) not in (signal.SIG_IGN, None)
    }
    try:
        yield waiting
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
        if waiting:
            signal.raise_signal(waiting[0])
