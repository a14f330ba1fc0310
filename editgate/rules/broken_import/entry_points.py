"""Python entry points that stopped leading anywhere, or are new and lead nowhere."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename, join

from editgate.model.change import Change
from editgate.model.report import Finding
from editgate.model.tree import folders_above
from editgate.rules.facts import Facts

_MANIFESTS = ("pyproject.toml", "setup.cfg")
_SECTIONS = ("scripts", "entry-points", "entry_points", "poetry.plugins")


def broken_entry_points(facts: Facts) -> Iterator[Finding]:
    change = facts.change
    words = facts.changed_words("python")
    edited = {e.path for e in change.edits if basename(e.path) in _MANIFESTS and not e.deleted}
    for path in sorted(edited | (_above_python_files(change) if words else set())):
        text = change.after.text(path) or ""
        if not any(section in text for section in _SECTIONS):
            continue
        if path in edited or any(word in text for word in words):
            from editgate.rules.broken_import.entry_targets import broken_in

            yield from broken_in(path, text, facts, words)


def _above_python_files(change: Change) -> set[str]:
    paths = (edit.before.path for edit in change.edits if edit.before.path.endswith(".py"))
    folders = {folder for path in paths for folder in folders_above(path)}
    return {
        join(f, name) for f in folders for name in _MANIFESTS if name in change.after.entries(f)
    }
