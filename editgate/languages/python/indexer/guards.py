"""Code that expects to fail, or never runs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.languages.python.indexer.nodes import Chain, callee, child, managers, positionals
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

IMPORT, MEMBER, CALL, NAME = "ImportError", "AttributeError", "TypeError", "NameError"
EVERY_ERROR = frozenset({IMPORT, MEMBER, CALL, NAME})
_BROAD = {"Exception", "BaseException"}
_VERSION = ("version_info", "hexversion", "PY2", "PY3")
_HOST = (*_VERSION, "platform", "os.name", "implementation")
_SETUP = re.compile(
    r"(?i:version|hasattr|getattr|find_spec|_v?\d|\bpy\d|pypy|\bskip|\.system\b)"
    r"|(?:^|\bnot |\band |\bor |\(|compat\.)_*[A-Z][A-Z\d_]+\b(?![.(\[])"
)
_NOT_RUN = {"xfail", "expectedfailure", "skip"}


def words_in(node: Node) -> Iterator[str]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node.type == "identifier":
            yield text_of(node)
        else:
            waiting += node.named_children


def caught_by(statement: Node) -> frozenset[str]:
    """The failures that a `try` expects of its body.

    A handler for everything expects them only of a lone statement whose error it throws away.
    """
    caught = {IMPORT}
    for clause in statement.named_children:
        if clause.type == "except_clause":
            heads = clause.children_by_field_name("value")
            words = {word for head in heads for word in words_in(head)}
            lone = len(parts(child(statement, "body"))) == 1
            caught |= {MEMBER, CALL} if lone and words <= _BROAD else words & EVERY_ERROR
    return frozenset(caught)


def expected_by(call: Node, name: str) -> frozenset[str]:
    """The failures that `raises`, `assertRaises` or `suppress` expects of what it is given."""
    if name not in ("raises", "suppress") and not name.startswith(
        ("assertRaises", "assert_raises")
    ):
        return frozenset()
    given = positionals(call)
    errors = given if name == "suppress" else given[:1]
    words = {word for error in errors for word in words_in(error)}
    is_computed = any(
        not text_of(error).rpartition(".")[2].strip("( \n")[:1].isupper() for error in errors
    )
    if is_computed or not errors or words & _BROAD:
        return EVERY_ERROR
    # Whatever is expected may be raised before a wrong call beside it is reached.
    unreached = () if name == "suppress" else (CALL,)
    return frozenset({IMPORT, *unreached, *words & EVERY_ERROR})


def expected_within(statement: Node) -> frozenset[str]:
    """Returns the errors that a `with` statement expects its body to raise."""
    calls = (
        value.children[0] if value.type == "as_pattern" else value for value in managers(statement)
    )
    named = ((call, callee(call)) for call in calls if call.type == "call")
    return frozenset(error for call, name in named if name for error in expected_by(call, name[-1]))


def is_expected_to_fail(decorators: Iterable[Node]) -> bool:
    names: Iterator[Chain] = map(callee, decorators)
    return any(name and name[-1].lower() in _NOT_RUN for name in names)


def asks_about_version(condition: Node) -> bool:
    return any(word in text_of(condition) for word in _VERSION)


def asks_about_host(condition: Node) -> bool:
    return any(word in text_of(condition) for word in _HOST)


def asks_about_setup(condition: Node) -> bool:
    """Whether it may tell versions of a library apart: by their numbers, a probe or a constant."""
    return asks_about_host(condition) or bool(_SETUP.search(text_of(condition)))


def is_for_type_checkers(condition: Node) -> bool:
    if condition.type == "boolean_operator":
        return any(map(is_for_type_checkers, parts(condition)))
    last = text_of(condition).rpartition(".")[2]
    return last in ("TYPE_CHECKING", "MYPY", "MYPY_CHECK_RUNNING", "False", "0")
