import json
import os
import shutil

from tests.journal.test_journal import SAMPLES
from tests.support import BROKEN, need_file

KEYS = ("branch", "worktree", "agent", "session")


def records(repo, *filters):
    return [*map(json.loads, repo.editgate("log", "--format", "json", *filters).out.splitlines())]


def about(repo):
    return {key: value for key, value in records(repo)[-1].items() if key in KEYS}


def test_records_are_filtered_by_branch_worktree_and_agent(repo):
    repo.git("worktree", "add", "-q", "../task", "-b", "team/seven")
    repo.editgate("check", env={"GEMINI_CLI": "1"})
    repo.editgate("check", cwd="../task/lib", env={"CODEX_THREAD_ID": "s7"})
    task = str((repo.path.parent / "task").resolve())
    assert about(repo) == dict(zip(KEYS, ("team/seven", task, "codex", "s7"), strict=True))
    assert f"on team/seven in {task}  session s7" in repo.editgate("log").out
    repo.git("worktree", "remove", "../task")
    for filters, numbers in {
        "--branch team/seven": [2],
        "--branch team": [],
        "--worktree task": [2],
        "--worktree ../task/": [2],
        "--worktree .": [1],
        "--agent gemini": [1],
        "--agent s7": [2],
        "--agent gemini --branch team/seven": [],
    }.items():
        assert [record["number"] for record in records(repo, *filters.split())] == numbers, filters
    assert repo.editgate("log", "--stats", "--agent", "codex").out == "1 verdict, 0 blocked.\n"
    assert repo.editgate("log", "--agent", "nobody").out == "No recorded verdict matches.\n"


def test_a_filter_is_not_taken_as_leave_to_clear_everything(repo):
    repo.editgate("check")
    assert "stand alone" in repo.refusal("log", "--clear", "--branch", "other")
    assert len(records(repo)) == 1


def test_a_hook_knows_its_agent_better_than_the_shell_does(repo):
    event = {
        "hook_event_name": "BeforeTool",
        "session_id": "s1",
        "tool_name": "write_file",
        "tool_input": {"file_path": "a.py", "content": "(\n"},
    }
    outer = {"CLAUDECODE": "1", "CLAUDE_CODE_SESSION_ID": "outer"}
    repo.editgate("hook", stdin=json.dumps(event).encode(), env=outer)
    assert (about(repo)["agent"], about(repo)["session"]) == ("gemini", "s1")


def test_a_detached_head_has_a_branch_only_during_a_rebase(repo):
    repo.commit({"b.py": "B = 1\n"})
    repo.run("git", "rebase", "--exec", "editgate check", "HEAD~")
    assert about(repo)["branch"] == "main"
    repo.git("switch", "-q", "--detach")
    repo.editgate("check")
    assert about(repo).keys() == {"worktree"}


def test_the_branch_is_found_with_reftable(empty, monkeypatch):
    monkeypatch.setenv("PATH", f"{need_file('git/bin/git').parent}{os.pathsep}{os.environ['PATH']}")
    shutil.rmtree(empty.path / ".git")
    empty.git("init", "--ref-format=reftable")
    empty.editgate("check")
    assert about(empty)["branch"] == "main"


def test_a_push_is_recorded_under_the_branch_that_it_goes_to(repo):
    repo.git("init", "-q", "--bare", "../origin.git")
    repo.git("remote", "add", "origin", "../origin.git")
    repo.git("push", "-q", "origin", "main")
    repo.commit({"app.py": BROKEN})
    repo.editgate("install", "pre-push")
    repo.run("git", "push", "origin", "main:topic")
    assert [record["branch"] for record in records(repo, "--blocked")] == ["topic"]


def test_old_records_are_listed_beside_new_ones_and_match_no_filter(repo):
    (repo.path / ".git/editgate").mkdir()
    shutil.copy(SAMPLES / "journal-1", repo.path / ".git/editgate/journal")
    repo.editgate("check")
    rows = repo.editgate("log").out.splitlines()[1:]
    assert [row.split()[2] for row in rows] == ["check", "apply", "check"]
    assert [record["number"] for record in records(repo, "--worktree", ".")] == [3]
