"""An install that is cut short never leaves the repository without its hook."""

from tests.support import table, with_prelude

THEIRS = "#!/usr/bin/env python3\nprint('theirs')\n"
CTRL_C = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
rename = os.rename
os.rename = lambda *names: (rename(*names), os.kill(os.getpid(), signal.SIGINT))
"""
FAILURE = """
def fail(*names):
    raise OSError(5, "Input/output error")
os.replace = fail
"""
INSTALLED = ["pre-commit", "pre-commit.before-editgate", "pre-merge-commit"]


@table({"Ctrl-C": (CTRL_C, 130, INSTALLED), "a failed rename": (FAILURE, 2, ["pre-commit"])})
def test_trouble_once_their_hook_is_moved_aside(prelude, status, names, repo):
    hooks = repo.path / ".git/hooks"
    repo.write({".git/hooks/pre-commit": THEIRS})
    (hooks / "pre-commit").chmod(0o755)
    assert repo.editgate("install", env=with_prelude(repo, prelude)).returncode == status
    assert sorted(path.name for path in hooks.iterdir() if path.suffix != ".sample") == names
    assert "theirs" in repo.run("git", "commit", "--allow-empty", "-m", "Change").err
