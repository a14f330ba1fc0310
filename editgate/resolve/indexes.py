"""Reads files into modules, and keeps them. Both sides of a change share the untouched ones."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from editgate import limits
from editgate.analysis.focus import DECLARATIONS, Focus
from editgate.errors import Unverifiable
from editgate.index.reading import Reading
from editgate.index.symbols import FileIndex
from editgate.languages.parsing import Syntax
from editgate.languages.spec import Language
from editgate.model.recent import Recent
from editgate.model.source import Source
from editgate.syntax import pool, questions

_FEW_WORDS = 50
_declarations: Recent[tuple[str, str, str], FileIndex] = Recent(8 * limits.MIB)


def job(code: Source, language: Language, focus: Focus, hints: object) -> pool.Job:
    wanted = _stretches(code, focus)
    return questions.job(questions.module, language, code.text, code.path, wanted, hints)


def all_words(text: str) -> set[str]:
    # Splitting at spaces first is far quicker, and leaves few pieces that differ.
    pieces = " ".join(set(text.split()))
    return {*re.findall(r"[\w$]+", pieces), *(re.findall(r"\w+", pieces) if "$" in text else ())}


def words_in(text: str, words: Collection[str]) -> set[str]:
    """Those of the words that the text holds whole."""
    if len(words) > _FEW_WORDS:
        return all_words(text).intersection(words)
    return {word for word in words if word in text and _holds_whole(text, word)}


def _holds_whole(text: str, word: str) -> bool:
    """A pattern for each word would take longer to compile than to run."""
    at = text.find(word)
    while at >= 0:
        ends = text[at - 1 : at], text[at + len(word) : at + len(word) + 1]
        if not any(end.isalnum() or end == "_" for end in ends):
            return True
        at = text.find(word, at + 1)
    return False


class Modules:
    def __init__(self, family: str, syntax: Syntax) -> None:
        self._family = family
        self.syntax = syntax
        self._read: dict[Source, list[tuple[Focus, FileIndex]]] = {}
        self._stretches = cache(_stretches)
        self._failed: dict[Source, Unverifiable] = {}

    def code(self, source: Source) -> Source | None:
        """The file, or the code inside it, if that is in this family of languages."""
        inner = self.syntax.inner(source)
        code = inner[0] if inner else source
        language = self.syntax.language(code)
        ours = language and language.symbols and language.symbols.family == self._family
        return code if ours and not code.binary else None

    def expect(self, readings: Iterable[tuple[Source, Focus]]) -> None:
        """Announces what will be read, so that it is parsed meanwhile, on every core."""
        pool.get_ahead(self._jobs(readings))

    def _jobs(self, readings: Iterable[tuple[Source, Focus]]) -> Iterator[list[pool.Job]]:
        for code, focus in readings:
            if code in self._failed or len(code.text) > limits.TREE_BYTES:
                continue
            announced = self.syntax.announced.setdefault(code, [])
            if any(other.covers(focus) for other in announced) or self._at_hand(code, focus):
                continue
            language = self.syntax.language(code)
            assert language
            more = code.path, self._stretches(code, focus), self.syntax.hints(code)
            if focus != DECLARATIONS or not _declarations.get(_key(language, code)):
                announced.append(focus)
                yield [questions.job(questions.module, language, code.text, *more)]

    def read(self, code: Source, focus: Focus = DECLARATIONS) -> FileIndex:
        """Raises `Unverifiable`."""
        announced = self.syntax.announced.get(code)
        while not (module := self._at_hand(code, focus)):
            if code in self._failed:
                raise self._failed[code]
            self._read_anew(code, announced.pop(0) if announced else focus)
        return module

    def was_read(self, code: Source) -> bool:
        return bool(self._read.get(code))

    def _at_hand(self, code: Source, focus: Focus) -> FileIndex | None:
        """An earlier reading will do if it passed over no body that is wanted now."""
        readings = self._read.setdefault(code, [])
        for covered, module in readings:
            if covered.covers(focus):
                return module
        alike = [(f, module) for f, module in readings if focus.stretches in ((), f.stretches)]
        wanted = Reading(code.path, b"", self._stretches(code, focus) if alike else ())
        for covered, module in alike:
            if not any(wanted.touches(*body) for body in module.passed_over):
                readings.append((covered.with_words(focus.words), module))
                return module
        return None

    def _read_anew(self, code: Source, focus: Focus) -> None:
        language = self.syntax.language(code)
        assert language
        try:
            module = _read(language, code, self._stretches(code, focus), self.syntax.hints(code))
        except Unverifiable as error:
            self._failed[code] = error
        except Exception as error:  # Files that import this one are still checked.
            bug = f"reading {code.path} failed with {error!r}; this is a bug in editgate"
            self.syntax.notes.append(bug)
            self._failed[code] = Unverifiable("editgate failed on it")
        else:
            self._read[code].append((focus, module))


def _read(
    language: Language, code: Source, wanted: Sequence[tuple[int, int]], hints: object
) -> FileIndex:
    """Batches, and the commits of a replay, import the same files again and again."""
    key = _key(language, code)
    reusable = not wanted and hints is None
    module = _declarations.get(key) if reusable else None
    if module is None:
        module = questions.ask(questions.module, language, code.text, code.path, wanted, hints)
        if reusable:
            _declarations.put(key, module, len(code.text))
    return module


def _key(language: Language, code: Source) -> tuple[str, str, str]:
    return language.name, code.path, code.text


def _stretches(source: Source, focus: Focus) -> Sequence[tuple[int, int]]:
    spans = [*focus.stretches, *focus.spots]
    called = {word for word in focus.words if word.endswith("(")}
    spans += _places(source.text, words_in(source.text, focus.words - called))
    spans += (span for word in called for span in _calls(source.text, word[:-1]))
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _places(text: str, words: Collection[str]) -> Iterator[tuple[int, int]]:
    """At least where each stands whole, in bytes."""
    data = text.encode(errors="replace") if words else b""
    left = {word.encode(errors="replace") for word in words}
    if len(left) > _FEW_WORDS:
        plain = {word for word in left if word.replace(b"_", b"a").isalnum()}
        yield from (found.span() for found in re.finditer(rb"\w+", data) if found[0] in plain)
        left -= plain
    for word in filter(None, left):
        at = data.find(word)
        while at >= 0:
            end = at + len(word)
            if not (data[end : end + 1].isalnum() or data[at - 1 : at].isalnum()):
                yield at, end
            at = data.find(word, at + 1)


def _calls(text: str, word: str) -> Iterator[tuple[int, int]]:
    """At least where it is called, in bytes."""
    call = rb"%s\s*[(</?]" % word.encode()
    return (found.span() for found in re.finditer(call, text.encode(errors="replace")))
