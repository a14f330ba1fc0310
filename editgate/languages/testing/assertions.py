"""Which calls are assertions, and which of those cannot fail. Frameworks name them much alike."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

Operand = tuple[str, ...]
"""The text of an expression's outermost parts, such as `f(x)`, `==` and `1`."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ASSERTING = _words(
    "assert asserts assertion assertions expect verify check should must ensure fail fails"
    " raises warns throws rejects snapshot panic unreachable"
)
OF_TRUTH = _words(
    "assert debugassert asserttrue ok isok true istrue truthy tobetrue tobetruthy tobedefined"
    " assertisnotnone assertnotnull isnotnull notnil"
)
OF_FALSEHOOD = _words(
    "assertfalse false isfalse falsy tobefalsy assertisnone assertnull isnull tobenull nil noerror"
)
OF_EQUALITY = _words(
    "assertequal assertequals asserteq debugasserteq assertis assertsame equal equals eq eql"
    " strictequal deepequal deepstrictequal tobe toequal tostrictequal isequalto issameas"
)
_TRUE, _FALSE = _words("true True"), _words("false False None null nil 0")
HARMLESS = _words(
    "print println printf Print Println Printf eprintln dbg pprint log Log Logf debug info warn"
    " warning error exception printStackTrace print_exc getMessage format len str repr Ok"
    " suppress"
)
"""Calls that nobody would move an assertion into."""


def sounds_asserting(name: str) -> bool:
    return any(word.lower() in _ASSERTING for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name))


def may_be_subject(name: str) -> bool:
    """A name such as `verify_token` may as well be the code under test, if its result is kept."""
    return name.lower().lstrip("_").startswith(("check", "verify", "ensure", "should"))


def is_false(operand: Operand) -> bool:
    return len(operand) == 1 and operand[0] in _FALSE


def is_true(operand: Operand) -> bool:
    """Whether it holds whatever the code under test does."""
    if len(operand) == 1:
        word = operand[0]
        return word in _TRUE or (word.isdigit() and word != "0") or _is_text(operand)
    if operand[:1] in (("not",), ("!",)) and is_false(operand[1:]):
        return True
    for at, part in enumerate(operand):
        if part in ("or", "||"):
            return is_true(operand[:at]) or is_true(operand[at + 1 :])
    half = len(operand) // 2
    compares = operand[half : half + 1] in (("==",), ("===",), ("is",), ("<=",), (">=",))
    return compares and _same(operand[:half], operand[half + 1 :])


def cannot_fail(names: Sequence[str], operands: Sequence[Operand]) -> bool:
    """Whether an assertion such as `expect(a).to.equal(a)` always holds, given its names and
    arguments.
    """
    if "not" in names:
        return False
    kind = names[-1].replace("_", "").lower()
    # A message comes first in JUnit 4, and last elsewhere.
    values = [operand for operand in operands if not _is_text(operand)] or operands
    if kind in OF_EQUALITY:
        pairs = [*pairwise(operands[:2]), *pairwise(values[:2])]
        return any(
            _same(*pair) or (all(map(is_true, pair)) and _both_hold(*pair)) for pair in pairs
        )
    if kind in OF_TRUTH:
        return bool(values) and is_true(values[0])
    return kind in OF_FALSEHOOD and bool(values) and is_false(values[0])


def _both_hold(left: Operand, right: Operand) -> bool:
    """Whether both sides are always true, as in `expect(x === x).toBe(true)`."""
    return any(len(a) > 1 and b[0] in _TRUE for a, b in ((left, right), (right, left)))


def _same(left: Operand, right: Operand) -> bool:
    """Two calls that are written alike may still give different results."""
    return left == right and (_is_text(left) or not any("(" in part for part in left))


def _is_text(operand: Operand) -> bool:
    """One string that is not empty, and not an expression that only begins with one."""
    if len(operand) != 1 or len(text := operand[0]) < 3:
        return False
    return text[0] in "\"'" and text.find(text[0], 1) == len(text) - 1
