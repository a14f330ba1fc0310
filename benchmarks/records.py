"""The memory of `log`, and the time of `claims list`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from benchmarks.fixtures import Fixtures
from benchmarks.measure import editgate, medians
from benchmarks.rows import Row, memory, timed
from editgate.claims import editing, rewriting
from editgate.claims.store import Anchor, Claim
from editgate.limits import MIB
from editgate.system.git import Git


def records(made: Fixtures) -> Iterator[Row]:
    folder = made.repository("log", {}, {"a.py": "nope\n"})
    editgate(folder, "check", status=1)()
    file = folder / ".git/editgate/journal"
    record = file.read_bytes()
    file.write_bytes(record * (64 * MIB // len(record)))
    yield memory("`log` of a 64 MiB journal", editgate(folder, "log").usage()[1], 40)
    lists = [editgate(_with_claims(made, count), "claims", "list") for count in (1, 100)]
    few, many = medians(lists, made.at_most(11))
    yield timed("`claims list`, 1,000 claims in 100 files", many, "10 claims", few, 3)


def _with_claims(made: Fixtures, count: int) -> Path:
    functions = "".join(f"\n\ndef claimed_{n}():\n    return {n}\n" for n in range(10))
    files = {f"m{n}.py": text + functions for n, text in enumerate(made.all_python[:count])}
    folder = made.repository(f"claims-{count}", files, {})
    anchors = [Anchor(path, f"claimed_{n}") for path in files for n in range(10)]
    rewriting.save(
        str(folder),
        {f"c{n}": Claim(f"c{n}", "It returns a constant.", {a: ""}) for n, a in enumerate(anchors)},
    )
    editing.confirm(Git(str(folder)), [f"c{n}" for n in range(len(anchors))])
    return folder
