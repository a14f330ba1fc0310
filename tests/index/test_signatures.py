"""Whether a new signature can break a call."""

import random
from itertools import combinations, product

import pytest

from editgate.index.signatures import Arguments, Parameter, Signature, mismatch
from tests.support import table

A, B = (Parameter(name, required=False, by_keyword=True) for name in "ab")
ONLY_A, ONLY_B = (parameter._replace(by_position=False) for parameter in (A, B))
CALLS = [
    Arguments(positions, keywords, more_positions, more_keywords)
    for positions, more_positions, more_keywords in product(range(5), *[(False, True)] * 2)
    for size in range(4)
    for keywords in combinations("abcz", size)
]


@table(
    {
        "a keyword gone": ([ONLY_A, ONLY_B], [ONLY_B], False),
        "a keyword inserted": ([ONLY_B], [ONLY_A, ONLY_B], True),
        "an optional parameter inserted": ([B], [A, B], True),
        "two swapped": ([A, B], [B, A], False),
        "renamed, in a language without keywords": ([Parameter("a")], [Parameter("b")], True),
        "a place gone": ([A, B], [A], False),
        "now required": ([A], [A._replace(required=True)], False),
    }
)
def test_whether_every_old_call_still_fits(old, new, expected):
    assert Signature(tuple(new)).takes_all_of(Signature(tuple(old))) == expected


def any_signature(pick):
    ways = [(True, False), (True, True), (True, True), (False, True)]
    parameters = [
        Parameter(name, pick.random() < 0.2, *pick.choice(ways))
        for name in pick.sample("abc", pick.randrange(4))
    ]
    return Signature(tuple(parameters), pick.random() < 0.3, pick.random() < 0.3)


@pytest.mark.parametrize("seed", range(2))
def test_no_call_breaks_where_every_one_is_said_to_fit(seed):
    pick, fitted = random.Random(seed), 0
    for _ in range(1500):
        old, new = any_signature(pick), any_signature(pick)
        for call in CALLS if new.takes_all_of(old) else ():
            if not mismatch(old, call):
                fitted += 1
                assert not mismatch(new, call), (old, new, call)
    assert fitted > 100
