"""A turn answers for its own edits: in every worktree, and not for another agent's."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.agents.test_hook import hook
from tests.support import Repo, table

MONEY = "def price():\n    return 1\n\n\ndef tax():\n    return 2\n"
CART = "from money import price\n\nprice()\n"
RENAME = ("money.py", "def price", "def cost")
HARMLESS = ("money.py", "return 2", "return 3")


class Session:
    def __init__(self, name, home, **marks):
        self.name, self.home, self.cwd, self.marks = name, home, home.path, marks

    def say(self, event, **fields):
        common = {"session_id": self.name, "cwd": str(self.cwd), "hook_event_name": event}
        return hook(self.home, common | self.marks | fields)

    def prompt(self, **fields):
        self.say("UserPromptSubmit", prompt="Go", **fields)

    def edit(self, name, old, new, *, place=None, announced=True):
        place = place or self.home
        edit = {"file_path": str(place.path / name), "old_string": old, "new_string": new}
        if announced:
            self.say("PreToolUse", tool_name="Edit", tool_input=edit)
        by_shell(place, name, old, new)
        self.say("PostToolUse", tool_name="Edit", tool_input=edit)

    def write(self, name, text):
        call = {"tool_name": "Write", "tool_input": {"file_path": name, "content": text}}
        self.say("PreToolUse", **call)
        self.home.write({name: text})
        self.say("PostToolUse", **call)

    def blamed(self):
        reply = self.say("Stop") or {"reason": ""}
        return [line.split(":")[0] for line in reply["reason"].split("\n") if line.endswith("]")]


def by_shell(place, name, old, new):
    place.write({name: place.read(name).replace(old, new)})


@pytest.fixture
def shop(repo):
    repo.commit({"money.py": MONEY, "cart.py": CART, ".gitignore": ".worktrees\nsecret.py\n"})
    return repo


@pytest.fixture
def a(shop):
    session = Session("a", shop)
    session.prompt(prompt_id="1")
    return session


@pytest.fixture
def b(shop):
    session = Session("b", shop)
    session.prompt()
    return session


def worktree(shop, path="../task"):
    shop.git("worktree", "add", "-q", path)
    return Repo((shop.path / path).resolve())


@table(
    {
        "a worktree": (worktree, True),
        "with no hook before the edit": (worktree, False),
        "a worktree in an ignored folder": (lambda shop: worktree(shop, ".worktrees/one"), True),
        "another repository": (lambda shop: shop.clone("second"), True),
    }
)
def test_a_turn_is_checked_where_it_edited(make, announced, shop, a):
    task = make(shop)
    task.write({"draft.py": "(\n", "money.py": MONEY + "print(unfinished)\n"})
    a.edit(*HARMLESS, place=task, announced=announced)
    assert a.blamed() == []
    a.prompt(prompt_id="2")
    a.edit(*RENAME, place=task, announced=announced)
    by_shell(task, "app.py", "import os", "")
    a.prompt(prompt_id="2")
    assert sorted(a.blamed()) == ["app.py", "cart.py"]
    assert a.say("Stop")["reason"].startswith(f"In {task.path.resolve()}:\n")
    a.prompt(prompt_id="3")
    task.write({"later.py": "(\n"})
    assert a.blamed() == []


def test_a_turn_may_begin_and_end_outside_any_repository(shop):
    a = Session("a", shop)
    a.cwd = shop.path.parent
    a.prompt()
    a.edit(*RENAME)
    assert a.blamed() == ["cart.py"]


def test_a_worktree_that_the_turn_made_and_entered_holds_nothing_of_the_users(shop, a):
    a.edit(*RENAME)
    task = worktree(shop)
    a.cwd = task.path
    by_shell(task, "app.py", "import os", "")
    a.edit(*HARMLESS, place=task)
    assert a.blamed() == ["app.py", "cart.py"]


def test_a_worktree_that_is_gone_is_passed_over(shop, a):
    task = worktree(shop)
    a.edit(*RENAME, place=task)
    shutil.rmtree(task.path)
    assert a.say("Stop") is None


@table(
    {
        "one edit": (lambda a, b: b.edit(*RENAME), []),
        "two edits": (lambda a, b: (b.edit(*RENAME), b.edit(*HARMLESS)), []),
        "a whole file": (lambda a, b: b.write("money.py", "X = 1\n"), []),
        "a new file": (lambda a, b: b.write("new.py", "print(nothing)\n"), []),
        "a commit, and more work": (
            lambda a, b: (b.edit(*RENAME), b.home.commit({}), b.edit(*HARMLESS)),
            [],
        ),
        "beside the turn's own fault": (
            lambda a, b: (b.edit(*RENAME), a.edit("app.py", "import os", "import re")),
            ["app.py"],
        ),
        "both edited the file": (lambda a, b: (a.edit(*HARMLESS), b.edit(*RENAME)), ["cart.py"]),
        "an unknown edit after": (
            lambda a, b: (b.edit(*HARMLESS), by_shell(a.home, *RENAME)),
            ["cart.py"],
        ),
        "an unknown edit before": (
            lambda a, b: (by_shell(a.home, *RENAME), b.edit(*HARMLESS)),
            ["cart.py"],
        ),
        "an unknown edit before a whole file": (
            lambda a, b: (
                by_shell(a.home, *RENAME),
                b.write("money.py", a.home.read("money.py") + "X = 1\n"),
            ),
            ["cart.py"],
        ),
        "the other's repair undone": (
            lambda a, b: (
                b.edit(*RENAME),
                b.edit("money.py", "def cost", "def price"),
                by_shell(a.home, *RENAME),
            ),
            ["cart.py"],
        ),
        "the turn breaks the other's file": (
            lambda a, b: (
                b.write("bill.py", "from money import tax\n\ntax()\n"),
                a.edit("money.py", "def tax", "def vat"),
            ),
            ["bill.py"],
        ),
    }
)
def test_another_agent_edits_the_same_worktree(work, expected, a, b):
    work(a, b)
    assert a.blamed() == expected


def test_only_the_author_is_sent_back_in_a_checkout_with_crlf(shop):
    shop.write({".gitattributes": "*.py eol=crlf\n", "money.py": MONEY.replace("\n", "\r\n")})
    shop.commit({})
    a, b = Session("a", shop), Session("b", shop)
    a.prompt(), b.prompt()
    b.edit(*RENAME)
    assert (a.blamed(), b.blamed()) == ([], ["cart.py"])


@table({"a subagent": (False, ["cart.py"]), "a session with a turn of its own": (True, [])})
def test_an_edit_under_another_id(prompted, expected, shop, a):
    other = Session("b", shop, agent="opencode")
    if prompted:
        other.prompt()
    other.edit(*RENAME)
    assert a.blamed() == expected


def test_an_edit_in_an_earlier_turn_does_not_make_a_file_ones_own(a, b):
    a.edit(*HARMLESS)
    a.prompt(prompt_id="2")
    b.edit(*RENAME)
    assert a.blamed() == []


def test_hooks_that_run_at_once_lose_nothing(shop, a, b):
    places = [worktree(shop, f"../task{number}") for number in range(4)]
    with ThreadPoolExecutor(8) as pool:
        jobs = [pool.submit(b.edit, *RENAME, place=place) for place in places]
        jobs += [pool.submit(b.write, f"new{n}.py", "print(nothing)\n") for n in range(4)]
    assert [job.result() for job in jobs] == [None] * 8
    assert (a.blamed(), len(b.blamed())) == ([], 8)


def test_a_line_that_was_cut_short_spoils_no_other(shop, a, b):
    shop.write({".git/editgate/turns/b.edits": '[]\n{"version": 1, "bef'})
    b.edit(*RENAME)
    assert a.blamed() == []


def test_a_cache_folder_that_cannot_be_written_does_not_stop_the_check(shop):
    shop.write({"../cache": ""})
    a = Session("a", shop)
    a.prompt()
    a.edit(*RENAME)
    assert a.blamed() == ["cart.py"]


def test_nothing_ignored_is_kept_and_uninstalling_forgets_the_rest(shop, a):
    shop.editgate("install", "claude")
    task = worktree(shop)
    task.write({"secret.py": "KEY = 'hidden'\n"})
    a.edit("secret.py", "KEY", "TOKEN", place=task, announced=False)
    a.edit(*HARMLESS, place=task)
    records = (
        shop.path / ".git/worktrees/task/editgate/turns",
        shop.path / "../cache/editgate/turns",
    )
    kept = [file.read_text() for top in records for file in top.rglob("*.*")]
    assert len(kept) == 3
    assert not any("secret" in text or "hidden" in text for text in kept)
    shop.editgate("uninstall", "claude")
    assert [file for top in records for file in top.rglob("*")] == []
