"""Sets the parsers to work on some edits, while this process loads the rest or judges other files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from editgate import languages
from editgate.errors import OutOfTime, Unverifiable
from editgate.languages import questions
from editgate.languages.generated import stays_generated
from editgate.languages.indexer import BODIES, DECLARATIONS, Indexer
from editgate.languages.parsing import Syntax
from editgate.languages.questions import Question
from editgate.languages.spec import Language
from editgate.model.change import Change, FileEdit

if TYPE_CHECKING:
    from editgate.index.cache import Cache

_LARGE = 100_000


class Parsers(Syntax):
    """All the parsing of one change. Use it in a `with` statement, which ends what still runs."""

    def __init__(self, change: Change, *, use_cache: bool) -> None:
        super().__init__(change.after)
        self.change = change
        self._use_cache = use_cache
        self._running = ExitStack()
        self._indexers: dict[str, Indexer] = {}
        self._begun: set[FileEdit] = set()
        self._inner_edits: dict[FileEdit, FileEdit] = {}

    def __enter__(self) -> Parsers:
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def indexer(self, family: str) -> Indexer:
        if family not in self._indexers:
            self._indexers[family] = Indexer(family, self, self._cache)
        return self._indexers[family]

    @cached_property
    def _cache(self) -> Cache | None:
        if not self._use_cache:
            return None
        from editgate.index.cache import Cache

        cache = Cache()
        self._running.callback(cache.close)
        return cache

    def begin(self, edits: Sequence[FileEdit], *, with_symbols: bool = True) -> None:
        """Gives each edited file one job, with all that the rules will ask of its tree."""
        edits = [edit for edit in edits if edit not in self._begun and _is_code(edit)]
        if self.pace.is_late:
            return
        self._begun.update(edits)
        for edit in edits:
            edit.expect()
        parts = {edit: part for edit in edits if (part := self._code_edit(edit))}
        self.start_parsers(parts.values(), self._running)
        # The answers are read in the change's order. A child that works in another fills its pipe
        # and waits, so only a large file is moved ahead.
        for edit, part in sorted(parts.items(), key=lambda pair: len(pair[1].after.text) < _LARGE):
            language = self.language(part.after)
            assert language
            asked = list(self._questions(part, language))
            if language.symbols and with_symbols:
                indexer = self.indexer(language.symbols.family)
                tier = DECLARATIONS if stays_generated(edit) else BODIES
                indexer.start(edit.after, tier, asked)
                with suppress(OutOfTime):  # Each file's own turn says so.
                    indexer.expect([edit.before] * (not edit.added), tier)
            elif asked:
                self.start_job(part.after, asked)

    def inner_edit(self, edit: FileEdit) -> FileEdit | None:
        """The edit of the code inside a notebook or a component."""
        if edit not in self._inner_edits and not edit.deleted and (new := self.inner(edit.after)):
            old = None if edit.added else self.inner(edit.before)
            self._inner_edits[edit] = FileEdit(old and old[0], new[0])
        return self._inner_edits.get(edit)

    def _code_edit(self, edit: FileEdit) -> FileEdit | None:
        with suppress(Unverifiable):
            part = self.inner_edit(edit) or edit
            if self.language(part.after) and not part.after.binary and part.hunks is not None:
                return part
        return None

    def _questions(self, edit: FileEdit, language: Language) -> Iterator[Question]:
        grammar = language.grammar
        if grammar is None or grammar.trust == "confirms" or not edit.after.text:
            return
        yield (questions.syntax_errors,)
        if grammar.identity and not language.symbols:
            yield (questions.definitions,)
        if grammar.bodies and edit.removed_text:
            yield questions.idle_functions, edit.surroundings
        if language.tests and language.tests.may_be_in(edit.after):
            yield questions.tests, edit.surroundings


def _is_code(edit: FileEdit) -> bool:
    is_file = edit.before.entry.kind == edit.after.entry.kind == "file"
    return is_file and not edit.deleted and languages.name_for_path(edit.path) is not None
