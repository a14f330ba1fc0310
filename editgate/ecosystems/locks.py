"""Lock files that are a TOML list of packages, as Cargo, uv, Poetry and PDM write them."""

from __future__ import annotations

import re
from functools import lru_cache

from editgate.ecosystems.spec import Lock

_NAME = re.compile(r'\r?\nname = "([\w.-]+)"')


@lru_cache(maxsize=2)  # A lock file is often the same on both sides of a change.
def read_lock(text: str, table: str = "package") -> Lock | None:
    """None if it does not parse.

    Nearly all of a lock file is hashes, and 20 MB of them take a parser many seconds. Where every
    entry starts with a plain name, as the tools write it, the parser gets only what is around them.
    """
    import tomli

    head, *entries = f"\n{text}".split(f"\n[[{table}]]")
    names = [found[1] for found in map(_NAME.match, entries) if found]
    is_usual = bool(entries) and len(names) == len(entries)
    if is_usual:
        _, start, metadata = entries[-1].partition("\n[metadata]")
        text = head + "\n" + start + metadata.partition("\n[")[0] + "\n"
    try:
        document = tomli.loads(text)
    except (ValueError, RecursionError):
        return None
    listed = document.pop(table, [])
    if not isinstance(listed, list):
        return None
    parsed = (str(entry.get("name")) for entry in listed if isinstance(entry, dict))
    return Lock(frozenset(names if is_usual else parsed), document)


def position_of(text: str, name: str) -> tuple[int, int]:
    """The line and column at which a manifest names a package. It only places a finding."""
    spelled = "[-_.]+".join(map(re.escape, re.split(r"[-_.]+", name)))
    for start in (r"""^[ \t]*["']?""", r"""(?<!^name = )["']""", r"(?<![\w-])"):
        if found := re.search(rf"(?im){start}({spelled})(?![\w-])", text):
            at = found.start(1)
            return text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return 1, 1
