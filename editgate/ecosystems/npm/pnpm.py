"""`pnpm-lock.yaml`, as `pnpm install --frozen-lockfile` judges it."""

from __future__ import annotations

from typing import Any

from editgate.ecosystems.npm.lock import SECTIONS, NodeLock, is_range, unknown_version
from editgate.ecosystems.npm.mappings import mapping, top_entries
from editgate.ecosystems.spec import Gap, Requirement
from editgate.model.documents import dig, table


class PnpmLock(NodeLock):
    tool = "pnpm"

    def __init__(self, data: bytes) -> None:
        # A document before the last one locks pnpm itself and its plugins.
        self._data = data[data.rfind(b"\n---") + 1 :]
        self._head: dict[str, Any] = {}
        for key, read in top_entries(self._data):
            # Nearly all of the file is its list of packages, which pnpm writes after the projects.
            if key == "packages" and self._head.keys() & {"importers", *SECTIONS}:
                break
            self._head[key] = read()
            if key == "lockfileVersion" and not self._is_known():
                break
        if not self._is_known():
            raise unknown_version(self._head.get("lockfileVersion"))

    def gap(self, folder: str, wanted: Requirement) -> Gap | None:
        project = self._project(folder)
        entry = dig(project, wanted.section, wanted.name)
        if entry is None:
            if wanted.specifier.startswith("link:"):  # A setting leaves these out.
                return None
            others = [s for s in SECTIONS if dig(project, s, wanted.name) is not None]
            return Gap(f"{others[0]}.{wanted.name}" if others else "")
        held = dig(entry, "specifier") or dig(project, "specifiers", wanted.name) or ""
        is_literal = is_range(wanted) or wanted.specifier.startswith(("workspace:", "catalog:"))
        return Gap(str(held)) if is_literal and held != wanted.specifier else None

    def brings(self, folder: str, name: str) -> bool:
        lines = _lines_with(self._data, name.encode(errors="replace"))
        entries = [entry for line in lines for entry in _entries(line, name)]
        if any(dig(self._project(folder), section, name) for section in SECTIONS):
            # It is left over from a declaration that is gone, unless a package asks for it.
            return any(key == name and value for key, value in entries)
        return bool(entries)

    def versions(self, name: str) -> list[str]:
        lines = _lines_with(self._data, name.encode(errors="replace"))
        keys = (key.lstrip("/") for line in lines for key, _ in _entries(line, name) if key != name)
        # The versions of its peers follow in brackets, or in the oldest format after `_`.
        return [key[len(name) + 1 :].partition("(")[0].partition("_")[0] for key in keys]

    def _is_known(self) -> bool:
        return str(self._head.get("lockfileVersion")).partition(".")[0] in ("5", "6", "7", "9")

    def _project(self, folder: str) -> dict[str, Any]:
        if "importers" in self._head:
            return table(dig(self._head, "importers", folder or "."))
        return {} if folder else self._head


def _lines_with(data: bytes, word: bytes) -> set[bytes]:
    lines, at = set(), -1
    while (at := data.find(word, at + 1)) >= 0:
        end = data.find(b"\n", at)
        lines.add(data[data.rfind(b"\n", 0, at) + 1 : end if end >= 0 else None].rstrip())
    return lines


def _entries(line: bytes, name: str) -> list[tuple[str, Any]]:
    """The line's key and value, if the key is the package, with or without a version."""
    starts = (f"{name}@", f"/{name}@", f"/{name}/")
    if not line.lstrip(b" '\"/").startswith(name.encode()):
        return []
    return [(k, v) for k, v in mapping(line).items() if k == name or k.startswith(starts)]
