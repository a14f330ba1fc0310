import shlex

from tests.support import table

ENTRY = '[submodule "a.b"]\n\tpath = "vendor/my lib" ; ours\n\turl = ../lib\n'
LOST = ["broken-link vendor/my lib:1"]


def with_worktree(repo, files):
    repo.git("worktree", "add", "-q", "--detach", "vendor/my lib")
    repo.stage(files)


def test_a_worktree_that_was_taken_in_is_blocked_until_the_help_is_followed(repo):
    with_worktree(repo, {})
    assert repo.findings() == repo.findings("--worktree") == LOST
    (finding,) = repo.report()["findings"]
    assert finding["help"] in " ".join(repo.editgate("check").out.split())
    repo.git(*shlex.split(finding["help"].split("`")[1])[1:])
    assert repo.findings() == []


@table(
    {
        "declared": (ENTRY, []),
        "from Windows": ("\ufeff" + ENTRY.replace("\n", "\r\n"), []),
        "with no URL": (ENTRY.replace("url", "#url"), LOST),
        "at another path": (ENTRY.replace("my", "your"), LOST),
    }
)
def test_a_new_submodule(text, expected, repo):
    with_worktree(repo, {".gitmodules": text})
    assert repo.findings() == expected


def test_a_submodule_loses_its_entry_once(repo):
    with_worktree(repo, {})
    repo.commit({".gitmodules": ENTRY})
    repo.stage({".gitmodules": None})
    assert repo.findings() == LOST
    moved_on = repo.commit({})
    repo.git("update-index", "--cacheinfo", f"160000,{moved_on},vendor/my lib")
    assert repo.findings() == []


@table(
    {
        "absolute": ("/srv/shop/node_modules", True),
        "a drive": ("C:/shop/node_modules", True),
        "climbing out": ("../../shop/node_modules", True),
        "inside": ("../app.py", False),
        "to what a build makes": ("../dist/..data", False),
        "switched off": ("/dev/null", False),
    }
)
def test_a_new_link(target, is_out, repo):
    (repo.path / "web").mkdir()
    (repo.path / "web/link").symlink_to(target)
    expected = ["broken-link? web/link:1"] * is_out
    assert repo.findings("--worktree") == expected
    repo.stage({})
    assert repo.findings() == expected
    repo.commit({})
    repo.git("mv", "web/link", "web/renamed")
    assert repo.findings() == []
