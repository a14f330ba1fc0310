"""How far a check has got, and how long it may still take."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from editgate.errors import OutOfTime
from editgate.records import NamedTuple

T = TypeVar("T")


class Pace(NamedTuple):
    progress: Callable[[int, int, str], None] | None = None
    """Called with the number of files done, their total, and the name of the stage."""
    deadline: float | None = None
    """When the check must answer with what it has, by `time.monotonic`."""

    @property
    def is_late(self) -> bool:
        return self.deadline is not None and time.monotonic() > self.deadline

    def check(self) -> None:
        """Call it before each piece of work, where the caller names what is left undone."""
        if self.is_late:
            raise OutOfTime

    def over(self, items: Sequence[T], stage: str) -> Iterator[T]:
        """Yields the items, and reports the progress."""
        for done, item in enumerate(items):
            self.report(done, len(items), stage)
            yield item

    def report(self, done: int, total: int, stage: str) -> None:
        if self.progress:
            self.progress(done, total, stage)
