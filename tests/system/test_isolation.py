"""Jobs that are announced run ahead, once, and fail alone."""

import os
import time
from types import SimpleNamespace

import pytest

from editgate.errors import Unverifiable
from editgate.syntax import pool

LONG = "x" * 2_000_000


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(pool, "cores", lambda: 2)
    pool._stop()
    yield
    pool._stop()


def log(path, word):
    with open(path, "a") as file:
        file.write(word)
    return word


def process_of(_text, _question=0):
    return os.getpid()


def test_an_announced_job_runs_unasked_and_only_once(tmp_path):
    path = tmp_path / "log"
    pool.get_ahead([[(log, (path, "a"), 60)]] * 2)
    while not path.exists():
        time.sleep(0.01)
    assert pool.call(log, path, "a", seconds=60) == "a"
    assert pool.call(log, path, "b", seconds=60) == "b"
    assert path.read_text() == "ab"


@pytest.mark.parametrize("forks", [True, False])
def test_replies_larger_than_a_pipe_come_in_any_order(forks, monkeypatch):
    monkeypatch.setattr(pool, "can_fork", lambda: forks)
    pool.get_ahead([(str.upper, (LONG + letter,), 60)] for letter in "abcde")
    ends = [pool.call(str.upper, LONG + letter, seconds=60)[-2:] for letter in "eacbd"]
    assert ends == ["XE", "XA", "XC", "XB", "XD"]


FAILURES = {"crashed": (os._exit, (139,), 60), "timed out": (time.sleep, (600,), 0.01)}


@pytest.mark.parametrize("how", FAILURES)
def test_only_the_job_that_ended_a_child_is_blamed(how):
    function, arguments, seconds = FAILURES[how]
    pool.get_ahead([[(abs, (-1,), 60), FAILURES[how], (abs, (-2,), 60)]])
    with pytest.raises(Unverifiable, match=how):
        pool.call(function, *arguments, seconds=seconds)
    assert [pool.call(abs, n, seconds=60) for n in (-2, -1)] == [2, 1]


def test_much_text_is_shared_out_and_each_text_stays_with_its_child():
    texts = [LONG + letter for letter in "abc"]
    pool.get_ahead([(process_of, (text,), 60)] for text in texts)
    first = [pool.call(process_of, text, seconds=60) for text in texts]
    assert len(set(first)) == (2 if pool.can_fork() else 1)
    assert [pool.call(process_of, text, 1, seconds=60) for text in texts] == first


def test_little_text_starts_no_second_child():
    pool.get_ahead([(process_of, (text,), 60)] for text in "abc")
    assert len({pool.call(process_of, text, seconds=60) for text in "abc"}) == 1


def test_a_group_stays_with_one_child():
    texts = [LONG + letter for letter in "abc"]
    pool.get_ahead([[(process_of, (text,), 60) for text in texts]])
    assert len({pool.call(process_of, text, seconds=60) for text in texts}) == 1


def answer(spares):
    return SimpleNamespace(spares_the_rest=spares)


@pytest.mark.parametrize(("spares", "unasked"), [(True, "b"), (False, "ab")])
def test_a_job_that_was_spared_runs_only_if_it_is_called(spares, unasked, tmp_path):
    path = tmp_path / "log"
    first, spared, other = (answer, (spares,), 60), (log, (path, "a"), 60), (log, (path, "b"), 60)
    pool.get_ahead([[first, spared], [other]])
    while not (path.exists() and "b" in path.read_text()):
        time.sleep(0.01)
    assert path.read_text() == unasked
    assert pool.call(log, path, "a", seconds=60) == "a"
    assert sorted(path.read_text()) == ["a", "b"]
