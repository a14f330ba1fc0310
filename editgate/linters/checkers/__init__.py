"""One module per type checker, and one runner. Nothing imports this package without `--types`."""

from __future__ import annotations

from importlib import import_module

from editgate.linters.checkers.spec import Checker


def named(name: str) -> Checker:
    checker: Checker = import_module(f"{__name__}.{name}").CHECKER
    return checker
