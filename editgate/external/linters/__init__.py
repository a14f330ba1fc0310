"""One module per linter, and one runner. Nothing imports this package while linters are off."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from editgate.external.linters.spec import Linter
from editgate.policy.settings import LINTERS


@cache
def named(name: str) -> Linter:
    linter: Linter = import_module(f"{__name__}.{name}").LINTER
    return linter


def for_language(language: str | None) -> Linter | None:
    return next((named(name) for name, languages in LINTERS.items() if language in languages), None)
