"""Our records behave as those of `typing` do."""

from __future__ import annotations

import copy
import pickle
import typing

import pytest

from editgate import records


class Ours(records.NamedTuple):
    path: str
    index: int = 1

    @property
    def place(self):
        return f"{self.path}:{self.index}"


class Theirs(typing.NamedTuple):
    path: str
    index: int = 1


class SameSize(records.NamedTuple):
    index: int
    path: str


@pytest.mark.parametrize("record", [Ours, Theirs])
def test_a_record(record):
    made = record("a")
    assert (made, made.path, made.index) == (("a", 1), "a", 1)
    assert record(index=2, path="a") == made._replace(index=2) == record._make(["a", 2]) == ("a", 2)
    assert made._asdict() == {"path": "a", "index": 1}
    assert repr(made) == f"{record.__name__}(path='a', index=1)"
    assert record.__match_args__ == record._fields == ("path", "index")
    for again in (pickle.loads(pickle.dumps(made)), copy.deepcopy(made), made._replace()):
        assert (type(again), again, hash(again)) == (record, made, hash(made))
    with pytest.raises(TypeError, match="'path'"):
        record(index=1)
    with pytest.raises((TypeError, ValueError), match="'line'"):
        made._replace(line=1)
    with pytest.raises(AttributeError):
        made.line = 1


def test_records_of_one_size_keep_their_own_names_and_methods():
    assert (Ours(path="a", index=2).place, SameSize(path="a", index=2)) == ("a:2", (2, "a"))
    assert not isinstance(Ours("a"), SameSize)
