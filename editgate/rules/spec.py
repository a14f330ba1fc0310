"""What a rule's module provides."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from editgate.model.change import FileEdit
from editgate.model.report import Finding
from editgate.model.traits import Traits
from editgate.records import NamedTuple
from editgate.rules.facts import Facts


class Rule(NamedTuple):
    name: str
    manual: str
    """Markdown. Its first line says what the rule means."""
    in_file: Callable[[FileEdit, Facts], Iterable[Finding]] | None = None
    """Run for each file, in batches."""
    in_change: Callable[[Facts], Iterable[Finding]] | None = None
    """Run once, after every file, for what no single file shows."""
    traits: Traits = Traits()


def on_the_symbol_model(name: str, manual: str, traits: Traits) -> Rule:
    """A rule that is one share of what the comparison of symbols finds."""
    return Rule(
        name,
        manual,
        None,
        lambda facts: (f for f in facts.breaks if f.rule == name),
        traits._replace(resolved=True),
    )
