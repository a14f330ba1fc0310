"""Which session edited which file, where several agents share a worktree.

Each session appends to a log of its own, beside its turn's record. A log holds digests, never text.
"""

from __future__ import annotations

import json
import os
import time
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from contextlib import suppress
from zlib import crc32

from editgate.records import NamedTuple
from editgate.system.locks import locked

VERSION = 1
SUFFIX = ".edits"
_LOCK_SECONDS = 5


class Step(NamedTuple):
    """One edit of one file, from one digest to another."""

    time: float
    before: str
    after: str


def digest(data: bytes | None) -> str:
    """An agent may report a file without its byte-order mark and CRLF, and git may store it so."""
    if data is None:
        return ""
    plain = data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
    return f"{len(plain)}-{crc32(plain):08x}"  # hashlib is slow to import.


def record(log: str, before: Mapping[str, bytes | None], after: Mapping[str, bytes | None]) -> None:
    """A file that `after` lacks is about to be edited."""
    line: dict[str, object] = {"version": VERSION, "time": time.time()}
    for side, texts in (("before", before), ("after", after)):
        line[side] = {path: digest(data) for path, data in texts.items()}
    os.makedirs(os.path.dirname(log), exist_ok=True)
    with locked(os.path.dirname(log), _LOCK_SECONDS), open(log, "a", encoding="ascii") as file:
        file.write("\n" + json.dumps(line))  # A line that a kill cut short spoils no other.


def by_others(own_log: str, since: float) -> dict[str, list[Step]]:
    """The files that only other sessions edited since a time, each with its steps in order."""
    steps: dict[str, list[Step]] = {}
    with suppress(OSError):
        for entry in os.scandir(os.path.dirname(own_log)):
            if entry.name.endswith(SUFFIX) and entry.path != own_log:
                for path, step in _steps(entry.path, since):
                    steps.setdefault(path, []).append(step)
    own = {path for path, _ in _steps(own_log, since)} if steps else set()
    return {path: sorted(found) for path, found in steps.items() if path not in own}


def results(steps: list[Step], start: bytes | None) -> list[str]:
    """What the steps made of a text, leaving out those that began from any other."""
    reached = [digest(start)]
    for step in steps:
        if step.before in reached:
            reached.append(step.after)
    return reached


def _steps(log: str, since: float) -> Iterator[tuple[str, Step]]:
    # What was on disk just before an edit is surer than what can be worked out after it.
    seen: dict[str, str] = {}
    last: dict[str, str] = {}
    with suppress(OSError), open(log, "rb") as file:
        for text in file:
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                line = json.loads(text)
                for path, before in line["before"].items() if line["version"] == VERSION else ():
                    if path not in line["after"]:
                        seen[path] = before
                        continue
                    step = Step(line["time"], str(seen.get(path, before)), str(line["after"][path]))
                    # With both the user's hooks and the project's, each edit is reported twice.
                    is_repeat = seen.pop(path, None) is None and last.get(path) == step.after
                    last[path] = step.after
                    if step.time >= since and not is_repeat:
                        yield path, step
