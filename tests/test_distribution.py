"""editgate as it is really installed. These tests need the package index."""

import json
import shutil
import subprocess
import sys
import tomllib

import pytest

import editgate
from tests.languages.python.test_syntax import CASES, project
from tests.support import BROKEN, ROOT, SOUND, Repo, brief


@pytest.fixture
def upstream(empty):
    """A repository that holds this checkout as it stands, committed or not."""
    copy = Repo(empty.path.parent / "upstream")
    copy.path.mkdir()
    for name in ("editgate", "hooks"):
        shutil.copytree(ROOT / name, copy.path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, copy.path)
    copy.git("init", "-q")
    copy.commit({})
    return copy


def test_pre_commit_blocks_passes_and_shows_a_warning(repo, upstream):
    config = f"repos:\n- repo: {upstream.path}\n  rev: {upstream.git('rev-parse', 'HEAD')}\n"
    repo.commit({".pre-commit-config.yaml": config + "  hooks:\n  - id: editgate\n"})
    assert repo.run("pre-commit", "install").returncode == 0

    def commit(files):
        repo.stage(files)
        done = repo.run("git", "commit", "-m", "Change")
        return done.returncode, done.err

    status, output = commit({"app.py": BROKEN})
    assert (status, "error[dropped-import]" in output) == (1, True), output
    status, output = commit({"app.py": SOUND + "\n"})
    assert (status, "Passed. 1 file checked." in output) == (0, True)
    status, output = commit({"b.py": "def f(): ...\ndef f(): ...\n"})
    assert (status, "warning[duplicate-definition]" in output) == (0, True)
    assert "nothing is staged" in repo.run("pre-commit", "run", "--all-files").out


def test_installed_from_a_git_url_with_the_oldest_ruff(repo, upstream):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (floor,) = (need.removeprefix("ruff>=") for need in needs if need.startswith("ruff"))
    venv = repo.path.parent / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        venv / "bin/python",
        "install",
        "-q",
        "--no-compile",
    ]
    subprocess.run([*pip, f"git+{upstream.path.as_uri()}", f"ruff=={floor}"], check=True)
    assert repo.run(venv / "bin/editgate", "install").returncode == 0
    repo.stage({"app.py": BROKEN, "b.py": "def f():\n    a = 1\n      return a\n", "c.ts": "f(;\n"})
    done = repo.run("git", "commit", "-m", "Change")
    assert done.returncode == 1
    assert "Blocked: 3 errors. 3 files checked." in done.err

    repo.git("reset", "-q", "--hard")
    expected = []
    for index, (oldest, text, found) in enumerate(CASES.values()):
        repo.write({f"p{index}/{path}": body for path, body in project(oldest, text).items()})
        expected += [finding.replace(":", f" p{index}/a.py:") for finding in found]
    repo.git("add", "-A")
    report = json.loads(repo.run(venv / "bin/editgate", "check", "--format", "json").out)
    assert sorted(brief(report["findings"])) == sorted(expected)


def test_the_demo_stops_every_edit(empty):
    done = empty.run(sys.executable, ROOT / "examples/demo.py")
    assert "3 of 3 broken commits were stopped" in done.out
    assert "error[unbalanced-delimiter]" in done.err
    assert "error[dropped-import]" in done.err
    assert "shop/orders.py:9:14" in done.err


def test_the_public_names(empty):
    assert editgate.__all__ == [
        "Cause",
        "FileStatus",
        "Finding",
        "Report",
        "__version__",
        "check_texts",
    ]
    assert empty.run("editgate", "--version").out == f"editgate {editgate.__version__}\n"
