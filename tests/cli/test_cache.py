"""The cache makes checks quicker, and nothing that happens to it changes a report."""

import json
import os
import random
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from tests.agents.test_hook import payload
from tests.support import EDITGATE, table, with_prelude
from tests.terminal import on_a_terminal

MONEY = "def double(cents):\n    return cents * 2\n"
TILL = "import money\n\nprint(money.double(1))\n"
RENAMED = {"money.py": MONEY.replace("double", "doubled")}
BROKEN = ["broken-import till.py:3"]
PATCH = "--- a/money.py\n+++ b/money.py\n@@ -1 +1 @@\n-def double(cents):\n+def doubled(cents):\n"
EDIT = {"file_path": "money.py", "old_string": "double", "new_string": "doubled"}
LOG_INDEXING = """
import editgate.languages.indexer as indexer
start = indexer.Indexer.start
def logged(self, source, *rest):
    if self._not_at_hand([source], rest[0]):
        with open(os.environ["INDEXED"], "a") as log:
            print(source.path, file=log)
    return start(self, source, *rest)
indexer.Indexer.start = logged
"""


@pytest.fixture
def shop(empty):
    empty.commit({"money.py": MONEY, "till.py": TILL})
    return empty


def database(repo):
    return repo.path.parent / "cache/editgate/index/1.sqlite"


def stored(repo):
    return b"".join(file.read_bytes() for file in database(repo).parent.iterdir())


def indexed_by(repo, *arguments, stdin=""):
    """The files that a command had to index, and what it printed."""
    log = repo.path.parent / "indexed"
    log.write_text("")
    env = with_prelude(repo, LOG_INDEXING) | {"INDEXED": str(log)}
    done = repo.editgate(*arguments, stdin=stdin, env=env)
    return set(log.read_text().split()), done.out + done.err


@table(
    {
        "the index": (["check"], True, ""),
        "the disk": (["check", "--worktree"], True, ""),
        "a patch": (["check", "-"], False, PATCH),
        "apply": (["apply", "-"], False, PATCH),
        "edit": (["edit", "money.py", "--old", "double", "--new", "doubled"], False, ""),
        "a hook": (
            ["hook"],
            True,
            json.dumps(payload("claude", "after", "a") | {"tool_input": EDIT}),
        ),
    }
)
def test_each_way_in_indexes_only_what_changed(arguments, is_made, stdin, shop):
    assert shop.editgate("cache", "fill").out.startswith("Indexed 2 files into ")
    shop.stage(RENAMED if is_made else {})
    indexed, output = indexed_by(shop, *arguments, stdin=stdin)
    assert (indexed, "till.py" in output) == ({"money.py"}, True)


def test_a_check_fills_it_and_clearing_empties_it(shop):
    shop.stage(RENAMED)
    everything = {"money.py", "till.py"}
    assert [indexed_by(shop, "check")[0] for _ in range(2)] == [everything, set()]
    assert indexed_by(shop, "check", "--no-cache")[0] == everything
    assert shop.editgate("cache", "clear").out == "The cache is empty.\n"
    assert indexed_by(shop, "check")[0] == everything


def test_a_replay_uses_it(shop):
    shop.commit(RENAMED)
    (first, report), second = indexed_by(shop, "replay"), indexed_by(shop, "replay")
    assert (first, second) == ({"money.py", "till.py"}, (set(), report))


def test_no_cache_writes_nothing(shop):
    shop.stage(RENAMED)
    assert (shop.findings("--no-cache"), database(shop).exists()) == (BROKEN, False)


def test_install_fills_it_for_every_clone(shop):
    assert "Indexed 2 files" in shop.editgate("install").out
    clone = shop.clone("clone")
    clone.stage(RENAMED)
    assert indexed_by(clone, "check")[0] == {"money.py"}


def test_a_long_fill_shows_a_bar(shop):
    env = with_prelude(shop, "import editgate.cli.terminal as t; t._PATIENCE_SECONDS = 0")
    assert "Indexing" in on_a_terminal(shop, "cache", "fill", env=env)
    shop.stage(RENAMED)
    assert "Finding dependents" in on_a_terminal(
        shop,
        "check",
        env=with_prelude(
            shop, "import editgate.cli.terminal as t; t._PATIENCE_SECONDS = t._REDRAW_SECONDS = 0"
        ),
    )


@pytest.mark.parametrize("flag", [None, "--assume-unchanged", "--skip-worktree"])
def test_a_patch_sees_the_disk_and_not_what_was_cached(shop, flag):
    shop.editgate("cache", "fill")
    if flag:
        shop.git("update-index", flag, "till.py")
    shop.write({"till.py": TILL.replace("double", "doubled")})
    assert shop.findings("-", stdin=PATCH) == []


def test_it_is_private_and_holds_no_text(shop):
    files = {
        "a.py": "# secret remark\ndef f(key='secret default'):\n    return 'secret result'\n",
        "a.ts": "// secret remark\nexport function f(key = 'secret default') { g('secret') }\n",
        "a.go": 'package a\n\n// secret remark\nconst Key = "secret value"\n',
        "a.rs": '/// secret remark\npub const KEY: &str = "secret value";\n',
        "A.java": 'class A {\n  String key = "secret value"; // secret remark\n}\n',
    }
    shop.commit(files | {".gitignore": "local.py\n"})
    shop.write({"local.py": "secret_name = 1\n"})
    shop.editgate("cache", "fill")
    shop.editgate("edit", "till.py", "--old", "import money", "--new", "import money, local")
    assert (b"double" in stored(shop), b"secret" in stored(shop)) == (True, False)
    if os.name == "posix":
        assert stat.S_IMODE(database(shop).parent.stat().st_mode) == 0o700


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def overwritten(path):
    path.write_bytes(random.Random(0).randbytes(path.stat().st_size))


def with_another_name(path):
    path.write_bytes(path.read_bytes().replace(b"double", b"treble"))


def with_another_table(path):
    with closing(sqlite3.connect(path)) as opened:
        opened.executescript("DROP TABLE entries; CREATE TABLE entries (other)")


@pytest.mark.parametrize("damage", [cut_short, overwritten, with_another_name, with_another_table])
def test_damage_changes_no_report_and_heals(shop, damage):
    shop.editgate("cache", "fill")
    damage(database(shop))
    shop.stage(RENAMED)
    assert shop.report() == shop.report("--no-cache")
    assert shop.editgate("cache", "fill").returncode == 0
    assert "till.py" not in indexed_by(shop, "check")[0]


def test_a_folder_that_cannot_be_made_changes_no_report(shop):
    shop.write({"../cache": "a file"})
    shop.stage(RENAMED)
    assert shop.findings() == BROKEN
    assert "cannot be filled" in shop.refusal("cache", "fill")
    installed = shop.editgate("install")
    assert (installed.returncode, "cannot be filled" in installed.out) == (0, True)


def test_a_full_disk_changes_no_report(shop):
    pytest.importorskip("resource")
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))"
    shop.stage(RENAMED)
    assert shop.findings(env=with_prelude(shop, full)) == BROKEN
    assert shop.findings() == BROKEN


def test_another_writer_holds_up_no_report(shop):
    shop.editgate("cache", "fill")
    shop.stage(RENAMED)
    with closing(sqlite3.connect(database(shop))) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert shop.findings() == BROKEN


def test_checks_at_once_agree_though_some_are_killed(shop):
    shop.stage(RENAMED)
    command = [*EDITGATE, "check", "--format", "json"]
    runs = [subprocess.Popen(command, cwd=shop.path, stdout=subprocess.PIPE) for _ in range(8)]
    while not database(shop).exists() and runs[-1].poll() is None:
        pass
    for run in runs[:3]:
        run.kill()
    reports = [run.communicate()[0] for run in runs]
    assert [*map(json.loads, reports[3:]), shop.report()] == [shop.report("--no-cache")] * 6


def test_it_stays_within_its_size(shop):
    limit = 300_000
    small = with_prelude(shop, f"import editgate.limits as l; l.CACHE_BYTES = {limit}")
    for turn in range(6):
        names = "".join(f"name_{turn}_{number} = 1\n" for number in range(100))
        shop.commit({f"m{number}.py": names for number in range(10)})
        shop.editgate("cache", "fill", env=small)
    assert limit / 2 < len(stored(shop)) < 2 * limit
    shop.stage(RENAMED)
    assert shop.findings(env=small) == BROKEN
