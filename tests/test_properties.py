"""Seeded, so that a failure repeats."""

import json
import random
import re
import subprocess
import sys

import pytest

from editgate import check_texts, languages, patches
from editgate.errors import CannotCheck
from editgate.model import diff
from editgate.patches.applier import apply
from tests import fuzz
from tests.fuzz.parsers import PROJECT
from tests.samples import SAMPLES
from tests.support import in_file, need, table

each_sample = pytest.mark.parametrize("path", SAMPLES)


def mangled(pick, text):
    lines = text.splitlines(keepends=True)
    for _ in range(pick.randint(1, 3)):
        at = pick.randrange(len(lines))
        lines[at : at + 1] = pick.choice([[], [lines[at]] * 2, ["\n", lines[at]], [lines[at][1:]]])
    return "".join(lines)


@each_sample
def test_a_bracket_in_a_string_or_comment_never_matters(path):
    text = SAMPLES[path]
    for place in re.finditer("§", text):
        for bracket in "([{)]}":
            assert in_file(path, text, text[: place.end()] + bracket + text[place.end() :]) == []


@each_sample
def test_line_endings_and_a_byte_order_mark_change_nothing(path):
    pick, before = random.Random(path), SAMPLES[path]
    for _ in range(4):
        after = mangled(pick, before)
        saved = ["\ufeff" + text.replace("\n", "\r\n") for text in (before, after)]
        assert in_file(path, *saved) == in_file(path, before, after)


@table(
    {
        "Python": ("m.py", [sys.executable, "-c", "import ast; ast.parse(open(0).read())"]),
        "Go": ("m.go", ["gofmt", "-e"]),
        "Ruby": ("m.rb", ["ruby", "-c"]),
        "PHP": ("m.php", ["php", "-n", "-l"]),
        "Zig": ("m.zig", ["python-zig", "fmt", "--stdin"]),
        "shell": ("m.sh", ["bash", "-n"]),
        "JavaScript": ("m.js", ["node", "--input-type=module", "--check"]),
        "JSON": ("m.json", [sys.executable, "-m", "json.tool"]),
        "TOML": ("m.toml", [sys.executable, "-c", "import tomllib; tomllib.loads(open(0).read())"]),
    }
)
def test_a_deleted_bracket_blocks_whenever_the_languages_own_parser_rejects(path, parser):
    def rejects(text):
        return (
            subprocess.run(
                [need(parser[0]), *parser[1:]], input=text.encode(), capture_output=True
            ).returncode
            != 0
        )

    # Without what needs a newer Python, or a JSX compiler.
    text = re.sub(r".*<b title.*\n", "", SAMPLES[path].replace('row["key"]', "row"))
    assert not rejects(text)
    code = languages.named(languages.name_for_path(path)).lexicon.mask(text).code
    cuts = [
        text[: found.start()] + text[found.end() :] for found in re.finditer(r"[()\[\]{}]", code)
    ]
    rejected = [cut for cut in cuts if rejects(cut)]
    assert rejected
    assert [cut for cut in rejected if not check_texts([(path, text, cut)]).blocked] == []


@pytest.mark.parametrize("seed", range(4))
def test_a_staged_edit_its_patch_and_its_commit_get_one_verdict(empty, seed):
    pick = random.Random(seed)
    empty.commit(SAMPLES)
    empty.stage({path: mangled(pick, text) for path, text in SAMPLES.items()})
    staged, patch = empty.report(), empty.run("git", "diff", "--cached").stdout
    assert staged["findings"]
    assert empty.report("--worktree") == staged
    assert empty.report("-", "--base", "HEAD", stdin=patch) == staged
    empty.commit({})
    assert empty.report("--range", "HEAD~1..HEAD") == staged


def random_text(pick):
    lines = pick.choices(
        ["a", "b", "c", "", " ", "-- a", "++ b", "@@", "\\ c", "é", "\f", "```", "-", "d\r"],
        k=pick.randint(0, 30),
    )
    return "\n".join(lines) + pick.choice(["\n", "\n", ""])


def test_hunks_rebuild_the_new_text():
    pick = random.Random(0)
    for _ in range(300):
        old, new = random_text(pick).split("\n"), random_text(pick).split("\n")
        rebuilt = list(old)
        for hunk in reversed(diff.hunks(old, new)):
            rebuilt[hunk.before.start - 1 : hunk.before.stop - 1] = new[
                hunk.after.start - 1 : hunk.after.stop - 1
            ]
        assert rebuilt == new


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_a_short_fuzz(target):
    assert (
        list(
            fuzz.fuzz(
                target, 1, range(1500 if target in fuzz.parsers.TARGETS else 40), growth=False
            )
        )
        == []
    )


@table(
    {
        "no path": ("*** Begin Patch\n*** Update File: \n-a\n*** End Patch", "names no file"),
        "half a git header": (
            'diff --git "a\nrename to b\nnew file mode 100755\n',
            "names no file",
        ),
        "NUL in a path": ("--- /\0\n+++ /\0\n@@\n+a\n", "holds a NUL"),
        "one file edited without end": (
            "--- n\n+++ n\n@@\n+0\n"
            + "".join(f"--- n\n+++ n\n@@\n-{n}\n+{n + 1}\n" for n in range(9999)),
            "separate times",
        ),
        "endless path": (
            json.dumps({"name": "write", "input": {"path": "a/" * 99_999, "content": ""}}),
            "too long",
        ),
    }
)
def test_patches_that_fuzzing_found(patch, expected):
    with pytest.raises(CannotCheck, match=expected):
        apply(patches.parse(patch.encode()), PROJECT)


@table(
    {
        "Swift hashes": ("m.swift", "#"),
        "Ruby word lists": ("m.rb", "a = %w["),
        "open character classes": ("m.js", " /["),
        "space after a case": ("m.sh", ";;" + " " * 500_000),
        "C# dollars": ("M.cs", "$"),
        "Kotlin dollars": ("m.kt", "$"),
    }
)
def test_sources_that_fuzzing_found(path, unit):
    """Each was so slow that at this size it would not end."""
    text = unit * (1_000_000 // len(unit))
    assert len(languages.named(languages.name_for_path(path)).lexicon.mask(text).code) == len(text)
