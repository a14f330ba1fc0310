"""The names that a change stopped declaring."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from posixpath import splitext

from editgate.errors import Unverifiable
from editgate.index.names import words_in
from editgate.languages.paths import holds_commands, readers_for
from editgate.languages.paths.kinds import KINDS
from editgate.languages.paths.makefile import with_includes
from editgate.languages.paths.mention import Declaration, Item, Mention
from editgate.model.change import FileEdit, finding
from editgate.model.report import Cause, Finding
from editgate.model.source import Source
from editgate.rules.facts import Facts
from editgate.rules.references import Targets, items_in

_Key = tuple[str, str, str]


class Names(Targets):
    def __init__(self, facts: Facts, edits: Sequence[FileEdit]) -> None:
        super().__init__(facts)
        self._gone: dict[_Key, FileEdit] = {}
        for edit in edits:
            with facts.guard(edit.path, "reading"):
                self._gone |= dict.fromkeys(self._lost_by(edit), edit)

    def _lost_by(self, edit: FileEdit) -> set[_Key]:
        if edit.deleted or (edit.renamed and not readers_for(edit.path)):
            # It may have become a template for itself, or taken a form that is not read.
            stems = (edit.before.path, splitext(edit.before.path)[0])
            if any(splitext(e.path)[0] in stems for e in self._change.edits if not e.deleted):
                return set()
        elif not self._facts.syntax.parses(edit.after):
            return set()
        old = items_in(edit.before, self._change.before)
        sure = _keys(item for item in old if isinstance(item, Declaration) and not item.is_fallback)
        return sure - _keys(self._read(edit.path)[1]) if sure else sure

    def suspects(self) -> list[str]:
        return self._suspects

    @cached_property
    def _suspects(self) -> list[str]:
        found = [edit.path for edit in self._gone.values() if not edit.deleted]
        for name, kind in KINDS.items():
            words = {_word(key[2]) for key in self._gone if key[0] == name} - {""}
            found += self._holding(words, holds_commands if kind.bare_in is None else kind.bare_in)
            found += self._holding({w + quote for w in words for quote in "\"'`"}, kind.quoted_in)
        return list(dict.fromkeys(found))

    @cached_property
    def _declared(self) -> set[_Key]:
        """A file that declares a name spells it, so it is among the suspects."""
        declared: set[_Key] = set()
        for path in self._suspects:
            with suppress(Unverifiable):
                declared |= _keys(self._read(path)[1])
        return declared

    @cached_property
    def _lost_names(self) -> set[tuple[str, str]]:
        return {(kind, name) for kind, _, name in self._gone}

    def judged(self, mention: Mention) -> Mention | None:
        mention = mention._replace(name=mention.name or mention.spelled)
        if (mention.kind, mention.name) not in self._lost_names or not mention.places:
            return None
        return with_includes(mention, self._tree) if mention.kind == "target" else mention

    def is_gone(self, source: Source, mention: Mention, place: str) -> bool:
        return (mention.kind, place, mention.name) in self._gone

    def is_met(self, source: Source, mention: Mention, lost: str) -> bool:
        return any((mention.kind, p, mention.name) in self._declared for p in mention.places)

    def report(self, source: Source, mention: Mention, lost: str) -> Finding:
        edit, noun = self._gone[mention.kind, lost, mention.name], KINDS[mention.kind].noun
        verb = "names" if mention.spelled else "needs"
        return finding(
            "broken-reference",
            source,
            source.position(mention.at),
            f"{noun} `{mention.name}` is gone from {edit.before.path}, and {mention.by} still {verb} it",
            "use its new name, or restore it" if mention.spelled else "restore it",
            severity="warning" if self._may_be_elsewhere(mention, edit) else mention.severity,
            cause=_cause(edit, _word(mention.name)),
            width=len(mention.spelled) or 1,
            label="named here" if mention.spelled else "",
            subject=mention.name,
        )

    def _may_be_elsewhere(self, mention: Mention, edit: FileEdit) -> bool:
        """Without its file a tool may turn to another. It may also be given one that has the name."""
        if edit.deleted or edit.renamed:
            return True
        others = (e for e in self._change.edits if e is not edit and holds_commands(e.path))
        words = words_in(mention.name)
        return KINDS[mention.kind].merges and any(
            words <= words_in(e.unread().added_text) - words_in(e.unread().removed_text)
            for e in others
        )


def _keys(items: Iterable[Item]) -> set[_Key]:
    return {item[:3] for item in items if isinstance(item, Declaration)}


def _word(name: str) -> str:
    """The part of a name that is written wherever it is declared or used."""
    return name.rpartition(".")[2] or name


def _cause(edit: FileEdit, word: str) -> Cause | None:
    edit = FileEdit(edit.before, None) if edit.renamed else edit
    removed = [line for hunk in edit.hunks for line in hunk.before]
    line = next((n for n in removed if word in edit.before.line(n)), removed[0] if removed else 0)
    return edit.cause(line, "before")
