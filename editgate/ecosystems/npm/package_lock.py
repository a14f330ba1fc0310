"""`package-lock.json` and `npm-shrinkwrap.json`, as `npm ci` judges them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from posixpath import join
from typing import Any

from editgate.ecosystems.npm.lock import (
    SECTIONS,
    NodeLock,
    NotUnderstood,
    is_range,
    unknown_version,
)
from editgate.ecosystems.spec import Gap, Requirement
from editgate.languages.javascript.packages import fits
from editgate.model.documents import dig, table
from editgate.model.tree import folders_above

_NEEDS = (*SECTIONS, "peerDependencies", "requires")


class PackageLock(NodeLock):
    tool = "npm"

    def __init__(self, data: bytes) -> None:
        try:
            document = table(json.loads(data))
        except (ValueError, RecursionError):
            raise NotUnderstood("is not valid JSON") from None
        version = document.get("lockfileVersion")
        if version not in (1, 2, 3, 4):
            raise unknown_version(version)
        self._places = table(document.get("packages")) or dict(_flattened("", document))

    def gap(self, folder: str, wanted: Requirement) -> Gap | None:
        """npm takes any copy in reach that fits, whoever it was installed for."""
        # An optional package that cannot be fetched is passed over.
        gap = Gap(severity="warning" if wanted.section == "optionalDependencies" else "error")
        places = (join(f, "node_modules", wanted.name) for f in folders_above(join(folder, "_")))
        entry = next((self._places[place] for place in places if place in self._places), None)
        if entry is None:
            return gap
        version = dig(entry, "version")
        recorded = dig(self._places, folder, wanted.section, wanted.name)
        if recorded == wanted.specifier or not is_range(wanted) or not isinstance(version, str):
            return None
        return gap._replace(held=version) if fits(wanted.specifier, version) is False else None

    def lacks_member(self, folder: str, name: str) -> bool:
        link = dig(self._places, f"node_modules/{name}", "resolved")
        return link != folder and bool(dig(self._places, "", "workspaces"))

    def versions(self, name: str) -> list[str]:
        ending = f"node_modules/{name}"
        return [
            str(dig(e, "version")) for place, e in self._places.items() if place.endswith(ending)
        ]

    def brings(self, folder: str, name: str) -> bool:
        ending = f"/node_modules/{name}"
        if not any(f"/{place}".endswith(ending) for place in self._places):
            return False
        # What is left over from a declaration that is gone gets pruned.
        return not _needs(self._places.get(folder), name) or any(
            _needs(entry, name) for place, entry in self._places.items() if place != folder
        )


def _needs(entry: object, name: str) -> bool:
    return any(name in table(dig(entry, section)) for section in _NEEDS)


def _flattened(folder: str, entry: object) -> Iterator[tuple[str, Any]]:
    """Version 1 nests its packages as they lie on disk."""
    for name, inner in table(dig(entry, "dependencies")).items():
        place = join(folder, "node_modules", name)
        yield place, inner
        yield from _flattened(place, inner)
