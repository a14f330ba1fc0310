"""Reports with many places, and lines that are too long for the screen."""

import re

import pytest

from tests.terminal import on_a_terminal

USER = "import money\n\nmoney.price()\nmoney.price()\n"
PLACES = {f"user{n}.py:{line}" for n in range(8) for line in (3, 4)}
MONEY = "def price():\n    return 1\n"


@pytest.mark.parametrize(
    "command",
    [
        "check --base HEAD~",
        "check --base HEAD~ --format markdown",
        "check --base HEAD~ --format github",
        "replay -n 1",
        "edit money.py --old price --new cost --dry-run",
    ],
)
def test_a_shortened_report_names_the_flag_that_lists_every_place(repo, command):
    repo.commit({"money.py": MONEY} | {f"user{n}.py": USER for n in range(8)})
    if not command.startswith("edit"):
        repo.commit({"money.py": MONEY.replace("price", "cost")})
    short, full = (repo.editgate(*command.split(), *flag).out for flag in ([], ["--all"]))
    assert ("`--all`" in short, "user7.py:3" in short, "`--all`" in full) == (True, False, False)
    assert set(re.findall(r"user\d\.py:\d", full)) == PLACES


def test_the_other_lines_of_one_file_are_listed_too(repo):
    repo.stage({"a.py": "print(gone, gone)\n" * 7})
    assert "in 6 more places (editgate's `--all` lists them)" in repo.editgate("check").out
    (finding,) = repo.report("--all")["findings"]
    assert finding["repeats"] == [{"line": line, "column": 7} for line in range(2, 8)]


@pytest.mark.parametrize("command", ["status", "log", "replay"])
def test_a_screen_of_80_columns_is_not_overrun(repo, command):
    branch, path = "agents/" + "long-name-" * 6 + "end", "services/" * 6 + "totals.py"
    repo.git("switch", "-qc", branch)
    repo.stage({path: "print(gone)\n"})
    repo.editgate("check")
    repo.git("commit", "-qm", "Say a great deal about a small change " * 4)
    repo.editgate("install")
    drawn = on_a_terminal(repo, command, env={"COLUMNS": "80", "NO_COLOR": "1"})
    assert [row for row in drawn.splitlines() if len(row) > 80 and len(row.split()) > 1] == []
    assert {"status": "fix: editgate install claude", "log": branch, "replay": path}[
        command
    ] in drawn
