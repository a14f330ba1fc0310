import re
from itertools import pairwise

import pytest
from rich.cells import cell_len

from editgate.rules import RULES
from tests.support import BROKEN, SOUND
from tests.terminal import on_a_terminal


def test_a_finding_shows_both_sides(repo):
    repo.stage({"app.py": BROKEN + "os.sep\n", "logo.png": b"\0"})
    assert (
        repo.editgate("check").out
        == """\
error[dropped-import]: `os` was removed from the imports but is still used
 --> app.py:4:12
  |
1 - import os
  :
4 |     return os.getcwd()
  |            ^^ used here and on 1 more line
  = help: restore `import os`, or replace its uses

Blocked: 1 error. 1 file checked, 1 skipped (binary). More: editgate explain dropped-import
"""
    )


def test_a_finding_in_another_file_shows_both_files(repo):
    repo.commit({"b.py": "from app import home\n"})
    repo.stage({"app.py": SOUND.replace("home", "house")})
    assert repo.editgate("check").out.startswith("""\
error[broken-import]: app.py no longer provides `home`
 --> b.py:1:17
  |
1 | from app import home
  |                 ^^^^ imported here
 --> app.py:4
4 - def home():
""")


def test_a_clean_run_is_one_line(repo):
    repo.stage({"app.py": SOUND + "\n"})
    assert repo.editgate("check").out == "Passed. 1 file checked.\n"


def test_unverified_never_reads_as_passed_and_blocks_under_strict(repo):
    repo.stage({"big.js": "1;" * 1_100_000})
    assert (
        repo.editgate("check").out
        == "unverified: big.js: larger than 2 MiB\nNothing blocked. 0 files checked, 1 unverified.\n"
    )
    assert repo.editgate("check", "--strict").returncode == 1


def test_the_json_keys(repo):
    repo.stage({"app.py": BROKEN})
    assert repo.report() == {
        "version": 1,
        "verdict": "blocked",
        "findings": [
            {
                "rule": "dropped-import",
                "severity": "error",
                "path": "app.py",
                "line": 4,
                "column": 12,
                "message": "`os` was removed from the imports but is still used",
                "help": "restore `import os`, or replace its uses",
                "cause": {"path": "app.py", "side": "before", "line": 1, "hunk": "@@ -1,4 +1,3 @@"},
            }
        ],
        "files": [{"path": "app.py", "language": "python", "status": "checked"}],
        "notes": [],
    }


def test_colour_only_on_a_terminal_that_wants_it(repo):
    repo.stage({"a.py": "x = '[bold]a[/no] :smile:')\n"})
    coloured = on_a_terminal(repo, "check")
    assert "\x1b[1;31merror[unbalanced-delimiter]" in coloured
    assert "[bold]a[/no] :smile:" in coloured
    assert on_a_terminal(repo, "check", env={"NO_COLOR": "1"}) == repo.editgate("check").out


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_explains_itself(empty, rule):
    page = empty.editgate("explain", rule).out
    assert all(part in page for part in ("```diff", "Repair:", "Blind spots:", f"ignore[{rule}]"))


def test_a_mistyped_rule_names_the_nearest(empty):
    assert "`dropped-import`" in empty.refusal("explain", "droped-import")


@pytest.mark.parametrize("other", [1, 12, 13, 17, 27, 28, 40])
def test_the_hunk_is_named_as_git_names_it(repo, other):
    lines = [f"V{n} = {n}\n" for n in range(1, 41)]
    repo.commit({"a.py": "".join(lines)})
    lines[19], lines[other - 1] = "V20 = )\n", "A = 1\nB = 2\n"
    repo.stage({"a.py": "".join(lines)})
    assert repo.report()["findings"][0]["cause"]["hunk"] in repo.git("diff", "--cached")


def test_a_long_run_shows_a_progress_bar_on_a_terminal_only(repo):
    for number in range(5):
        repo.commit({"a.sh": f"echo {number}\n"})
    slow = repo.fake_program("bash", "sleep 0.8")
    assert "Replaying" in on_a_terminal(repo, "replay", env=slow)
    assert repo.editgate("replay", "-n", "3", env=slow).err == ""


@pytest.mark.parametrize("colour", [{}, {"NO_COLOR": "1"}])
@pytest.mark.parametrize("columns", [50, 60])
def test_a_narrow_terminal_breaks_between_words_and_keeps_the_carets(repo, columns, colour):
    line = (
        "\tprint('漢字漢字', 'a long argument', 'and another one', os.sep, 'and then some more')\n"
    )
    repo.commit({"app.py": f"import os\nif 1:\n{line}"})
    repo.stage({"app.py": f"if 1:\n{line}"})
    drawn = on_a_terminal(repo, "check", env={"COLUMNS": str(columns), **colour})
    rows = re.sub(r"\x1b\[[\d;]*m", "", drawn).splitlines()
    assert max(map(cell_len, rows)) <= columns
    assert " ".join(" ".join(rows).split()).startswith(
        "error[dropped-import]: `os` was removed from the imports but is still used --> app.py:2:"
    )
    source, carets = next(pair for pair in pairwise(rows) if "^^" in pair[1])
    assert cell_len(source.partition("os.sep")[0]) == carets.index("^^")
