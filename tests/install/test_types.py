"""`install --types`, through plain hooks and each manager."""

import json
import re

from editgate.install.scripts import portable_line, with_line
from tests.install.test_managers import MANAGERS, state, sync
from tests.support import table
from tests.typed import ON, PROJECT, WRONG, own_tsc


def pushed(repo, files):
    repo.commit(PROJECT | files)
    repo.git("init", "-q", "--bare", "../remote")
    repo.git("remote", "add", "up", "../remote")
    repo.git("push", "-qu", "up", "main")


def lines_to_add(repo):
    said = repo.editgate("install", "pre-push", "--types").out
    return [line[2:] for line in said.splitlines() if line[:2] == "  "]


def push_is_stopped(repo):
    """By the project's own tsc, on what is sent and not on the repair that is on disk."""
    mark = own_tsc(repo)
    repo.commit(WRONG)
    repo.stage({"m.ts": PROJECT["m.ts"]})
    done = repo.run("git", "push", "up", "main")
    assert state(repo, "pre-push") == "on"
    return done.returncode == 1 and "tsc/TS2322" in done.out + done.err and mark.exists()


@table(
    {
        "neither flag nor setting": ({}, [], False),
        "the flag against the setting": (ON, ["--no-types"], False),
        "the setting": (ON, [], True),
        "the flag": ({}, ["--types"], True),
    }
)
def test_a_plain_push_hook(settings, flags, is_stopped, empty):
    pushed(empty, settings)
    empty.editgate("install", "pre-push", *flags)
    assert push_is_stopped(empty) == is_stopped


@table(MANAGERS)
def test_installing_again_adds_the_flag(files, command, empty):
    pushed(empty, files)
    empty.editgate("install", "pre-push")
    empty.editgate("install", "pre-push", "--types")
    sync(empty, *command)
    assert push_is_stopped(empty)


@table(
    {
        "pre-commit": ("pre-commit", ".pre-commit-config.yaml", "repos:"),
        "prek": ("prek", "prek.toml", ""),
    }
)
def test_the_pre_push_stage_of_a_framework(program, name, start, empty):
    pushed(empty, {name: start})
    empty.editgate("install", "pre-push", "--types")
    empty.commit({})
    sync(empty, program, "install", "-t", "pre-push")
    assert push_is_stopped(empty)


def test_simple_git_hooks(empty):
    old = {"simple-git-hooks": {"pre-push": portable_line('git-hook pre-push "$1"')}}
    pushed(empty, {"package.json": json.dumps(old)})
    empty.commit({"package.json": '{"simple-git-hooks": {' + "".join(lines_to_add(empty)) + "}}"})
    sync(empty, "simple-git-hooks")
    assert push_is_stopped(empty)


OLD, NEW = portable_line("check"), portable_line("check --types")


@table(
    {
        "the user's own call": ("uvx editgate check", "uvx editgate check"),
        "nothing": ("", NEW),
        "another command": ("lint", f"{NEW}; lint"),
        "an earlier release's line": (re.sub(r"\w*PYTHONPATH=\S* ", "", OLD), NEW),
        "our line": (f"first; {OLD}; lint", f"first; {NEW}; lint"),
    }
)
def test_a_script_gets_the_new_flags(script, expected):
    assert with_line(script, "check --types") == expected


def test_a_commit_hook(empty):
    empty.commit(PROJECT)
    mark = own_tsc(empty)
    empty.editgate("install", "--types")
    empty.write(WRONG)
    done = empty.run("git", "commit", "-qam", "Change")
    assert (done.returncode, "tsc/TS2322" in done.err, mark.exists()) == (1, True, True)
    assert empty.editgate("status").returncode == 0


@table(
    {
        "a server": ("install pre-receive", "not for pre-receive"),
        "a server's hook": ("git-hook pre-receive", "not for pre-receive"),
        "an agent": ("install claude", "follow the `types` setting"),
    }
)
def test_where_the_flag_is_refused(command, reason, empty):
    assert reason in empty.refusal(*command.split(), "--types")
