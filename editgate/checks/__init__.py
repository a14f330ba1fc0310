"""The table of rules. Each module holds one rule: its `check`, and its `MANUAL` in Markdown."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from editgate.analysis.facts import Facts
from editgate.checks import (
    broken_import,
    dropped_import,
    duplicate_definition,
    elided_code,
    stale_claim,
    stray_markup,
    syntax_error,
    unbalanced_delimiter,
    undefined_name,
)
from editgate.model.change import FileEdit
from editgate.model.report import Finding


class Rule(Protocol):
    MANUAL: str
    """Its first line says what the rule means."""

    def check(self, edit: FileEdit, facts: Facts) -> Iterable[Finding]: ...


RULES: dict[str, Rule] = {
    "stray-markup": stray_markup,
    "elided-code": elided_code,
    "unbalanced-delimiter": unbalanced_delimiter,
    "syntax-error": syntax_error,
    "dropped-import": dropped_import,
    "undefined-name": undefined_name,
    "broken-import": broken_import,
    "duplicate-definition": duplicate_definition,
    "stale-claim": stale_claim,
}
DAMAGE = ("stray-markup", "elided-code", "unbalanced-delimiter", "syntax-error")
"""Rules about the text itself, most specific first. No working edit passes through such a state."""
