"""`yarn.lock`, as Yarn 1 judges it with `--frozen-lockfile`, and later ones with `--immutable`."""

from __future__ import annotations

import re
from functools import cached_property

from editgate.ecosystems.npm.lock import NodeLock, NotUnderstood, is_range, unknown_version
from editgate.ecosystems.spec import Gap, Requirement
from editgate.model.documents import dig, table

_BERRY_VERSIONS = ("4", "5", "6", "7", "8", "9", "10")
# In both formats an entry starts with the only kind of line that is not indented.
_HEADING = rb"\n([^\s#].*)"


def read(data: bytes) -> NodeLock:
    if b"\n<<<<<<<" in data:
        raise NotUnderstood("holds a merge conflict")
    first = re.search(_HEADING, b"\n" + data)
    if first and first[1].startswith(b"__metadata:"):
        return BerryLock(data)
    stated = re.search(rb"(?m)^# yarn lockfile v(\w+)", data[: first.start() if first else None])
    if stated is None or stated[1] != b"1":
        raise unknown_version(stated[1].decode() if stated else None)
    return ClassicLock(data)


class _YarnLock(NodeLock):
    tool = "yarn"

    def __init__(self, data: bytes) -> None:
        self._data = b"\n" + data

    @cached_property
    def _specifiers(self) -> dict[str, list[str]]:
        """By name, from headings such as `"a@^1", a@^1.2:`."""
        found: dict[str, list[str]] = {}
        for heading in re.findall(_HEADING, self._data):
            for key in heading.decode(errors="replace").rstrip().removesuffix(":").split(","):
                key = key.strip(' "')
                at = key.find("@", 1)
                if at > 0:
                    found.setdefault(key[:at], []).append(key[at + 1 :])
        return found

    def brings(self, folder: str, name: str) -> bool:
        return name in self._specifiers

    def versions(self, name: str) -> list[str]:
        """In both formats the version is the first line of an entry."""
        entry = rb'\n"?%s@.*\n +version:? "?([^"\s]+)' % re.escape(name.encode(errors="replace"))
        return [version.decode(errors="replace") for version in re.findall(entry, self._data)]


class ClassicLock(_YarnLock):
    lists_workspaces = False

    def gap(self, folder: str, wanted: Requirement) -> Gap | None:
        held = self._specifiers.get(wanted.name, [])
        if held and (wanted.specifier in held or not is_range(wanted)):
            return None
        # Yarn 1 checks only the root's manifest. For the others it resolves afresh, and says nothing.
        return Gap(held[0] if held else "", "warning" if folder else "error")


class BerryLock(_YarnLock):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        version = dig(self._entry(self._data.find(b"\n__metadata:") + 1), "version")
        if version not in _BERRY_VERSIONS:
            raise unknown_version(version)
        self._workspaces: dict[str, dict[str, object]] = {}

    def gap(self, folder: str, wanted: Requirement) -> Gap | None:
        held = self._dependencies(folder).get(wanted.name)
        if held is None:
            return Gap()
        specifier = str(held).removeprefix("npm:")
        return Gap(specifier) if is_range(wanted) and specifier != wanted.specifier else None

    def lacks_member(self, folder: str, name: str) -> bool:
        return f'"{name}@workspace:{folder}"'.encode(errors="replace") not in self._data

    def _dependencies(self, folder: str) -> dict[str, object]:
        if folder not in self._workspaces:
            ending = f"@workspace:{folder or '.'}"
            places = re.finditer(re.escape(f'{ending}"'.encode(errors="replace")), self._data)
            entries = (self._entry(place.start()) for place in places)
            own = (e for e in entries if str(dig(e, "resolution")).endswith(ending))
            self._workspaces[folder] = table(dig(next(own, None), "dependencies"))
        return self._workspaces[folder]

    def _entry(self, inside: int) -> object:
        """The value of the entry that holds an offset."""
        from editgate.ecosystems.npm.mappings import mapping

        start = self._data.rfind(b"\n", 0, inside)
        while start > 0 and self._data[start + 1 : start + 2].isspace():
            start = self._data.rfind(b"\n", 0, start)
        following = re.compile(_HEADING).search(self._data, inside)
        entry = mapping(self._data[start : following.start() if following else None])
        return next(iter(entry.values()), None)
