"""Definitions that another file of the same package already has."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import dirname

from editgate.index.scopes import (
    redefinition,
)
from editgate.index.symbols import Diagnostic, FileIndex, Symbol
from editgate.languages.go.facts import platform
from editgate.languages.go.packages import Packages, declared, extensions


def new_repeats(old: FileIndex, new: FileIndex, packages: Packages) -> Iterator[Diagnostic]:
    folder = dirname(new.top.file)
    had = _definitions(old) if dirname(old.top.file) == folder else {}
    for (owner, name), symbol in _definitions(new).items():
        if (owner, name) in had:
            continue
        for other in filter(None, packages.holding(folder, name)):
            holders = other.top.named(owner)
            there = holders[0].named(name) if holders else [] if owner else declared(other, name)
            if there and _built_together(new, other) and not _are_scripts(new, packages):
                yield redefinition(symbol.name, symbol.at, f"in {other.top.file}", owner)
                break


def _definitions(module: FileIndex) -> dict[tuple[str, str], Symbol]:
    return {
        (owner.name, name): symbol
        for owner in (module.top, *extensions(module))
        for name, symbols in (owner.members or {}).items()
        for symbol in symbols
        if symbol.kind != "extension" and "import" not in symbol.flags
    }


def _built_together(one: FileIndex, other: FileIndex) -> bool:
    if one.top.file == other.top.file or one.top.package != other.top.package:
        return False
    builds = {one.top.constraint, other.top.constraint}
    platforms = {platform(one.top.file), platform(other.top.file)} - {()}
    # Files with a tag of their own are often run one by one.
    is_plain = builds == {""} or (len(builds) == 1 and one.top.package != "main")
    return is_plain and "ignore" not in builds and len(platforms) < 2


def _are_scripts(module: FileIndex, packages: Packages) -> bool:
    """A folder of programs, each run by its file's name."""
    if module.top.package != "main":
        return False
    modules = filter(None, packages.holding(dirname(module.top.file), "main"))
    return sum(bool(declared(m, "main")) and not m.top.constraint for m in modules) > 1
