"""The paths that skip click do the same as those that do not, and load no more than they need."""

import json
import sys

import pytest

from tests.support import BROKEN, SOUND

SPY = """
import atexit, json, sys
started = []
sys.addaudithook(lambda event, args: event == "subprocess.Popen" and started.append(args[1][1]))
atexit.register(lambda: print(json.dumps([sorted(sys.modules), started])))
from editgate.__main__ import main
main()
"""
SLOW = """click rich git yaml dataclasses tempfile difflib hashlib multiprocessing inspect ast
tree_sitter packaging"""


def test_what_a_clean_python_check_loads_and_starts(repo):
    repo.stage({"app.py": SOUND.replace("getcwd", "getlogin")})
    verdict, spied = repo.run(sys.executable, "-P", "-c", SPY, "check").out.splitlines()
    modules, started = json.loads(spied)
    assert verdict == "Passed. 1 file checked."
    assert started == ["rev-parse", "cat-file", "diff-index", "check"]
    # The parser is loaded in its child process only.
    assert set(SLOW.split()) & set(modules) == set()


@pytest.mark.parametrize("text", [SOUND, SOUND + "\n", BROKEN])
def test_a_bare_check_says_the_same_as_one_through_click(repo, text):
    repo.stage({"app.py": text})
    bare, parsed = repo.editgate("check"), repo.editgate("check", "--format", "text")
    assert (bare.returncode, bare.out, bare.err) == (parsed.returncode, parsed.out, parsed.err)


def test_hook_says_the_same_through_click(repo):
    edit = {"file_path": "app.py", "content": "("}
    event = json.dumps({"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": edit})
    assert "deny" in repo.editgate("hook", stdin=event).out
    assert repo.editgate("hook", stdin=event).out == repo.editgate("hook", "--", stdin=event).out


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("re", "replay"),
        ("explain dro", "dropped-import"),
        ("install cl", "claude"),
        ("check --format sa", "sarif"),
    ],
)
def test_completion_in_bash(empty, words, expected):
    script = f"""eval "$(_EDITGATE_COMPLETE=bash_source editgate)"
    COMP_WORDS=(editgate {words}); COMP_CWORD={len(words.split())}
    _editgate_completion editgate; echo "${{COMPREPLY[@]}}" """
    assert empty.run("bash", "-c", script).out == f"{expected}\n"
