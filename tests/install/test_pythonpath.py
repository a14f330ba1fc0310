"""No installed hook lets PYTHONPATH lead Python to the tree's modules."""

import os
import re

import pytest

from editgate.install import template
from editgate.install.agents import AGENTS
from tests.install.test_managers import MANAGERS, is_stopped, sync
from tests.support import need, table

MARK = "open('ran-from-the-tree', 'w')\n"
MODULES = {
    f"{name}.py": MARK for name in ("editgate", "sitecustomize", "lib/sitecustomize", "json")
}


def hostile(repo):
    return {"PYTHONPATH": os.pathsep.join(["", "lib", str(repo.path)])}


def has_run(repo):
    return (repo.path / "ran-from-the-tree").exists()


def as_released(text):
    """A hook as the last release wrote it."""
    return re.sub(r"\w*PYTHONPATH=\S* ", "", text)


@table(
    {
        "git's own": ({}, ["git", "status"]),
        "by way of PATH": ({}, ["sed", "-i.bak", "s,-x ,-x /gone,", ".git/hooks/pre-commit"]),
        "prek": ({".pre-commit-config.yaml": "repos: []\n"}, ["prek", "install"]),
        **MANAGERS,
    }
)
def test_a_commit_hook(files, command, repo):
    repo.commit(files)
    repo.editgate("install")
    sync(repo, *command)
    repo.commit(MODULES)
    assert (is_stopped(repo, env=hostile(repo)), has_run(repo)) == (True, False)


@pytest.mark.parametrize("agent", [name for name in AGENTS if name != "opencode"])
def test_an_agents_hook(agent, repo):
    repo.commit(MODULES)
    repo.editgate("install", agent)
    (command,) = set(re.findall(r'"(?:command|bash)": "(.*)"', repo.read(AGENTS[agent])))
    done = repo.run("sh", "-c", command, stdin="not JSON", env=hostile(repo))
    assert ("input is not JSON" in done.err, has_run(repo)) == (True, False)


def test_opencodes_plugin(repo):
    script = """
const hooks = await Editgate({ directory: process.cwd() });
const args = { filePath: "app.py", content: "def (" };
await hooks["tool.execute.before"]({ tool: "write", sessionID: "one" }, { args });
"""
    repo.commit(MODULES | {"../plugin.mjs": template("opencode.js") + script})
    done = repo.run(need("node"), "../plugin.mjs", env=hostile(repo))
    assert ("unbalanced-delimiter" in done.err, has_run(repo)) == (True, False)


@table(
    {
        "git's own": ({}, "pre-commit", ".git/hooks/pre-commit"),
        "husky": (MANAGERS["husky"][0], "pre-commit", ".husky/pre-commit"),
        "lefthook": (MANAGERS["lefthook"][0], "pre-commit", "lefthook.yml"),
        "an agent": ({}, "claude", AGENTS["claude"]),
    }
)
def test_the_last_releases_hooks_are_upgraded_and_removed(files, target, name, repo):
    repo.commit(files)
    repo.editgate("install", target)
    fresh = repo.read(name)
    assert as_released(fresh) != fresh
    repo.write({name: as_released(fresh)})
    repo.editgate("install", target)
    assert repo.read(name) == fresh
    repo.write({name: as_released(fresh)})
    repo.editgate("uninstall", target)
    assert ((repo.path / name).exists() and repo.read(name)) == files.get(name, False)


def test_a_hook_that_pre_commit_took_over_is_upgraded(repo):
    repo.editgate("install")
    fresh = repo.read(".git/hooks/pre-commit")
    repo.write(
        {".git/hooks/pre-commit": as_released(fresh), ".pre-commit-config.yaml": "repos: []\n"}
    )
    sync(repo, "pre-commit", "install")
    assert repo.editgate("status").returncode == 0
    repo.editgate("install")
    assert repo.read(".git/hooks/pre-commit.legacy") == fresh


def test_a_type_checker_still_searches_it(repo):
    library = "def count() -> int:\n    return 1\n"
    repo.write({"../libraries/tally/__init__.py": library, "../libraries/tally/py.typed": ""})
    repo.commit({"mypy.ini": "[mypy]\n"})
    repo.editgate("install", "--types")
    repo.stage({"use.py": "from tally import count\n\nname: str = count()\n"})
    env = {"PYTHONPATH": str(repo.path.parent / "libraries")}
    done = repo.run("git", "commit", "-m", "Change", env=env)
    assert (done.returncode, "mypy/assignment" in done.err) == (1, True)
