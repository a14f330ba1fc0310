"""The files that a command runs directly, and that are not executable."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from posixpath import basename
from shlex import quote

from editgate.languages.paths import holds_commands
from editgate.languages.paths.mention import Mention
from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding
from editgate.model.source import Source
from editgate.rules.broken_reference.signs import loses_its_bit
from editgate.rules.facts import Facts
from editgate.rules.references import Targets, items_in


class Modes(Targets):
    def __init__(self, facts: Facts, commanding: Sequence[FileEdit]) -> None:
        """`commanding` are the edits that may have added such a command."""
        super().__init__(facts)
        self._commanding = {edit.path: edit for edit in commanding}
        self._lost = {edit.path for edit in facts.change.edits if loses_its_bit(edit)}
        self._ran_before = cache(self._programs_before)

    def suspects(self) -> list[str]:
        naming = self._holding({basename(path) for path in self._lost}, holds_commands)
        return sorted({*naming, *self._commanding})

    def judged(self, mention: Mention) -> Mention | None:
        return mention if mention.kind == "program" else None

    def is_gone(self, source: Source, mention: Mention, place: str) -> bool:
        if place in self._lost:
            return True
        is_plain = source.path in self._commanding and self._tree.is_executable(place) is False
        return is_plain and basename(place) not in self._ran_before(source.path)

    def _programs_before(self, path: str) -> set[str]:
        items = items_in(self._commanding[path].before, self._change.before)
        return {basename(m.spelled) for m in items if isinstance(m, Mention) and self.judged(m)}

    def is_met(self, source: Source, mention: Mention, lost: str) -> bool:
        texts = (source.text, *(self._tree.text(script) or "" for script in mention.after))
        return any(map(self._tree.is_executable, mention.places)) or any(
            "chmod" in t for t in texts
        )

    def report(self, source: Source, mention: Mention, lost: str) -> Finding:
        had_it = lost in self._lost
        return finding(
            "broken-reference",
            source,
            source.position(mention.at),
            f"`{lost}` is {'no longer' if had_it else 'not'} executable, and {mention.by} runs it directly",
            f"run `git add --chmod=+x -- {quote(lost)}`, and `chmod +x` on the file",
            severity=mention.severity if had_it else "warning",
            width=len(mention.spelled),
            label="run here",
            subject=lost,
        )
