"""The exported names of Go's standard library, on any port and in any release.

Each line of `standard.txt` has an import path, and then its names as JSON, or `null` if they are
not known. A type whose members are all known is an object of those, with the key `{}` if it is a
struct. Any other name has the type that it stands for, such as `os.File`, or `()os.File` for a
function's first result, or `""`.
"""

from __future__ import annotations

from functools import cache
from os.path import dirname, join
from typing import Any

from editgate.index.resolution import UNKNOWN, External, Missing, Resolution
from editgate.index.symbols import CALL, INSTANCE, Symbol, word_of


@cache
def _lines() -> dict[str, str]:
    with open(join(dirname(__file__), "standard.txt"), encoding="utf-8") as lines:
        return dict(line.rstrip().split(" ", 1) for line in lines)


@cache
def standard_packages() -> frozenset[str]:
    return frozenset(path for path in _lines() if not path.startswith("#"))


def version() -> str:
    return _lines()["#version"]


@cache
def _entry(name: str) -> Any:
    """What the data says of a package, or of a name such as `net/http.Request.URL`."""
    owner, _, last = name.rpartition(".")
    if owner:
        return members.get(last) if isinstance(members := _entry(owner), dict) else None
    if name not in standard_packages():
        return None
    import json

    return json.loads(_lines()[name])


def step_into(owner: External, step: str) -> Resolution | None:
    """Follows one step of a path. None means that the data does not cover the owner."""
    name, entry = owner.name, _entry(owner.name)
    if not isinstance(entry, dict):
        if not entry:
            return None
        if entry.startswith(CALL) != (step == CALL):
            return UNKNOWN
        meant = External(entry.removeprefix(CALL))
        return meant if step == CALL else step_into(meant, step)
    if not word_of(step):
        return owner if step == INSTANCE else UNKNOWN
    if step in entry:
        return External(f"{name}.{step}")
    path, _, kind = name.partition(".")
    symbol = Symbol("", "module", 0, None, path)
    if kind:
        symbol = symbol.add(name.rpartition("/")[2], "class", 0)
    symbol.flags = frozenset({"standard", *["struct"] * ("{}" in entry)})
    for member in entry:
        symbol.add(member, "variable", 0)
    return Missing(step, symbol)
