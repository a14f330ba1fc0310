"""Where types are checked, and where the project's own code may run."""

import json
import sys

from tests.agents.test_mcp_server import session
from tests.support import table
from tests.test_start_up import SPY
from tests.typed import FOUND, ON, PROJECT, WRONG, own_tsc

RANGE = {"PRE_COMMIT": "1", "PRE_COMMIT_FROM_REF": "main", "PRE_COMMIT_TO_REF": "topic"}
PUSH = RANGE | {"PRE_COMMIT_LOCAL_BRANCH": "topic", "PRE_COMMIT_REMOTE_BRANCH": "refs/heads/topic"}
ON_MAIN = "git switch -q main"
STAGED = "git reset -q --soft main"


def branched(repo):
    """The setting is on, and the branch `topic` and `../fix.patch` both hold the wrong type."""
    repo.commit(PROJECT | ON)
    repo.git("switch", "-qc", "topic")
    repo.commit(WRONG)
    repo.write({"../fix.patch": repo.git("diff", "main") + "\n"})
    return own_tsc(repo)


@table(
    {
        "a patch": (ON_MAIN, "../fix.patch", {}, False),
        "a range": ("", "--range main..topic", {}, False),
        "a CI job": ("", "--ci --base main", {}, False),
        "a range from pre-commit": ("", "", RANGE, False),
        "all files, under pre-commit in CI": ("", "", {"PRE_COMMIT": "1", "CI": "1"}, False),
        "a range, asked for inside a push hook": ("", "--range main..topic", PUSH, False),
        "the staged change": (STAGED, "", {}, True),
        "the working tree": ("git reset -q main", "--worktree", {}, True),
        "a push under pre-commit": ("", "", PUSH, True),
        "a patch that is trusted": (ON_MAIN, "../fix.patch --trust-project", {}, True),
        "a range that is trusted": ("", "--range main..topic --trust-project", {}, True),
    }
)
def test_every_check_follows_the_setting(setup, arguments, env, runs_own_copy, empty):
    empty.git("remote", "add", "origin", empty.path)
    mark = branched(empty)
    empty.git("fetch", "-q", "origin")
    empty.git("remote", "set-head", "origin", "main")
    empty.git("update-ref", "-d", "refs/remotes/origin/topic")
    empty.run("sh", "-c", setup)
    assert empty.findings(*arguments.split(), env=env) == FOUND
    assert mark.exists() == runs_own_copy


@table(
    {
        "--no-types": (STAGED, "check --no-types"),
        "replay": ("", "replay -n 1"),
        "apply": (ON_MAIN, "apply ../fix.patch"),
        "edit": (ON_MAIN, 'edit m.ts --old 14 --new "14"'),
    }
)
def test_what_checks_no_types(setup, arguments, empty):
    mark = branched(empty)
    empty.run("sh", "-c", setup)
    done = empty.editgate(*arguments.split())
    assert (done.returncode, "tsc" in done.out, mark.exists()) == (0, False, False)


@table({"a server": ("pre-receive", False), "a clone": ("pre-push", True)})
def test_only_a_clones_push_hook_checks_types(hook, checks, empty):
    mark = branched(empty)
    old, new = empty.git("rev-parse", "main", "topic").split()
    ref = "refs/heads/main"
    line = f"{ref} {new} {ref} {old}\n" if hook == "pre-push" else f"{old} {new} {ref}\n"
    done = empty.editgate("git-hook", hook, stdin=line)
    assert "1 file checked" in done.out
    assert (done.returncode, "tsc/TS2322" in done.out, mark.exists()) == (checks,) * 3


def test_mcp_checks_no_types(empty):
    empty.commit(PROJECT | ON)
    mark = own_tsc(empty)

    async def talk(call, _):
        assert (await call("edit", path="m.ts", old="14", new='"14"'))["findings"] == []
        assert (await call("check"))["findings"] == []

    session(empty, talk)
    assert not mark.exists()


def test_no_setting_grants_trust(empty):
    empty.stage({".editgate.toml": "trust-project = true\n"})
    assert "`trust-project` is not a setting" in empty.refusal("check")


@table({"off": ({}, False), "on": (ON, True)})
def test_a_bare_check_loads_checkers_only_if_the_setting_is_on(settings, is_on, empty):
    empty.commit(PROJECT | settings)
    own_tsc(empty)
    empty.stage(WRONG)
    *report, spied = empty.run(sys.executable, "-P", "-c", SPY, "check").out.splitlines()
    modules = json.loads(spied)[0]
    assert ("click" in modules, "editgate.linters.checkers" in modules) == (False, is_on)
    assert report[0].startswith("error[tsc/TS2322]" if is_on else "Passed")
