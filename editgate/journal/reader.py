"""Streams the journal as it stood when it was opened."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any, BinaryIO

from editgate.errors import CannotCheck
from editgate.journal import frames, older
from editgate.journal.frames import Damage, Frame

_MAX_VERDICT_BYTES = 4 * 1024 * 1024
_MAX_PROBLEMS = 20
_KEYS = {
    "verdict": str,
    "time": str,
    "entry": str,
    "errors": dict,
    "findings": list,
    "file_count": int,
}


class Reader(ExitStack):
    def __init__(self, path: str) -> None:
        super().__init__()
        self.problems: list[str] = []
        self._files: list[tuple[BinaryIO, int]] = []
        for name in (older(path), path):
            with suppress(FileNotFoundError):
                file = self.enter_context(open(name, "rb", buffering=0))  # noqa: SIM115
                self._files.append((file, os.fstat(file.fileno()).st_size))

    def verdicts(self, *, only_blocked: bool = False) -> Iterator[dict[str, Any]]:
        for number, file, frame in self._numbered():
            if frame.kind == frames.BLOCKED or (frame.kind == frames.PASSED and not only_blocked):
                try:
                    yield {"number": number, **_verdict(file, frame)}
                except Damage:
                    self._note(file, frame.offset, "is corrupt")

    def refused_input(self, wanted: int) -> Iterator[bytes]:
        verdict_end = None
        for number, file, frame in self._numbered():
            if number == wanted and frame.kind != frames.INPUT:
                verdict_end = frame.end
            elif number == wanted and frame.offset == verdict_end:
                try:
                    yield from frames.payload(file, frame)
                except Damage:
                    message = f"The input of record {wanted} is corrupt, at offset {frame.offset} of {file.name}."
                    raise CannotCheck("journal", message) from None
                return
        problem = (
            f"Record {wanted} holds no refused input"
            if verdict_end
            else f"There is no record {wanted}"
        )
        raise CannotCheck("journal", f"{problem}; `editgate log --blocked` lists the blocks.")

    def _numbered(self) -> Iterator[tuple[int, BinaryIO, Frame]]:
        """Numbers come from headers alone, so a filter cannot change them."""
        number = 0
        for file, size in self._files:
            for found in frames.scan(file, size):
                if isinstance(found, Damage):
                    self._note(file, found.args[0], "is corrupt")
                elif found.version != frames.VERSION:
                    self._note(file, found.offset, "needs a newer editgate")
                else:
                    number += found.kind in (frames.PASSED, frames.BLOCKED)
                    yield number, file, found

    def _note(self, file: BinaryIO, offset: int, what: str) -> None:
        if len(self.problems) < _MAX_PROBLEMS:
            self.problems.append(
                f"the record at offset {offset} of {file.name} {what}, and was skipped"
            )


def _verdict(file: BinaryIO, frame: Frame) -> dict[str, Any]:
    if frame.length <= _MAX_VERDICT_BYTES:
        with suppress(ValueError, RecursionError):
            record = json.loads(b"".join(frames.payload(file, frame)))
            if isinstance(record, dict) and all(
                isinstance(record.get(k), kind) for k, kind in _KEYS.items()
            ):
                return record
    raise Damage(frame.offset)
