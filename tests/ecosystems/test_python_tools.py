"""The verdicts of uv and Poetry, on projects that need nothing from a registry."""

import json
import sys

import pytest

from tests.support import need_file


def project(name, *needs, rest=""):
    head = f'[project]\nname = "{name}"\nversion = "1"\nrequires-python = ">=3.11"\n'
    return f"{head}dependencies = {json.dumps(needs)}\n{rest}"


def member(name, *needs):
    backend = '[build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"\n'
    layout = (
        '[tool.uv.build-backend]\nmodule-root = "code"\nmodule-name = "acme"\nnamespace = true\n'
    )
    return project(name, *needs, rest=backend + layout)


def attempts(repo, edits):
    """Stages each edit in turn on the last commit, and yields its name."""
    for name, files in edits.items():
        repo.git("reset", "-q", "--hard")
        repo.git("clean", "-qfd")
        repo.stage(files)
        yield name


@pytest.fixture
def uv(empty):
    """Runs uv in a workspace that it has locked."""
    env = {"UV_OFFLINE": "1", "UV_PYTHON": sys.executable, "HOME": str(empty.path.parent)}
    program = need_file("pypi/bin/uv")
    settings = '[tool.uv.workspace]\nmembers = ["core", "more/**/x*"]\nexclude = ["*/xold"]\n'
    empty.write(
        {
            ".gitignore": ".venv\n__pycache__\n",
            "pyproject.toml": settings + "[tool.uv.sources]\nxa.workspace = true\n",
            "core/pyproject.toml": member("core", "xa"),
            "core/code/acme/main.py": "from acme.auth import login\n",
            "core/code/acme/auth.py": "def login(): ...\n",
            "more/xa/pyproject.toml": member("xa"),
            "more/xa/code/acme/other.py": "",
        }
    )
    done = empty.run(program, "lock", env=env)
    assert done.returncode == 0, done.err
    empty.commit({})
    return lambda *arguments: empty.run(program, *arguments, env=env)


def test_an_import_is_blocked_when_it_fails_under_uv(empty, uv):
    script = "import sys; sys.tracebacklimit = 0; import acme.main"
    gone = {"core/code/acme/auth.py": None}
    edits = {
        "moved to a member": gone | {"more/xa/code/acme/auth.py": "def login(): ...\n"},
        "moved and renamed": gone | {"more/xa/code/acme/auth.py": "def enter(): ...\n"},
        "deleted": gone,
    }
    for name in attempts(empty, edits):
        done = uv("run", "--package", "core", "python", "-Bc", script)
        is_blocked = empty.report()["verdict"] == "blocked"
        assert is_blocked == bool(done.returncode) == (name != "moved to a member"), done.err


def test_the_members_are_those_that_uv_locks(empty, uv):
    folders = ("more/xb", "more/deep/er/xb", "more/.hidden/xb", "more/xold", "more/b")
    edits = {folder: {f"{folder}/pyproject.toml": project("b", "absent")} for folder in folders}
    warned, refused = [], []
    for name in attempts(empty, edits):
        warned += [name] * bool(empty.findings())
        refused += [name] * bool(uv("lock", "--check").returncode)
    assert warned == refused == list(folders[:3])


OWN = '[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\nb = {path = "b"}\n'


@pytest.mark.parametrize("before", [project("a", "b", rest=OWN), OWN], ids=["standard", "own"])
def test_a_lock_file_is_stale_when_poetry_says_so(empty, before):
    env = {"HOME": str(empty.path.parent), "POETRY_VIRTUALENVS_CREATE": "false"}
    poetry = need_file("pypi/bin/poetry")
    before += 'python = "^3.11"\n'
    empty.write({"pyproject.toml": before, "b/pyproject.toml": project("b")})
    done = empty.run(poetry, "lock", env=env)
    assert done.returncode == 0, done.err
    empty.commit({})
    texts = {
        "a comment": f"# A shelf.\n{before}",
        "another tool": before + "[tool.other]\na = 1\n",
        "a range": before.replace("^3.11", "^3.12"),
        "a group of what is locked": before + '[dependency-groups]\ndev = ["b"]\n',
    }
    blocked, refused = [], []
    for name in attempts(empty, {name: {"pyproject.toml": text} for name, text in texts.items()}):
        blocked += [name] * (empty.report()["verdict"] == "blocked")
        refused += [name] * ("changed significantly" in empty.run(poetry, "check", env=env).err)
    assert blocked == refused == list(texts)[2:]

    # A later release may hash in another way, so a lock file that was written again is trusted.
    empty.stage({"poetry.lock": empty.read("poetry.lock").replace('-hash = "', '-hash = "0')})
    assert empty.findings() == []
