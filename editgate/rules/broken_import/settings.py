"""Follows the dotted paths in Django's settings through the symbol model."""

from __future__ import annotations

from collections.abc import Collection

from editgate.index.resolution import External, Found, Missing, Resolution
from editgate.languages.paths.mention import Mention
from editgate.model.change import finding
from editgate.model.report import Finding
from editgate.model.source import Source
from editgate.resolve.resolver import TreeResolver
from editgate.rules.broken_import.entry_targets import cause_of, follow, vanished
from editgate.rules.facts import Facts
from editgate.rules.references import Targets


class DottedPaths(Targets):
    def __init__(self, facts: Facts, files: list[str], words: Collection[str]) -> None:
        """`words` are the names and modules whose meaning may have changed."""
        super().__init__(facts)
        self._settings = files
        self._words = words
        self._baseline = facts.comparison("python").baseline

    def suspects(self) -> list[str]:
        return self._settings

    def judged(self, mention: Mention) -> Mention | None:
        is_touched = any(part in self._words for part in mention.spelled.split("."))
        return mention if mention.kind == "module" and is_touched else None

    def _before(self, source: Source, dotted: str) -> Resolution:
        return _resolve(self._baseline.before, self._baseline.old_path(source.path), dotted)

    def is_gone(self, source: Source, mention: Mention, place: str) -> bool:
        return isinstance(self._before(source, place), Found)

    def is_met(self, source: Source, mention: Mention, lost: str) -> bool:
        now = _resolve(self._baseline.after, source.path, lost)
        if isinstance(now, External):
            return not vanished(self._baseline, source.path, lost.partition(".")[0])
        return not isinstance(now, Missing)

    def report(self, source: Source, mention: Mention, lost: str) -> Finding:
        return finding(
            "broken-import",
            source,
            source.position(mention.at),
            f"`{lost}` no longer exists, and {mention.by} still names it",
            "update the setting, or restore what it names",
            severity=mention.severity,
            cause=cause_of(self._baseline, self._before(source, lost)),
            width=len(lost),
            label="named here",
            subject=str(lost),
        )


def _resolve(resolver: TreeResolver, path: str, dotted: str) -> Resolution:
    """It is a module, or a name in one."""
    module, _, name = dotted.rpartition(".")
    whole = follow(resolver, path, dotted, [])
    return (
        whole if isinstance(whole, Found) or not module else follow(resolver, path, module, [name])
    )
