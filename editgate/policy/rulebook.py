"""What one tree says about which files and findings matter."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Literal

from editgate.model import globs
from editgate.model.attributes import attributes
from editgate.model.documents import strings
from editgate.model.report import Finding
from editgate.model.traits import Traits
from editgate.model.tree import Tree, relative_to
from editgate.policy.fixtures import is_expected_output
from editgate.policy.settings import Settings
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from editgate.languages.python.manifests import RuffConfig

PYTHON_FILES = (".py", ".pyi", ".pyw", ".ipynb")


class Suppression(NamedTuple):
    level: Literal["warning", "off"]
    by: str
    is_narrow: bool = False
    """It is for one line or one name, so it counts in the very change that adds it."""


class Rulebook:
    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.settings = settings
        self._tree = tree
        self._excluded = globs.PatternList(settings.exclude)

    def excludes(self, path: str) -> bool:
        return bool(self.settings.exclude) and self._excluded.covers(path)

    def ruff_excludes(self, path: str) -> bool:
        """That is a choice about style, so it skips nothing."""
        config = self._ruff_config(path)
        return config is not None and globs.covers(
            (pattern.removeprefix("./") for pattern in config.strings("exclude", "extend-exclude")),
            relative_to(config.folder, path),
        )

    def level(self, finding: Finding) -> str | None:
        severity = self.settings.severity
        return severity.get(finding.rule) or severity.get(finding.rule.partition("/")[0])

    def suppression(self, finding: Finding, traits: Traits) -> Suppression | None:
        if self.excludes(finding.path):
            return Suppression("off", "the `exclude` setting")
        level = self.level(finding)
        if level == "off":
            return Suppression("off", "the `severity` setting")
        if traits.unbound and finding.subject in self.settings.globals:
            return Suppression("off", "the `globals` setting", is_narrow=True)
        if traits.unbound and (by := self._ruff_supplies(finding)):
            return Suppression("off", by)
        if level == "warning":
            return Suppression("warning", "the `severity` setting")
        if is_expected_output(finding.path):
            return Suppression("warning", "being a test's expected output")
        if attribute := self._not_written_here(finding.path):
            return Suppression("warning", f"`{attribute}` in .gitattributes")
        return None

    def _ruff_config(self, path: str) -> RuffConfig | None:
        if not path.endswith(PYTHON_FILES):
            return None
        from editgate.languages.python.manifests import manifests_of

        return manifests_of(self._tree).ruff_config(path)

    def _ruff_supplies(self, finding: Finding) -> str:
        config = self._ruff_config(finding.path)
        if config is None:
            return ""
        if finding.subject in config.strings("builtins"):
            return "ruff's `builtins`"
        ignored = config.strings("ignore", "extend-ignore")
        for table in config.values("per-file-ignores", "extend-per-file-ignores"):
            for pattern, codes in table.items() if isinstance(table, dict) else ():
                if _ruff_matches(pattern, relative_to(config.folder, finding.path)):
                    ignored += strings(codes)
        return "ruff's ignore of F821" if {"F821", "F82", "undefined-name"} & set(ignored) else ""

    def _not_written_here(self, path: str) -> str:
        found = attributes(self._tree, path)
        marks = ("linguist-generated", "linguist-vendored")
        return next((name for name in marks if found.get(name, "false") != "false"), "")


def _ruff_matches(pattern: str, path: str) -> bool:
    """In ruff's per-file patterns `*` crosses folders, and braces list alternatives."""
    from fnmatch import fnmatchcase

    if pattern.startswith("!"):
        return not _ruff_matches(pattern[1:], path)
    if braces := re.search(r"\{([^{}]*)\}", pattern):
        return any(
            _ruff_matches(pattern.replace(braces[0], word, 1), path)
            for word in braces[1].split(",")
        )
    pattern = pattern.removeprefix("./").replace("**/", "*")
    return fnmatchcase(path, pattern) or fnmatchcase(path.rpartition("/")[2], pattern)
