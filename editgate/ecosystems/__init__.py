"""The table of package ecosystems. Each is imported only when a change asks about its packages."""

from __future__ import annotations

from importlib import import_module

from editgate.ecosystems.spec import Ecosystem
from editgate.index.project import Resolver

TABLE = {
    "python": "pypi.ecosystem:PyPI",
    "javascript": "npm.ecosystem:Npm",
    "go": "go:GoModules",
    "rust": "cargo:Cargo",
}
"""The `module:Class` for each family of languages that has one."""


def for_family(family: str, resolver: Resolver) -> Ecosystem:
    if family not in TABLE:
        return Ecosystem(resolver)
    module, _, name = TABLE[family].partition(":")
    ecosystem: Ecosystem = getattr(import_module(f"{__name__}.{module}"), name)(resolver)
    return ecosystem
