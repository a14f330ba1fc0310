"""Lock files that are a TOML list of packages, as Cargo, uv, Poetry and PDM write them."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

from editgate.records import NamedTuple

_NAME = re.compile(r"\nname\b.*")


class Lock(NamedTuple):
    settings: dict[str, Any]
    """All that stands outside the list, such as the version of the format."""
    names: frozenset[str]


def read_lock(text: str, table: str = "package") -> Lock | None:
    """None if it does not parse.

    Nearly all of a lock file is hashes, and 20 MB of them take a parser many seconds. So the
    parser is given the name of each entry, and what stands before and after the list.
    """
    import tomli

    head, *entries = f"\n{text}".split(f"\n[[{table}]]")
    _, start, metadata = entries[-1].partition("\n[metadata]") if entries else ("", "", "")
    lines = [_NAME.search(entry.partition("\n[")[0]) for entry in entries]
    try:
        if all(lines):
            names = "".join(f"\n[[{table}]]{line[0]}" for line in lines if line)
            document = tomli.loads(head + names + start + metadata.partition("\n[")[0] + "\n")
        else:
            document = tomli.loads(text)
    except (ValueError, RecursionError):
        return None
    listed = document.pop(table, [])
    if not isinstance(listed, list):
        return None
    return Lock(document, frozenset(str(e.get("name")) for e in listed if isinstance(e, dict)))


def newly_unlocked(
    declared: Collection[str],
    locked: Collection[str],
    was_declared: Collection[str],
    was_locked: Collection[str],
) -> list[str]:
    """What a lock file lacks, unless it was out of step already."""
    in_step = all(name in was_locked for name in was_declared)
    return sorted(name for name in declared if name not in locked) if in_step else []


def not_understood(lock: str) -> str:
    return f"{lock} is in a format that editgate does not know, so it was not compared"


def place_of(text: str, name: str) -> tuple[int, int]:
    """The line and column at which a manifest names a package. It only places a finding."""
    spelled = "[-_.]+".join(map(re.escape, re.split(r"[-_.]+", name)))
    for start in (r"""^[ \t]*["']?""", r"""(?<!^name = )["']""", r"(?<![\w-])"):
        if found := re.search(rf"(?im){start}({spelled})(?![\w-])", text):
            at = found.start(1)
            return text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return 1, 1
