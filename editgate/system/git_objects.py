"""Reads objects through one `git cat-file`, which is kept running."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from editgate import limits
from editgate.errors import TooLarge, Unverifiable
from editgate.records import NamedTuple
from editgate.system.pipes import widen

# This many ids fit in the smallest pipe, so asking for them never blocks.
READ_AHEAD = 60


class GitObject(NamedTuple):
    id: str
    type: str
    data: bytes


class ObjectReader:
    def __init__(
        self,
        process: subprocess.Popen[bytes],
        read_alone: Callable[[str], bytes],
        meanwhile: Callable[[], object],
    ) -> None:
        """`read_alone` gives a blob that is too large to pass through `process`."""
        assert process.stdout
        widen(process.stdout.fileno())
        self._process = process
        self._read_alone = read_alone
        self._meanwhile = meanwhile
        self._owner = os.getpid()
        self._is_open = True

    @property
    def is_usable(self) -> bool:
        """A forked worker must not share its parent's pipes."""
        return self._is_open and self._owner == os.getpid()

    def read(self, names: list[bytes]) -> list[GitObject | Unverifiable | None]:
        """At least the first of the objects."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        with suppress(OSError):
            requests.write(b"\n".join(names) + b"\n")
            requests.flush()
        self._meanwhile()
        found: list[GitObject | Unverifiable | None] = []
        for _ in names:
            header = replies.readline().split()
            size = int(header[2]) if len(header) == 3 and header[2].isdigit() else None
            # Some names, such as `@{upstream}` with none set, make git exit.
            if not header or (size or 0) > limits.FILE_BYTES:
                self.close()
                return [*found, self._too_large(header[0].decode(), size) if size else None]
            if size is None:
                found.append(None)
            else:
                found.append(GitObject(header[0].decode(), header[1].decode(), replies.read(size)))
                replies.read(1)
        return found

    def _too_large(self, name: str, size: int) -> TooLarge:
        return TooLarge(limits.too_large(limits.FILE_BYTES), size, partial(self._read_alone, name))

    def close(self) -> None:
        if self.is_usable:
            self._is_open = False
            self._process.kill()
            with suppress(OSError), self._process:
                pass
