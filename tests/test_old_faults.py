"""A fault that was there before is never reported.

Every source drops a file that did not change, so these changes are built by hand.
"""

import random

import pytest

from editgate.gate import Options, judge
from editgate.languages.parsers import Parsers
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Overlay, Tree
from editgate.rules import RULES
from editgate.rules.facts import Facts
from tests.samples import SAMPLES
from tests.support import table
from tests.test_properties import mangled

WORK = "def f(rows):\n    a = len(rows)\n    b = sum(rows)\n    c = b / a\n    return c\n"
BESIDE = {"pyproject.toml": '[project]\nname = "app"\ndependencies = []\n', "lib.py": "a = 1\n"}
# For each rule, a file that is sound and the same file with the fault.
FAULTS = {
    "unbalanced-delimiter": ("m.py", "print(1)\n", "print(1\n"),
    "syntax-error": ("m.py", "a = 1\n", "a = = 1\n"),
    "stray-markup": ("m.txt", "a\n", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n"),
    "elided-code": ("m.py", WORK, "def f(rows):\n    # ... existing code ...\n    pass\n"),
    "duplicate-definition": ("m.ts", "const a = 1;\n", "const a = 1;\nconst a = 2;\n"),
    "dropped-import": ("m.py", "import os\nprint(os.sep)\n", "print(os.sep)\n"),
    "undefined-name": ("m.py", "print(1)\n", "print(lost)\n"),
    "unused-name": ("m.go", "package m\n", 'package m\nimport "os"\n'),
    "broken-import": ("m.py", "from lib import a\n", "from lib import b\n"),
    "broken-call": ("m.py", "def f(a): pass\nf(1)\n", "def f(a): pass\nf()\n"),
    "missing-dependency": ("m.py", "import os\n", "import requests\n"),
    "weakened-test": (
        "test_m.py",
        "def test_a():\n    assert 1 < 2 + len('')\n",
        "def test_a():\n    assert True\n",
    ),
}
each_fault = table({rule: (rule, *fault) for rule, fault in FAULTS.items()})


def change_of(before, after):
    """Each side is a path and a text."""
    files = [
        {path: Entry(text.encode()) for path, text in (*BESIDE.items(), side)}
        for side in (before, after)
    ]
    edit = FileEdit(Source.of(*before), Source.of(*after))
    return Change(Overlay(Tree(), files[0]), Overlay(Tree(), files[1]), [edit])


def rules_broken(before, after):
    report = judge(change_of(before, after), Options())
    assert [file.path for file in report.files] == [after[0]]
    assert not [note for note in report.notes if "bug in editgate" in note]
    return [finding.rule for finding in report.findings]


@each_fault
def test_a_fault_is_reported_only_when_it_is_new(rule, path, sound, faulty):
    assert rules_broken((path, sound), (path, faulty)) == [rule]
    assert rules_broken((path, faulty), (path, faulty)) == []
    assert rules_broken((path, faulty), (path, "\n" + faulty)) == []


@each_fault
def test_a_rule_that_reported_old_faults_would_be_caught(rule, path, sound, faulty, monkeypatch):
    own = RULES[rule]
    forgetful = Facts(Parsers(change_of((path, sound), (path, faulty)), use_cache=False))
    (edit,) = forgetful.change.edits
    forgetful.syntax.begin([edit])
    forgetful.enrol(edit)
    as_if_it_were_new = own._replace(
        in_file=own.in_file and (lambda *_: own.in_file(edit, forgetful)),
        in_change=own.in_change and (lambda _: own.in_change(forgetful)),
    )
    monkeypatch.setitem(RULES, rule, as_if_it_were_new)
    assert rules_broken((path, faulty), (path, faulty)) == [rule]


def test_every_rule_that_judges_a_file_has_a_fault_here():
    between_files = {
        "missing-file",
        "stale-claim",
        "migration-conflict",
        "broken-link",
        "broken-reference",
    }
    assert set(FAULTS) == set(RULES) - between_files


@pytest.mark.parametrize("path", SAMPLES)
def test_a_damaged_file_that_is_unchanged_or_only_moved_yields_nothing(path):
    pick = random.Random(path)
    for _ in range(4):
        text = mangled(pick, SAMPLES[path])
        assert rules_broken((path, text), (path, text)) == []
        assert rules_broken((path, text), (f"moved/{path}", text)) == []
