"""What checks may ask about the files of a change. Each answer is worked out once."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar, cast

from editgate import languages, limits
from editgate.errors import Unverifiable
from editgate.languages.lexer import Masked
from editgate.languages.spec import Fault, Language
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source

T = TypeVar("T")


class Facts:
    """Lives as long as one batch of edits, which keeps memory flat in a large change."""

    def __init__(self, change: Change) -> None:
        self.change = change
        self.edits: Sequence[FileEdit] = ()
        """The batch. An analysis that starts a process serves all of it at once."""
        self.inner: dict[Source, Language] = {}
        """The language of each source that was cut out of another file."""
        self.notes: list[str] = []
        self._languages: dict[Source, Language | None] = {}
        self._memo: dict[Hashable, Any] = {}

    def once(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(self, *arguments)`, remembered. A parser that hung is not tried again."""
        key = (work, *arguments)
        if key not in self._memo:
            try:
                self._memo[key] = work(self, *arguments)
            except Unverifiable as error:
                self._memo[key] = error
        if isinstance(self._memo[key], Unverifiable):
            raise self._memo[key]
        return cast("T", self._memo[key])

    def language(self, source: Source) -> Language | None:
        if source not in self._languages:
            self._languages[source] = self.inner.get(source) or languages.language_of(source)
        return self._languages[source]

    def is_in(self, source: Source, *names: str) -> bool:
        language = self.language(source)
        return language is not None and language.name in names

    def masked(self, source: Source) -> Masked:
        return self.once(_masked, source)

    def faults(self, source: Source) -> Sequence[Fault] | None:
        """What the file's parser objects to, or None if it has no parser on this machine."""
        return self.once(_faults, source)

    def parses(self, source: Source) -> bool:
        """False only on the word of a parser that is trusted to say so."""
        language = self.language(source)
        if language is None or (language.grammar and language.grammar.trust == "confirms"):
            return True
        return all(fault.parses for fault in self.faults(source) or ())


def ask_grammar(question: Callable[..., T], language: Language, text: str, *more: object) -> T:
    """Put one of the questions in `syntax_tree` to a child process."""
    from editgate.system import isolation

    if len(text) > limits.TREE_BYTES:
        raise Unverifiable(limits.too_large(limits.TREE_BYTES))
    seconds = limits.parse_seconds(len(text))
    return isolation.call(question, language.name, text, *more, seconds=seconds)


def _masked(facts: Facts, source: Source) -> Masked:
    language = facts.language(source)
    lexicon = language and language.lexicon
    return lexicon.mask(source.text) if lexicon else Masked(source.text, ())


def _faults(facts: Facts, source: Source) -> Sequence[Fault] | None:
    language = facts.language(source)
    if language is None or not (source.text or language.is_data):
        return ()
    if language.name == "python":
        from editgate.analysis.python.lint import lint

        return lint(facts, source).faults
    if language.grammar:
        from editgate.analysis.grammar import grammar_faults

        return grammar_faults(language, source)
    return language.parse(source) if language.parse else ()
