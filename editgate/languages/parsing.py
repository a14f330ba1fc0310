"""What the text of a file shows by itself. Each answer is worked out once."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from editgate import languages, limits
from editgate.analysis.focus import Focus
from editgate.errors import Unverifiable
from editgate.languages.spec import Excerpts, Fault, Inner, Language, Parser, Symbols
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.syntax.lexer import Masked

if TYPE_CHECKING:
    from editgate.syntax.questions import Surveyed


class Syntax:
    def __init__(self, tree: Tree) -> None:
        self.notes: list[str] = []
        self.tree = tree
        self.begun: set[FileEdit] = set()
        """The edits that were given a head start."""
        self.announced: dict[Source, list[Focus]] = {}
        """The readings that a child was given, and that were not collected yet."""
        self.compared: dict[FileEdit, object] = {}
        """What the parser's child said of each edit's excerpts."""
        self._languages: dict[Source, Language | None] = {}
        self._inner: dict[Source, tuple[Source, Inner] | None] = {}
        self._masked: dict[Source, Masked] = {}
        self._faults: dict[Source, Sequence[Fault] | Unverifiable | None] = {}
        self._excerpts: dict[FileEdit, Excerpts | None] = {}
        self._edit_that_made: dict[Source, FileEdit] = {}
        self._surveys: dict[FileEdit, Surveyed] = {}
        self._parsers: dict[str, Parser] = {}

    def expect(self, edits: Sequence[FileEdit]) -> None:
        """Announces the files that will be asked about, so that one process can serve them all."""
        for edit in edits:
            self._edit_that_made[edit.after] = edit
            if not edit.deleted and (parser := self.parser(edit.after)):
                parser.expect([edit])

    def language(self, source: Source) -> Language | None:
        if source not in self._languages:
            self._languages[source] = languages.language_of(source)
        return self._languages[source]

    def is_in(self, source: Source, *names: str) -> bool:
        language = self.language(source)
        return language is not None and language.name in names

    def inner(self, source: Source) -> tuple[Source, Inner] | None:
        """The code inside a notebook or a component."""
        if source not in self._inner:
            language = self.language(source)
            inner = language.inner(source) if language and language.inner else None
            self._inner[source] = None
            if inner:
                code = Source.of(source.path, inner.text)
                self._languages[code] = languages.named(inner.language)
                self._inner[source] = code, inner
        return self._inner[source]

    def masked(self, source: Source) -> Masked:
        if source not in self._masked:
            language = self.language(source)
            lexicon = language and language.lexicon
            self._masked[source] = lexicon.mask(source.text) if lexicon else Masked(source.text, ())
        return self._masked[source]

    def excerpts(self, edit: FileEdit) -> Excerpts | None:
        """The statements that an edit touched, if its language can judge them alone."""
        if edit not in self._excerpts:
            self._excerpts[edit] = None
            if (symbols := self._symbols_in_place(edit)) and symbols.shortcut:
                with suppress(Unverifiable):
                    self._excerpts[edit] = symbols.shortcut.cut(edit)
        return self._excerpts[edit]

    def can_survey(self, edit: FileEdit) -> bool:
        symbols = self._symbols_in_place(edit)
        return bool(symbols and symbols.survey) and len(edit.before.text) <= limits.TREE_BYTES

    def surveyed(self, edit: FileEdit) -> Surveyed | None:
        """What the comparison of its two trees showed, if its language has that and it parses."""
        return (
            self._surveys.get(edit) if self.can_survey(edit) and self.parses(edit.after) else None
        )

    def only_adds(self, edit: FileEdit) -> bool:
        """True only if the edit surely rewrote no code."""
        if excerpts := self.excerpts(edit):
            return excerpts.pairs is not None and all(pair.is_addition for pair in excerpts.pairs)
        surveyed = self.surveyed(edit)
        return surveyed is not None and surveyed.only_adds

    def _symbols_in_place(self, edit: FileEdit) -> Symbols | None:
        """Of an edit that only changed the text of its file."""
        language = None if edit.added or edit.deleted or edit.renamed else self.language(edit.after)
        if language is None or language.symbols is None or edit.before.binary or edit.after.binary:
            return None
        return language.symbols if self.language(edit.before) is language else None

    def faults(self, source: Source) -> Sequence[Fault] | None:
        """What the file's parser objects to, or None if it has no parser on this machine.

        Of a file that parses, complaints that its old text had too may be left out.
        """
        if source not in self._faults:
            try:
                self._faults[source] = self._parse(source)
            except Unverifiable as error:  # A parser that hung is not tried again.
                self._faults[source] = error
        faults = self._faults[source]
        if isinstance(faults, Unverifiable):
            raise faults
        return faults

    def parses(self, source: Source) -> bool:
        """False only on the word of a parser that is trusted to say so."""
        language = self.language(source)
        if language is None or (language.grammar and language.grammar.trust == "confirms"):
            return True
        return all(fault.parses for fault in self.faults(source) or ())

    def hints(self, source: Source) -> object:
        parser = self.parser(source)
        return parser.hints(source) if parser else None

    def parser(self, source: Source) -> Parser | None:
        language = self.language(source)
        if language is None or language.parser is None:
            return None
        if language.name not in self._parsers:
            self._parsers[language.name] = language.parser(self.tree)
        return self._parsers[language.name]

    def _parse(self, source: Source) -> Sequence[Fault] | None:
        language = self.language(source)
        if language is None or not (source.text or language.is_data):
            return ()
        edit = self._edit_that_made.get(source)
        if parser := self.parser(source):
            faults = parser.faults(source)
            if self._may_overlook(parser, source, edit) and all(f.parses for f in faults):
                from editgate.analysis.grammar import stricter_faults

                return [*faults, *stricter_faults(language, source)]
            return faults
        if language.grammar:
            from editgate.analysis.grammar import grammar_faults

            known = self._survey(language, edit) if edit and self.can_survey(edit) else None
            return grammar_faults(language, source, known)
        return language.parse(source) if language.parse else ()

    def _may_overlook(self, parser: Parser, source: Source, edit: FileEdit | None) -> bool:
        if not parser.may_overlook(source.text):
            return False
        excerpts = self.excerpts(edit) if edit else None
        pairs = excerpts.pairs if excerpts else None
        return pairs is None or any(parser.may_overlook(pair.after) for pair in pairs)

    def _survey(self, language: Language, edit: FileEdit) -> list[Fault]:
        from editgate.syntax.questions import ask, survey

        self._surveys[edit] = ask(survey, language, edit.after.text, edit.path, edit.before.text)
        return self._surveys[edit].faults
