import shutil

import pytest

from tests.support import BROKEN, SOUND


def try_commit(repo, *options, **more):
    return repo.run("git", "commit", "-qm", "Change", *options, **more)


def test_the_hook_judges_exactly_what_is_committed(repo):
    repo.editgate("install")
    repo.write({"app.py": BROKEN, "lib/other.py": "VALUE = 2\n"})
    refused = try_commit(repo, "-a")
    assert (refused.returncode, "dropped-import" in refused.err) == (1, True)
    repo.git("add", "app.py")
    assert try_commit(repo, "--only", "lib/other.py").returncode == 0


def test_the_hook_works_where_path_lacks_editgate(repo):
    repo.git("config", "core.hooksPath", ".githooks")
    repo.editgate("install")
    repo.write({"app.py": BROKEN})
    assert "dropped-import" in try_commit(repo, "-a", env=repo.path_of_only("git")).err


def test_the_hook_never_imports_the_projects_code(repo):
    repo.editgate("install")
    repo.stage({"editgate/__init__.py": "open('ran', 'w')\n", "json.py": "open('ran', 'w')\n"})
    assert try_commit(repo).returncode == 0
    assert not (repo.path / "ran").exists()


def test_a_clean_merge_is_checked(repo):
    repo.git("switch", "-qc", "side")
    repo.commit({"side.py": "from app import home\ninjected\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"app.py": SOUND.replace("home", "house")})
    repo.editgate("install")
    done = repo.run("git", "merge", "-m", "Merge", "side")
    assert (done.returncode, "broken-import" in done.err, "`injected`" in done.err) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize(
    "script",
    [
        '#!/bin/sh\nbasename "$0" >> ran\nexit 0\n',
        "#!/usr/bin/env python3\nprint('pre-commit', file=open('ran', 'a'))\n",
    ],
)
def test_an_existing_hook_is_kept_and_restored(repo, script):
    repo.write({".git/hooks/pre-commit": script})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)
    repo.editgate("install")
    repo.editgate("install")
    repo.write({"app.py": BROKEN})
    assert try_commit(repo, "-a").returncode == 1
    assert try_commit(repo, "--allow-empty").returncode == 0
    assert repo.read("ran") == "pre-commit\n"
    repo.editgate("uninstall")
    assert repo.read(".git/hooks/pre-commit") == script
    assert [p.name for p in (repo.path / ".git/hooks").iterdir() if p.suffix != ".sample"] == [
        "pre-commit"
    ]


@pytest.fixture(params=["global", "local", "link"])
def shared(request, repo, tmp_path):
    """A folder of hooks that this repository and another one both run."""
    folder, other = tmp_path / "shared", repo.clone("other")
    folder.mkdir()
    for each in (repo, other):
        if request.param == "link":
            shutil.rmtree(each.path / ".git/hooks")
            (each.path / ".git/hooks").symlink_to(folder)
        else:
            each.git("config", f"--{request.param}", "core.hooksPath", folder)
    other.write({"app.py": BROKEN})
    return folder, other


def test_a_shared_folder_is_written_only_for_the_user(shared, repo):
    folder, other = shared
    assert "--user" in repo.refusal("install")
    assert list(folder.iterdir()) == []
    assert "fix: editgate install --user" in repo.editgate("status").out
    assert repo.editgate("install", "--user").returncode == 0
    assert "add --user to remove it" in repo.editgate("uninstall").out
    assert "dropped-import" in try_commit(other, "-a").err
    repo.editgate("uninstall", "--user")
    assert list(folder.iterdir()) == []


def test_a_global_folder_is_shared_even_inside_this_repository(repo):
    repo.git("config", "--global", "core.hooksPath", repo.path / "hooks")
    assert "--user" in repo.refusal("install")


def test_a_relative_global_path_is_each_repositorys_own(repo):
    repo.git("config", "--global", "core.hooksPath", ".githooks")
    assert repo.editgate("install").returncode == 0
    assert (repo.path / ".githooks/pre-commit").exists()


def test_worktrees_count_as_one_repository(repo):
    repo.git("config", "core.hooksPath", repo.path / ".githooks")
    repo.git("worktree", "add", "-q", "../linked")
    assert repo.editgate("install", cwd="../linked").returncode == 0


def test_user_needs_a_shared_folder(repo):
    for command in ("install", "uninstall"):
        assert "--user needs a core.hooksPath" in repo.refusal(command, "--user")
