import os
import sys
from pathlib import Path

import pytest

from editgate.system.provenance import SHELL_VARIABLES
from tests.support import SOUND, Repo

_INHERITED = ("GIT_", "GITHUB_", "GITLAB_", "CI_", "XDG_", "PRE_COMMIT", "NO_COLOR", "FORCE_COLOR")


@pytest.fixture
def empty(tmp_path, monkeypatch):
    """A repository with no commit, cut off from the developer's own configuration."""
    for name in [name for name in os.environ if name.startswith(_INHERITED) or name == "CI"]:
        monkeypatch.delenv(name)
    for mark, _ in SHELL_VARIABLES.values():
        monkeypatch.delenv(mark, raising=False)
    config = tmp_path / "gitconfig"
    config.write_text("[user]\nname = t\nemail = t@example.com\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(config))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    repo = Repo(tmp_path / "repo")
    repo.path.mkdir()
    repo.git("init", "-q")
    return repo


@pytest.fixture
def repo(empty):
    empty.commit({"app.py": SOUND, "lib/other.py": "VALUE = 1\n"})
    return empty
