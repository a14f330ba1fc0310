"""Whether an installed version is one that a folder's manifests and lock files ask for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet

from editgate.ecosystems.pypi.distributions import normal
from editgate.ecosystems.pypi.requirements import Requirements
from editgate.model.documents import dig, json_table, table

# As in `read_lock`, a parser would spend seconds on the hashes.
_LOCKED = re.compile(r'^\[\[packages?\]\]\r?\nname = "([\w.-]+)"\r?\nversion = "(.+)"', re.M)


def locked_versions(name: str, text: str) -> dict[str, list[str]]:
    """Specifiers by package. A lock file may hold several versions of one, for several platforms."""
    found: dict[str, list[str]] = {}
    if name == "Pipfile.lock":
        document = json_table(text)
        groups = (table(document, group) for group in document.keys() - {"_meta"})
        pairs = [(n, str(dig(entry, "version"))) for group in groups for n, entry in group.items()]
    else:
        pairs = [(package, f"=={version}") for package, version in _LOCKED.findall(text)]
    for package, specifier in pairs:
        found.setdefault(normal(package), []).append(specifier)
    return found


def demands(listed: Requirements, package: str) -> Iterator[list[str]]:
    """Yields each demand that the manifests make, as the specifiers of which one must hold."""
    if package in listed.constraints:
        entry = listed.constraints[package]
        written = entry if isinstance(entry, str) else str(dig(entry, "version"))
        yield [_of_poetry(choice.strip()) for choice in written.split("||")]
    with_markers = []
    for line in listed.lines.get(package, ()):
        with suppress(InvalidRequirement):
            parsed = Requirement(line.partition(" --")[0])
            specifier = parsed.url or str(parsed.specifier)
            if parsed.marker:
                with_markers.append(specifier)
            else:
                yield [specifier]
    if with_markers:
        yield with_markers


def allows(specifier: str, version: str) -> bool:
    """An address, or anything else that is no specifier, allows no version that can be told."""
    try:
        return SpecifierSet(specifier).contains(version, prereleases=True)
    except ValueError:
        return False


def _of_poetry(constraint: str) -> str:
    """Poetry's `*`, `^`, `~` and bare version, as standard specifiers."""
    found = re.fullmatch(r"([~^]?)\s*(\d[\w.*]*)", constraint)
    if found is None:
        return "" if constraint == "*" else constraint
    sign, parts = found[1], found[2].split(".")
    kept = 2 if sign == "~" else next((n for n, part in enumerate(parts, 1) if part != "0"), 3)
    return f">={found[2]},=={'.'.join(parts[:kept])}.*" if sign else f"=={found[2]}"
