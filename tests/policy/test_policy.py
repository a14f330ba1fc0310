import pytest

from editgate.model import globs
from tests.support import BROKEN, SOUND, findings, report_on, table

WAYS_TO_SILENCE = {
    "exclude": ({".editgate.toml": 'exclude = ["app.*"]\n'},),
    "globals": ({"pyproject.toml": '[tool.editgate]\nglobals = ["os"]\n'},),
    "severity": ({".editgate.toml": 'version = 1\nseverity.dropped-import = "off"\n'},),
    "ruff's builtins": ({"pyproject.toml": '[tool.ruff]\nbuiltins = ["os"]\n'},),
    "ruff's per-file ignore": (
        {"ruff.toml": '[lint.per-file-ignores]\n"{app,b}.py" = ["F821"]\n'},
    ),
    "ruff's extended file": (
        {"ruff.toml": 'extend = "b.toml"\n', "b.toml": 'lint.ignore = ["F821"]\n'},
    ),
}


@table(WAYS_TO_SILENCE)
def test_what_was_silenced_before_stays_silent(settings):
    assert findings({"app.py": SOUND, **settings}, {"app.py": BROKEN}) == []


@table(WAYS_TO_SILENCE)
def test_what_the_same_change_silences_stays_visible(settings):
    (found,) = report_on({"app.py": SOUND}, {"app.py": BROKEN, **settings}).findings
    assert (found.rule, found.severity, bool(found.silenced_by)) == (
        "dropped-import",
        "warning" if "globals" in str(settings) else "error",
        True,
    )


@table(
    {
        "exclude": ({".editgate.toml": 'exclude = ["app.*"]\n'},),
        "severity": ({".editgate.toml": 'severity.undefined-name = "warning"\n'},),
        "an attribute": ({".gitattributes": "app.py linguist-vendored\n"},),
        "ruff's ignore": ({"ruff.toml": 'lint.ignore = ["F821"]\n'},),
        "ruff's exclude": ({"ruff.toml": 'exclude = ["app.py"]\n'},),
        "a file-wide comment": ({"app.py": "nope\n# ruff: noqa\n"},),
    }
)
def test_only_a_new_file_may_arrive_with_its_suppression(excuse):
    after = {"app.py": "nope\n", **excuse}
    assert findings({"app.py": ""}, after) == ["undefined-name app.py:1"]
    assert findings({}, after) == ["undefined-name? app.py:1"]


def test_an_untouched_file_cannot_be_excluded_by_the_change_that_breaks_it():
    before = {"a.py": "A = 1\n", "b.py": "from a import A\n"}
    after = {"a.py": "B = 1\n", ".editgate.toml": 'exclude = ["b.py"]\n'}
    assert findings(before, after) == ["broken-import b.py:1"]


def test_a_file_may_move_into_a_path_that_was_excluded_already():
    before = {".editgate.toml": 'exclude = ["old/"]\n', "a.py": SOUND}
    assert findings(before, {"a.py": None, "old/a.py": BROKEN}) == ["dropped-import? old/a.py:4"]


def test_what_ruff_excludes_is_still_checked():
    before = {"ruff.toml": 'exclude = ["migrations"]\n', "migrations/a.py": ""}
    after = dict.fromkeys(["migrations/a.py", "migrations/new.py"], "nope\n")
    assert findings(before, after) == [
        "undefined-name migrations/a.py:1",
        "undefined-name? migrations/new.py:1",
    ]


def test_an_excluded_file_is_named_and_does_not_pass(repo):
    repo.commit({".editgate.toml": 'exclude = ["app.*"]\n'})
    repo.stage({"app.py": BROKEN})
    assert repo.editgate("check").out.splitlines() == [
        "note: the `exclude` setting in .editgate.toml left out app.py",
        "Nothing blocked. 0 files checked, 1 skipped (excluded).",
    ]


@pytest.mark.parametrize(
    "comment", ["# noqa", "# noqa: E1, F821", "# editgate: ignore[dropped-import]"]
)
def test_comments(comment):
    use = f"os.sep  {comment}\n"
    assert findings({"a.py": "import os\n" + use}, {"a.py": use}) == []
    assert findings({"a.py": "import os\nos.sep\n"}, {"a.py": use}) == ["dropped-import? a.py:1"]
    assert findings({"a.py": f"import os\n{use}os\n"}, {"a.py": use + "os\n"}) == [
        "dropped-import a.py:2"
    ]


def test_a_comment_for_another_rule_silences_nothing():
    assert findings({}, {"a.py": "a  # noqa: E501 editgate: ignore[syntax-error]\n"}) == [
        "undefined-name a.py:1"
    ]


def test_generated_files_and_new_fixtures_only_warn():
    before = {".gitattributes": "gen/** linguist-generated\n", "tests/fixtures/old.py": ""}
    after = dict.fromkeys(["gen/a.py", "tests/fixtures/new.py", "tests/fixtures/old.py"], "a\n")
    assert findings(before, after) == [
        "undefined-name? gen/a.py:1",
        "undefined-name? tests/fixtures/new.py:1",
        "undefined-name tests/fixtures/old.py:1",
    ]


def test_a_file_moved_out_of_an_excluded_path_is_new():
    before = {".editgate.toml": 'exclude = ["old/"]\n', "old/a.py": "nope\n"}
    assert findings(before, {"old/a.py": None, "a.py": "nope\n"}) == ["undefined-name a.py:1"]


def test_breaking_the_settings_is_a_finding_and_the_old_ones_apply():
    before = {".editgate.toml": 'exclude = ["a.py"]\n'}
    after = {".editgate.toml": 'exclude = ["a.py"\n', "a.py": "(\n"}
    assert findings(before, after) == ["unbalanced-delimiter .editgate.toml:1"]


@table(
    {
        "unknown key": ("exclued = []", "the nearest is `exclude`"),
        "wrong type": ('exclude = "a"', "a list of gitignore patterns"),
        "unknown rule": ('severity.syntax = "off"', "the nearest is `syntax-error`"),
        "unknown level": ('severity.syntax-error = "loud"', '"error", "warning" or "off"'),
        "newer version": ("version = 2", "needs a newer editgate"),
        "not TOML": ("[", "is not valid TOML"),
    }
)
def test_bad_settings_are_refused(text, expected, repo):
    repo.commit({".editgate.toml": text})
    repo.stage({"app.py": BROKEN})
    assert expected in repo.refusal("check")


def test_patterns_mean_what_they_mean_to_git(repo):
    paths = ["a.py", "b/a.py", "b/c/a.py", "b/c/d.txt", "c/b/e.py", "ab.py", "[a].py"]
    for patterns in (
        ["*.py"],
        ["/a.py"],
        ["b/"],
        ["b/*.py"],
        ["b/**"],
        ["**/c"],
        ["b/**/a.py"],
        ["*.py", "!b/a.py"],
        ["[a-b]?.py"],
        ["b", "!a.py"],
        [r"\[a].py"],
        ["*a*.*y"],
        ["*/*/*.*t"],
        ["**/b/**/*.py"],
        ["**/*/**/a*"],
        ["**/c/**"],
    ):
        repo.write({".gitignore": "\n".join(patterns)})
        ignored = repo.run("git", "check-ignore", "--no-index", *paths).out.split()
        assert [path for path in paths if globs.covers(patterns, path)] == ignored, patterns


@table({"stars": ("*a" * 40 + "*b", "a" * 200), "folders": ("**/a/" * 40 + "b", "a/" * 200)})
def test_a_pattern_with_many_wildcards_comes_to_an_end(pattern, start):
    assert globs.matches(pattern, start + "b")
    assert not globs.matches(pattern, start + "c")
