"""Questions that need a syntax tree. They run in a child process, so answers are plain data."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from editgate import languages, limits
from editgate.errors import Unverifiable
from editgate.index.reading import Reading
from editgate.index.symbols import FileIndex
from editgate.languages import spec
from editgate.languages.spec import Fault
from editgate.records import NamedTuple
from editgate.syntax import pool
from editgate.syntax.nodes import ancestors, field, text_of
from editgate.syntax.trees import load, parse, parse_both

if TYPE_CHECKING:
    from tree_sitter import Node, Query

    from editgate.languages.testing.reader import TestReader
    from editgate.model.tests import Test
    from editgate.syntax.functions import Function

T = TypeVar("T")
_MAX_FAULTS = 20


class Definition(NamedTuple):
    name: str
    owners: tuple[str, ...]
    """The names of the definitions around it, outermost first."""
    line: int
    column: int
    first_line: int
    last_line: int
    block: int
    identity: tuple[str, bool] | None


class Surveyed(NamedTuple):
    faults: list[Fault]
    """At least those that the edit made."""
    is_contained: bool = False
    only_adds: bool = False

    @property
    def spares_the_rest(self) -> bool:
        return self.is_contained


def ask(question: Callable[..., T], language: spec.Language, text: str, *more: object) -> T:
    """Put one of this module's questions to the child process."""
    if len(text) > limits.TREE_BYTES:
        raise Unverifiable(limits.too_large(limits.TREE_BYTES))
    _, arguments, seconds = job(question, language, text, *more)
    return pool.call(question, *arguments, seconds=seconds)


def job(
    question: Callable[..., object], language: spec.Language, text: str, *more: object
) -> pool.Job:
    return question, (language.name, text, *more), limits.parse_seconds(len(text))


def module(
    language: str, text: str, path: str, wanted: Sequence[tuple[int, int]], hints: object
) -> FileIndex:
    _, root, data = parse(language, text, path)
    symbols = languages.named(language).symbols
    assert symbols
    written = text.encode(errors="replace") + b"\n"
    reading = Reading(path, data, wanted, hints, written)
    read = symbols.read(root, reading)
    read.passed_over = reading.passed_over
    if root.has_error:
        from editgate.syntax.workarounds import discount_errors

        discount_errors(read, root, _errors(root, load(language)[0].opaque), data)
    if data != written:
        from editgate.syntax.workarounds import hidden_words

        read.unread |= hidden_words(written, data)
    return read


def parsed(language: str, text: str) -> tuple[Node, bytes]:
    """For questions that are written elsewhere."""
    return parse(language, text)[1:]


def spans(language: str, text: str) -> list[tuple[str, range]]:
    grammar, root, _ = parse(language, text)
    if grammar.spans:
        return list(grammar.spans(root))
    return [
        (".".join((*item.owners, item.name)), range(item.first_line, item.last_line + 1))
        for item in definitions(language, text)
    ]


def functions(language: str, text: str, near: Sequence[range] | None) -> list[Function]:
    from editgate.syntax.functions import read

    grammar, root, _ = parse(language, text)
    return read(root, grammar, near)


def tests(language: str, text: str, wanted: Sequence[range] | None) -> list[Test]:
    return list(_test_reader(language, text, wanted).tests())


def any_asserts(language: str, text: str, functions: Sequence[str]) -> bool:
    return _test_reader(language, text, None).any_asserts(functions)


def _test_reader(language: str, text: str, wanted: Sequence[range] | None) -> TestReader:
    known = languages.named(language).tests
    assert known
    return known.reader()(parse(language, text)[1], wanted)


def survey(language: str, text: str, path: str, old_text: str) -> Surveyed:
    symbols = languages.named(language).symbols
    assert symbols
    assert symbols.survey
    if trees := parse_both(language, old_text, text):
        old, new = ((root, Reading(path, data, ())) for root, data in trees)
        with suppress(RecursionError):
            parts, is_contained, only_adds = symbols.survey(old, new)
            return Surveyed(faults(language, text, parts), is_contained, only_adds)
    return Surveyed(faults(language, text))


def faults(language: str, text: str, parts: Sequence[Node] | None = None) -> list[Fault]:
    grammar, root, data = parse(language, text)
    if root.has_error:
        if explained := grammar.explain and grammar.explain(text):
            at, message = explained
            return [Fault(text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at), message)]
        return [_fault(node, data) for node in islice(_errors(root, grammar.opaque), _MAX_FAULTS)]
    inspect = grammar.inspect or (lambda _: iter(()))
    strays = (stray for part in ([root] if parts is None else parts) for stray in inspect(part))
    found = [Fault(*_position(node, data), message, parses=True) for node, message in strays]
    for node, message in grammar.fragmentary(root) if grammar.fragmentary else ():
        fault = Fault(*_position(node, data), message, parses=True)
        found.append(fault._replace(proof="if-it-passed-before"))
    if grammar.misplaced:
        query = _query(language, grammar.misplaced)
        for index, node in _matches(query, root):
            message = (query.pattern_settings(index)["message"] or "").replace("{}", text_of(node))
            found.append(Fault(*_position(node, data), message, parses=True))
    return sorted(found)[:_MAX_FAULTS]


def definitions(language: str, text: str) -> list[Definition]:
    grammar, root, data = parse(language, text)
    written = text.encode(errors="replace") + b"\n"
    as_written = data == written
    data = written if len(written) == len(data) else data
    found = []
    for node in _of_types(root, frozenset(grammar.definitions)):
        if name := _name(node):
            around = [_name(n) for n in ancestors(node) if n.type in grammar.definitions]
            owners = [*map(text_of, reversed(around)), grammar.owner(node) if grammar.owner else ""]
            block = next(ancestors(node))
            lines = (node.start_point.row + 1, node.end_point.row + 1)
            # What was hidden from the grammar may be the very thing that tells two apart.
            identity = grammar.identity(node) if grammar.identity and as_written else None
            named = (text_of(name), tuple(filter(None, owners)))
            found.append(Definition(*named, *_position(name, data), *lines, block.id, identity))
    return sorted(found, key=lambda definition: (definition.line, definition.column))


@cache
def _query(language: str, text: str) -> Query:
    from tree_sitter import Query

    return Query(load(language)[1], text)


def _matches(query: Query, root: Node) -> Iterator[tuple[int, Node]]:
    from tree_sitter import QueryCursor

    return ((index, found["at"][0]) for index, found in QueryCursor(query).matches(root) if found)


def _of_types(root: Node, types: frozenset[str]) -> Iterator[Node]:
    """For a large grammar, this walk is quicker than compiling a query."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.type in types:
            yield node
        waiting += node.named_children


def _position(node: Node, data: bytes) -> tuple[int, int]:
    row, bytes_in = node.start_point
    start = node.start_byte
    return row + 1, len(data[start - bytes_in : start].decode(errors="replace")) + 1


def _errors(root: Node, opaque: Sequence[str]) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        inner = [child for child in node.children if child.has_error]
        if node.type in opaque and not any(child.is_missing for child in inner):
            continue
        if node.is_error or node.is_missing or not inner:
            yield node
        else:
            waiting += reversed(inner)


def _fault(node: Node, data: bytes) -> Fault:
    if node.is_missing:
        wanted = f"`{node.type}`" if not node.is_named else "a name or value"
        return Fault(*_position(node, data), f"{wanted} is missing here")
    words = text_of(node).strip()
    brief = node.is_error and words and "\n" not in words and len(words) <= 30
    message = f"unexpected `{words}`" if brief else "this code does not parse"
    return Fault(*_position(node, data), message, node.end_point.row + 1)


def _name(node: Node) -> Node | None:
    """Grammars put a definition's name in different places."""
    if node.type == "impl_item":
        implemented = node.child_by_field_name("type")
        return (implemented and implemented.child_by_field_name("type")) or implemented
    name = node.child_by_field_name("alias") or node.child_by_field_name("name")
    if name is None and field(node, "declarator"):
        name = node
        while inner := name.child_by_field_name("declarator") or name.child_by_field_name("name"):
            name = inner
    name = name or next((child for child in node.children if child.type == "identifier"), None)
    return name if re.fullmatch(r"[\w$#~?!=]+", text_of(name)) else None
