"""Applies what a project has said. What a change itself silences stays visible."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property

from editgate.errors import CannotCheck, Unverifiable, first_few
from editgate.languages.generated import is_generated
from editgate.model.change import Change, FileEdit
from editgate.model.report import Finding
from editgate.model.source import Source
from editgate.model.traits import NONE, AllTraits
from editgate.model.tree import Tree
from editgate.policy import comments, settings
from editgate.policy.fixtures import is_fixture
from editgate.policy.rulebook import Rulebook, Suppression
from editgate.policy.settings import Settings, Unparsable
from editgate.policy.type_ignores import type_ignore

_NAMED = 5


class Policy:
    def __init__(self, change: Change, rules: AllTraits, *, forbid_new_ignores: bool) -> None:
        self._change = change
        self._rules = rules
        self._forbid_new_ignores = forbid_new_ignores
        self._opened: FileEdit | None = None
        self._file_wide: dict[tuple[str, str], tuple[str, str]] = {}
        self.notes: list[str] = []
        self.misspelt: list[str] = []
        """A note for each ignore comment beside a finding that names no rule."""
        self.after = Rulebook(change.after, self._current_settings())

    def may_keep_input(self) -> bool:
        """An edit's input holds text of the files that it edits."""
        return not self._change.private()

    @cached_property
    def before(self) -> Rulebook:
        try:
            old = settings.load(self._change.before, self._rules)
        except (Unparsable, CannotCheck):
            old = Settings()
        return Rulebook(self._change.before, old)

    def always_excluded(self, edit: FileEdit) -> bool:
        return self.after.excludes(edit.path) and self.before.excludes(edit.before.path)

    def checkers(self, flag: bool | None, by_default: bool) -> settings.Checkers:
        """A checker that the change switches off still judges that change."""
        now = self.after.settings.chosen_checkers(flag, by_default)
        if not any(edit.before.path in settings.FILES for edit in self._change.edits):
            return now
        then = self.before.settings.chosen_checkers(flag, by_default)
        if set(then.names) <= set(now.names):
            return now._replace(asked=now.asked or then.asked)
        if set(now.names) <= set(then.names):
            return then
        return now._replace(names=sorted({*now.names, *then.names}))

    def exclusion_notes(self) -> list[str]:
        paths = [edit.path for edit in self._change.edits if self.always_excluded(edit)]
        note = f"the `exclude` setting in {self.after.settings.file} left out"
        return [f"{note} {first_few(paths, _NAMED)}"] if paths else []

    def was_excluded(self, edit: FileEdit) -> bool:
        return edit.renamed and self.before.excludes(edit.before.path)

    def apply(self, finding: Finding) -> Finding | None:
        applied = self._with_suppressions(finding)
        if applied and finding.silenced_by and not self._forbid_new_ignores:
            return applied._replace(severity="warning")
        if applied:
            named = comments.ignored_rules(finding.text, self._line_above(finding))
            self.misspelt += [
                f"{finding.path}:{finding.line}: {problem}"
                for name in named
                if (problem := settings.not_a_rule(name, self._rules))
            ]
        return applied

    def _with_suppressions(self, finding: Finding) -> Finding | None:
        if "error" in (self.after.level(finding), self.before.level(finding)):
            finding = finding._replace(severity="error")
        now, then = self._suppressions(finding)
        if now is None:
            return finding
        if then and now.level == then.level == "off":
            return None
        if now.level == "warning" and (then or finding.severity == "warning"):
            return finding._replace(severity="warning")
        keep = not then and (self._forbid_new_ignores or not self._counts_at_once(finding, now))
        return finding._replace(
            severity=finding.severity if keep else "warning", silenced_by=now.by
        )

    def _counts_at_once(self, finding: Finding, suppression: Suppression) -> bool:
        """A change cannot break a file and switch its checks off, but may move it among suppressed ones."""
        edit = self._edits.get(finding.path)
        if suppression.is_narrow or (edit and edit.added):
            return True
        return self.before.suppression(finding, self._rules.get(finding.rule, NONE)) is not None

    def _suppressions(self, finding: Finding) -> tuple[Suppression | None, Suppression | None]:
        """Returns what suppresses a finding after the change, and what would have done so before."""
        edit = self._edits.get(finding.path)
        old_path = edit.before.path if edit else finding.path
        traits = self._rules.get(finding.rule, NONE)
        now = self.after.suppression(finding, traits)
        then = now and self.before.suppression(finding._replace(path=old_path), traits)
        if now and then and now.level == then.level == "off":
            return now, then
        for (by, was_there), is_narrow in (
            (self._line_comment(finding, edit), True),
            (self._type_ignore(finding, edit), True),
            (self._file_comment(finding, old_path), False),
        ):
            if by:
                return Suppression("off", by, is_narrow), Suppression(
                    "off", by
                ) if was_there else then
        if edit and edit.after.entry.kind == "submodule":  # No clone can fetch it from any folder.
            return now, then
        if not now and edit and edit.added and self.after.ruff_excludes(finding.path):
            suppression = Suppression("warning", "ruff's `exclude`")
            return suppression, suppression if self.before.ruff_excludes(finding.path) else None
        if not now and edit and edit.added and is_fixture(finding.path, for_syntax=traits.parser):
            return Suppression("warning", "being a new file among fixtures or vendored code"), None
        return now, then

    @cached_property
    def _edits(self) -> dict[str, FileEdit]:
        return {edit.path: edit for edit in self._change.edits}

    def _source(self, path: str) -> Source | None:
        """Returns a file as it is after the change. Findings come file by file, so one is kept."""
        if self._opened is None or self._opened.path != path:
            edit, entry = self._edits.get(path), self._change.after.entry(path)
            untouched = FileEdit(None, Source(path, entry)) if entry else None
            self._opened = edit.unread() if edit else untouched
        return self._opened.after if self._opened else None

    def _line_above(self, finding: Finding) -> str:
        with suppress(Unverifiable):
            if source := self._source(finding.path):
                return source.line(finding.line - 1)
        return ""

    def _line_comment(self, finding: Finding, edit: FileEdit | None) -> tuple[str, bool]:
        """The comment that silences the finding, if any, and whether it was there before."""
        codes = self._rules.get(finding.rule, NONE).ruff_codes
        by = comments.on_line(finding.rule, codes, finding.text, self._line_above(finding))
        if not by or edit is None or self._opened is None:
            return by, True
        is_inline = comments.on_line(finding.rule, codes, finding.text, "")
        line = finding.line if is_inline else finding.line - 1
        was_there = comments.was_marked(
            self._opened, line, lambda old: comments.on_line(finding.rule, codes, old, "")
        )
        return by, was_there is not False

    def _type_ignore(self, finding: Finding, edit: FileEdit | None) -> tuple[str, bool]:
        """As `_line_comment`, for a comment that is meant for a type checker."""
        if edit is None or not self._rules.get(finding.rule, NONE).type_error:
            return "", False
        above = self._line_above(finding)  # This opens the file, whose hunks are then kept.
        return type_ignore(finding, self._opened, above)

    def _file_comment(self, finding: Finding, old_path: str) -> tuple[str, bool]:
        """As `_line_comment`, for a comment that speaks of the whole file."""
        key, traits = (finding.path, finding.rule), self._rules.get(finding.rule, NONE)

        def comment(tree: Tree, path: str) -> str:
            if not (traits.ruff_codes or traits.resolved):
                return ""
            text = tree.text(path) or ""
            if traits.resolved and is_generated(Source.of(path, text)):
                return "a header that says the file is generated"
            return comments.in_file(traits.ruff_codes, text)

        if key not in self._file_wide:
            now = comment(self._change.after, finding.path)
            self._file_wide[key] = now, now and comment(self._change.before, old_path)
        by, before = self._file_wide[key]
        return by, bool(before)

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
