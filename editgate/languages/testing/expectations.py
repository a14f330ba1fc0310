"""Whether an assertion pins a value down, or lets many values pass."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from editgate.languages.testing.assertions import OF_EQUALITY, OF_FALSEHOOD, OF_TRUTH, Operand
from editgate.model.tests import Expectation

_EQUAL = ("==", "===", "is")
_EXCLUDING = ("!=", "!==", "is not", "<", ">")
_LOOSE = (*_EXCLUDING, "<=", ">=", "in", "instanceof")
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
# Names of matchers, in lower case and without the words that they may start with.
_PREFIX = r"^(?:debug)?(?:assert)?(?:to)?(?:be|is|have|has)?"
_ALSO_EQUAL = "exactly equalvalues listequal dictequal arrayequals length len lengthof size".split()
_EXCLUDES = frozenset(
    "ne not notequal notequals notequalto notstrictequal greater greaterthan less lessthan above"
    " below gt lt".split()
)
_ADMITS_MANY = frozenset(
    "greaterequal greaterorequal greaterthanorequal greaterthanorequalto lessequal lessorequal"
    " lessthanorequal lessthanorequalto least most gte lte within between instance instanceof"
    " type typeof a an in contain contains include oneof".split()
)
_IS_SOMETHING = frozenset(
    "notnone notnull notnil notempty notblank notzero defined exist exists present positive".split()
)
_NOTHING = frozenset("""None null nil undefined [] {} () "" ''""".split())
_BOOLEANS = ("true", "True", "false", "False")
_LITERAL = r"""[-\d"'`\[{]|\(.*,.*\)$|.*\.class$"""
_ANYTHING = r"(?:\w+\.)*ANY$|expect\.any(?:thing)?\("
# A value's size, type or presence stands for the value.
_ASPECT = (
    r"(?:len|bool|type)\((.*)\)|isinstance\((.*),.*\)"
    r"|(.*)\.(?:length|(?:len|size|length|unwrap|is_some|is_ok|is_empty|isEmpty|isPresent)\(\))"
)


def of_call(names: Sequence[str], operands: Sequence[Operand]) -> list[Expectation]:
    """For an assertion such as `expect(a).to.equal(b)`."""
    kinds = [name.replace("_", "").lower() for name in names]
    short = re.sub(_PREFIX, "", kinds[-1])
    values = [_code(operand) for operand in operands]
    is_equality = not OF_EQUALITY.isdisjoint(kinds) or short in _ALSO_EQUAL
    if "not" in kinds[:-1]:
        if is_equality:
            return _vague(values, excludes=True)
        is_absence = kinds[-1] in OF_FALSEHOOD or short in ("undefined", "null", "empty")
        return _vague(values) if is_absence else []
    if kinds[-1] in OF_TRUTH or (is_equality and values[1:2] == ["true"]):
        conditions = [o for o in operands if len(o) > 1 or not _is_literal(_code(o))]
        return of_condition(conditions[0]) if conditions else []
    if is_equality:
        # A message comes first in JUnit 4, and last elsewhere.
        starts_with_message = kinds[-1] == "assertequals" and values and values[0][:1] == '"'
        return _exact(values[-2:] if starts_with_message else values[:2])
    if short in _IS_SOMETHING:
        return _vague([*values, "0"], excludes=True)
    is_vague = short in _EXCLUDES or short in _ADMITS_MANY
    return _vague(values, excludes=short in _EXCLUDES) if is_vague else []


def of_condition(condition: Operand) -> list[Expectation]:
    """For an expression that must be true."""
    if not {"and", "or", "&&", "||"}.isdisjoint(condition):
        return []
    for operators in (_EQUAL, _LOOSE):
        if used := [part for part in condition if part in operators]:
            runs = groupby(condition, operators.__contains__)
            sides = [_code(tuple(run)) for is_operator, run in runs if not is_operator]
            if operators is _EQUAL:
                return _exact(sides)
            return _vague(sides, excludes=used[0] in _EXCLUDING)
    is_negated = condition[:1] in (("not",), ("!",))
    code = _code(condition[is_negated:])
    if is_negated != code.endswith((".is_empty()", ".isEmpty()")):
        return []
    return _vague([code, "0"], excludes=True)


def of_failure(condition: Operand) -> list[Expectation]:
    """For a comparison that must be false."""
    if _OPPOSITES.keys().isdisjoint(condition):
        return []
    return of_condition(tuple(_OPPOSITES.get(part, part) for part in condition))


def _exact(sides: Sequence[str]) -> list[Expectation]:
    if any(re.match(_ANYTHING, side) for side in sides):
        return _vague(sides)
    # `assert x` says what `x == True` did, and a value that was absent has changed its behaviour.
    if len(sides) != 2 or any(side in _BOOLEANS or side in _NOTHING for side in sides):
        return []
    pairs = (sides, sides[::-1])
    return [Expectation(_subject(a), True, b) for a, b in pairs if not _is_literal(a)]


def _vague(sides: Sequence[str], *, excludes: bool = False) -> list[Expectation]:
    subject = next((side for side in sides if not _is_literal(side)), None)
    others = [side for side in sides if side != subject and excludes]
    return [Expectation(_subject(subject), False, "".join(others[:1]))] if subject else []


def _code(operand: Operand) -> str:
    return "".join("".join(operand).split())


def _is_literal(code: str) -> bool:
    return code in _BOOLEANS or code in _NOTHING or re.match(_LITERAL, code) is not None


def _subject(code: str) -> str:
    aspect = re.fullmatch(_ASPECT, code)
    return next(filter(None, aspect.groups()), code) if aspect else code
