"""The pool of parser processes. `test_parser_limits.py` has its timers."""

import os

import pytest

from editgate.errors import Unverifiable
from editgate.syntax import pool

LONG = 10**6


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(pool, "own_cores", lambda: 2)
    pool.stop()
    yield
    pool.stop()


@pytest.mark.parametrize("forks", [True, False])
def test_long_jobs_and_replies_may_be_collected_in_any_order(forks, monkeypatch):
    monkeypatch.setattr(pool, "can_fork", lambda: forks)
    tasks = {c: pool.submit(str.upper, c * LONG, seconds=60, size=LONG) for c in "abcde"}
    assert [tasks[letter].result()[-1] for letter in "eacbd"] == list("EACBD")


@pytest.mark.parametrize(
    ("job", "seconds", "reason"),
    [((os._exit, 139), 60, "crashed"), ((sum, range(10**12)), 0.05, "timed out")],
)
def test_only_the_job_that_ended_its_child_fails(job, seconds, reason):
    first = pool.submit(abs, -1, seconds=60)
    fatal = pool.submit(*job, seconds=seconds)
    last = pool.submit(abs, -2, seconds=60)
    assert (last.result(), first.result()) == (2, 1)
    with pytest.raises(Unverifiable, match=reason):
        fatal.result()


@pytest.mark.parametrize(("size", "children"), [(LONG, 2), (10, 1)])
def test_another_child_is_started_only_for_much_text(size, children):
    tasks = [pool.submit(os.getpid, seconds=60, size=size) for _ in range(5)]
    assert len({task.result() for task in tasks}) == children


def test_an_exception_is_raised_where_the_result_is_asked_for():
    task = pool.submit(int, "x", seconds=60)
    assert pool.call(abs, -1, seconds=60) == 1
    with pytest.raises(ValueError, match="invalid literal"):
        task.result()
