"""The manifests that changed code rests on, and that cannot be read.

Such a manifest declares nothing, so the checks of imports and packages would fall silent.
"""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import join

from editgate import languages
from editgate.errors import Unverifiable
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Tree, folders_above
from editgate.rules.facts import Facts

_LOST = "so the imports and packages that rest on it were not checked"


def unreadable_manifests(facts: Facts) -> Iterator[tuple[str, str]]:
    """Each with the reason."""
    change = facts.change
    edits = {edit.path: edit for edit in change.edits}
    for path in sorted(_around_the_edits(facts)):
        edit = edits.get(path)
        if edit is None and (problem := _problem(facts, change.after, path)):
            yield path, f"{problem}, {_LOST}"
        elif edit and not edit.added and not _problem(facts, change.after, path):
            if problem := _problem(facts, change.before, edit.before.path):
                facts.notes.append(
                    f"the old {path} {problem}, so what the change removed from it was not checked"
                )


def _around_the_edits(facts: Facts) -> set[str]:
    families, found = set(), set()
    for edit in facts.change.edits:
        if any(row.has_manifest(edit.path) for row in languages.TABLE.values()):
            found.add(edit.path)
        elif family := languages.family_for_path(edit.path):
            families |= {(family, folder) for folder in folders_above(edit.path)}
    for family, folder in families:
        paths = (join(folder, name) for name in facts.change.after.entries(folder))
        found.update(filter(languages.TABLE[family].has_manifest, paths))
    # What reads a lock file says so itself if it cannot.
    return {path for path in found if "lock" not in path.rpartition("/")[2]}


def _problem(facts: Facts, tree: Tree, path: str) -> str:
    source = Source(path, Entry(lambda: tree.read(path) or b""))
    try:
        language = facts.syntax.language(source)
        if source.text and language and language.parse:
            if facts.breakage(FileEdit(source, source)).state == "never-parsed":
                return "does not parse"
    except Unverifiable as error:
        return f"cannot be read ({error})"
    return ""
