"""What git cannot restore stays, what it ignores is not shown, and a submodule is judged whole."""

import json

import pytest

from tests.agents.test_hook import hook, payload
from tests.agents.test_mcp_server import session
from tests.support import BROKEN, DROPPED, EDITGATE, SOUND, Repo, brief, table

ENVELOPE = "*** Begin Patch\n{}\n*** End Patch\n".format
DESTROYING = {
    "a git header": "diff --git a/a.txt b/a.txt\ndeleted file mode 100644\n",
    "Delete File": ENVELOPE("*** Delete File: a.txt"),
    "Add File": ENVELOPE("*** Add File: a.txt\n+new"),
    "a move, then Add File": ENVELOPE(
        "*** Update File: a.txt\n*** Move to: b.txt\n*** Add File: b.txt\n+new"
    ),
    "Write": json.dumps({"name": "Write", "input": {"path": "a.txt", "content": "new\n"}}),
    "Delete": json.dumps({"name": "delete_file", "input": {"path": "a.txt"}}),
}


@pytest.mark.parametrize("patch", DESTROYING.values(), ids=DESTROYING)
def test_text_is_dropped_unquoted_only_once_git_has_it(repo, patch):
    repo.commit({"a.txt": "saved\n"})
    repo.write({"a.txt": "saved\nunsaved\n"})
    assert "git cannot restore" in repo.refusal("apply", "-", "--force", stdin=patch)
    assert repo.editgate("check", "-", stdin=patch).returncode == 0
    assert repo.read("a.txt") == "saved\nunsaved\n"
    repo.git("add", "a.txt")
    assert repo.editgate("apply", "-", stdin=patch).returncode == 0
    assert repo.git("diff", "--name-only") == "a.txt"


def test_outside_a_repository_only_a_deletion_that_quotes_the_file_is_made(tmp_path):
    folder = Repo(tmp_path)
    folder.write({"a.txt": "a\n"})
    assert "git cannot restore" in folder.refusal("apply", "-", stdin=DESTROYING["Delete File"])
    quoting = "--- a/a.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n"
    assert folder.editgate("apply", "-", stdin=quoting).returncode == 0
    assert not (tmp_path / "a.txt").exists()


def test_a_deletion_made_for_other_text_is_refused(repo):
    repo.stage({"app.py": None})
    header = "".join(repo.git("diff", "--cached").splitlines(keepends=True)[:3])
    repo.commit({"app.py": SOUND + "NEW = 1\n"})
    assert "has changed since" in repo.refusal("apply", "-", stdin=header)


def test_a_diff_that_may_be_cut_off_is_judged_and_not_written(repo):
    patch = "```diff\n--- a/app.py\n+++ b/app.py\n@@ ... @@\n-import os\n"
    report = repo.report("-", stdin=patch)
    assert (brief(report["findings"]), "may be cut off" in report["notes"][0]) == (DROPPED, True)
    assert "may be cut off" in repo.refusal("apply", "-", "--force", stdin=patch)
    assert repo.read("app.py") == SOUND


@table(
    {
        "a file becomes a folder": ({"tool": "a\n"}, {"tool": None, "tool/main": "b\n"}),
        "a folder becomes a file": ({"tool/x/main": "a\n"}, {"tool": "b\n"}),
    }
)
def test_a_git_diff_may_change_what_a_name_is(before, after, repo):
    repo.commit(before)
    repo.git("rm", "-qr", "tool")
    repo.commit({path: text for path, text in after.items() if text})
    patch = repo.run("git", "show").stdout
    repo.git("reset", "-q", "--hard", "HEAD~1")
    assert repo.editgate("check", "-", "--base", "HEAD", stdin=patch).returncode == 0
    assert repo.editgate("apply", "-", stdin=patch).returncode == 0
    repo.git("add", "-A")
    assert repo.git("diff", "--cached", "ORIG_HEAD") == ""


@table({"over a folder": ("lib", "is a folder"), "under a file": ("app.py/x", "which is a file")})
def test_a_new_file_needs_room(path, expected, repo):
    assert expected in repo.refusal("edit", path, "--old", "", "--new", "x")


def test_line_numbers_with_carriage_returns(repo):
    repo.write({"a.txt": "a\rb\rc\r", "b.txt": "a\rb\rc\n"})
    assert repo.editgate("edit", "a.txt", "--lines", "1:1", "--new", "x").returncode == 0
    assert "not certain" in repo.refusal("edit", "b.txt", "--lines", "1:1", "--new", "x")
    assert (repo.read("a.txt"), repo.read("b.txt")) == ("x\rb\rc\r", "a\rb\rc\n")


SECRET = "hunter2 = 1\nDEBUG = [hunter2]\n"
MISS = "--- a/local.py\n+++ b/local.py\n@@ -2 +2 @@\n-DEBUG = 1\n+DEBUG = 0\n"
BREAK = "--- a/local.py\n+++ b/local.py\n@@ -1 +0,0 @@\n-hunter2 = 1\n"
MOVE = "*** Update File: local.py\n*** Move to: shown.py\n"


def recorded(repo):
    return (repo.path / ".git/editgate/journal").read_text(errors="replace")


@pytest.fixture
def secret(repo):
    repo.commit({".gitignore": "local.py\n"})
    repo.write({"local.py": SECRET})
    repo.editgate("check")
    return repo


@table(
    {
        "a hunk that misses": (["check", "-"], MISS, "lines 1, 2"),
        "a miss after a move": (
            ["apply", "-"],
            ENVELOPE(MOVE + "*** Update File: shown.py\n-DEBUG = 1"),
            "lines 1, 2",
        ),
        "a stale anchor": (["edit", "local.py", "--old", "DEBUG = 1", "--new", ""], "", "lines 1"),
        "an anchor twice": (["edit", "local.py", "--old", "=", "--new", ""], "", "lines 1, 2"),
        "through a link": (["edit", "link", "--old", "=", "--new", ""], "", "lines 1, 2"),
        "a finding": (["check", "-"], BREAK, "local.py:1:10"),
        "a finding as JSON": (["apply", "-", "--format", "json"], BREAK, "undefined-name"),
        "a dry run": (
            ["edit", "local.py", "--after", "2", "--new", "A = 1", "--dry-run"],
            "",
            "differ",
        ),
        "a dry run of a move": (["apply", "-", "--dry-run"], ENVELOPE(MOVE), "shown.py differ"),
        "a formatter's echo": (
            ["edit", "local.py", "--after", "2", "--new", "A=1", "--reformat"],
            "",
            "re-read it",
        ),
    }
)
def test_an_ignored_file_is_neither_shown_nor_recorded(arguments, patch, expected, secret):
    (secret.path / "link").symlink_to("local.py")
    done = secret.editgate(*arguments, stdin=patch)
    assert expected in done.out + done.err
    assert "hunter2" not in done.out + done.err + recorded(secret)


def test_a_tracked_file_is_shown_whatever_the_patterns_say(secret):
    secret.git("add", "-f", "local.py")
    assert "2 | DEBUG = [hunter2]" in secret.refusal("check", "-", stdin=MISS)


def test_an_agent_is_not_handed_an_ignored_file_and_cannot_wipe_it(secret):
    async def talk(call, _):
        replies = [
            await call("check", patch=MISS),
            await call("check", patch=BREAK),
            await call("edit", path="local.py", old="=", new=""),
            await call("edit", path="local.py", old="]", new=""),
            await call("edit", path="local.py", old="", new="A = 1\n"),
        ]
        expected = ["lines 1, 2", "undefined-name", "lines 1, 2", "local.py:2", "cannot restore"]
        assert [word in str(reply) for word, reply in zip(expected, replies, strict=True)] == [
            True
        ] * 5
        assert "hunter2" not in str(replies) + recorded(secret)

    session(secret, talk)
    assert secret.read("local.py") == SECRET


def test_a_hook_keeps_no_text_of_an_ignored_file(repo):
    repo.commit({"app.py": None, ".gitignore": "app.py\n"})
    repo.write({"app.py": SECRET})
    reply = hook(repo, payload("gemini", "before", "[hunter2]", "[hunter2"))
    assert (reply["decision"], "hunter2" in str(reply) + recorded(repo)) == ("deny", False)


@pytest.fixture
def outer(repo):
    inner = Repo(repo.path / "sub")
    repo.git("init", "-q", "sub")
    inner.commit(
        {
            ".gitignore": "local.py\n",
            "cart.py": "def add(x):\n    return x\n",
            "use.py": "from cart import add\n\nadd(1)\n",
        }
    )
    repo.git("submodule", "-q", "add", "./sub", "sub")
    repo.commit({"main.py": "from sub.cart import add\n\nadd(1)\n"})
    return repo


def test_an_edit_in_a_submodule_is_judged_with_its_callers_on_both_sides(outer):
    patch = ENVELOPE(
        "*** Update File: sub/cart.py\n-def add(x):\n+def put(x):\n"
        "*** Update File: app.py\n-import os"
    )
    expected = ["broken-import main.py:1", "broken-import sub/use.py:1", *DROPPED]
    for command in ("check", "apply"):
        done = outer.editgate(command, "-", "--format", "json", stdin=patch)
        assert (done.returncode, sorted(brief(json.loads(done.out)["findings"]))) == (1, expected)


def test_a_submodule_s_own_settings_ignores_and_history_count(outer):
    outer.write({"sub/local.py": SECRET, "sub/.editgate.toml": 'exclude = ["new.py"]\n'})
    assert "hunter2" not in outer.refusal("edit", "sub/local.py", "--old", "=", "--new", "")
    assert outer.editgate("edit", "sub/new.py", "--old", "", "--new", BROKEN).returncode == 0
    deletion = ENVELOPE("*** Delete File: sub/use.py")
    assert outer.editgate("apply", "-", stdin=deletion).returncode == 0


@pytest.mark.parametrize("name", ["app.py", "quoting.py", "package.json", "README.md", "lib"])
def test_a_file_to_be_checked_is_not_a_patch(repo, name):
    repo.write(
        {
            "quoting.py": f'SAMPLE = """\n{DESTROYING["Add File"]}"""\n',
            "package.json": '{"name": "shop"}\n',
            "README.md": "# Shop\n",
        }
    )
    message = repo.refusal("check", name)
    assert f"must be a patch, and {name} is not one" in message
    assert "`editgate check --worktree`" in message


@pytest.mark.parametrize("command", ["check", "apply"])
def test_closed_stdin(repo, command):
    done = repo.run("sh", "-c", '"$@" <&-', "sh", *EDITGATE, command, "-")
    assert (done.returncode, done.err) == (
        2,
        "editgate: Stdin is closed; pipe a patch into it, or name a patch file.\n",
    )


def test_the_mcp_server_with_closed_stdin(repo):
    done = repo.run("sh", "-c", '"$@" <&-', "sh", *EDITGATE, "mcp")
    assert (done.returncode, "Stdin is closed" in done.err) == (2, True)
