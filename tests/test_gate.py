import pytest

from tests.support import brief, report_on, table

BASE = "a = 1\nb = 2\nc = 3\nd = 4\n"
OPEN = BASE + "print(1\n"
SCRIPT = "function f() {\n  g();\n}\nlet a;\nlet b;\n"
UNCLOSED = SCRIPT.replace("}\n", "")


@table(
    {
        "taken as it is": ("a.py", BASE, OPEN, OPEN, []),
        "edited elsewhere": ("a.py", BASE, OPEN, "z = 0\n" + OPEN, []),
        "a line added next to it": ("a.py", BASE, OPEN, OPEN + "z = 0\n", []),
        "a lost brace, and a line added": ("a.js", SCRIPT, UNCLOSED, UNCLOSED + "let c;\n", []),
        "a new file, edited": ("a.py", None, OPEN, "z = 0\n" + OPEN, []),
        "another fault": (
            "a.py",
            BASE,
            OPEN,
            BASE + "def q():\nreturn 1\n",
            ["syntax-error a.py:6"],
        ),
        "the same slip elsewhere": (
            "a.py",
            BASE,
            OPEN,
            "f(2\n" + BASE,
            ["unbalanced-delimiter a.py:1"],
        ),
        "a second fault": (
            "a.py",
            BASE,
            BASE + "x = = 1\n",
            f"y y\n{BASE}x = = 1\n",
            ["syntax-error a.py:1"],
        ),
        "a brace lost by the merge": (
            "a.js",
            SCRIPT,
            SCRIPT + "let = = 1;\n",
            UNCLOSED,
            ["unbalanced-delimiter a.js:1"],
        ),
    }
)
def test_merging_a_file_that_does_not_parse(path, ours, theirs, merged, expected, repo):
    repo.commit({path: ours} if ours else {})
    repo.git("switch", "-qc", "side")
    repo.commit({path: theirs})
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "--no-commit", "side")
    repo.stage({path: merged})
    report = repo.report()
    assert brief(report["findings"]) == expected
    is_obscured = not expected and merged != theirs
    assert [file["status"] for file in report["files"]] == [
        "unverified" if is_obscured else "checked"
    ]


PACKAGE = {"p/__init__.py": ""}
IMPORT = {"p/m.py": "from p.nope import x\n"}
IGNORE = {".gitignore": "nope.py\n"}
SILENCED = [("warning", "`.gitignore`")]


@table(
    {
        "ignored before": (PACKAGE | IGNORE, IMPORT | {".gitignore": "nope.py\n*.log\n"}, []),
        "ignored now": (PACKAGE, IMPORT | IGNORE, SILENCED),
        "in a folder": (PACKAGE, IMPORT | {"p/.gitignore": "/nope.py\n"}, SILENCED),
        "an exception removed": (
            PACKAGE | {".gitignore": "nope.py\n!p/nope.py\n"},
            IMPORT | IGNORE,
            SILENCED,
        ),
        "JavaScript": ({}, {"a.js": 'import "./made.js";\n', ".gitignore": "made.js\n"}, SILENCED),
        "something else ignored": (PACKAGE, IMPORT | {".gitignore": "*.log\n"}, [("error", "")]),
        "no longer ignored": (PACKAGE | IGNORE, IMPORT | {".gitignore": ""}, [("error", "")]),
    }
)
def test_a_change_that_ignores_what_it_imports(before, after, expected):
    found = report_on(before, after).findings
    assert [(finding.severity, finding.silenced_by) for finding in found] == expected


@pytest.mark.parametrize("others", [0, 101])
def test_a_new_ignore_can_be_forbidden(repo, others):
    repo.commit(PACKAGE)
    repo.stage(IMPORT | IGNORE | {f"{n}.txt": "" for n in range(others)})
    assert repo.findings() == ["broken-import? p/m.py:1"]
    assert repo.findings("--forbid-new-ignores") == ["broken-import p/m.py:1"]
