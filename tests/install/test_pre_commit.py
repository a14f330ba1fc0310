"""Under pre-commit and prek, with the real programs."""

import pytest

from tests.install.test_managers import is_stopped, printed, state, sync
from tests.support import BROKEN, need, table

YAML, TOML = ".pre-commit-config.yaml", "prek.toml"
LINT = """\
# Ours.
repos:  # All of them.
  # The linter.
  - repo: local
    hooks:
      - {id: lint, name: lint, entry: touch ../ran, language: system, always_run: true}

fail_fast: true
"""
LINT_TOML = """\
# Ours.
[[repos]]
repo = "local"
hooks = [{ id = "lint", name = "lint", entry = "true", language = "system" }]
"""
# What the last release printed for users to paste.
PASTED = """\
  - repo: local
    hooks:
      - id: editgate
        name: editgate
        entry: editgate check
        language: system
        pass_filenames: false
        always_run: true
        verbose: true
        stages: [pre-commit, pre-merge-commit]
"""
PASTED_TOML = """\
  [[repos]]
  repo = "local"
  [[repos.hooks]]
  id = "editgate"
  name = "editgate"
  entry = "editgate check"
  language = "system"
  pass_filenames = false
  always_run = true
  verbose = true
  stages = ['pre-commit', 'pre-merge-commit']
"""


@pytest.fixture(autouse=True)
def homes(tmp_path, monkeypatch):
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "prek"))


@table(
    {
        "comments": ("pre-commit", YAML, LINT),
        "a list with no indent": ("pre-commit", YAML, LINT.replace("\n  ", "\n")),
        "CRLF and a byte-order mark": ("pre-commit", YAML, "\ufeff" + LINT.replace("\n", "\r\n")),
        "an empty list": ("pre-commit", YAML, "repos: []  # None yet.\n"),
        "prek": ("prek", YAML, LINT),
        "TOML": ("prek", TOML, LINT_TOML),
        "an empty list in TOML": ("prek", TOML, "repos = []\n"),
    }
)
def test_the_configuration_is_extended_and_restored(program, name, config, repo):
    repo.commit({name: config})
    sync(repo, program, "install")
    assert repo.editgate("install").returncode == 0
    once = repo.read(name)
    repo.editgate("install")
    assert repo.read(name) == once
    repo.commit({})
    assert is_stopped(repo)
    repo.editgate("uninstall", "pre-commit")
    assert ("editgate-push" in repo.read(name), "pre-merge-commit" in repo.read(name)) == (
        True,
        False,
    )
    repo.editgate("uninstall", "pre-push")
    assert repo.read(name) == config


def test_a_list_in_flow_style_is_left_and_the_gate_is_said_to_be_off(repo):
    config = "repos: [{repo: meta, hooks: [{id: identity}]}]\n"
    repo.commit({YAML: config})
    lines = printed(repo)
    assert repo.read(YAML) == config
    repo.stage({YAML: "\n".join(["repos:", *lines]), "app.py": BROKEN})
    assert "dropped-import" in repo.run("prek", "run").out


@table(
    {
        "the published hook": ("repos:\n- {repo: elsewhere, rev: v1, hooks: [{id: editgate}]}\n",),
        "a hook of their own": ("repos:\n" + PASTED.replace("entry: ", "entry: uvx "),),
        "pasted, then extended": ("repos:\n" + PASTED + "      - {id: more, entry: make}\n",),
    }
)
def test_the_users_own_call_is_left(config, repo):
    repo.commit({YAML: config})
    done = repo.editgate("install", "pre-commit")
    assert (done.returncode, "already" in done.out) == (0, True)
    assert "by hand" in repo.editgate("uninstall").out
    assert repo.read(YAML) == config


@table({"YAML": (YAML, "repos:\n", PASTED), "TOML": (TOML, LINT_TOML, PASTED_TOML)})
def test_pasted_lines_are_upgraded_and_removed(name, theirs, pasted, repo):
    repo.write({name: theirs})
    repo.editgate("install")
    fresh = repo.read(name)
    for command, expected in (("install", fresh), ("uninstall", theirs)):
        repo.write({name: theirs + pasted})
        repo.editgate(command)
        assert repo.read(name) == expected


def test_args_reach_editgate_and_its_absence_stops_no_colleague(repo):
    repo.commit({YAML: "repos: []\n"})
    repo.editgate("install")
    repo.commit(
        {YAML: repo.read(YAML).replace("verbose: true", "verbose: true\n        args: [--help]")}
    )
    assert "Usage:" in repo.run("prek", "run").out
    done = repo.run(need("prek"), "run", env=repo.path_of_only("git", "sh"))
    assert (done.returncode, "NOT checked" in done.out) == (0, True)


def test_status_runs_no_other_hook_and_sets_no_work_aside(repo):
    repo.commit({YAML: LINT})
    sync(repo, "pre-commit", "install", "-t", "pre-commit", "-t", "pre-merge-commit")
    repo.editgate("install")
    assert repo.editgate("status").returncode == 0
    assert (state(repo, "pre-push"), (repo.path.parent / "ran").exists()) == ("off", False)


@table({"from the root": ({YAML: "repos: []\n"}, ""), "from the project": ({}, "lib")})
def test_a_project_of_a_prek_workspace(files, folder, repo):
    repo.commit(files | {f"lib/{YAML}": "repos:\n" + PASTED})
    assert (
        repo.run(
            "prek", "install", "-t", "pre-commit", "-t", "pre-merge-commit", cwd=folder
        ).returncode
        == 0
    )
    repo.stage({"lib/other.py": BROKEN})
    done = repo.run("git", "commit", "-m", "Change")
    assert (done.returncode, "lib/other.py:4" in done.out + done.err) == (1, True)
    assert (repo.editgate("status").returncode, state(repo, "pre-commit", "manager")) == (0, "on")
    repo.git("reset", "-q", "--hard")
    assert is_stopped(repo)  # Also by a change outside that project.
    repo.editgate("uninstall")
    assert state(repo, "pre-commit") == "off"


@table(
    {
        "pre-commit has no workspaces": ("pre-commit install", "lib", {}),
        "an ignored project": ("prek install", "lib", {".prekignore": "lib/\n"}),
        "a hidden project": ("prek install", ".lib", {}),
        "a skipped hook": ("prek install --skip editgate", "lib", {}),
    }
)
def test_a_project_that_is_not_run(command, folder, files, repo):
    repo.commit(files | {YAML: LINT, f"{folder}/{YAML}": "repos:\n" + PASTED})
    sync(repo, *command.split())
    assert (state(repo, "pre-commit"), is_stopped(repo)) == ("off", False)
