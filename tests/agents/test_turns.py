"""Where a turn begins, and which commits are its own."""

import json

import pytest

from tests.agents.test_hook import hook, payload
from tests.support import BROKEN, SOUND, table

START, STOP = payload("claude", "start"), payload("claude", "stop")
ONE, TWO = START | {"prompt_id": "1"}, START | {"prompt_id": "2"}
CODEX, GEMINI = payload("codex", "start"), payload("gemini", "start")
OPENCODE = START | {"agent": "opencode"}
SEND_BACK = {"prompt": "editgate found code that this turn broke. Mend it before you finish:"}


def blamed(repo):
    reason = (hook(repo, STOP) or {"reason": ""})["reason"]
    return [line.split(":")[0] for line in reason.split("\n") if line.endswith("]")]


@table(
    {
        "a new prompt after an interrupt": ([ONE], TWO, []),
        "a prompt after the turn ended": ([START, STOP], START, []),
        "a prompt after an aborted turn": ([START, STOP | {"status": "aborted"}], START, []),
        "an agent that never prompts in mid-turn": ([GEMINI], GEMINI, []),
        "the same prompt id": ([ONE], ONE, ["app.py"]),
        "a background command that outlasts the turn": ([ONE, STOP], ONE, ["app.py"]),
        "the same turn id": ([CODEX], CODEX, ["app.py"]),
        "no id, and no end yet": ([OPENCODE], OPENCODE, ["app.py"]),
        "the send-back as a prompt": ([START, STOP], START | SEND_BACK, ["app.py"]),
    }
)
def test_a_prompt_after_a_file_was_broken(earlier, prompt, expected, repo):
    for event in earlier:
        hook(repo, event)
    repo.write({"app.py": BROKEN})
    hook(repo, prompt)
    assert blamed(repo) == expected


COMMIT = "git commit -qam work"
BREAK = "tail -n +2 app.py > cut; mv cut app.py"
SOUND_EDIT = "echo 'B = 2' >> lib/other.py"
MEND = "git checkout -q start -- app.py"


@table(
    {
        "a colleague's branch": ("git checkout -q theirs", []),
        "a commit on it": (f"git checkout -q theirs; {SOUND_EDIT}; {COMMIT}", []),
        "its tip amended": (f"git checkout -q theirs; {SOUND_EDIT}; {COMMIT} --amend", []),
        "a fast-forward": ("git pull -q --ff-only . theirs", []),
        "a merge": (f"{SOUND_EDIT}; {COMMIT}; git merge -q --no-edit theirs", []),
        "an unfinished merge": ("git merge --no-ff --no-commit theirs", []),
        "their branch rebased": (f"{SOUND_EDIT}; {COMMIT}; git rebase -q main theirs", []),
        "an old commit made again": (f"git reset -q --soft HEAD~; {COMMIT}", []),
        "a repair that is committed": (f"{BREAK}; {COMMIT}; {MEND}; {COMMIT}; {SOUND_EDIT}", []),
        "a broken commit undone": (f"{BREAK}; {COMMIT}; git reset -q --hard start", []),
        "a repair that is not committed": (f"{BREAK}; {COMMIT}; {MEND}", ["app.py"]),
        "the same with no reflog": (
            f"git config core.logAllRefUpdates false; rm -r .git/logs; {BREAK}; {COMMIT}; {MEND}",
            ["app.py"],
        ),
        "a broken commit and tree": (f"{BREAK}; {COMMIT}; {SOUND_EDIT}", ["app.py"]),
        "a broken branch left behind": (
            f"git checkout -qb mine; {BREAK}; {COMMIT}; git checkout -q main",
            ["app.py"],
        ),
        "a fault added to their branch": (f"git checkout -q theirs; {BREAK}", ["app.py"]),
        "a broken commit rebased": (
            f"{BREAK}; {COMMIT}; git pull -q --rebase . theirs",
            ["app.py"],
        ),
        "a broken commit merged": (f"{BREAK}; {COMMIT}; git merge --no-edit theirs", ["app.py"]),
    }
)
def test_what_the_agent_did_with_git(script, expected, repo):
    repo.commit({"old.py": "(\n"})
    repo.git("tag", "start")
    repo.git("checkout", "-qb", "theirs")
    repo.commit({"theirs.py": "(\n"})
    repo.git("checkout", "-q", "main")
    repo.write({"draft.py": "(\n"})
    hook(repo, START)
    assert repo.run("sh", "-ec", script).returncode == 0
    assert blamed(repo) == expected


def test_a_stashed_file_does_not_stand_for_a_colleagues(repo):
    repo.git("checkout", "-qb", "theirs")
    repo.commit({"app.py": BROKEN})
    repo.git("checkout", "-q", "main")
    repo.write({"app.py": SOUND + "A = 1\n"})
    hook(repo, START)
    repo.git("stash")
    repo.git("checkout", "-q", "theirs")
    assert blamed(repo) == []


def test_a_broken_first_commit_is_named_to_the_agent_and_then_to_the_user(empty):
    hook(empty, START)
    commit = empty.commit({"app.py": "(\n"})[:7]
    empty.write({"app.py": SOUND})
    assert f"in commit {commit}" in hook(empty, STOP)["reason"]
    assert f"in commit {commit}" in hook(empty, STOP | {"stop_hook_active": True})["systemMessage"]


def test_opencodes_user_is_told_when_the_repair_fails(repo):
    repo.write({"app.py": BROKEN})
    reply = hook(repo, STOP | {"agent": "opencode", "stop_hook_active": True})
    assert (list(reply), "app.py:4:12" in reply["systemMessage"]) == (["systemMessage"], True)


def test_a_record_of_the_first_release_still_opens(repo):
    record = {"version": 1, "head": repo.git("rev-parse", "HEAD"), "unread": []}
    repo.write({".git/editgate/turns/s.json": json.dumps(record | {"files": {"draft.py": "(\n"}})})
    repo.commit({"app.py": BROKEN, "draft.py": "(\n"})
    assert blamed(repo) == ["app.py"]
    hook(repo, START)
    assert blamed(repo) == []


def test_every_workspace_root_is_checked(repo):
    second = repo.clone("second")
    roots = {"cwd": None, "workspace_roots": [str(repo.path), str(second.path)]}
    second.write({"draft.py": "(\n"})
    hook(repo, payload("cursor", "start") | roots)
    assert hook(repo, payload("cursor", "stop") | roots) is None
    second.write({"app.py": BROKEN})
    lines = hook(repo, payload("cursor", "stop") | roots)["followup_message"].split("\n")
    assert (lines[0], lines[2][:9]) == (f"In {second.path.resolve()}:", "app.py:4:")


HUGE = "x = 1\n" * 3_000_000


@table(
    {
        "a huge file": ({}, {"big.py": HUGE}, "big.py: larger than 16 MiB"),
        "a huge file of the user's": ({"big.py": HUGE}, {"big.py": HUGE + "("}, "big.py: it was"),
        "settings": ({".editgate.toml": "exclued = []"}, {"app.py": BROKEN}, "`exclued`"),
    }
)
def test_the_end_of_a_turn_names_what_it_could_not_check(users, agents, expected, repo):
    repo.write({"todo.txt": "note\n", **users})
    hook(repo, START)
    repo.write(agents)
    assert expected in hook(repo, STOP)["systemMessage"]


def test_a_huge_file_that_the_turn_left_alone_is_not_mentioned(repo):
    repo.write({"big.py": HUGE})
    hook(repo, START)
    assert hook(repo, STOP) is None


def test_an_unfinished_utf_16_file_is_checked(repo):
    repo.write({"a.ts": "f(1);\n".encode("utf-16")})
    hook(repo, START)
    repo.write({"a.ts": "f(1));\n".encode("utf-16")})
    assert blamed(repo) == ["a.ts"]


@pytest.fixture
def with_submodule(repo):
    origin = repo.clone("origin")
    repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", origin.path, "inner")
    repo.commit({})
    return repo


def test_a_submodule_is_checked_as_its_own_repository(with_submodule):
    with_submodule.write({"inner/lib/other.py": "("})
    hook(with_submodule, START)
    with_submodule.write({"inner/app.py": BROKEN})
    assert blamed(with_submodule) == ["app.py"]


def test_clearing_the_log_forgets_the_text_of_unfinished_files(with_submodule):
    repo = with_submodule
    repo.git("worktree", "add", "-q", "../linked")
    repo.write(dict.fromkeys(["a.txt", "inner/a.txt", "../linked/a.txt"], "private"))
    for folder in (".", "../linked"):
        hook(repo, START | {"cwd": str(repo.path / folder)})
    assert len(repo.run("grep", "-rl", "private", ".git").out.split()) == 3
    repo.editgate("log", "--clear")
    assert repo.run("grep", "-rl", "private", ".git").out == ""
