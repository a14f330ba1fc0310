"""The entry points that a Python project declares."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from editgate.languages.located import Text, from_toml, texts
from editgate.model.documents import dig, ini_table, values

_REFERENCE = r"\s*(?P<module>\w[\w.]*)\s*(?::\s*(?P<names>\w[\w.]*))?\s*(?:\[.*\]\s*)?"


@lru_cache(maxsize=8)
def entry_points(path: str, text: str) -> list[Text]:
    """Returns a manifest's entry points as they are written, such as `shop.cli:main`."""
    found = _in_pyproject(text) if path.endswith(".toml") else _in_setup_cfg(text)
    return [entry for entry in found if re.fullmatch(_REFERENCE, entry)]


def parts(entry: str) -> tuple[str, list[str]]:
    """The module, and the names that lead on from it."""
    found = re.fullmatch(_REFERENCE, entry)
    assert found
    return found["module"], found["names"].split(".") if found["names"] else []


def _in_pyproject(text: str) -> Iterator[Text]:
    document = from_toml(text)
    project, poetry = dig(document, "project"), dig(document, "tool", "poetry")
    for group in (
        dig(project, "scripts"),
        dig(project, "gui-scripts"),
        dig(poetry, "scripts"),
        *values(dig(project, "entry-points")),
        *values(dig(poetry, "plugins")),
    ):
        for entry in values(group):
            if dig(entry, "type") != "file":
                yield from texts(dig(entry, "callable") or dig(entry, "reference") or entry)


def _in_setup_cfg(text: str) -> Iterator[Text]:
    section = "options.entry_points"
    groups = values(ini_table(text).get(section))
    at = text.find(f"[{section}]")
    for line in "\n".join(groups).split("\n"):
        if entry := line.partition("=")[2].strip():
            # The parser keeps no positions, but it does keep the order.
            at = text.find(line, at) + len(line)
            yield Text.of(entry, at - len(entry))
