"""The questions that need a file's syntax tree.

They run in a parser's child, so the answers are plain data. One job parses a text once, and answers
all that is asked about it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from editgate import languages, limits
from editgate.errors import TooDeep, Unverifiable
from editgate.index import codec
from editgate.index.reading import Hints, Reading
from editgate.languages.spec import Language
from editgate.records import NamedTuple
from editgate.syntax import pool
from editgate.syntax.grammar import SyntaxDiagnostic
from editgate.syntax.nodes import ancestors, field, text_of
from editgate.syntax.trees import Parsed, load, parse

if TYPE_CHECKING:
    from tree_sitter import Node, Query

    from editgate.model.tests import Test
    from editgate.syntax.functions import Function

Question = tuple[Callable[..., Any], *tuple[object, ...]]
"""A function of this module, and its arguments after the language and the tree."""
_MAX_ERRORS = 20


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


class Job:
    """Some questions about one text. A child starts on them at once."""

    def __init__(self, language: Language, text: str, questions: Sequence[Question]) -> None:
        self.questions = questions
        self._answers: Sequence[Any] = [Unverifiable(limits.too_large(limits.TREE_BYTES))]
        self._task = None
        if len(text) <= limits.TREE_BYTES:
            seconds = limits.parse_seconds(len(text)) * len(questions)
            self._task = pool.submit(
                _answer, language.name, text, questions, seconds=seconds, size=len(text)
            )

    def answer(self, question: Question) -> Any:
        """Waits for the answer to one of the job's questions. It may raise `Unverifiable`."""
        if self._task:
            try:
                self._answers = self._task.result()
            except Unverifiable as error:
                self._answers = [error]
            self._task = None
        answer = self._answers[self.questions.index(question) if self._answers[1:] else 0]
        if isinstance(answer, Exception):
            raise answer
        return answer


def _answer(name: str, text: str, questions: Sequence[Question]) -> list[object]:
    language = languages.named(name)
    assert language.grammar
    tree = parse(language.grammar, language.lexicon, text)
    answers: list[object] = []
    is_too_deep = tree.is_deeper_than(limits.TREE_DEPTH)
    for function, *arguments in questions:
        try:
            # Finding where a text failed to parse is the only work that depth does not slow down.
            if is_too_deep and not (function is syntax_errors and tree.root.has_error):
                raise TooDeep(limits.TREE_TOO_DEEP)
            answers.append(function(language, tree, *arguments))
        except RecursionError:
            answers.append(Unverifiable(limits.TOO_DEEP))
        except Exception as error:  # The other questions are still answered.
            answers.append(error)
    return answers


def index(
    language: Language, tree: Parsed, path: str, bodies: bool, hints: Hints | None
) -> list[bytes]:
    """The declarations, and if so asked the tier with bodies, each encoded."""
    assert language.symbols
    reading = Reading(path, tree.data, tree.written, bodies, hints, language.name)
    read = language.symbols.read(tree.root, reading)
    if tree.root.has_error or tree.data != tree.written:
        from editgate.index.recovery import discount_errors, hidden_words

        discount_errors(read, tree)
        read.unread |= hidden_words(tree.written, tree.data)
    return [codec.encode(read, bodies=tier) for tier in (False, True)[: 1 + bodies]]


def spans(language: Language, tree: Parsed) -> list[tuple[str, range]]:
    if tree.grammar.spans:
        return list(tree.grammar.spans(tree.root))
    return [
        (".".join((*item.owners, item.name)), range(item.first_line, item.last_line + 1))
        for item in definitions(language, tree)
    ]


def functions(_: Language, tree: Parsed, near: Sequence[range] | None) -> list[Function]:
    """All that have a body, or those that share a line with `near`."""
    from editgate.syntax.functions import read

    return read(tree.root, tree.grammar, near)


def idle_functions(language: Language, tree: Parsed, near: Sequence[range]) -> list[Function]:
    return [function for function in functions(language, tree, near) if function.kind != "works"]


def tests(language: Language, tree: Parsed, near: Sequence[range] | None) -> list[Test]:
    assert language.tests
    return list(language.tests.reader()(tree.root, near).tests())


def any_asserts(language: Language, tree: Parsed, functions: Sequence[str]) -> bool:
    assert language.tests
    return language.tests.reader()(tree.root, None).any_asserts(functions)


def syntax_errors(_: Language, tree: Parsed) -> list[SyntaxDiagnostic]:
    grammar, root, text = tree.grammar, tree.root, tree.text
    if root.has_error:
        if explained := grammar.explain and grammar.explain(text):
            at, message = explained
            return [
                SyntaxDiagnostic(text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at), message)
            ]
        return [_diagnostic(tree, node) for node in islice(tree.errors(), _MAX_ERRORS)]
    strays = grammar.inspect(root) if grammar.inspect else ()
    found = [
        SyntaxDiagnostic(*tree.position(node), message, parses=True) for node, message in strays
    ]
    for node, message in grammar.fragmentary(root) if grammar.fragmentary else ():
        found.append(
            SyntaxDiagnostic(
                *tree.position(node), message, parses=True, proof="if-it-passed-before"
            )
        )
    if grammar.misplaced:
        query = _query(grammar.module, grammar.function, grammar.misplaced)
        for pattern, node in _matches(query, root):
            message = query.pattern_settings(pattern)["message"] or ""
            message = message.replace("{}", text_of(node))
            found.append(SyntaxDiagnostic(*tree.position(node), message, parses=True))
    return sorted(found)[:_MAX_ERRORS]


def damaged_line(language: Language, tree: Parsed) -> int | None:
    """The first line that shows damage, and not just a gap in the grammar."""
    from editgate.syntax import damage

    assert language.lexicon
    lines = []
    # A workaround may itself be what the grammar rejects, so the text is also judged as written.
    for data in dict.fromkeys((tree.parsed, tree.written)):
        line = damage.damaged_line(tree.grammar, language.lexicon, data.decode(errors="replace"))
        if line is None:
            return None
        lines.append(line)
    return lines[0]


def definitions(_: Language, tree: Parsed) -> list[Definition]:
    grammar, root, as_written = tree.grammar, tree.root, tree.data == tree.written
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
            found.append(Definition(*named, *tree.position(name), *lines, block.id, identity))
    return sorted(found, key=lambda definition: (definition.line, definition.column))


@cache
def _query(module: str, function: str, text: str) -> Query:
    from tree_sitter import Query

    return Query(load(module, function), text)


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


def _diagnostic(tree: Parsed, node: Node) -> SyntaxDiagnostic:
    if node.is_missing:
        wanted = f"`{node.type}`" if not node.is_named else "a name or value"
        return SyntaxDiagnostic(*tree.position(node), f"{wanted} is missing here")
    words = text_of(node).strip()
    brief = node.is_error and words and "\n" not in words and len(words) <= 30
    message = f"unexpected `{words}`" if brief else "this code does not parse"
    return SyntaxDiagnostic(*tree.position(node), message, node.end_point.row + 1)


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
