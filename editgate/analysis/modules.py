"""Reads files into modules, and keeps them. Both sides of a change share the untouched ones."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from editgate import limits
from editgate.analysis import syntax_tree
from editgate.analysis.syntax import Syntax
from editgate.errors import Unverifiable
from editgate.languages.spec import Language
from editgate.model.change import FileEdit
from editgate.model.recent import Recent
from editgate.model.source import Source
from editgate.model.symbols import Module
from editgate.records import NamedTuple
from editgate.system import isolation

_FEW_WORDS = 30
_declarations: Recent[tuple[str, str, str], Module] = Recent(8 * limits.MIB)


class Focus(NamedTuple):
    """Which functions' bodies to read: those that touch one of the lines, or hold one of the words."""

    lines: tuple[range, ...] = ()
    words: frozenset[str] = frozenset()

    def covers(self, other: Focus) -> bool:
        same_lines = not other.lines or self.lines == other.lines
        return self == EVERYTHING or (same_lines and other.words <= self.words)

    def with_words(self, words: Collection[str]) -> Focus:
        return self if self == EVERYTHING else self._replace(words=self.words.union(words))


DECLARATIONS = Focus()
EVERYTHING = Focus((range(1, 1 << 40),))


def around_changes(edit: FileEdit) -> tuple[Focus, Focus]:
    """A line more at each end, so that a function which only lost lines is read on both sides."""
    if edit.added:
        return EVERYTHING, EVERYTHING
    old, new = (
        Focus(tuple(range(max(lines.start - 1, 1), lines.stop + 1) for lines in side))
        for side in ([hunk.before for hunk in edit.hunks], [hunk.after for hunk in edit.hunks])
    )
    return old, new


def job(code: Source, language: Language, focus: Focus, hints: object) -> isolation.Job:
    wanted = _stretches(code, focus)
    return syntax_tree.job(syntax_tree.module, language, code.text, code.path, wanted, hints)


def all_words(text: str) -> set[str]:
    return {*re.findall(r"[\w$]+", text), *(re.findall(r"\w+", text) if "$" in text else ())}


def words_in(text: str, words: Collection[str]) -> set[str]:
    """Those of the words that the text holds whole."""
    if len(words) > _FEW_WORDS:
        return all_words(text).intersection(words)
    return {
        word
        for word in words
        if word in text and re.search(rf"{re.escape(word)}(?<!\w{'.' * len(word)})(?!\w)", text)
    }


class Modules:
    def __init__(self, family: str, syntax: Syntax) -> None:
        self._family = family
        self.syntax = syntax
        self._read: dict[Source, list[tuple[Focus, Module]]] = {}
        self._failed: dict[Source, Unverifiable] = {}
        self._expected: dict[Source, Focus] = {}

    def code(self, source: Source) -> Source | None:
        """The file, or the code inside it, if that is in this family of languages."""
        inner = self.syntax.inner(source)
        code = inner[0] if inner else source
        language = self.syntax.language(code)
        ours = language and language.symbols and language.symbols.family == self._family
        return code if ours and not code.binary else None

    def expect(self, readings: Iterable[tuple[Source, Focus]]) -> None:
        """Announces what will be read, so that it is parsed meanwhile, on every core."""
        isolation.get_ahead(self._jobs(readings))

    def _jobs(self, readings: Iterable[tuple[Source, Focus]]) -> Iterator[isolation.Job]:
        for code, focus in readings:
            if code in self._expected or code in self._failed or len(code.text) > limits.TREE_BYTES:
                continue
            if any(covered.covers(focus) for covered, _ in self._read.get(code, ())):
                continue
            language = self.syntax.language(code)
            assert language
            ahead = job(code, language, focus, self.syntax.hints(code))
            if focus != DECLARATIONS or not _declarations.get(_key(language, code)):
                self._expected[code] = focus
                yield ahead

    def read(self, code: Source, focus: Focus = DECLARATIONS) -> Module:
        """Raises `Unverifiable`."""
        readings = self._read.setdefault(code, [])
        for covered, module in readings:
            if covered.covers(focus):
                return module
        if code not in self._failed:
            language = self.syntax.language(code)
            assert language
            if code in self._expected and self._expected[code].covers(focus):
                focus = self._expected[code]
            self._expected.pop(code, None)
            try:
                module = _read(language, code, _stretches(code, focus), self.syntax.hints(code))
            except Unverifiable as error:
                self._failed[code] = error
            except Exception as error:  # Files that import this one are still checked.
                bug = f"reading {code.path} failed with {error!r}; this is a bug in editgate"
                self.syntax.notes.append(bug)
                self._failed[code] = Unverifiable("editgate failed on it")
            else:
                readings.append((focus, module))
                return module
        raise self._failed[code]


def _read(
    language: Language, code: Source, wanted: Sequence[tuple[int, int]], hints: object
) -> Module:
    """Batches, and the commits of a replay, import the same files again and again."""
    key = _key(language, code)
    reusable = not wanted and hints is None
    module = _declarations.get(key) if reusable else None
    if module is None:
        module = syntax_tree.ask(syntax_tree.module, language, code.text, code.path, wanted, hints)
        if reusable:
            _declarations.put(key, module, len(code.text))
    return module


def _key(language: Language, code: Source) -> tuple[str, str, str]:
    return language.name, code.path, code.text


def _stretches(source: Source, focus: Focus) -> Sequence[tuple[int, int]]:
    if focus == EVERYTHING:
        return [(0, 1 << 40)]
    spans = [(source.byte_offset(ls.start), source.byte_offset(ls.stop) - 1) for ls in focus.lines]
    spans += _places(source.text, words_in(source.text, focus.words))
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
    for word in left:
        yield from (found.span() for found in re.finditer(rb"%s(?!\w)" % re.escape(word), data))
