"""`check --types` as a user sees it: failures, the progress line, signals and silencing."""

import os
import signal
import subprocess
import time
import tomllib

import pytest

from editgate.reports import FORMATS
from tests.support import EDITGATE, need, table
from tests.terminal import on_a_terminal
from tests.typed import FOUND, PROJECT, WRONG, own_tsc

SOUND = {"m.ts": "export const days = () => 21;\n"}


@table(
    {
        "missing": ("", {}, "tsc is not"),
        "crashes": ("kill -SEGV $$", {}, "tsc crashed"),
        "times out": ("sleep 60", {".editgate.toml": "linter-timeout = 0.2\n"}, "tsc timed out"),
        "prints nonsense": ("echo nonsense; exit 1", {}, "tsc "),
        "stops at its configuration": (None, {"tsconfig.json": '{"include": ["no"]}'}, "TS18003"),
    }
)
def test_a_checker_that_fails_is_no_pass(script, files, reason, empty):
    empty.commit(PROJECT | files)
    empty.stage(SOUND)
    env = empty.path_of_only("git") if script == "" else {}
    if script != "":
        own_tsc(empty, script)
    done = empty.editgate("check", "--types", env=env)
    first, last = done.out.splitlines()
    assert first.startswith("unverified: tsconfig.json: types were not checked: tsc ")
    assert (done.returncode, reason in first) == (0, True)
    assert last == "Nothing blocked. 1 file checked, 1 unverified."
    assert empty.editgate("check", "--types", "--strict", env=env).returncode == 1


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_names_a_checker_that_failed(format, empty):
    empty.commit(PROJECT)
    empty.stage(SOUND)
    own_tsc(empty, "kill -SEGV $$")
    shown = empty.editgate("check", "--types", "--format", format).out
    assert ("tsc crashed" in shown, "Passed" in shown) == (True, False)


def test_a_terminal_is_told_what_runs_and_a_pipe_is_not(empty):
    folder = "w\x1b[31m\u6f22" + "b" * 200
    empty.commit({f"{folder}/{name}": text for name, text in PROJECT.items()})
    empty.stage({f"{folder}/m.ts": SOUND["m.ts"]})
    need("tsc")
    *drawn, wiped, report = on_a_terminal(empty, "check", "--types").split("\r")
    start = "Checking types with tsc (w\\x1b[31m\u6f22"
    assert set(drawn) == {"", start.ljust(78, "b")}
    assert (wiped, report) == (" " * 79, "Passed. 1 file checked.\n")
    piped = empty.editgate("check", "--types")
    assert (piped.out, piped.err) == (report, "")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_the_checkers_whole_tree(name, empty):
    empty.commit(PROJECT)
    empty.stage(SOUND)
    pipe = empty.path.parent / "pipe"
    os.mkfifo(pipe)
    own_tsc(empty, f"sh -c '(echo up; sleep 20; echo survived) > \"{pipe}\" &'\nsleep 20")
    with subprocess.Popen(
        [*EDITGATE, "check", "--types"],
        cwd=empty.path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # A shell has its background jobs ignore SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as check:
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as grandchild:
            while not grandchild.read(3):
                assert check.poll() is None
                time.sleep(0.02)
            check.send_signal(getattr(signal, name))
            os.set_blocking(grandchild.fileno(), True)
            assert grandchild.read() == b""
        assert (check.stdout.read().strip(), check.wait()) == (b"", 130)


IGNORED = {"a.ts": PROJECT["a.ts"].replace("days();", "days(); // editgate: ignore[tsc/TS2322]")}
WARNED = ["tsc/TS2322? a.ts:2"]


@table(
    {
        "a comment": (IGNORED, {}, []),
        "a checker that is off": ({".editgate.toml": 'severity.tsc = "off"\n'}, {}, []),
        "a code that warns": ({".editgate.toml": 'severity."tsc/TS2322" = "warning"'}, {}, WARNED),
        "a comment that the change adds": ({}, IGNORED, WARNED),
        "another code": ({".editgate.toml": 'severity."tsc/TS2339" = "off"\n'}, {}, FOUND),
    }
)
def test_silencing(before, after, expected, empty):
    need("tsc")
    empty.commit(PROJECT | before)
    empty.stage(WRONG | after)
    assert empty.findings("--types") == expected


def test_explain_knows_a_checkers_codes(empty):
    page = empty.editgate("explain", "tsc/TS2322").out
    assert "type checker tsc" in page
    assert "explains TS2322" in page
    setting = page.partition("or set `")[2].partition("`")[0]
    assert tomllib.loads(setting) == {"severity": {"tsc/TS2322": "off"}}


def test_a_change_cannot_switch_off_the_checker_that_it_fails(empty):
    empty.commit(PROJECT | {".editgate.toml": "types = true\n"})
    own_tsc(empty, None)
    empty.stage(WRONG | {".editgate.toml": "types = false\n"})
    assert empty.findings() == FOUND
    empty.commit({})
    empty.stage({"other.ts": "export const a: number = '';\n"})
    assert empty.findings() == []
