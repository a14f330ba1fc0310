"""The index of any file, from the cache or from a parser's child. Both sides of a change share it."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING
from zlib import crc32

from editgate import languages, limits
from editgate.errors import Unverifiable
from editgate.index import codec
from editgate.index.names import hashed_words
from editgate.index.reading import Hints
from editgate.index.symbols import FileIndex
from editgate.languages import questions
from editgate.languages.parsing import Syntax
from editgate.languages.questions import Job, Question
from editgate.model.recent import Recent
from editgate.model.source import Source

if TYPE_CHECKING:
    from editgate.index.cache import Cache

DECLARATIONS, BODIES, WORDS = range(3)
_Key = tuple[str, object, int]
"""A path, what tells its content from any other, and a tier."""
_NO_CODE = b""
# As objects, an index takes about five times the room of its encoding.
_DECODED_BODIES = 16 * limits.MIB


class Indexer:
    """Makes and remembers the indexes for one family of languages."""

    def __init__(self, family: str, syntax: Syntax, cache: Cache | None) -> None:
        self.family = family
        self._syntax = syntax
        self._cache = cache
        self._encoded: dict[_Key, bytes | Job | Unverifiable] = {}
        self._declarations: dict[_Key, FileIndex] = {}
        self._bodies: Recent[_Key, FileIndex] = Recent(_DECODED_BODIES)
        self._hinted: dict[_Key, Hints] = {}

    def code(self, source: Source) -> Source | None:
        """The file, or the code inside it, if that is in this family of languages."""
        code = self._syntax.code(source)
        language = self._syntax.language(code)
        ours = language and language.symbols and language.symbols.family == self.family
        return code if ours and not code.binary else None

    def expect(self, sources: Iterable[Source], tier: int) -> None:
        """Sets the children to work on those that the cache lacks."""
        for source in self._not_at_hand(sources, tier):
            self._syntax.pace.check()
            was_read = source.is_read
            self.start(source, tier)
            if not was_read:
                self._syntax.release(source)

    def start(self, source: Source, tier: int, beside: Sequence[Question] = ()) -> None:
        """Begins a job that also answers the other questions, so that the file is parsed once."""
        key, is_wanted = _key(source, tier), bool(self._not_at_hand([source], tier))
        try:
            code = self.code(source)
            own = [(questions.index, source.path, tier == BODIES, None)] * is_wanted
            job = (
                self._syntax.start_job(code, [*own, *beside]) if code and (own or beside) else None
            )
        except Unverifiable as error:
            self._encoded[key] = error
        else:
            for lower in range(tier + 1) if is_wanted else ():
                if job:
                    self._encoded.setdefault(_key(source, lower), job)
                else:
                    self._keep(source, lower, _NO_CODE)

    def take_hints(self, source: Source, hints: Hints | None) -> None:
        """Lets the language's own parser overrule the index on the names of an edited file."""
        if hints:
            self._hinted[_key(source, BODIES)] = hints

    def get(self, source: Source, tier: int) -> FileIndex | None:
        """Returns a file's index, or None if it is in another language. It may raise
        `Unverifiable`.
        """
        key = _key(source, tier)
        index = self._bodies.get(key) if tier == BODIES else self._declarations.get(key)
        if index is None and (data := self.encoded(source, tier)):
            hints = self._hinted.get(key)
            if hints and hints.diagnostics:
                code = self._syntax.code(source)
                data = self._syntax.ask(code, questions.index, source.path, True, hints)[BODIES]
            index = codec.decode(data)
            if tier == DECLARATIONS:
                self._declarations[key] = index
            else:
                if hints:  # That parser has read every statement, and judged the names.
                    index.top.unread = frozenset()
                else:
                    index.references += index.unbound
                self._bodies.put(key, index, len(data))
        return index

    def encoded(self, source: Source, tier: int) -> bytes:
        key = _key(source, tier)
        if key not in self._encoded:
            self.expect([source], tier)
        if isinstance(job := self._encoded[key], Job):
            self._collect(source, job)
        data = self._encoded[key]
        if isinstance(data, Unverifiable):
            raise data
        assert isinstance(data, bytes)
        return data

    def words(self, sources: Sequence[Source]) -> Mapping[str, bytes | None]:
        """Returns the hashed words of each file, from which a `NameIndex` is made."""
        for source in self._syntax.pace.over(self._not_at_hand(sources, WORDS), "Searching"):
            self._syntax.pace.check()
            was_read = source.is_read
            try:
                code = self.code(source)
                self._keep(source, WORDS, hashed_words(code.text) if code else _NO_CODE)
            except Unverifiable as error:
                self._encoded[_key(source, WORDS)] = error
            if not was_read:
                source.release()
        found = ((source.path, self._encoded[_key(source, WORDS)]) for source in sources)
        return {path: data if isinstance(data, bytes) else None for path, data in found}

    def _collect(self, source: Source, job: Job) -> None:
        question = job.questions[0]
        self._syntax.pace.check()
        try:
            for tier, data in enumerate(job.answer(question)):
                self._keep(source, tier, data)
            return
        except Unverifiable as error:
            failure = error
        except Exception as error:  # Files that import this one are still checked.
            bug = f"reading {source.path} failed with {error!r}; this is a bug in editgate"
            self._syntax.notes.append(bug)
            failure = Unverifiable("editgate failed on it")
        for key in (_key(source, DECLARATIONS), _key(source, BODIES)):
            if self._encoded.get(key) is job:
                self._encoded[key] = failure

    def _not_at_hand(self, sources: Iterable[Source], tier: int) -> list[Source]:
        """Loads what the cache has, and tells git which of the files will be read."""
        wanted = [source for source in sources if _key(source, tier) not in self._encoded]
        if self._cache and (by_key := {self._cache_key(s, tier): s for s in wanted if s.entry.id}):
            for key, data in self._cache.get(list(by_key)).items():
                self._encoded[_key(by_key[key], tier)] = data
            wanted = [source for source in wanted if _key(source, tier) not in self._encoded]
        for source in wanted if wanted[1:] else ():
            if source.entry.expect and not source.is_read:
                source.entry.expect()
        return wanted

    def _keep(self, source: Source, tier: int, data: bytes) -> None:
        self._encoded[_key(source, tier)] = data
        # Only what git holds and libraries are stored, and so never a private file of the project.
        if self._cache and source.entry.id:
            self._cache.put(self._cache_key(source, tier), data)

    def _cache_key(self, source: Source, tier: int) -> bytes:
        key = f"{_version(self.family)}{tier}{source.entry.id}{source.path}"
        return key.encode(errors="surrogateescape")


def _key(source: Source, tier: int) -> _Key:
    return source.path, source.entry.id or source.entry, tier


@cache
def _version(family: str) -> str:
    """A digest of all that makes an index. editgate's version number does not tell commits apart."""
    package = os.path.dirname(os.path.dirname(__file__))
    digest = crc32(f"{family} {sys.version_info[:2]} {sys.byteorder}".encode())
    own = f"languages/{languages.TABLE[family].place}"
    for folder in (
        "model",
        "syntax",
        "index",
        "languages",
        "languages/components",
        own,
        f"{own}/indexer",
    ):
        for name in sorted(os.listdir(f"{package}/{folder}")):
            if name.endswith((".py", ".txt")):
                with open(f"{package}/{folder}/{name}", "rb", buffering=0) as file:
                    digest = crc32(file.read(), digest)
    found = PathFinder.find_spec("tree_sitter")
    beside = os.listdir(os.path.dirname(os.path.dirname(found.origin or ""))) if found else []
    grammars = sorted(name for name in beside if name.startswith("tree_sitter"))
    return f"{digest:08x}{crc32(' '.join(grammars).encode()):08x}"
