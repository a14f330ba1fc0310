"""The memory of `log`, and the time of `claims list`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.fixtures import Fixtures
from benchmarks.measure import editgate, medians
from benchmarks.rows import Row, timed
from editgate.claims import editing, rewriting
from editgate.claims.store import Anchor, Claim
from editgate.journal import frames
from editgate.limits import MIB
from editgate.system.git import Git


def log(made: Fixtures) -> Iterator[Row]:
    folder = made.repository("log", {}, {"a.py": "nope\n"})
    editgate(folder, "check", status=1)()
    file = folder / ".git/editgate/journal"
    record = file.read_bytes()
    peaks: dict[str, list[float]] = {"text": [], "json": []}
    for size in (4, 16, 64):
        file.write_bytes(record * (size * MIB // len(record)))
        for name, found in peaks.items():
            found.append(editgate(folder, "log", "--format", name).peak_mib())
    for name, found in peaks.items():
        figures = f"{', '.join(f'{peak:.1f}' for peak in found)} MiB"
        met = max(found) < 40 and max(found) - min(found) <= 8
        yield Row(
            f"`log` as {name}, of 4, 16 and 64 MiB, peak memory",
            figures,
            target="under 40 MiB, within 8",
            met=met,
        )
    header = frames.header(frames.PASSED, 10 * 1024 * MIB, 0)
    with file.open("wb") as sparse:
        sparse.write(header)
        sparse.seek(10 * 1024 * MIB, os.SEEK_CUR)
        sparse.write(header[-frames.TRAILER_BYTES :] + record)
    peak = editgate(folder, "log", "--blocked").peak_mib()
    yield Row(
        "`log --blocked` past a 10 GiB record, peak memory",
        f"{peak:.1f} MiB",
        target="no more than above",
        met=peak <= max(peaks["text"]) + 0.5,
    )


def claims(made: Fixtures) -> Iterator[Row]:
    few, many, unstamped = (
        _with_claims(made, name, count)
        for name, count in (("few", 1), ("many", 100), ("unstamped", 100))
    )
    (unstamped / ".git/editgate/stamps.json").unlink()
    base, stamped, hashed = medians(
        [editgate(folder, "claims", "list") for folder in (few, many, unstamped)], 11
    )
    yield timed("1,000 claims in 100 files", stamped, "10 claims", base, 3)
    yield timed("The same without stamps", hashed, "10 claims", base)


def _with_claims(made: Fixtures, name: str, count: int) -> Path:
    functions = "".join(f"\n\ndef claimed_{n}():\n    return {n}\n" for n in range(10))
    files = {f"m{n}.py": text + functions for n, text in enumerate(made.python[:count])}
    folder = made.repository(f"claims-{name}", files, {})
    anchors = [Anchor(path, f"claimed_{n}") for path in files for n in range(10)]
    rewriting.save(
        str(folder),
        {f"c{n}": Claim(f"c{n}", "It returns a constant.", {a: ""}) for n, a in enumerate(anchors)},
    )
    editing.confirm(Git(str(folder)), [f"c{n}" for n in range(len(anchors))])
    return folder
