"""What a call must spell to be broken by a new signature."""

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
        "a keyword gone": ([ONLY_A, ONLY_B], [ONLY_B], {"a"}),
        "a keyword inserted": ([ONLY_B], [ONLY_A, ONLY_B], set()),
        "an optional parameter inserted": ([B], [A, B], set()),
        "two swapped": ([A, B], [B, A], {"b"}),
        "renamed, in a language without keywords": ([Parameter("a")], [Parameter("b")], set()),
        "a place gone": ([A, B], [A], None),
        "now required": ([A], [A._replace(required=True)], None),
    }
)
def test_lost_keywords(old, new, expected):
    assert Signature(tuple(new)).lost_keywords(Signature(tuple(old))) == expected


def any_signature(pick):
    ways = [(True, False), (True, True), (True, True), (False, True)]
    parameters = [
        Parameter(name, pick.random() < 0.2, *pick.choice(ways))
        for name in pick.sample("abc", pick.randrange(4))
    ]
    return Signature(tuple(parameters), pick.random() < 0.3, pick.random() < 0.3)


@pytest.mark.parametrize("seed", range(2))
def test_every_call_that_broke_gives_a_lost_keyword(seed):
    pick, broken = random.Random(seed), 0
    for _ in range(1500):
        old, new = any_signature(pick), any_signature(pick)
        lost = new.lost_keywords(old)
        for call in CALLS if lost is not None else ():
            if not mismatch(old, call) and mismatch(new, call):
                broken += 1
                assert not lost.isdisjoint(call.keywords), (old, new, call)
    assert broken > 100
