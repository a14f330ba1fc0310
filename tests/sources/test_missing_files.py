"""Files that are not at hand: outside a sparse checkout, not fetched yet, or lost."""

import pytest

from tests.support import brief

PROJECT = {"app/__init__.py": "", "app/m.py": "def m():\n    pass\n"}
USER = {"lib/user.py": "from app.m import m\n"}
RENAMED = {"app/m.py": "def k():\n    pass\n"}
PATCH = "--- a/app/m.py\n+++ b/app/m.py\n@@ -1,2 +1,2 @@\n-def m():\n+def k():\n     pass\n"
BROKEN_USER = ["broken-import lib/user.py:1"]


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_patch_or_edit_sees_files_outside_the_cone(repo, index):
    repo.commit(PROJECT | USER | {"app/b/__init__.py": "", "far/__init__.py": "A = 1\n"})
    repo.git("sparse-checkout", "set", index, "app")
    new = "--- /dev/null\n+++ b/app/n.py\n@@ -0,0 +1 @@\n+from far import {}\n"
    assert repo.findings("-", stdin=new.format("A")) == []
    assert repo.findings("-", stdin=new.format("B")) == ["broken-import app/n.py:1"]
    assert repo.findings("-", stdin=PATCH) == BROKEN_USER
    assert repo.editgate("edit", "app/m.py", "--old", "def m", "--new", "def k").returncode == 1


def test_a_file_outside_the_cone_is_not_written(repo):
    repo.git("sparse-checkout", "set", "app")
    assert "sparse" in repo.refusal("edit", "lib/other.py", "--old", "1", "--new", "2")
    assert not (repo.path / "lib").exists()


@pytest.fixture
def partial(repo):
    for start in (0, 10):
        repo.commit(PROJECT | USER | {f"lib/m{n}.py": f"V = {start + n}\n" for n in range(9)})
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone("partial", "--filter=blob:none", "--sparse")
    clone.git("sparse-checkout", "set", "app")
    return clone


def traced(clone, *arguments):
    """The report, and how many requests it took."""
    trace = clone.path.parent / "trace"
    report = clone.report(*arguments, stdin=PATCH, env={"GIT_TRACE": str(trace)})
    return report, trace.read_text().count("built-in: git fetch ")


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_a_search_fetches_once(partial, arguments):
    partial.stage({} if arguments else RENAMED)
    report, requests = traced(partial, *arguments)
    assert (brief(report["findings"]), requests) == (BROKEN_USER, 1)


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_what_cannot_be_fetched_is_unverified(partial, arguments):
    partial.stage({} if arguments else RENAMED)
    partial.git("remote", "set-url", "origin", partial.path.parent / "gone")
    report, requests = traced(partial, *arguments)
    statuses = {file["path"]: file["status"] for file in report["files"]}
    assert (report["findings"], statuses["lib/user.py"], requests) == ([], "unverified", 1)


def test_a_range_fetches_its_files_once(partial):
    report, requests = traced(partial, "--range", "HEAD~1..HEAD")
    assert ({file["status"] for file in report["files"]}, requests) == ({"checked"}, 1)


def test_an_importer_whose_content_is_lost_is_unverified(repo):
    repo.commit(PROJECT | USER)
    repo.stage(RENAMED)
    blob = repo.git("rev-parse", "HEAD:lib/user.py")
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    files = repo.report()["files"]
    assert [file["path"] for file in files if file["status"] == "unverified"] == ["lib/user.py"]
