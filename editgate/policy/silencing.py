"""Applies what a project has said. What a change itself silences stays visible."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cached_property

from editgate.errors import CannotCheck
from editgate.model.change import Change, FileEdit
from editgate.model.report import Finding
from editgate.policy import comments, settings
from editgate.policy.rulebook import Excuse, Rulebook
from editgate.policy.settings import Settings, Unparsable

_FIXTURES = (
    r"(?i)(?:^|/)(?:[\w.-]*fixtures?_*|test[-_]?(?:data|files|cases|resources|inputs?)|_*snapshots_*"
    r"|templates?|_*mocks_*|corpus|golden|invalid|malformed|broken|compile[-_]fail"
    r"|(?:tests?|spec)/(?:.*/)?(?:data|resources|ui|fail|cases|inputs?|samples|assets|files|roots))/"
    r"|(?:^|/)_*(?:tests?|spec)_*/.*\.(?:json|ya?ml|toml)$"
    r"|(?:^|/)_*(?:tests?|spec)_*/(?!.*(?:/|(?<=/))test_[^/]*$|.*[._](?:test|spec)\.).*(?:broken|invalid|malformed|syntax.?error|bad[_/-])"
    r"|(?:^|/)(?:vendor(?:ed)?|third.?party|node_modules)/|\.min\.(?:js|css)$"
)


class Policy:
    def __init__(self, change: Change, rules: Collection[str], *, forbid_new_ignores: bool) -> None:
        self._change = change
        self._rules = tuple(rules)
        self._forbid_new_ignores = forbid_new_ignores
        self.notes: list[str] = []
        self.after = Rulebook(change.after, self._current_settings())

    @cached_property
    def before(self) -> Rulebook:
        try:
            old = settings.load(self._change.before, self._rules)
        except (Unparsable, CannotCheck):
            old = Settings()
        return Rulebook(self._change.before, old)

    def always_excluded(self, edit: FileEdit) -> bool:
        return bool(self.after.excludes(edit.path) and self.before.excludes(edit.before.path))

    def was_excluded(self, edit: FileEdit) -> bool:
        return edit.renamed and bool(self.before.excludes(edit.before.path))

    def apply(self, finding: Finding) -> Finding | None:
        edit = self._edits.get(finding.path)
        if self.after.level(finding) == "error":
            finding = finding._replace(severity="error")
        old_path = edit.before.path if edit else finding.path
        now, then = self.after.excuse(finding), None
        if now:
            then = self.before.excuse(finding._replace(path=old_path))
        if not now or now.level != "off" or not then or then.level != "off":
            if comment := self._comment(finding, edit):
                now, was_there = comment
                then = now if was_there else then
        if (
            not now
            and edit
            and edit.added
            and finding.severity == "error"
            and re.search(_FIXTURES, finding.path)
        ):
            now = Excuse("warning", "being a new file among fixtures or vendored code")
        if not now:
            return finding
        if then and now.level == then.level == "off":
            return None
        if (then or finding.severity == "warning") and now.level == "warning":
            return finding._replace(severity="warning")
        keep = self._forbid_new_ignores and not then
        return finding._replace(
            severity=finding.severity if keep else "warning", silenced_by=now.by
        )

    @cached_property
    def _edits(self) -> dict[str, FileEdit]:
        return {edit.path: edit for edit in self._change.edits}

    def _comment(self, finding: Finding, edit: FileEdit | None) -> tuple[Excuse, bool] | None:
        """A comment that silences the finding, and whether it was there before the change."""
        if by := comments.on_line(finding.rule, finding.text):
            edit = edit and edit.unread()
            hunk = edit.hunk_near(finding.line) if edit and edit.changed(finding.line) else None
            old_lines = map(edit.before.line, hunk.before) if edit and hunk else [finding.text]
            return Excuse("off", by), any(
                comments.on_line(finding.rule, line) for line in old_lines
            )
        if finding.path.endswith(".py") and (
            by := comments.in_file(finding.rule, self._text(finding.path))
        ):
            old_text = self._change.before.text(edit.before.path if edit else finding.path) or ""
            return Excuse("off", by), bool(comments.in_file(finding.rule, old_text))
        return None

    def _text(self, path: str) -> str:
        if self._last_read[0] != path:
            text = self._change.after.text(path) or ""
            self._last_read = path, text if "noqa" in text.lower() else ""
        return self._last_read[1]

    _last_read = ("", "")

    def _current_settings(self) -> Settings:
        try:
            return settings.load(self._change.after, self._rules)
        except Unparsable as error:
            file, reason = error.args
        try:
            old = settings.load(self._change.before, self._rules)
        except Unparsable:
            if file != "pyproject.toml":
                message = f"{file} is not valid TOML ({reason}); mend or remove it."
                raise CannotCheck("settings", message) from None
            self.notes.append(f"{file} does not parse, so the default settings were used")
            return Settings()
        self.notes.append(
            f"{file} no longer parses, so the settings from before the change were used"
        )
        return old
