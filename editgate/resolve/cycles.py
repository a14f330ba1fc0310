"""Keeps a cycle, such as two modules that star-import each other, from bending later answers.

An answer that met an unfinished question further out has not seen everything. It is provisional, and
is forgotten once that question is finished. Otherwise it would depend on what was asked first.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TypeVar

from editgate.index.resolution import UNKNOWN, Missing, Resolution

Question = TypeVar("Question", bound=Hashable)
_NONE = 1 << 30


class Answers:
    def __init__(self) -> None:
        self.settled: dict[Hashable, Resolution] = {}
        self._provisional: dict[Hashable, tuple[Resolution, Hashable]] = {}
        self._depths: dict[Hashable, int] = {}
        self._stack: list[Hashable] = []
        self._outermost_met = _NONE

    def is_open(self, question: Hashable) -> bool:
        """Whether a question is still being worked on. If so, the current answer now depends on it."""
        depth = self._depths.get(question)
        if depth is not None and depth < self._outermost_met:
            self._outermost_met = depth
        return depth is not None

    def of(self, question: Question, work: Callable[[Question], Resolution]) -> Resolution:
        if (found := self.settled.get(question)) is not None:
            return found
        if self.is_open(question):
            return UNKNOWN
        if (earlier := self._provisional.get(question)) and self.is_open(earlier[1]):
            return earlier[0]
        outer, self._outermost_met = self._outermost_met, _NONE
        depth = self._depths[question] = len(self._stack)
        self._stack.append(question)
        try:
            found = work(question)
        finally:
            del self._depths[self._stack.pop()]
            met, self._outermost_met = self._outermost_met, outer
        if met >= depth:
            self.settled[question] = found
        else:
            found = UNKNOWN if isinstance(found, Missing) else found
            self._provisional[question] = found, self._stack[met]
            self._outermost_met = min(outer, met)
        if not depth:
            self._provisional.clear()
        return found
