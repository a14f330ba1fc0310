"""Where types are checked, and where the project's own code may run."""

import json
import sys

from tests.agents.test_mcp_server import session
from tests.support import table
from tests.test_start_up import SPY
from tests.typed import FOUND, ON, PROJECT, WRONG, mypy_plugin, own_tsc, tracked_tsc

RANGE = {"PRE_COMMIT": "1", "PRE_COMMIT_FROM_REF": "main", "PRE_COMMIT_TO_REF": "topic"}
PUSH = RANGE | {"PRE_COMMIT_LOCAL_BRANCH": "topic", "PRE_COMMIT_REMOTE_BRANCH": "refs/heads/topic"}
IN_CI = {"PRE_COMMIT": "1", "CI": "1"}
ON_MAIN = "git switch -q main"
STAGED = "git reset -q --soft main"
RECORD = ("config", "editgate.trustProject", "true")


def branched(repo):
    """The setting is on, and the branch `topic` and `../fix.patch` both hold the wrong type.

    git tracks the project's tsc, so its mark shows whether the project was trusted.
    """
    mark = tracked_tsc(repo)
    repo.commit(PROJECT | ON)
    repo.git("switch", "-qc", "topic")
    repo.commit(WRONG)
    repo.write({"../fix.patch": repo.git("diff", "main") + "\n"})
    return mark


def ran(mark):
    """Whether the mark was left since the last look."""
    found = mark.exists()
    mark.unlink(missing_ok=True)
    return found


@table(
    {
        "a patch": (ON_MAIN, "../fix.patch", {}, False),
        "a range": ("", "--range main..topic", {}, False),
        "another base": ("", "--base main", {}, False),
        "the working tree against another base": ("", "--worktree --base main", {}, False),
        "a CI job": ("", "--ci --base main", {}, False),
        "a range from pre-commit": ("", "", RANGE, False),
        "all files, under pre-commit in CI": ("", "", IN_CI, False),
        "a range, asked for inside a push hook": ("", "--range main..topic", PUSH, False),
        "the staged change": (STAGED, "", {}, True),
        "the staged change against HEAD by name": (STAGED, "--base HEAD", {}, True),
        "the working tree": ("git reset -q main", "--worktree", {}, True),
        "a push under pre-commit": ("", "", PUSH, True),
    }
)
def test_where_trust_comes_from(setup, arguments, env, is_own, empty):
    empty.git("remote", "add", "origin", empty.path)
    mark = branched(empty)
    empty.git("fetch", "-q", "origin")
    empty.git("remote", "set-head", "origin", "main")
    empty.git("update-ref", "-d", "refs/remotes/origin/topic")
    empty.run("sh", "-c", setup)

    def is_trusted(*flags):
        assert empty.findings(*arguments.split(), *flags, env=env) == FOUND
        return ran(mark)

    assert not is_trusted()
    assert is_trusted("--types") == is_own
    assert is_trusted("--trust-project")
    empty.git(*RECORD)
    assert is_trusted() == is_own


@table(
    {
        "a merge": ("git merge --no-ff --no-commit topic",),
        "a squash": ("git merge --squash topic",),
        "a cherry-pick": ("git cherry-pick --no-commit topic",),
        "a rebase": ("git switch topic; git rebase --exec false main; git reset --soft main",),
        "a mailed patch": (
            "git format-patch -1 --stdout topic > ../mail; git am ../mail ../mail; "
            "git reset --soft HEAD^",
        ),
    }
)
def test_the_flag_gives_no_trust_while_commits_are_brought_in(command, empty):
    mark = branched(empty)
    empty.run("sh", "-c", f"{ON_MAIN}; {command}")
    for flags, is_trusted in [((), False), (("--worktree",), False), (("--trust-project",), True)]:
        empty.report("--types", *flags)
        assert ran(mark) == is_trusted


@table({"a plain install": ([],), "the flag in the hook": (["--types"],)})
def test_a_merged_branch_runs_its_plugin_only_in_a_trusted_clone(flags, repo):
    repo.editgate("install", *flags)
    repo.git("switch", "-qc", "theirs")
    mark = mypy_plugin(repo)
    repo.commit(ON)
    repo.git("switch", "-q", "main")
    merge = ("git", "merge", "--no-ff", "-m", "Merge", "theirs")
    assert "`editgate install --trust-project`" in repo.run(*merge).err
    assert not mark.exists()
    repo.git("reset", "-q", "--hard", "HEAD^")
    repo.git(*RECORD)
    assert (repo.run(*merge).returncode, mark.exists()) == (0, True)


@table(
    {
        "the user's config": ("git config --global editgate.trustProject true",),
        "a file that the clone's includes": (
            "git config -f shared editgate.trustProject true; git config include.path ../shared",
        ),
        "the key is false": ("git config editgate.trustProject false",),
    }
)
def test_only_the_clones_own_config_records_trust(command, empty):
    mark = branched(empty)
    empty.run("sh", "-c", f"{STAGED}; {command}")
    assert (empty.findings(), mark.exists()) == (FOUND, False)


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
    assert (done.returncode, "tsc/TS2322" in done.out, mark.exists()) == (checks, checks, False)
    empty.git(*RECORD)
    empty.editgate("git-hook", hook, stdin=line)
    assert mark.exists() == checks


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
    assert ("click" in modules, "editgate.external.checkers" in modules) == (False, is_on)
    assert report[0].startswith("error[tsc/TS2322]" if is_on else "Passed")
