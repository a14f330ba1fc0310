"""The paths that skip click do the same as those that do not, and load no more than they need."""

import json
import sys
from itertools import product

import click
import pytest

from editgate.cli.check import check
from editgate.cli.checking import Request
from editgate.cli.plain_options import request_of
from editgate.system.git import Git
from tests.support import BROKEN, DROPPED, SOUND, table

SPY = """
import json, sys
started = []
sys.addaudithook(lambda event, args: event == "subprocess.Popen" and started.append(args[1][1]))
from editgate.__main__ import main
try:
    main()
finally:
    print(json.dumps([sorted(sys.modules), started]))
"""
SLOW = """click rich git yaml dataclasses tempfile difflib hashlib multiprocessing inspect ast
tree_sitter packaging"""


@table(
    {
        "staged": ("", "diff-index"),
        "with flags": ("--strict --no-types --format=text --base HEAD", "diff-index"),
        "a range": ("--range HEAD..other", "diff-tree"),
    }
)
def test_what_a_clean_python_check_loads_and_starts(options, diff, repo):
    repo.stage({"app.py": SOUND.replace("getcwd", "getlogin")})
    repo.git("tag", "other", repo.git("commit-tree", "-m", "Other", repo.git("write-tree")))
    done = repo.run(sys.executable, "-P", "-c", SPY, "check", *options.split())
    verdict, spied = done.out.splitlines()
    modules, started = json.loads(spied)
    assert verdict == "Passed. 1 file checked."
    assert sorted(started) == sorted(["rev-parse", "cat-file", diff, "check"])
    # The parser is loaded in its child process only.
    assert set(SLOW.split()) & set(modules) == set()
    assert not [name for name in modules if "migration_conflict." in name or "gitmodules" in name]
    assert not [name for name in modules if "languages.paths" in name]


@table({"passed": ("", SOUND + "\n"), "blocked": ("", BROKEN), "refused": ("journal = [", BROKEN)})
def test_ruff_leaves_no_files_behind(settings, text, repo, tmp_path):
    repo.stage({"app.py": text, ".editgate.toml": settings})
    (scratch := tmp_path / "scratch").mkdir()
    repo.editgate("check", env={"TMPDIR": str(scratch)})
    assert list(scratch.iterdir()) == []


def test_a_file_that_was_begun_on_may_turn_out_to_be_excluded(repo):
    repo.commit({".editgate.toml": 'exclude = ["made.py"]\n'})
    repo.stage({"made.py": "(\n", "app.py": BROKEN})
    assert repo.findings() == DROPPED


def through_click(arguments):
    """None if click refuses them."""
    try:
        request = Request(**check.make_context("check", list(arguments)).params)
    except click.UsageError:
        return None
    return None if request.problem() else request


def test_options_are_read_as_click_reads_them():
    flags = [
        [name]
        for option in check.params
        if getattr(option, "is_flag", False)
        for name in (*option.opts, *option.secondary_opts)
    ]
    usual = [*flags, ["-"], ["--range", "a..b"], ["--base=a=b"], ["--format", "json"]]
    odd = ["--range", "--base=", "--format=xml", "--strict=1", "--work", "--", "", "a", "--output"]
    assert all(map(request_of, usual))
    for parts in product([[], *usual, *([word] for word in odd)], repeat=3):
        arguments = [word for part in parts for word in part]
        if request := request_of(arguments):
            assert request == through_click(arguments), arguments


@pytest.mark.parametrize("text", [SOUND, SOUND + "\n", BROKEN])
def test_a_check_says_the_same_through_click(repo, text):
    repo.stage({"app.py": text})
    bare, parsed = repo.editgate("check"), repo.editgate("check", "--")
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


def test_other_work_is_done_a_step_at_a_time_while_git_runs(repo):
    done = []
    with Git(str(repo.path), meanwhile=map(done.append, "abc")) as git:
        assert done == ["a"]
        head = git.commit("HEAD")
        assert done == ["a", "b"]
        assert git.run("rev-parse", "HEAD") == git.run("rev-parse", head) == f"{head}\n".encode()
        assert done == ["a", "b", "c"]
