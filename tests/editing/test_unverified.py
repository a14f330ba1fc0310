"""Text that no parser has seen is not written, and never reads as a plain pass."""

import json
import os
import signal

import pytest

from tests.agents.test_mcp_server import session
from tests.support import SOUND, table, with_prelude

FULL_FOLDER = """
def full(event, arguments):
    if event == "open" and str(arguments[0]).endswith("m0.py"):
        raise OSError(28, "No space left on device")
sys.addaudithook(full)
"""
NO_PROCESSES = """
def refuse(event, arguments):
    if event == "subprocess.Popen" and arguments[0].endswith("bash"):
        raise OSError(11, "Resource temporarily unavailable")
sys.addaudithook(refuse)
"""
SLOW_PARSER = """
import editgate.limits, tree_sitter
editgate.limits.PARSE_SECONDS = 0.05
tree_sitter.Parser = lambda *_: sum(range(10**12))
"""
NOTE_PARSER = """
from editgate.syntax.worker import Child
start = Child.__init__
def start_and_note(child, **options):
    start(child, **options)
    with open("../parser.pid", "w") as file:
        file.write(str(child.pid))
Child.__init__ = start_and_note
"""
BREAK = ("edit", "app.py", "--old", "def home():", "--new", "def home()")


def test_a_file_that_never_parsed_can_be_edited(repo):
    repo.write({"a.py": "def\nA = 1\n"})
    done = repo.editgate("edit", "a.py", "--old", "1", "--new", "2")
    assert (done.returncode, done.out.splitlines()[-1]) == (0, "Wrote a.py (unverified).")


def test_a_deletion_needs_no_parser(repo):
    patch = "*** Begin Patch\n*** Delete File: app.py\n*** End Patch"
    done = repo.editgate("apply", "-", stdin=patch, env=with_prelude(repo, FULL_FOLDER))
    assert (done.returncode, (repo.path / "app.py").exists()) == (0, False)


@table(
    {
        "full temporary folder": ("a.py", "A = 1\n", "A = = 1", FULL_FOLDER, "No space left"),
        "time-out": ("a.js", "a = 1;\n", "a = = 1;", SLOW_PARSER, "timed out"),
        "no more processes": ("a.sh", "ls\n", "fi", NO_PROCESSES, "bash could not be run"),
    }
)
def test_only_force_writes_what_was_not_checked(path, text, new, prelude, reason, repo):
    repo.write({path: text})
    env, edit = with_prelude(repo, prelude), ("edit", path, "--lines", "1", "--new", new)
    message = repo.refusal(*edit, env=env)
    assert (reason in message, "--force" in message, repo.read(path)) == (True, True, text)
    assert json.loads(repo.editgate("log", "--input", "1").out)["new"] == new
    done = repo.editgate(*edit, "--force", env=env)
    assert (done.returncode, reason in done.out, repo.read(path)) == (0, True, f"{new}\n")


def test_a_dry_run_foretells_the_refusal(repo):
    env = with_prelude(repo, FULL_FOLDER)
    message = repo.refusal(*BREAK, "--dry-run", "--format", "json", env=env)
    assert json.loads(message)["error"]["kind"] == "unverified"


def test_the_mcp_server_gives_an_error_result(repo):
    async def talk(call, _):
        reply = await call("edit", path="app.py", old="def home():", new="def home()")
        assert ("app.py could not be checked" in reply, "--force" in reply) == (True, False)

    session(repo, talk, env=with_prelude(repo, FULL_FOLDER))
    assert repo.read("app.py") == SOUND


def test_the_mcp_server_restarts_a_parser_that_died_while_idle(repo):
    repo.write({"a.js": "a = 1;\n"})

    async def talk(call, _):
        assert (await call("edit", path="a.js", old="1", new="2"))["written"] == ["a.js"]
        os.kill(int(repo.read("../parser.pid")), signal.SIGKILL)
        assert "[syntax-error]" in await call("edit", path="a.js", old="2", new="= 3")

    session(repo, talk, env=with_prelude(repo, NOTE_PARSER))
    assert repo.read("a.js") == "a = 2;\n"


def test_the_log_names_what_was_not_checked(repo):
    repo.editgate("check")
    repo.stage({"app.py": "def\n", "lib/other.py": "def\n"})
    repo.editgate("check", env=with_prelude(repo, FULL_FOLDER))
    _, plain, doubtful = repo.editgate("log").out.splitlines()
    assert (plain.split()[3], doubtful.split()[3]) == ("passed", "unverified")
    assert doubtful.endswith("app.py: ruff could not be run: No space left on device; and 1 more)")
    assert repo.editgate("log", "--stats").out == "2 verdicts, 0 blocked, 1 unverified.\n"


@pytest.mark.parametrize(("before", "is_named"), [("A = 1\n", False), ("def\nA = 1\n", True)])
def test_replay_names_what_was_not_checked(repo, before, is_named):
    repo.commit({"a.py": before})
    repo.commit({"a.py": before.replace("1", "2")})
    assert ("unverified: a.py" in repo.editgate("replay", "-n", "1").out) == is_named
