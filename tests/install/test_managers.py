import json
import sys

import pytest

from tests.support import BROKEN, SOUND, need, table

LINT = "# Ours.\npre-commit:\n  commands:\n    lint:\n      run: echo x >> ran\n"


def is_stopped(repo, **options):
    repo.write({"app.py": BROKEN})
    done = repo.run("git", "commit", "-qam", "Change", **options)
    repo.write({"app.py": SOUND})
    return done.returncode != 0 and "dropped-import" in done.out + done.err


def sync(repo, program, *arguments):
    done = repo.run(need(program), *arguments)
    assert done.returncode == 0, done.out + done.err


def state(repo, name, kind="git-hook", **options):
    gates = json.loads(repo.editgate("status", "--format", "json", **options).out)["gates"]
    return next(gate["state"] for gate in gates if (gate["kind"], gate["name"]) == (kind, name))


def printed(repo):
    done = repo.editgate("install", "pre-commit")
    assert (done.returncode, "The gate is off" in done.out) == (1, True)
    return [line[2:] for line in done.out.splitlines() if line[:2] == "  "]


MANAGERS = {
    "lefthook": ({"lefthook.yml": LINT}, ["lefthook", "install", "--force"]),
    "husky": ({".husky/pre-commit": "echo x >> ran\n"}, ["husky"]),
    "husky in another folder": (
        {
            "package.json": '{"scripts": {"prepare": "husky ci || true"}}',
            "ci/pre-commit": "echo x >> ran\n",
        },
        ["husky", "ci"],
    ),
}


@table(MANAGERS)
def test_the_gate_outlives_a_managers_rewrite(files, command, repo):
    repo.commit(files)
    assert "Then run: " in repo.editgate("install").out
    assert state(repo, "pre-commit") == "disabled"
    sync(repo, *command)
    repo.editgate("install")
    sync(repo, *command)
    repo.commit({})
    assert repo.run("git", "grep", "-F", sys.prefix).returncode == 1
    assert is_stopped(repo)
    repo.write({"ran": "", "app.py": SOUND + "X = 1\n"})
    repo.git("commit", "-qam", "Sound")
    assert repo.read("ran") == "x\n"
    assert repo.editgate("status").returncode == 0
    assert state(repo, command[0], "manager") == "on"
    assert state(repo, "pre-commit", env={command[0].upper(): "0"}) == "disabled"
    repo.editgate("uninstall")
    assert {name: repo.read(name) for name in files} == files
    assert state(repo, "pre-commit") == "off"
    assert "editgate." not in repo.git("config", "--local", "--list")


@table(MANAGERS)
def test_a_manager_that_comes_later_is_noticed(files, command, repo):
    repo.editgate("install")
    repo.commit(files)
    assert f"until {command[0]} next" in repo.editgate("status").out
    sync(repo, *command)
    assert repo.editgate("status").returncode == 1
    repo.editgate("install")
    sync(repo, *command)
    assert repo.editgate("status").returncode == 0
    assert is_stopped(repo)


@table(MANAGERS)
def test_a_push_is_checked(files, command, repo):
    repo.commit(files)
    repo.git("init", "-q", "--bare", "../remote")
    repo.git("remote", "add", "up", "../remote")
    repo.editgate("install", "pre-push")
    sync(repo, *command)
    repo.git("push", "-qu", "up", "main")
    repo.commit({"app.py": BROKEN})
    done = repo.run("git", "push", "up", "main")
    assert (done.returncode, "dropped-import" in done.out + done.err) == (1, True)
    assert state(repo, "pre-push") == "on"


@table(MANAGERS)
def test_a_commit_that_only_deletes_is_checked(files, command, repo):
    repo.commit(files | {"user.py": "from app import home\n"})
    repo.editgate("install")
    sync(repo, *command)
    repo.git("rm", "-q", "app.py")
    done = repo.run("git", "commit", "-m", "Delete")
    assert (done.returncode, "broken-import" in done.out + done.err) == (1, True)


@table(
    {
        "empty": ("",),
        "only comments": ("# pre-commit:\n",),
        "jobs": ("pre-commit:\n    jobs:\n    - run: 'true'\n",),
        "CRLF": (LINT.replace("\n", "\r\n"),),
    }
)
def test_lefthooks_yaml_is_extended_and_restored(config, repo):
    repo.commit({"lefthook.yml": config})
    repo.editgate("install")
    sync(repo, "lefthook", "install")
    assert is_stopped(repo)
    repo.editgate("uninstall", "pre-commit")
    assert (state(repo, "pre-commit"), state(repo, "pre-push")) == ("off", "on")
    repo.editgate("uninstall", "pre-push")
    assert repo.read("lefthook.yml") == config


@table(
    {
        "flow style": ("lefthook.yml", "pre-commit: {parallel: true}\n"),
        "TOML": ("lefthook.toml", ""),
        "JSON": (".lefthook.json", "{}"),
    }
)
def test_other_lefthook_files_get_lines_that_work(name, config, repo):
    repo.commit({name: config})
    lines = printed(repo)
    assert repo.read(name) == config
    repo.commit({name: "\n".join(lines)})
    sync(repo, "lefthook", "install")
    assert is_stopped(repo)


def test_uninstall_keeps_a_command_that_was_added_under_ours(repo):
    repo.commit({"lefthook.yml": "colors: false\n"})
    repo.editgate("install", "pre-commit")
    repo.write({"lefthook.yml": (text := repo.read("lefthook.yml") + "    a:\n      run: b\n")})
    assert "by hand" in repo.editgate("uninstall").out
    assert repo.read("lefthook.yml") == text


def test_a_local_lefthook_file_can_skip_it(repo):
    repo.commit({"lefthook.yml": LINT})
    repo.editgate("install")
    repo.write(
        {"lefthook-local.yml": "pre-commit:\n  commands:\n    editgate:\n      skip: true\n"}
    )
    sync(repo, "lefthook", "install")
    assert (state(repo, "pre-commit"), is_stopped(repo)) == ("off", False)


@pytest.mark.parametrize("name", ["lefthook.yml", ".simple-git-hooks.json"])
def test_a_broken_configuration_is_named_and_left_alone(repo, name):
    repo.write({name: "{["})
    assert name in repo.refusal("install")
    assert (repo.read(name), state(repo, "pre-commit")) == ("{[", "unknown")


@table(
    {
        "package.json": ("package.json", '{"simple-git-hooks": {%s}}'),
        "JavaScript": (".simple-git-hooks.cjs", "module.exports = {%s}"),
    }
)
def test_simple_git_hooks_gets_lines_that_work(name, frame, repo):
    repo.commit({"package.json": "{}", name: frame % '"pre-commit": "echo x >> ran"'})
    sync(repo, "simple-git-hooks")
    lines = "".join(printed(repo))
    assert ("echo x" in lines) == (name == "package.json")
    repo.commit({name: frame % lines})
    assert state(repo, "pre-commit") != "on"
    sync(repo, "simple-git-hooks")
    assert (state(repo, "pre-commit"), is_stopped(repo)) == ("on", True)
    assert repo.editgate("install", "pre-commit").returncode == (name != "package.json")
    done = repo.run("git", "commit", "--allow-empty", "-m", "x", env=repo.path_of_only("git"))
    assert (done.returncode, "NOT checked" in done.err) == (0, True)


@table(
    {
        "pre-commit": ("pre-commit", ".pre-commit-config.yaml", "repos:"),
        "prek": ("prek", "prek.toml", ""),
    }
)
def test_pre_commit_is_on_only_once_it_is_installed(program, name, start, repo):
    repo.commit({name: start})
    assert f"Then run: {program} install" in repo.editgate("install").out
    repo.commit({})
    assert state(repo, "pre-commit") == "disabled"
    sync(repo, program, "install", "-t", "pre-commit", "-t", "pre-merge-commit", "-t", "pre-push")
    assert (repo.editgate("status").returncode, is_stopped(repo)) == (0, True)
    assert state(repo, "pre-commit", env={"SKIP": "a,editgate"}) == "disabled"


def test_lefthook_can_start_it_in_a_subfolder(repo):
    config = """\
pre-commit:
  commands:
    editgate:
      root: lib/
      run: editgate check
"""
    repo.commit({"lefthook.yml": config})
    sync(repo, "lefthook", "install")
    repo.stage({"lib/other.py": BROKEN})
    done = repo.run("git", "commit", "-m", "Change")
    assert (done.returncode, "lib/other.py:4" in done.out + done.err) == (1, True)
    assert state(repo, "pre-commit") == "on"


def test_a_tracked_hook_names_no_path_and_works_in_a_clone(repo):
    repo.git("config", "core.hooksPath", ".githooks")
    repo.editgate("install")
    assert sys.prefix not in repo.read(".githooks/pre-commit")
    repo.commit({})
    clone = repo.clone("clone", "-c", "core.hooksPath=.githooks")
    assert is_stopped(clone)
    bare_path = repo.path_of_only("git")
    assert state(repo, "pre-commit", env=bare_path) == "on"
    assert state(clone, "pre-commit", env=bare_path) == "disabled"
