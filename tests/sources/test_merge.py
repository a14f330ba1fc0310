"""Branches that are each sound, and what happens where they meet."""

import json

import pytest

from tests.support import BROKEN, table

MONEY = "def price(x):\n    return x * 2\n\n\ndef tax(x):\n    return x / 5\n"
BILL = {"bill.py": "from money import tax\n\nprint(tax(1))\n"}


def diverge(repo, start, on_main, on_topic):
    """Leaves `topic` checked out, and returns the short id of main's commit."""
    repo.commit(start)
    repo.git("branch", "topic")
    commit = repo.commit(on_main)
    repo.git("switch", "-q", "topic")
    repo.commit(on_topic)
    return commit[:8]


@pytest.fixture
def renamed(repo):
    return diverge(repo, {"money.py": MONEY}, {"money.py": MONEY.replace("tax", "vat")}, BILL)


def test_a_merge_is_judged_from_either_side_and_nothing_is_written(repo, renamed):
    def state():
        return repo.git("count-objects"), repo.git("status", "-s"), repo.git("rev-parse", "HEAD")

    before = state()
    assert repo.findings("--merge", "main") == ["broken-import bill.py:1"]
    assert repo.findings("--base", "main", "--merge", "topic") == ["broken-import bill.py:1"]
    assert state() == before


def test_a_merge_is_not_blamed_for_either_side(repo):
    diverge(repo, {}, {"a.py": "nope\n"}, {"b.py": "never\n"})
    assert repo.findings("--merge", "main") == []


def test_a_file_in_conflict_is_named_and_the_rest_is_checked(repo):
    ours, theirs = ({"x.py": f"X = {n}\n"} for n in (1, 2))
    start = {"money.py": MONEY, "x.py": "X = 0\n", "y.py": "from x import X\n"}
    diverge(repo, start, {"money.py": MONEY.replace("tax", "vat")} | theirs, BILL | ours)
    report = repo.report("--merge", "main")
    assert [f["path"] for f in report["findings"]] == ["bill.py"]
    unverified = [(f["path"], f["reason"]) for f in report["files"] if f["status"] == "unverified"]
    assert unverified == [("x.py", "the merge leaves it in conflict")]


def test_a_merge_that_cannot_be_tried_gets_one_sentence(repo):
    assert repo.report("--merge", "main")["notes"] == ["merging `main` would change nothing"]
    assert "not a commit" in repo.refusal("check", "--merge", "nowhere")
    assert "cannot be used together" in repo.refusal("check", "--merge", "main", "--worktree")
    repo.git("switch", "-q", "--orphan", "pages")
    repo.commit({"a.txt": "a\n"})
    assert "share no history" in repo.refusal("check", "--merge", "main")


def test_an_old_git_is_named(repo, renamed):
    real = repo.run("sh", "-c", "command -v git").out.strip()
    old = repo.fake_program("git", f'[ "$1" = merge-tree ] && exit 129\nexec {real} "$@"')
    assert "needs git 2.38" in repo.refusal("check", "--merge", "main", env=old)


def test_types_are_checked_in_the_merged_tree(repo):
    start = {"pyproject.toml": "[tool.mypy]\n", "m.py": "def f(a: int) -> None: ...\n"}
    on_main = {"m.py": "def f(a: str) -> None: ...\n"}
    diverge(repo, start, on_main, {"use.py": "from m import f\n\nf(1)\n"})
    assert repo.findings("--merge", "main") == []
    assert repo.findings("--merge", "main", "--types") == ["mypy/arg-type use.py:3"]


@pytest.mark.parametrize("way", ["foreseen", "main into topic", "topic into main", "rebase"])
def test_the_help_names_the_rename_and_its_commit(repo, renamed, way):
    arguments = {"foreseen": ["--merge", "main"], "rebase": ["--range", "main..topic"]}
    if way == "rebase":
        repo.git("rebase", "-q", "main")
    elif way != "foreseen":
        other, _, own = way.split()
        repo.git("switch", "-q", own)
        repo.git("merge", "-q", "--no-commit", other)
    (found,) = repo.report(*arguments.get(way, ()))["findings"]
    assert found["help"] == f"commit {renamed} renamed it to `vat`; use that name"


GO = "package a\n\nfunc Tax() {}\n"
CLASS = "export class Cart {\n  tax() {}\n}\n"


@table(
    {
        "a method": (
            {"cart.ts": CLASS},
            {"cart.ts": CLASS.replace("tax", "vat")},
            {"use.ts": 'import { Cart } from "./cart";\nnew Cart().tax();\n'},
            "renamed it to `vat`; use that name",
        ),
        "a function of the package": (
            {"go.mod": "module m\n\ngo 1.22\n", "a/a.go": GO},
            {"a/a.go": GO.replace("Tax", "Vat")},
            {"a/b.go": "package a\n\nfunc Bill() { Tax() }\n"},
            "renamed it to `Vat`; use that name",
        ),
        "a module": (
            {"cart.ts": CLASS},
            {"cart.ts": None, "basket.ts": CLASS},
            {"use.ts": 'import "./cart";\n'},
            "moved it to basket.ts; update this import",
        ),
        "a removal": (
            {"money.py": MONEY},
            {"money.py": MONEY.partition("\n\n")[0] + "\n"},
            BILL,
            "removed it; see why before you put it back",
        ),
    }
)
def test_the_help_after_a_rebase(start, on_main, on_topic, said, repo):
    commit = diverge(repo, start, on_main, on_topic)
    repo.git("rebase", "-q", "main")
    (found,) = repo.report("--range", "main..topic")["findings"]
    assert found["help"] == f"commit {commit} {said}"


def test_a_repair_that_is_only_on_disk_says_git_add(repo):
    repo.commit({"money.py": MONEY, "my bill.py": BILL["bill.py"], "notes.md": "a\n"})
    repo.stage({"money.py": MONEY.replace("tax", "vat")})
    repo.write({"notes.md": "b\n"})
    assert "git add" not in repo.report()["findings"][0]["help"]
    repo.write({"my bill.py": "from money import tax(\n"})
    assert "git add" not in repo.report()["findings"][0]["help"]
    repo.write({"my bill.py": BILL["bill.py"].replace("tax", "vat")})
    assert repo.report()["findings"][0]["help"].endswith("run `git add 'my bill.py'`")


def add_origin(repo, *branches):
    repo.git("init", "-q", "--bare", "../origin.git")
    repo.git("remote", "add", "origin", "../origin.git")
    repo.git("push", "-q", "origin", *branches)


def test_the_push_hook_warns_of_the_merge_to_come(repo, renamed):
    add_origin(repo, "main")
    repo.editgate("install", "pre-push")
    done = repo.run("git", "push", "origin", "topic")
    assert done.returncode == 0
    assert "warning[broken-import]: once merged with origin/main" in done.out + done.err


@pytest.fixture
def develop(repo):
    """A colleague's fault is on the remote's `develop`, and `topic` starts at main."""
    repo.git("switch", "-qc", "develop")
    repo.commit({"app.py": BROKEN})
    repo.git("switch", "-qc", "topic", "main")
    add_origin(repo, "main", "develop", "topic")


@pytest.mark.parametrize("hook", ["pre-push", "pre-receive"])
@pytest.mark.parametrize("way", ["--ff-only", "--no-ff"])
def test_only_a_push_to_the_default_branch_answers_for_a_colleague(repo, develop, hook, way):
    repo.editgate("install", hook, cwd="../origin.git" * (hook == "pre-receive"))
    repo.git("merge", "-q", "--no-edit", way, "develop")
    assert repo.run("git", "push", "origin", "topic").returncode == 0
    assert repo.run("git", "push", "origin", "topic:main").returncode == 1
    repo.commit({"own.py": "nope\n"})
    done = repo.run("git", "push", "origin", "topic")
    assert (done.returncode, "dropped-import" in done.out + done.err) == (1, False)


@pytest.mark.parametrize("is_new", [True, False])
def test_a_shallow_ci_job_blames_a_topic_only_for_its_own_work(repo, develop, is_new):
    old = "0" * 40 if is_new else repo.git("rev-parse", "topic")
    repo.git("merge", "-q", "--no-edit", "--no-ff", "develop")
    tip = repo.commit({"own.py": "nope\n"})
    repo.git("push", "-q", "origin", "topic", "topic:copy")
    job = repo.clone("job", "--depth=1", "--branch=topic")
    job.git("remote", "set-url", "origin", (repo.path.parent / "origin.git").as_uri())
    event = repo.path.parent / "event.json"
    event.write_text(json.dumps({"before": old, "after": tip, "ref": "refs/heads/topic"}))
    env = {"GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": "push", "GITHUB_EVENT_PATH": str(event)}
    assert job.findings("--ci", env=env) == ["undefined-name own.py:1"]
