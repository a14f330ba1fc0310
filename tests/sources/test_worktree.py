import os

import pytest

from editgate import limits
from tests.support import BROKEN, SOUND, brief, need, table

PREFIXING = {"filter.f.clean": "sed s/^@//", "filter.f.smudge": "sed s/^/@/"}
JAPANESE = '{"a": "表"}\n'.encode("shift-jis")


def touch(repo, name):
    os.utime(repo.path / name, (1, 1))


def configure(repo, settings):
    for key, value in settings.items():
        repo.git("config", key, value)


def state(repo):
    return (repo.path / ".git/index").read_bytes(), repo.git("count-objects")


@table(
    {
        "autocrlf spelled yes": ({"core.autocrlf": "yes"}, "", "a.sh", b"#!/bin/sh\r\nls\r\n"),
        "safecrlf": ({"core.safecrlf": "warn"}, "* text", "a.py", b"x = 1\r\n"),
        "an encoding": ({}, "*.json working-tree-encoding=SHIFT-JIS", "a.json", JAPANESE),
        "a clean filter": (PREFIXING, "*.json filter=f", 'a "é\n.json', b"@{}\n"),
        "ident": ({}, "*.py ident", "a.py", b"# $Id: 12 $\n"),
    }
)
def test_what_git_calls_clean_is_no_change(settings, attributes, name, data, repo):
    configure(repo, settings)
    repo.commit({".gitattributes": attributes, name: data})
    touch(repo, name)
    before = state(repo)
    assert repo.report("--worktree")["files"] == []
    assert state(repo) == before
    assert repo.git("status", "--porcelain") == ""


def test_a_touched_link_or_file_too_large_to_read_is_no_change(repo):
    (repo.path / "link.py").symlink_to("app.py")
    repo.commit({"big.py": b"#" * (limits.FILE_BYTES + 1)})
    touch(repo, "big.py")
    (repo.path / "link.py").unlink()
    (repo.path / "link.py").symlink_to("app.py")
    assert repo.report("--worktree")["files"] == []


def test_a_file_in_lfs_is_no_change(repo):
    need("git-lfs")
    repo.git("lfs", "install", "--local")
    repo.commit({".gitattributes": "*.json filter=lfs -text\n", "a.json": "{\n"})
    touch(repo, "a.json")
    assert repo.report("--worktree")["files"] == []


@table(
    {
        "sound": ("a.json", "@[\n1]\n", "checked", []),
        "sound and new": ("new.json", "@[1]\n", "checked", []),
        "broken": ("a.json", "@[\n1 2]\n", "checked", ["syntax-error a.json:2"]),
        "broken or encrypted": ("new.json", "@[1 2]\n", "unverified", []),
    }
)
def test_a_converted_file_is_judged_as_it_would_be_stored(name, text, status, expected, repo):
    configure(repo, PREFIXING)
    repo.commit({".gitattributes": "*.json filter=f\n", "a.json": "@[\n]\n"})
    repo.write({name: text})
    before = state(repo)
    report = repo.report("--worktree")
    assert (report["files"][0]["status"], brief(report["findings"])) == (status, expected)
    assert state(repo) == before


def test_a_file_that_git_cannot_convert_does_not_stop_the_others(repo):
    configure(repo, PREFIXING | {"filter.g.clean": "false", "filter.g.required": "true"})
    repo.commit({".gitattributes": "a.json filter=g\nb.json filter=f\n"})
    repo.write({"a.json": "{}\n", "b.json": "@{}\n"})
    assert [file["status"] for file in repo.report("--worktree")["files"]] == [
        "unverified",
        "checked",
    ]


@pytest.mark.parametrize(("autocrlf", "blocked"), [("yes", False), ("no", True)])
def test_a_new_script_with_carriage_returns(repo, autocrlf, blocked):
    configure(repo, {"core.autocrlf": autocrlf})
    repo.commit({"a.sh": "#!/bin/sh\nls\n"})
    repo.write({"a.sh": "#!/bin/sh\r\npwd\r\n", "b.sh": "#!/bin/sh\r\nid\r\n"})
    assert bool(repo.findings("--worktree")) == blocked


def test_a_dirty_submodule_is_named(repo):
    inner = repo.clone("inner")
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner.path, "sub")
    repo.commit({})
    assert repo.report("--worktree")["files"] == []
    repo.write({"sub/app.py": BROKEN})
    report = repo.report("--worktree")
    assert [(file["path"], file["reason"]) for file in report["files"]] == [("sub", "submodule")]
    assert report["notes"] == [
        "sub is a submodule, so its files were not checked; run editgate inside it"
    ]


def test_a_staged_file_outside_a_sparse_checkout_is_not_deleted(repo):
    repo.commit({"lib/a.py": SOUND})
    repo.commit({"lib/a.py": BROKEN})
    repo.git("sparse-checkout", "set", "nothing")
    assert repo.findings("--worktree", "--base", "HEAD~1") == ["dropped-import lib/a.py:4"]
