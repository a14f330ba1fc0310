"""A parser is limited by CPU time. Sleeping stands in for waiting on a busy machine."""

import os
import signal
import sys
import time

import pytest

from editgate import limits
from editgate.errors import Unverifiable
from editgate.languages.python import ruff
from editgate.model.source import Source
from editgate.syntax import pool
from editgate.system.programs import Stalled, run_limited, run_parser


@pytest.fixture(autouse=True)
def new_child():
    pool.stop()
    yield
    pool.stop()


def shell(script, seconds):
    return run_limited(["/bin/sh", "-c", script], cwd="/", env=os.environ, seconds=seconds)


def test_waiting_is_not_counted(monkeypatch):
    monkeypatch.setattr(limits, "CLOCK_FACTOR", 1000)
    monkeypatch.setattr(limits, "PARSE_SECONDS", 0.1)
    assert pool.call(time.sleep, 0.4, seconds=0.2) is None
    assert run_parser(["sh"], "sleep 0.3; echo bad >&2; exit 2") == (2, "bad\n")


def test_a_spinning_child_is_ended_and_replaced(monkeypatch):
    monkeypatch.setattr(limits, "CLOCK_FACTOR", 10_000)
    with pytest.raises(Unverifiable, match="timed out"):
        pool.call(sum, range(10**9), seconds=0.1)
    assert pool.call(abs, -1, seconds=60) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process")
def test_a_spinning_program_is_ended_before_the_clock_runs_out():
    with pytest.raises(Unverifiable, match="sh timed out") as raised:
        shell("while :; do :; done", 1)
    assert raised.type is Unverifiable


def test_the_clock_ends_what_sleeps():
    with pytest.raises(Unverifiable, match="timed out"):
        pool.call(time.sleep, 600, seconds=0.03)
    with pytest.raises(Stalled, match="sh timed out"):
        shell("exec sleep 600", 0.01)


def test_without_cpu_timers_the_clock_ends_what_spins(monkeypatch):
    monkeypatch.delattr(signal, "setitimer")
    monkeypatch.setitem(sys.modules, "resource", None)
    assert pool.call(abs, -1, seconds=60) == 1
    with pytest.raises(Unverifiable, match="timed out"):
        pool.call(sum, range(10**12), seconds=0.02)
    with pytest.raises(Stalled):
        shell("while :; do :; done", 0.01)


def test_a_ruff_that_sleeps_is_not_waited_for_once_for_each_file(tmp_path, monkeypatch):
    program = tmp_path / "ruff"
    program.write_text("#!/bin/sh\nexec sleep 600\n")
    program.chmod(0o755)
    asked = []
    monkeypatch.setattr(ruff, "find_ruff", lambda: asked.append(1) or str(program))
    monkeypatch.setattr(limits, "PARSE_SECONDS", 0.005)
    results = ruff.run([Source.of("a.py", ""), Source.of("b.py", "")], 11)
    assert (list(map(str, results)), len(asked)) == (["ruff timed out"] * 2, 1)


def test_a_child_that_crashes_is_replaced():
    with pytest.raises(Unverifiable, match="crashed"):
        pool.call(os._exit, 139, seconds=60)
    assert pool.call(abs, -1, seconds=60) == 1


@pytest.mark.parametrize("forks", [True, False])
def test_a_child_that_died_while_idle_is_restarted(forks, monkeypatch):
    monkeypatch.setattr(pool, "can_fork", lambda: forks)
    first = pool.call(os.getpid, seconds=60)
    os.kill(first, signal.SIGKILL)
    assert pool.call(os.getpid, seconds=60) != first


def test_a_child_that_cannot_start_is_given_up_on(monkeypatch):
    monkeypatch.setattr(pool, "can_fork", lambda: False)
    monkeypatch.setattr(sys, "executable", "false")
    with pytest.raises(Unverifiable, match="could not be started"):
        pool.call(abs, -1, seconds=60)
