"""What `install` records in the clone, and `uninstall` takes away."""

import json

import pytest

from tests.install.test_status import home, status  # noqa: F401
from tests.support import table


def keys(repo):
    names = repo.git("config", "--local", "--list", "--name-only").split()
    return [name.removeprefix("editgate.") for name in names if name.startswith("editgate.")]


@table(
    {
        "a git hook last": ("claude", "pre-push", {}),
        "an agent's hook last": ("pre-commit", "opencode", {}),
        "husky": ("pre-commit", "pre-push", {".husky/pre-commit": "true\n"}),
        "lefthook": ("pre-commit", "pre-push", {"lefthook.yml": ""}),
        "pre-commit": ("pre-push", "pre-commit", {".pre-commit-config.yaml": "repos: []\n"}),
    }
)
def test_trust_lasts_until_the_last_hook_goes(first, last, files, repo):
    repo.commit(files)
    repo.editgate("install", first, "--trust-project")
    assert repo.git("config", "--local", "editgate.trustProject") == "true"
    assert repo.run("git", "grep", "--untracked", "-i", "trust").returncode == 1
    repo.editgate("install", first)
    repo.editgate("install", last)
    repo.editgate("uninstall", first)
    assert "trustproject" in keys(repo)
    repo.editgate("uninstall", last)
    assert keys(repo) == []


def test_status_shows_only_the_clones_own_trust(repo):
    repo.git("config", "--global", "editgate.trustProject", "true")
    repo.editgate("install", "--types")
    assert not status(repo)["trust_project"]
    repo.editgate("install", "--trust-project")
    assert status(repo)["trust_project"]
    assert "hooks may run the project's code" in repo.editgate("status").out


def test_the_paths_go_with_the_last_git_hook(repo):
    repo.commit({".husky/pre-commit": "true\n"})
    repo.editgate("install")
    repo.editgate("install", "claude", "--trust-project")
    assert keys(repo) == ["python", "package", "trustproject"]
    repo.editgate("uninstall")
    assert keys(repo) == ["trustproject"]


def test_a_server_trusts_no_project(repo):
    assert "not for pre-receive" in repo.refusal("install", "pre-receive", "--trust-project")
    assert keys(repo) == []


@pytest.mark.parametrize("target", ["pre-commit", "claude"])
def test_uninstall_forgets_the_turns_of_every_worktree(target, repo):
    def records():
        return list(repo.path.glob(".git/**/editgate/turns/*.json"))

    repo.editgate("install", target)
    repo.git("worktree", "add", "-q", "../linked")
    for folder in (repo.path, repo.path.parent / "linked"):
        (folder / "draft.py").write_text("TOKEN = 1\n")
        event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": str(folder)}
        repo.editgate("hook", stdin=json.dumps(event), cwd=folder)
    assert len(records()) == 2
    repo.editgate("uninstall", target)
    assert records() == []
