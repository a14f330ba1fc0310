"""The code that an anchor names, and its fingerprint."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from editgate.analysis.facts import Facts, ask_grammar
from editgate.analysis.python.outline import Outline, bound_by
from editgate.errors import Unverifiable
from editgate.model.source import Source


class Span(NamedTuple):
    line: int
    fingerprint: str


def find(facts: Facts, source: Source, symbol: str) -> Span | None:
    """None if the file has no such symbol. Raises `Unverifiable` if that cannot be known."""
    if not symbol:
        return Span(
            1, _fingerprint(source.data if source.binary else source.text.encode(errors="replace"))
        )
    places = symbols(facts, source).get(symbol)
    if not places:
        return None
    # Overloads share a name. Moving or indenting a definition changes nothing about it.
    texts = (dedent("\n".join(source.line(n).rstrip() for n in lines)) for lines in places)
    return Span(places[0].start, _fingerprint("\n".join(texts).encode(errors="replace")))


def symbols(facts: Facts, source: Source) -> dict[str, list[range]]:
    """The lines of each definition, by its dotted name."""
    return facts.once(_symbols, source)


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _symbols(facts: Facts, source: Source) -> dict[str, list[range]]:
    language = facts.language(source)
    grammar = language.grammar if language else None
    if (
        not language
        or source.binary
        or not (language.name == "python" or (grammar and grammar.definitions))
    ):
        raise Unverifiable("editgate reads no symbols from this kind of file")
    if not (grammar and grammar.trust != "blocks") and not facts.parses(source):
        raise Unverifiable("the file does not parse")
    found: dict[str, list[range]] = {}
    if grammar:
        from editgate.analysis.syntax_tree import definitions

        for item in ask_grammar(definitions, language, source.text):
            found.setdefault(".".join((*item.owners, item.name)), []).append(
                range(item.first_line, item.last_line + 1)
            )
    else:
        for name, lines in _python_symbols(Outline(source, facts.masked(source).code)):
            found.setdefault(name, []).append(lines)
    return found


def _python_symbols(outline: Outline) -> Iterator[tuple[str, range]]:
    ends: dict[int, int] = {}
    for statement in outline.statements:
        for holder in (statement, *statement.enclosing()):
            ends[holder.offset] = statement.offset + len(statement.code) - 1
    start = None
    for statement in outline.statements:
        start = statement.offset if start is None else start
        if statement.code.startswith("@"):
            continue
        owners = [outer.defines for outer in statement.enclosing() if outer.defines][::-1]
        assigns = re.match(r"(?:type )?[\w, ]+[:=]", statement.code) and not (
            owners and owners[-1][0] == "def"
        )
        if statement.defines or assigns:
            first, last = (outline.source.position(at)[0] for at in (start, ends[statement.offset]))
            for name, _ in bound_by(statement):
                yield ".".join([*(owner[1] for owner in owners), name]), range(first, last + 1)
        start = None
