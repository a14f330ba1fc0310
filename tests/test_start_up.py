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
PYTHON_CHECK = """
__main__ analysis analysis.breakage analysis.facts analysis.markup analysis.names analysis.python
analysis.python.lint analysis.python.project analysis.python.ruff batch checks checks.broken_import
checks.dropped_import checks.duplicate_definition checks.elided_code checks.stale_claim
checks.stray_markup checks.syntax_error checks.unbalanced_delimiter checks.undefined_name cli
cli.checking cli.failures cli.output cli.terminal errors gate journal journal.frames languages
languages.brackets languages.lexer languages.lexical languages.python languages.spec limits model
model.change model.diff model.documents model.globs model.report model.source model.tree policy
policy.causes policy.comments policy.fixtures policy.preferences policy.rulebook policy.settings policy.silencing
reports reports.json reports.text reports.wording sources sources.disk sources.repository
sources.revision system system.git system.locks system.places system.programs
"""


def test_what_a_clean_python_check_loads_and_starts(repo):
    repo.stage({"app.py": SOUND.replace("getcwd", "getlogin")})
    verdict, spied = repo.run(sys.executable, "-P", "-c", SPY, "check").out.splitlines()
    modules, started = json.loads(spied)
    assert verdict == "Passed. 1 file checked."
    assert started == ["rev-parse", "cat-file", "diff-index", "check"]
    ours = [name.removeprefix("editgate.") for name in modules if name.startswith("editgate.")]
    assert ours == PYTHON_CHECK.split()
    slow = {
        "click",
        "rich",
        "git",
        "yaml",
        "tree_sitter",
        "dataclasses",
        "tempfile",
        "difflib",
        "hashlib",
        "multiprocessing",
        "pickle",
    }
    assert slow.isdisjoint(modules)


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
