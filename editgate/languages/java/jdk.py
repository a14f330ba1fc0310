"""The JDK's public types, and the members of those that are commonly extended."""

from __future__ import annotations

import os
from functools import cache

_WELL_KNOWN = """java.util java.io java.util.function java.util.stream java.util.concurrent
java.util.concurrent.atomic java.util.regex java.nio.file java.nio.charset java.nio java.math
java.time""".split()
# Gone before the oldest JDK that the list is made from.
_REMOVED = {"java.util.jar": ["Pack200"]}


@cache
def _rows() -> dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "jdk.txt"), encoding="utf-8") as file:
        rows = (line.partition(":") for line in file if not line.startswith("#"))
        return {key: words for key, _, words in rows}


@cache
def types_in(package: str) -> frozenset[str]:
    """Returns the public types of a JDK package, or nothing for any other package."""
    return frozenset([*_rows().get(f"{package}.*", "").split(), *_REMOVED.get(package, ())])


def well_known_packages(name: str) -> list[str]:
    return [package for package in _WELL_KNOWN if name in types_in(package)]


@cache
def members_of(dotted: str) -> frozenset[str] | None:
    """All that a subtype inherits, or None if the type is not listed."""
    if dotted not in _rows():
        return None
    words = _rows()[dotted].split()
    bases = [members_of(word) for word in words if "." in word]
    if None in bases:
        return None
    return frozenset(words).union(*filter(None, bases))
