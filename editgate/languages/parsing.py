"""What the text of a file shows by itself. Each answer is worked out once."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from typing import Concatenate, ParamSpec, TypeVar, cast

from editgate import languages, limits
from editgate.errors import TooDeep, Unverifiable
from editgate.index.reading import Hints
from editgate.languages import questions
from editgate.languages.questions import Job, Question
from editgate.languages.spec import Inner, Language, Parser
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.syntax.grammar import Grammar, SyntaxDiagnostic
from editgate.syntax.lexer import Masked
from editgate.syntax.trees import Parsed
from editgate.system.pace import Pace
from editgate.system.programs import run_parser

P = ParamSpec("P")
T = TypeVar("T")


class Syntax:
    def __init__(self, tree: Tree, pace: Pace | None = None) -> None:
        self.pace = pace or Pace()
        self.notes: list[str] = []
        self.tree = tree
        self._languages: dict[Source, Language | None] = {}
        self._inner: dict[Source, Sequence[Inner]] = {}
        self._codes: dict[Source, tuple[Source, Inner] | None] = {}
        self._sources: dict[tuple[str, str, str], Source] = {}
        self._masked: dict[Source, Masked] = {}
        self._syntax_errors: dict[Source, Sequence[SyntaxDiagnostic] | Unverifiable | None] = {}
        self._jobs: dict[Source, list[Job]] = {}
        self._parsers: dict[str, Parser] = {}

    def start_parsers(self, edits: Iterable[FileEdit], running: ExitStack) -> None:
        """Lets one process, such as ruff, serve all the files. Closing `running` ends it."""
        groups: dict[Parser, list[FileEdit]] = {}
        for edit in edits:
            if not edit.deleted and (parser := self._parser(edit.after)):
                groups.setdefault(parser, []).append(edit)
        for parser, group in groups.items():
            parser.start(group, running)

    def start_job(self, source: Source, asked: Sequence[Question]) -> Job:
        language = self.language(source)
        assert language
        job = Job(language, source.text, asked)
        self._jobs.setdefault(source, []).append(job)
        return job

    def ask(
        self,
        source: Source,
        function: Callable[Concatenate[Language, Parsed, P], T],
        *arguments: P.args,
        **_: P.kwargs,
    ) -> T:
        """One of `questions`. If no job was given it, the text is parsed again."""
        question = cast("Question", (function, *arguments))
        job = next((job for job in self._jobs.get(source, ()) if question in job.questions), None)
        return cast("T", (job or self.start_job(source, [question])).answer(question))

    def release(self, source: Source) -> None:
        """Frees the text, and all that is large. It is worked out again if it is asked for."""
        self._masked.pop(source, None)
        self._jobs.pop(source, None)
        source.release()

    def language(self, source: Source) -> Language | None:
        if source not in self._languages:
            self._languages[source] = languages.language_of(source)
        return self._languages[source]

    def is_in(self, source: Source, *names: str) -> bool:
        language = self.language(source)
        return language is not None and language.name in names

    def embedded(self, source: Source) -> Sequence[Inner]:
        """Each piece of code inside a file of another kind."""
        if source not in self._inner:
            language = self.language(source)
            self._inner[source] = language.inner(source) if language and language.inner else ()
        return self._inner[source]

    def source_of(self, path: str, inner: Inner) -> Source:
        """Equal snippets share one source, so that they are parsed once."""
        key = path, inner.language, inner.text
        code = Source.of(path, inner.text)
        if inner.is_snippet:
            code = self._sources.setdefault(key, code)
        self._languages[code] = languages.named(inner.language)
        return code

    def inner(self, source: Source) -> tuple[Source, Inner] | None:
        """The module inside a notebook or a component."""
        if source not in self._codes:
            modules = (inner for inner in self.embedded(source) if not inner.is_snippet)
            inner = next(modules, None)
            self._codes[source] = inner and (self.source_of(source.path, inner), inner)
        return self._codes[source]

    def code(self, source: Source) -> Source:
        """The code inside the file, or else the file itself."""
        inner = self.inner(source)
        return inner[0] if inner else source

    def masked(self, source: Source) -> Masked:
        if source not in self._masked:
            language = self.language(source)
            lexicon = language and language.lexicon
            self._masked[source] = lexicon.mask(source.text) if lexicon else Masked(source.text, ())
        return self._masked[source]

    def syntax_errors(self, source: Source) -> Sequence[SyntaxDiagnostic] | None:
        """What the file's parser objects to, or None if it has no parser on this machine."""
        if source not in self._syntax_errors:
            try:
                self._syntax_errors[source] = self._parse(source)
            except Unverifiable as error:  # A parser that hung is not tried again.
                self._syntax_errors[source] = error
        syntax_errors = self._syntax_errors[source]
        if isinstance(syntax_errors, Unverifiable):
            raise syntax_errors
        return syntax_errors

    def parses(self, source: Source) -> bool:
        """False only on the word of a parser that is trusted to say so."""
        language = self.language(source)
        if language is None or (language.grammar and language.grammar.trust == "confirms"):
            return True
        return all(diagnostic.parses for diagnostic in self.syntax_errors(source) or ())

    def hints(self, source: Source) -> Hints | None:
        parser = self._parser(source)
        return parser.hints(source) if parser else None

    def _parser(self, source: Source) -> Parser | None:
        language = self.language(source)
        if language is None or language.parser is None:
            return None
        if language.name not in self._parsers:
            self._parsers[language.name] = language.parser(self.tree)
        return self._parsers[language.name]

    def _parse(self, source: Source) -> Sequence[SyntaxDiagnostic] | None:
        language = self.language(source)
        if language is None or not (source.text or language.is_data):
            return ()
        if parser := self._parser(source):
            try:
                syntax_errors = parser.syntax_errors(source)
            except Unverifiable as error:
                raise self._excess_depth(source) or error from None
            if (
                any(not diagnostic.parses for diagnostic in syntax_errors)
                or len(source.text) > limits.TREE_BYTES
            ):
                return syntax_errors
            # A better parser has accepted the text, so the grammar's own errors mean nothing.
            return [
                *syntax_errors,
                *(f for f in self.ask(source, questions.syntax_errors) if f.parses),
            ]
        if language.grammar:
            return self._by_grammar(source, language.grammar)
        return language.parse(source) if language.parse else ()

    def _excess_depth(self, source: Source) -> TooDeep | None:
        """It explains why another parser crashed, which that parser cannot say."""
        try:
            self.ask(source, questions.syntax_errors)
        except Unverifiable as error:
            return error if isinstance(error, TooDeep) else None
        return None

    def _by_grammar(self, source: Source, grammar: Grammar) -> list[SyntaxDiagnostic]:
        """Allows for what the grammar is known to get wrong."""
        syntax_errors = self.ask(source, questions.syntax_errors)
        if not syntax_errors or grammar.trust == "confirms":
            return syntax_errors
        complaint = ""
        # gofmt accepts fragments, so a native parser cannot clear code that is merely out of place.
        if not syntax_errors[0].parses and grammar.native:
            answer = run_parser(grammar.native, source.text)
            if answer and answer[0] == 0:
                return []
            complaint = answer[1] if answer else ""
        if grammar.trust == "warns" or (
            grammar.other_dialect and re.search(grammar.other_dialect, source.text)
        ):
            return [diagnostic._replace(proof="never") for diagnostic in syntax_errors]
        if grammar.wider and not syntax_errors[0].parses:
            wider = Job(languages.named(grammar.wider), source.text, [(questions.syntax_errors,)])
            if not wider.answer((questions.syntax_errors,)):
                return [
                    diagnostic._replace(proof="if-it-passed-before") for diagnostic in syntax_errors
                ]
        if syntax_errors[0].parses or (
            grammar.native_proof and re.search(grammar.native_proof, complaint)
        ):
            return syntax_errors
        return self._by_damage(source, syntax_errors)

    def _by_damage(self, source: Source, found: list[SyntaxDiagnostic]) -> list[SyntaxDiagnostic]:
        """What only a grammar objects to is proved by damage that the text shows."""
        try:
            line = self.ask(source, questions.damaged_line)
        except Unverifiable:  # Too deep or too slow to try edits on, so nothing excuses it.
            return found
        if line is None:
            return [diagnostic._replace(proof="if-tokens-were-lost") for diagnostic in found]
        # The complaints above the damage were excused.
        above = sum(diagnostic.line <= line for diagnostic in found)
        return found[max(above - 1, 0) :]
