"""The table of rules. Each has a module of its name, with its `check` and its `MANUAL` in Markdown."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from editgate.analysis.facts import Facts
from editgate.model.change import FileEdit
from editgate.model.report import Finding

DAMAGE = ("stray-markup", "elided-code", "unbalanced-delimiter", "syntax-error")
"""Rules about the text itself, most specific first. No working edit passes through such a state."""
RULES = (
    *DAMAGE,
    "dropped-import",
    "undefined-name",
    "broken-import",
    "duplicate-definition",
    "stale-claim",
)


class Rule(Protocol):
    MANUAL: str
    """Its first line says what the rule means."""

    def check(self, edit: FileEdit, facts: Facts) -> Iterable[Finding]: ...


@cache
def named(name: str) -> Rule:
    return cast("Rule", import_module(f"{__name__}.{name.replace('-', '_')}"))
