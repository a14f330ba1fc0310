"""Both sides of one edited file, and which of its uses need judging."""

from __future__ import annotations

from functools import cached_property

from editgate.analysis.focus import EVERYTHING, around_changes
from editgate.analysis.touching import touches
from editgate.index.identity import identities
from editgate.index.symbols import FileIndex, Reference
from editgate.model.change import FileEdit
from editgate.resolve import differences
from editgate.resolve.resolver import TreeResolver


class Edited:
    def __init__(self, edit: FileEdit, before: TreeResolver, after: TreeResolver) -> None:
        """Raises `Unverifiable`."""
        self._edit = edit
        self._modules = modules = after.files.modules
        self.was_code = not edit.added and modules.code(edit.before) is edit.before
        old_focus, new_focus = around_changes(edit) if self.was_code else (EVERYTHING, EVERYTHING)
        new = modules.read(edit.after, new_focus)
        old = modules.read(edit.before, old_focus) if self.was_code else FileIndex(edit.path)
        self.names = differences.changed_names(old, new, before, after) if self.was_code else set()
        words = differences.words_to_judge(self.names, edit.path, after)
        known = set(identities(old.references))
        if self.was_code and (edit.renamed or _outside_of(old) != _outside_of(new)):
            old, new = (modules.read(side, EVERYTHING) for side in (edit.before, edit.after))
            new_focus, known = EVERYTHING, set()
        self.old, self.new = old, new
        """Each with the bodies that the hunks touch."""
        self.focus = new_focus.with_words(words)
        uses = zip(new.references, identities(new.references), strict=True)
        self._written = {reference.at for reference, same in uses if same not in known}
        self._is_reached = touches(words)

    @cached_property
    def wide(self) -> FileIndex:
        """Also with the bodies that spell a changed name. Their old side would tell nothing."""
        return self._modules.read(self._edit.after, self.focus)

    def chosen(self, module: FileIndex) -> list[Reference]:
        """The uses that are new, or may mean something else now."""
        return [r for r in module.references if r.at in self._written or self._is_reached(r)]


def _outside_of(module: FileIndex) -> object:
    """What may supply any name at all to the file."""
    return module.top.open, module.top.flags, [base.steps for base in module.top.bases]
