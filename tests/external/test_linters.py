import json
import os
import signal
import subprocess

import pytest

from editgate.external import linters
from editgate.policy.settings import LINTERS
from editgate.system.processes import Output
from tests.support import BROKEN, DROPPED, EDITGATE, brief, need, table
from tests.terminal import on_a_terminal

SCRIPT = {"a.sh": "#!/bin/sh\nrm $1\n"}
REMARK = ["shellcheck/SC2086? a.sh:2"]


@table(
    {
        "ruff": ("ruff", "a.py", "A = 1\n", "assert (A, 1)\n", "B = 2\n", "ruff/F631? a.py:2"),
        "biome": (
            "biome",
            "-a.js",
            "f();\n",
            "debugger;\n",
            "g();\n",
            "biome/lint/suspicious/noDebugger? -a.js:2",
        ),
        "shellcheck": (
            "shellcheck",
            "--a.sh",
            "#!/bin/sh\n",
            "rm $1\n",
            "ls\n",
            "shellcheck/SC2086? --a.sh:2",
        ),
        "zig": (
            "python-zig",
            "a.zig",
            "const a = 1;\n",
            "const b = nope;\n",
            "const c = 1;\n",
            "zig/ast-check a.zig:2",
        ),
        "gofmt": (
            "gofmt",
            "a.go",
            "package a\n",
            "func f(a, b int, c) {}\n",
            "var b = 1\n",
            "gofmt/syntax a.go:2",
        ),
        "ruby": ("ruby", "a.rb", "a = 1\n", "def f; A = 1; end\n", "b = 1\n", "ruby/syntax a.rb:2"),
        "php": ("php", "a.php", "<?php\n", "break;\n", "echo 1;\n", "php/syntax a.php:2"),
        "cppcheck": (
            "cppcheck",
            "a.c",
            "int a[2];\n",
            "int f(void) { return a[2]; }\n",
            "int b;\n",
            "cppcheck/arrayIndexOutOfBounds? a.c:2",
        ),
        "ktlint": (
            "ktlint",
            "A.kt",
            "val a = 1\n",
            "val b = 1;\n",
            "val c = 1\n",
            "ktlint/standard:no-semi? A.kt:2",
        ),
    }
)
def test_each_real_linter(program, path, sound, fault, harmless, expected, repo):
    need(program)

    def verdict(text):
        repo.stage({path: text})
        repo.write({path: "on disk ("})
        report = repo.report("--linters")
        assert report["notes"] == []
        return brief(report["findings"])

    repo.commit({path: sound})
    assert verdict(sound + harmless) == []
    # Whether these may block depends on the age of this machine's copy.
    warning = expected.replace("/syntax ", "/syntax? ")
    assert verdict(sound + fault) in ([expected], [warning])
    repo.commit({path: sound + fault})
    assert verdict(sound + harmless + fault) == []


def test_swiftlint_against_its_documented_output(repo):
    item = {
        "file": "./A.swift",
        "line": 1,
        "character": None,
        "severity": "Error",
        "rule_id": "force_cast",
        "reason": "No",
    }
    env = repo.fake_program(
        "swiftlint", f"cp .swiftlint.yml {repo.path}/../seen; echo '{json.dumps([item])}'; exit 2"
    )
    repo.stage(
        {
            "A.swift": "let a = b as! C\n",
            ".swiftlint.yml": "line_length: 9\nwrite_baseline: x\nparent_config: https://example.com/a\n",
        }
    )
    assert repo.findings("--linters", env=env) == ["swiftlint/force_cast? A.swift:1"]
    assert repo.read("../seen") == "line_length: 9\n"


def test_the_older_report_of_biome():
    place = {"path": {"file": "a.js"}, "span": [6, 7], "sourceCode": "'é';\nb"}
    record = {
        "category": "parse",
        "severity": "error",
        "description": "No",
        "message": [],
        "location": place,
    }
    output = Output(1, json.dumps({"diagnostics": [record]}).encode(), b"")
    assert list(linters.named("biome").read(output)) == [
        ("a.js", 2, 1, "parse", "No", False, "", 0, "")
    ]


def test_old_findings_follow_edits_renames_and_moves(repo):
    need("shellcheck")
    body = "".join(f"echo {n}\n" for n in range(9))
    repo.commit({"a.sh": f"#!/bin/sh\nrm $1\n{body}ls $2\n"})
    repo.stage(
        {"a.sh": None, "b.sh": f"#!/bin/sh\nrm -f $1\n{body}", "c.sh": "#!/bin/sh\nls $2\ncat $3\n"}
    )
    assert repo.findings("--linters") == ["shellcheck/SC2086? c.sh:3"]


def test_the_projects_configuration_is_followed_and_nothing_is_fixed(repo):
    config = 'extend = "base.toml"\nfix-only = true\n'
    repo.commit(
        {
            "ruff.toml": config,
            "base.toml": 'lint.select = ["I", "F"]\n',
            ".editgate.toml": 'linters = ["ruff"]\nseverity = {"ruff/F401" = "error"}\n',
        }
    )
    text = "import click\n\nimport lib\n\nprint(lib)\n"
    repo.stage({"b.py": text, "app.py": BROKEN, **SCRIPT})
    assert repo.findings() == [*DROPPED, "ruff/F401 b.py:1"]
    assert repo.findings("--no-linters") == DROPPED
    assert repo.read("b.py") == text


@table(
    {
        "crash": ("kill -SEGV $$", "crashed"),
        "nonsense": (r"printf '\033[31mOops\033[0m\nmore\n'", "failed (Oops)"),
        "flood": ("yes", "printed more than the limit"),
        "hang": ("sleep 60", "timed out after 1 s"),
    }
)
def test_a_faulty_linter_is_named_once_and_the_verdict_stands(script, expected, repo):
    env = repo.fake_program("php", f"echo >> {repo.path}/../calls; {script}; exit 3")
    repo.stage(
        {"a.php": "", "b.php": "", "app.py": BROKEN, ".editgate.toml": "linter-timeout = 1\n"}
    )
    report = repo.report("--linters", env=env)
    assert (brief(report["findings"]), report["notes"]) == (
        DROPPED,
        [f"php {expected} and was not used"],
    )
    assert repo.read("../calls") == "\n"


def test_a_broken_configuration_and_a_missing_linter_are_notes(repo):
    repo.stage({"ruff.toml": "line-lenth = 1\n", "b.py": "", **SCRIPT})
    notes = repo.report("--linters", env=repo.path_of_only("git"))["notes"]
    assert [note.split(" (")[0].split(";")[0] for note in notes] == [
        "ruff failed",
        "shellcheck is not installed and was not used",
    ]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_the_linters_tree_and_removes_its_files(repo, stop):
    fifo, temporary = repo.path.parent / "fifo", repo.path.parent / "tmp"
    os.mkfifo(fifo)
    temporary.mkdir()
    env = repo.fake_program("shellcheck", f"sleep 600 > {fifo} & wait") | {"TMPDIR": str(temporary)}
    repo.stage(SCRIPT)
    command = [*EDITGATE, "check", "--linters"]
    with (
        subprocess.Popen(
            command,
            cwd=repo.path,
            env=os.environ | env,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
        ) as process,
        fifo.open() as held,
    ):
        process.send_signal(stop)
        assert held.read() == ""  # The grandchild has let go of it.
        assert (process.stderr.read().strip(), process.wait()) == (b"", 130)
    assert list(temporary.iterdir()) == []


def test_while_linters_are_off_none_is_imported_or_started(repo):
    env = repo.fake_program("shellcheck", f"touch {repo.path}/../ran") | {"PYTHONVERBOSE": "1"}
    repo.stage(SCRIPT)
    assert "editgate.external.linters" not in repo.editgate("check", env=env).err
    assert not (repo.path.parent / "ran").exists()
    assert "editgate.external.linters" in repo.editgate("check", "--linters", env=env).err


def test_the_choice_is_remembered_and_an_unreadable_one_is_unset(repo):
    need("shellcheck")
    repo.stage(SCRIPT)
    repo.editgate("linters", "on")
    assert repo.read("../config/editgate/config.toml") == "version = 1\nlinters = true\n"
    assert repo.findings() == REMARK
    repo.write({"../config/editgate/config.toml": b"\xff"})
    assert repo.findings() == []
    status = repo.editgate("linters", "status", env=repo.path_of_only("git")).out
    assert [line.split()[0] for line in status.splitlines()[1:11]] == list(LINTERS)
    assert "have not chosen" in status


def test_install_asks_once_and_only_on_a_terminal(repo):
    assert "linters" not in repo.editgate("install").out
    assert "Also run your linters" in on_a_terminal(repo, "install", typed="y\n")
    assert "linters = true" in repo.read("../config/editgate/config.toml")
    assert "Also run" not in on_a_terminal(repo, "install")


def test_linters_install_shows_each_command_before_it_asks(repo):
    repo.commit({"a.js": "", "a.kt": "", "a.zig": ""})
    repo.fake_program("npm", f'echo "$@" >> {repo.path}/../ran')
    env = {"PATH": repo.path_of_only("git")["PATH"] + f"{os.pathsep}{repo.path.parent}/bin"}
    assert "npm install --global @biomejs/biome" in repo.editgate("linters", "install", env=env).out
    on_a_terminal(repo, "linters", "install", typed="n\n", env=env)
    assert not (repo.path.parent / "ran").exists()
    assert "ktlint is missing; editgate uses it if you install it" in on_a_terminal(
        repo, "linters", "install", typed="y\n", env=env
    )
    assert repo.read("../ran") == "install --global @biomejs/biome\n"
