"""Dart's scan blocks only what `dart format` rejects."""

import os
import re
import subprocess

from editgate import check_texts, languages
from tests.samples import SAMPLES
from tests.support import in_file, need_file, table

SOUND = SAMPLES["m.dart"]


@table(
    {
        "an extra brace": ("  ];\n", "  ];\n  }\n", "unbalanced-delimiter"),
        "backticks in code": ("size(row)", "`size`(row)", "syntax-error"),
        "a lost quote": ("'end'", "'end", "syntax-error"),
        "a placeholder": (
            "  final n = size(row);\n",
            "  // ... existing code ...\n",
            "elided-code",
        ),
    }
)
def test_damage(old, new, rule):
    found = in_file("m.dart", SOUND, SOUND.replace(old, new))
    assert [re.match(r"[\w-]+", finding)[0] for finding in found] == [rule]


def test_the_formatter_rejects_whatever_is_blocked(tmp_path):
    marks = list(re.finditer(r"""[][(){}'"\\$*]""", SOUND))
    texts = [SOUND, *(SOUND[: mark.start()] + SOUND[mark.end() :] for mark in marks)]
    for number, text in enumerate(texts):
        (tmp_path / f"v{number}.dart").write_text(text)
    command = [need_file("langs/bin/dart"), "--suppress-analytics", "format", "--output=none", "."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    rejected = set(map(int, re.findall(r"v(\d+)\.dart:", done.stderr)))
    blocked = {n for n, text in enumerate(texts) if check_texts([("m.dart", SOUND, text)]).blocked}
    assert 0 not in rejected
    assert blocked <= rejected
    code = languages.named("dart").lexicon.mask(SOUND).code
    brackets = {n for n, mark in enumerate(marks, 1) if code[mark.start()] in "()[]{}"}
    # Without the map's `{`, the interpolation ends early, and all that is left still pairs up.
    assert [marks[n - 1].start() for n in brackets - blocked] == [SOUND.index("{n:")]


def test_the_formatter_confirms_damage(repo):
    repo.stage({"m.dart": SOUND + "}\n"})
    path = f"{need_file('langs/bin/dart').parent}{os.pathsep}{os.environ['PATH']}"
    assert [f.split()[0] for f in repo.findings(env={"PATH": path})] == ["unbalanced-delimiter"]
