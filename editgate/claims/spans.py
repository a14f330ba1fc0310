"""The code that an anchor names, and its fingerprint."""

from __future__ import annotations

import hashlib
from codecs import BOM_UTF8
from textwrap import dedent

from editgate.errors import Unverifiable
from editgate.languages import questions
from editgate.languages.parsing import Syntax
from editgate.model.source import Source
from editgate.model.text import decode
from editgate.model.tree import Entry
from editgate.records import NamedTuple


class Span(NamedTuple):
    line: int
    fingerprint: str


class Spans:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._symbols: dict[Source, dict[str, list[range]]] = {}

    def find(self, source: Source, symbol: str) -> Span | None:
        """None if the file has no such symbol. Raises `Unverifiable` if that cannot be known."""
        if not symbol:
            data = source.data if source.binary else _hashed(source).text.encode(errors="replace")
            return Span(1, _fingerprint(data))
        places = self.symbols(source).get(symbol)
        if not places:
            return None
        # Overloads share a name. Moving or indenting a definition changes nothing about it.
        line = _hashed(source).line
        texts = (dedent("\n".join(line(n).rstrip() for n in lines)) for lines in places)
        return Span(places[0].start, _fingerprint("\n".join(texts).encode(errors="replace")))

    def symbols(self, source: Source) -> dict[str, list[range]]:
        """The lines of each definition, by its dotted name."""
        if source not in self._symbols:
            self._symbols[source] = self._read(source)
        return self._symbols[source]

    def _read(self, source: Source) -> dict[str, list[range]]:
        language = self._syntax.language(source)
        grammar = language.grammar if language else None
        if not (language and grammar and (grammar.definitions or grammar.spans)) or source.binary:
            raise Unverifiable("editgate reads no symbols from this kind of file")
        if grammar.trust == "blocks" and not self._syntax.parses(source):
            raise Unverifiable("the file does not parse")
        found: dict[str, list[range]] = {}
        for name, lines in self._syntax.ask(source, questions.spans):
            found.setdefault(name, []).append(lines)
        return found


def _hashed(source: Source) -> Source:
    """The stored format takes a file with a stray byte as one character for each byte."""
    if decode(source.data, source.path).first_stray is None:
        return source
    return Source("", Entry(source.data.removeprefix(BOM_UTF8).decode("latin-1").encode()))


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
